//! The data of the Secrets and ConfigMaps that something refers to, which the planner calls sources.
//!
//! The hub watches only the metadata of these kinds. It fetches an object's data when a reader first asks, keeps it
//! while any reader needs it, and queues those readers when the watch reports a change.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::{ObjectData, Settings};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use crate::api::Api;
use crate::error::Error;
use crate::work::Work;

/// When a namespace's TLS Secrets are listed as candidates for a listener, larger ones than this are left out.
const MAX_LISTED_SECRET_BYTES: usize = 64 << 10;

/// Sources by id, with `None` for an object that does not exist.
pub(crate) type FetchedSources = BTreeMap<ObjectId, Option<Arc<ObjectData>>>;

/// Who needs a source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reader {
    /// This work is queued again when the source changes.
    Reconciler(Work),
    /// An admission review, by the policy's namespace and the request's UID. It runs only once.
    Review { namespace: String, uid: String },
}

pub(crate) struct Sources {
    api: Arc<dyn Api>,
    settings: Settings,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    entries: HashMap<ObjectId, Entry>,
    by_reader: HashMap<Reader, BTreeSet<ObjectId>>,
    bytes_by_namespace: HashMap<String, usize>,
}

#[derive(Default)]
struct Entry {
    /// Every change replaces the cell, so a fetch that began before the change cannot store stale data here.
    data: Arc<OnceCell<Option<Arc<ObjectData>>>>,
    /// The data before the last change. Equal data reuses this allocation, because plans compare sources by pointer.
    previous: Weak<ObjectData>,
    readers: HashSet<Reader>,
    /// What this entry counts against its namespace's quota.
    bytes: usize,
    /// The size of the data, if the quota had no room for it.
    refused_bytes: Option<usize>,
}

impl Sources {
    pub(crate) fn new(api: Arc<dyn Api>, settings: Settings) -> Self {
        Self { api, settings, index: Mutex::default() }
    }

    /// Reads a Secret or a ConfigMap, and subscribes `reader` to its changes.
    pub(crate) async fn fetch(&self, reader: &Reader, id: &ObjectId) -> Result<Option<Arc<ObjectData>>, Error> {
        let quota = self.quota(reader, &id.key.namespace);
        let (data, previous) = {
            let mut index = self.index.lock();
            index.retry_if_it_fits(id, quota);
            index.by_reader.entry(reader.clone()).or_default().insert(id.clone());
            let entry = index.entries.entry(id.clone()).or_default();
            entry.readers.insert(reader.clone());
            (entry.data.clone(), entry.previous.clone())
        };
        data.get_or_try_init(|| self.load(id, quota, previous)).await.cloned()
    }

    /// Like [`Self::fetch`], and releases every other source of this reader.
    pub(crate) async fn fetch_only(
        &self,
        reader: &Reader,
        id: Option<&ObjectId>,
    ) -> Result<Option<Arc<ObjectData>>, Error> {
        self.retain(reader, |other| Some(other) == id);
        match id {
            Some(id) => self.fetch(reader, id).await,
            None => Ok(None),
        }
    }

    /// Whether none of these sources has changed since `reader` fetched it.
    pub(crate) async fn are_current(&self, reader: &Reader, fetched: &FetchedSources) -> Result<bool, Error> {
        for (id, source) in fetched {
            if self.fetch(reader, id).await?.as_ref().map(Arc::as_ptr) != source.as_ref().map(Arc::as_ptr) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Like [`Self::are_current`] without fetching, so a source that has to be fetched again counts as changed.
    pub(crate) fn are_unchanged(&self, fetched: &FetchedSources) -> bool {
        let index = self.index.lock();
        fetched.iter().all(|(id, source)| {
            let known = index.entries.get(id).and_then(|entry| entry.data.get());
            known.is_some_and(|known| known.as_ref().map(Arc::as_ptr) == source.as_ref().map(Arc::as_ptr))
        })
    }

    /// Unsubscribes `reader` from the sources that it does not need, and drops the data that nobody else does.
    pub(crate) fn retain(&self, reader: &Reader, is_needed: impl Fn(&ObjectId) -> bool) {
        self.index.lock().retain(reader, is_needed);
    }

    pub(crate) fn release(&self, reader: &Reader) {
        self.retain(reader, |_| false);
    }

    /// Drops what only a leader needs. A standby goes on loading plugins.
    pub(crate) fn release_all_but_plugins(&self) {
        let mut index = self.index.lock();
        let readers: Vec<Reader> = index.by_reader.keys().cloned().collect();
        for reader in readers {
            if !matches!(reader, Reader::Reconciler(Work::Plugin(_))) {
                index.retain(&reader, |_| false);
            }
        }
    }

    /// Forgets an object's data, and returns the work that has read it.
    pub(crate) fn invalidate(&self, id: &ObjectId) -> Vec<Work> {
        self.index.lock().invalidate(id)
    }

    /// Invalidates the objects that a new list lacks. One that was created and deleted while the watch was down has
    /// caused no event, although a reader may have fetched it.
    pub(crate) fn invalidate_unless_listed(&self, kind: Kind, listed: &HashSet<Key>) -> Vec<Work> {
        let mut index = self.index.lock();
        let mut deleted = Vec::new();
        for (id, entry) in &index.entries {
            // An entry without a name stands for all TLS Secrets of a namespace.
            let is_object = id.kind == kind && !id.key.name.is_empty();
            if is_object && entry.data.get().is_some_and(Option::is_some) && !listed.contains(&id.key) {
                deleted.push(id.clone());
            }
        }
        deleted.iter().flat_map(|id| index.invalidate(id)).collect()
    }

    /// The most bytes of a namespace's sources that the hub keeps, or `None` if this read is not limited.
    fn quota(&self, reader: &Reader, namespace: &str) -> Option<usize> {
        // Plugins have a quota of their own, and a tenant's TLS keys must not crowd out its zone's credentials.
        let is_exempt = matches!(reader, Reader::Reconciler(Work::Plugin(_) | Work::Zone(_)));
        if is_exempt || self.settings.is_admin_namespace(namespace) {
            return None;
        }
        Some(self.settings.max_tenant_bytes.saturating_mul(2))
    }

    async fn load(
        &self,
        id: &ObjectId,
        quota: Option<usize>,
        previous: Weak<ObjectData>,
    ) -> Result<Option<Arc<ObjectData>>, Error> {
        let mut source = if *id == ObjectData::all_tls_in(&id.key.namespace) {
            self.list_tls_secrets(&id.key.namespace, quota).await?
        } else {
            let Some(object) = self.api.get(id).await? else { return Ok(None) };
            ObjectData::of(&object)
        };
        if let Some(quota) = quota
            && !self.index.lock().charge(id, source.bytes(), quota)
        {
            source = ObjectData::over_quota();
        }
        Ok(Some(match previous.upgrade() {
            Some(previous) if *previous == source => previous,
            _ => Arc::new(source),
        }))
    }

    async fn list_tls_secrets(&self, namespace: &str, quota: Option<usize>) -> Result<ObjectData, Error> {
        let (mut secrets, mut total_bytes) = (Vec::new(), 0);
        let mut collect = |secret: Value| {
            let bytes = ObjectData::of(&secret).bytes();
            if bytes > MAX_LISTED_SECRET_BYTES {
                return;
            }
            total_bytes += bytes;
            if quota.is_none_or(|quota| total_bytes <= quota) {
                // Metadata can be as large as any object, and the planner reads only the name and one label.
                let labels = json!({names::ISSUED: secret["metadata"]["labels"][names::ISSUED]});
                let metadata = json!({"name": Key::of(&secret).name, "labels": labels});
                secrets.push(
                    json!({"kind": "Secret", "type": secret["type"], "metadata": metadata, "data": secret["data"]}),
                );
            }
        };
        self.api.for_each_tls_secret(namespace, &mut collect).await?;
        Ok(ObjectData::of_all_tls(&secrets))
    }
}

impl Index {
    fn invalidate(&mut self, id: &ObjectId) -> Vec<Work> {
        let Some(entry) = self.entries.get_mut(id) else { return Vec::new() };
        if let Some(data) = std::mem::take(&mut entry.data).get() {
            entry.previous = data.as_ref().map(Arc::downgrade).unwrap_or_default();
        }
        let work = entry.readers.iter().filter_map(|reader| match reader {
            Reader::Reconciler(work) => Some(work.clone()),
            Reader::Review { .. } => None,
        });
        work.collect()
    }

    /// Forgets that a source was over the quota if there is room for it now, so that it is fetched again.
    fn retry_if_it_fits(&mut self, id: &ObjectId, quota: Option<usize>) {
        let Some(bytes) = self.entries.get(id).and_then(|entry| entry.refused_bytes) else { return };
        let used = self.bytes_by_namespace.get(&id.key.namespace).copied().unwrap_or(0);
        if quota.is_none_or(|quota| bytes <= quota.saturating_sub(used)) {
            self.refund(id);
            self.invalidate(id);
        }
    }

    /// Counts an object's data against its namespace, in place of its earlier data. Returns whether it fits.
    fn charge(&mut self, id: &ObjectId, bytes: usize, quota: usize) -> bool {
        let Some(entry) = self.entries.get_mut(id) else { return true };
        let total = self.bytes_by_namespace.entry(id.key.namespace.clone()).or_default();
        *total -= entry.bytes;
        let fits = *total + bytes <= quota;
        (entry.bytes, entry.refused_bytes) = if fits { (bytes, None) } else { (0, Some(bytes)) };
        *total += entry.bytes;
        if *total == 0 {
            self.bytes_by_namespace.remove(&id.key.namespace);
        }
        fits
    }

    fn refund(&mut self, id: &ObjectId) {
        self.charge(id, 0, usize::MAX);
    }

    fn retain(&mut self, reader: &Reader, is_needed: impl Fn(&ObjectId) -> bool) {
        let Some(ids) = self.by_reader.get_mut(reader) else { return };
        let released: Vec<ObjectId> = ids.extract_if(.., |id| !is_needed(id)).collect();
        if ids.is_empty() {
            self.by_reader.remove(reader);
        }
        for id in released {
            let Some(entry) = self.entries.get_mut(&id) else { continue };
            if entry.readers.remove(reader) && entry.readers.is_empty() {
                self.refund(&id);
                self.entries.remove(&id);
            }
        }
    }
}
