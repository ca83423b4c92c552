//! The data of those Secrets and ConfigMaps that something names. Of all others the hub sees only metadata.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Weak};

use pilotage_client::Query;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::{Lookup, Source};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use crate::{Error, Hub};

/// Sources by id; `None` for one that does not exist.
pub(crate) type Fetched = BTreeMap<ObjectId, Option<Arc<Source>>>;

#[derive(Default)]
pub(crate) struct Sources {
    entries: HashMap<ObjectId, Entry>,
    named_by: HashMap<ObjectId, BTreeSet<ObjectId>>,
    /// How much is held of each namespace's.
    bytes: HashMap<String, usize>,
}

/// A listed Secret that is larger than this is no key pair to choose.
const MAX_LISTED_BYTES: usize = 64 << 10;

#[derive(Default)]
struct Entry {
    /// Replaced on every change, so that a fetch that was under way cannot store what is stale.
    data: Arc<OnceCell<Option<Arc<Source>>>>,
    /// What it was before. If only the metadata has changed, that is used again, so that no plan is outdated.
    last: Weak<Source>,
    users: HashSet<ObjectId>,
    /// What it counts for in its namespace.
    bytes: usize,
    /// The room that it needs, if there was too little.
    lacks: Option<usize>,
}

impl Sources {
    /// Forgets an object's data, and returns those that use it.
    pub(crate) fn invalidate(&mut self, id: &ObjectId) -> Vec<ObjectId> {
        let Some(entry) = self.entries.get_mut(id) else { return Vec::new() };
        if let Some(data) = std::mem::take(&mut entry.data).get() {
            entry.last = data.as_ref().map(Arc::downgrade).unwrap_or_default();
        }
        entry.users.iter().cloned().collect()
    }

    fn room(&self, namespace: &str, limit: usize) -> usize {
        limit.saturating_sub(self.bytes.get(namespace).copied().unwrap_or(0))
    }

    /// Counts an object's data against its namespace, in place of what it had. Returns whether it fits.
    fn charge(&mut self, id: &ObjectId, bytes: usize, limit: usize) -> bool {
        let Some(entry) = self.entries.get_mut(id) else { return true };
        let total = self.bytes.entry(id.key.namespace.clone()).or_default();
        *total -= entry.bytes;
        let fits = *total + bytes <= limit;
        (entry.bytes, entry.lacks) = if fits { (bytes, None) } else { (0, Some(bytes)) };
        *total += entry.bytes;
        if *total == 0 {
            self.bytes.remove(&id.key.namespace);
        }
        fits
    }

    /// Catches an object that came and went while the watch was down.
    pub(crate) fn invalidate_unless_listed(&mut self, kind: Kind, listed: &HashSet<Key>) -> Vec<ObjectId> {
        let is_gone = |(id, entry): &(&ObjectId, &Entry)| {
            id.kind == kind
                && !id.key.name.is_empty()
                && entry.data.get().is_some_and(Option::is_some)
                && !listed.contains(&id.key)
        };
        let gone: Vec<_> = self.entries.iter().filter(is_gone).map(|(id, _)| id.clone()).collect();
        gone.iter().flat_map(|id| self.invalidate(id)).collect()
    }

    /// Drops all that objects of other kinds have named.
    pub(crate) fn release_all_but(&mut self, kind: Kind) {
        let users: Vec<_> = self.named_by.keys().filter(|user| user.kind != kind).cloned().collect();
        users.iter().for_each(|user| self.release(user, |_| false));
    }

    /// Drops what `user` no longer needs, and the data that nobody else does.
    pub(crate) fn release(&mut self, user: &ObjectId, still_needed: impl Fn(&ObjectId) -> bool) {
        let Some(named) = self.named_by.get_mut(user) else { return };
        let released: Vec<ObjectId> = named.extract_if(.., |id| !still_needed(id)).collect();
        if named.is_empty() {
            self.named_by.remove(user);
        }
        for id in released {
            if self.entries.get_mut(&id).is_some_and(|entry| entry.users.remove(user) && entry.users.is_empty()) {
                self.charge(&id, 0, usize::MAX);
                self.entries.remove(&id);
            }
        }
    }
}

impl Hub {
    /// Reads a Secret or a ConfigMap, and from now on reconciles `user` when it changes.
    pub(crate) async fn fetch(&self, user: &ObjectId, id: &ObjectId) -> Result<Option<Arc<Source>>, Error> {
        let (settings, namespace) = (&self.options.settings, &id.key.namespace);
        // Plugins have a quota of their own, and a zone must not lose its credentials to its tenant's keys.
        let is_free = settings.is_admins(namespace) || [Kind::Plugin, Kind::ManagedZone].contains(&user.kind);
        let limit = settings.max_tenant_bytes.saturating_mul(2);
        let (data, last) = {
            let sources = &mut self.state.lock().sources;
            let lacks = sources.entries.get(id).and_then(|entry| entry.lacks);
            if lacks.is_some_and(|bytes| is_free || bytes <= sources.room(namespace, limit)) {
                sources.charge(id, 0, limit);
                sources.invalidate(id);
            }
            sources.named_by.entry(user.clone()).or_default().insert(id.clone());
            let entry = sources.entries.entry(id.clone()).or_default();
            entry.users.insert(user.clone());
            (entry.data.clone(), entry.last.clone())
        };
        let fits = |new: &Source| is_free || self.state.lock().sources.charge(id, new.bytes(), limit);
        let admit = |new: Source| if fits(&new) { new } else { Source::over_quota() };
        let reuse = |new: Source| last.upgrade().filter(|last| **last == new).unwrap_or_else(|| Arc::new(new));
        let read = || async {
            if *id == Source::all_tls_in(&id.key.namespace) {
                let query =
                    Query::all(Kind::Secret).within(Some(&id.key.namespace)).with_field("type", "kubernetes.io/tls");
                let (mut secrets, mut listed) = (Vec::new(), 0);
                let take = |secret: Value| {
                    let bytes = Source::of(&secret).bytes();
                    listed += if bytes <= MAX_LISTED_BYTES { bytes } else { return };
                    // Its metadata can be as large as any object, and only the name and one label are read.
                    let metadata = json!({"name": Key::of(&secret).name, "labels": {names::ISSUED: secret["metadata"]["labels"][names::ISSUED]}});
                    let lean = || json!({"kind": "Secret", "type": secret["type"], "metadata": metadata, "data": secret["data"]});
                    secrets.extend((is_free || listed <= limit).then(lean));
                };
                self.client.for_each(&query, take).await?;
                return Ok(Some(reuse(admit(Source::of_all_tls(&secrets)))));
            }
            Ok(self.client.get(id).await?.map(|object| reuse(admit(Source::of(&object)))))
        };
        data.get_or_try_init(read).await.cloned()
    }

    /// Runs a job in a tenant's turn, and returns the sources that it read too. The planner does no I/O, so if the
    /// job asks for one that is not among the `foreseen`, that is fetched and it runs again.
    pub(crate) async fn run_with_sources<T: Send + 'static>(
        &self,
        user: &ObjectId,
        tenant: &str,
        foreseen: BTreeSet<ObjectId>,
        job: impl Fn(&Lookup<'_>) -> T + Send + Sync + 'static,
    ) -> Result<(T, Fetched), Error> {
        let (job, mut sources, mut wanted) = (Arc::new(job), Fetched::new(), foreseen);
        loop {
            for source in wanted {
                let fetched = self.fetch(user, &source).await?;
                sources.insert(source, fetched);
            }
            let (job, known) = (job.clone(), sources.clone());
            let noting = move || {
                let asked = RefCell::new(BTreeSet::new());
                let result = job(&|source| {
                    asked.borrow_mut().insert(source.clone());
                    known.get(source).cloned().flatten()
                });
                (result, asked.take())
            };
            let (result, asked) = self.runner.run_for(tenant, noting).await?;
            wanted = asked.iter().filter(|source| !sources.contains_key(source)).cloned().collect();
            if wanted.is_empty() {
                sources.retain(|source, _| asked.contains(source));
                return Ok((result, sources));
            }
        }
    }

    /// Whether none of these has changed since `user` fetched it.
    pub(crate) async fn are_current(&self, user: &ObjectId, fetched: &Fetched) -> Result<bool, Error> {
        for (id, source) in fetched {
            if self.fetch(user, id).await?.as_ref().map(Arc::as_ptr) != source.as_ref().map(Arc::as_ptr) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Like [`Self::fetch`], for a user that needs no other.
    pub(crate) async fn fetch_only(
        &self,
        user: &ObjectId,
        id: Option<&ObjectId>,
    ) -> Result<Option<Arc<Source>>, Error> {
        self.state.lock().sources.release(user, |named| Some(named) == id);
        match id {
            Some(id) => self.fetch(user, id).await,
            None => Ok(None),
        }
    }
}
