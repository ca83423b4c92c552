//! Lists and watches.
//!
//! A watch that resumes after etcd was restored misses writes without any error. So a watch lists again after every
//! lost connection, and also at regular intervals.

use std::collections::HashSet;
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt};
use kube::Api;
use kube::runtime::watcher::{self, Event};
use pilotage_crds::{Key, Kind};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout_at};

use crate::object::Object;
use crate::{Client, Error};

const RELIST_AFTER: Duration = Duration::from_secs(600);
const PAGE_DEADLINE: Duration = Duration::from_secs(60);

const METADATA_PAGE_SIZE: u32 = 100;
const MIN_BACKOFF: Duration = Duration::from_millis(200);
const MAX_BACKOFF: Duration = Duration::from_secs(5);

/// Which objects to list or watch.
#[derive(Clone, Debug)]
pub struct Query {
    kind: Kind,
    namespace: Option<String>,
    field: Option<String>,
    labels: Option<String>,
    metadata_only: bool,
    optional: bool,
}

impl Query {
    /// Selects every object of a kind.
    pub fn all(kind: Kind) -> Self {
        Self { kind, namespace: None, field: None, labels: None, metadata_only: false, optional: false }
    }

    /// Selects only the objects in this namespace, if one is given.
    pub fn within(self, namespace: Option<&str>) -> Self {
        Self { namespace: namespace.map(str::to_owned), ..self }
    }

    /// Selects only the objects with this name.
    pub fn named(self, name: &str) -> Self {
        self.with_field("metadata.name", name)
    }

    /// Selects only the objects with this value in a field that the API server can select by.
    pub fn with_field(self, field: &str, value: &str) -> Self {
        Self { field: Some(format!("{field}={value}")), ..self }
    }

    /// Selects only the objects that match this label selector.
    pub fn labelled(self, selector: impl Into<String>) -> Self {
        Self { labels: Some(selector.into()), ..self }
    }

    /// Reads only the objects' metadata.
    pub fn metadata(self) -> Self {
        Self { metadata_only: true, ..self }
    }

    /// Allows the kind's CRD to be missing: a watch reports an empty list until it has first listed the kind.
    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }
}

/// An event of a watch.
pub enum Update {
    /// An object was written.
    Written(Value),
    /// An object was deleted; this was its last state.
    Deleted(Value),
    /// A list that is in progress contains this object. This state replaces any other, even one with a higher version.
    Found(Value),
    /// The list is complete, and these are the keys of all its objects.
    Listed(HashSet<Key>),
    /// The CRD of an optional kind is not installed. An empty list follows.
    NoCrd,
    /// The connection is lost. The cache may be stale until the next list is complete.
    Lost,
}

type Events = BoxStream<'static, Result<Event<Object<false>>, Error>>;

impl Client {
    /// Lists the objects from the API server.
    pub async fn list(&self, query: &Query) -> Result<Vec<Value>, Error> {
        let mut objects = Vec::new();
        self.for_each(query, |object| objects.push(object)).await.map(|()| objects)
    }

    /// Lists the objects, and passes each to `take` without keeping the whole list in memory.
    pub async fn for_each(&self, query: &Query, mut take: impl FnMut(Value)) -> Result<(), Error> {
        let mut events = self.events(query);
        loop {
            match next(&mut events, query, Instant::now() + PAGE_DEADLINE).await? {
                Event::InitApply(object) => take(object.into_json(query.kind, self.bounds_parsing)),
                Event::InitDone => return Ok(()),
                _ => {}
            }
        }
    }

    /// Starts a task that watches the objects, and sends each update with `tag`. The task ends when the receiver is
    /// dropped.
    pub fn watch<T: Copy + Send + Sync + 'static>(&self, query: Query, tag: T, updates: mpsc::Sender<(T, Update)>) {
        let client = self.clone();
        tokio::spawn(async move {
            let watch = Watch { client, query, tag, updates };
            tokio::select! {
                () = watch.run() => {}
                () = watch.updates.closed() => {}
            }
        });
    }

    fn events(&self, query: &Query) -> Events {
        if query.metadata_only { self.events_of::<true>(query) } else { self.events_of::<false>(query) }
    }

    fn events_of<const METADATA_ONLY: bool>(&self, query: &Query) -> Events {
        let kind = query.kind;
        let api: Api<Object<METADATA_ONLY>> = match &query.namespace {
            Some(namespace) => Api::namespaced_with(self.kube.clone(), namespace, &kind),
            None => Api::all_with(self.kube.clone(), &kind),
        };
        let config = watcher::Config {
            label_selector: query.labels.clone(),
            field_selector: query.field.clone(),
            page_size: Some(if METADATA_ONLY { METADATA_PAGE_SIZE } else { self.page_size }),
            ..watcher::Config::default()
        };
        let step = move || format!("list or watch {}", kind.plural());
        watcher::watcher(api, config)
            .map_ok(move |event| match event {
                Event::Apply(object) => Event::Apply(object.without_marker()),
                Event::Delete(object) => Event::Delete(object.without_marker()),
                Event::Init => Event::Init,
                Event::InitApply(object) => Event::InitApply(object.without_marker()),
                Event::InitDone => Event::InitDone,
            })
            .map_err(move |error| match error {
                watcher::Error::InitialListFailed(error)
                | watcher::Error::WatchStartFailed(error)
                | watcher::Error::WatchFailed(error) => Error::from_kube(step(), &error),
                watcher::Error::WatchError(status) => Error::from_kube(step(), &kube::Error::Api(status)),
                other => Error::new(step(), other),
            })
            .boxed()
    }
}

/// The task behind [`Client::watch`].
struct Watch<T> {
    client: Client,
    query: Query,
    tag: T,
    updates: mpsc::Sender<(T, Update)>,
}

impl<T: Copy> Watch<T> {
    /// Lists and watches for ever, with a growing pause after each failure.
    async fn run(&self) {
        let (mut pause, mut ever_listed, mut last_error) = (MIN_BACKOFF, false, String::new());
        loop {
            let (began, mut listed) = (Instant::now(), false);
            let ended = self.list_and_watch(&mut listed).await;
            ever_listed |= listed;
            if listed && began.elapsed() > MAX_BACKOFF {
                (pause, last_error) = (MIN_BACKOFF, String::new());
            }
            let Err(error) = ended else { continue };
            if self.query.optional && !ever_listed && error.is_not_found() {
                self.send(Update::NoCrd).await;
                self.send(Update::Listed(HashSet::new())).await;
            } else {
                if last_error != error.to_string() {
                    last_error = error.to_string();
                    tracing::warn!(%error, "trying again");
                }
                self.send(Update::Lost).await;
            }
            sleep(jittered(pause)).await;
            pause = (pause * 2).min(MAX_BACKOFF);
        }
    }

    /// Runs one list and the watch after it, and sets `listed` once the list is complete. Returns when either
    /// fails, or when it is time to list again.
    async fn list_and_watch(&self, listed: &mut bool) -> Result<(), Error> {
        let mut events = self.client.events(&self.query);
        let relist_at = Instant::now() + jittered(RELIST_AFTER);
        let mut keys = HashSet::new();
        loop {
            let deadline = if *listed { relist_at } else { Instant::now() + PAGE_DEADLINE };
            let event = next(&mut events, &self.query, deadline).await;
            let update = match event {
                Err(_) if *listed && Instant::now() >= relist_at => return Ok(()),
                Err(error) => return Err(error),
                Ok(Event::Init) => continue,
                Ok(Event::InitApply(object)) => {
                    let object = self.parse(object).await;
                    keys.insert(Key::of(&object));
                    Update::Found(object)
                }
                Ok(Event::InitDone) => {
                    *listed = true;
                    Update::Listed(std::mem::take(&mut keys))
                }
                Ok(Event::Apply(object)) => Update::Written(self.parse(object).await),
                Ok(Event::Delete(object)) => Update::Deleted(self.parse(object).await),
            };
            self.send(update).await;
        }
    }

    async fn parse(&self, object: Object<false>) -> Value {
        // Wait for the channel to drain before parsing a large object, so that few of them are in memory at once.
        if object.is_large() {
            let _ = self.updates.reserve_many(self.updates.max_capacity()).await;
        }
        object.into_json(self.query.kind, self.client.bounds_parsing)
    }

    async fn send(&self, update: Update) {
        // This fails only once the receiver is gone, which also ends the task.
        let _ = self.updates.send((self.tag, update)).await;
    }
}

async fn next(events: &mut Events, query: &Query, deadline: Instant) -> Result<Event<Object<false>>, Error> {
    let event = timeout_at(deadline, events.next()).await.ok().flatten();
    event.unwrap_or_else(|| Err(Error::new(format!("list {}", query.kind.plural()), "no answer in time")))
}

/// Varies a pause by up to a quarter, so that a fleet's agents do not all call at once.
fn jittered(pause: Duration) -> Duration {
    pause.mul_f64(0.75 + fastrand::f64() / 2.0)
}
