//! Lists and watches.
//!
//! A watch that resumes after etcd was restored misses writes without any error. So this lists
//! again after every lost connection, and now and then besides.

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
const FIRST_RETRY: Duration = Duration::from_millis(200);
const LAST_RETRY: Duration = Duration::from_secs(5);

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
    /// Every object of a kind.
    pub fn all(kind: Kind) -> Self {
        Self { kind, namespace: None, field: None, labels: None, metadata_only: false, optional: false }
    }

    /// Only those in this namespace, if one is given.
    pub fn within(self, namespace: Option<&str>) -> Self {
        Self { namespace: namespace.map(str::to_owned), ..self }
    }

    /// Only those with this name.
    pub fn named(self, name: &str) -> Self {
        self.with_field("metadata.name", name)
    }

    /// Only those with this value in a field that the API server can select by.
    pub fn with_field(self, field: &str, value: &str) -> Self {
        Self { field: Some(format!("{field}={value}")), ..self }
    }

    /// Only those that match this label selector.
    pub fn labelled(self, selector: impl Into<String>) -> Self {
        Self { labels: Some(selector.into()), ..self }
    }

    /// Only their metadata.
    pub fn metadata(self) -> Self {
        Self { metadata_only: true, ..self }
    }

    /// A watch counts the kind as empty for as long as its CRD has never been there.
    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }
}

/// News of one kind.
pub enum Update {
    /// An object was written.
    Written(Value),
    /// An object was deleted; this was its last state.
    Deleted(Value),
    /// An object is in a list that is under way. This overrides whatever was known.
    Found(Value),
    /// The list is complete, and these are all the objects.
    Listed(HashSet<Key>),
    /// The connection is lost. Nothing is known until the next list is complete.
    Lost,
}

type Events = BoxStream<'static, Result<Event<Object<false>>, Error>>;

impl Client {
    /// A fresh and complete list.
    pub async fn list(&self, query: &Query) -> Result<Vec<Value>, Error> {
        let mut objects = Vec::new();
        self.for_each(query, |object| objects.push(object)).await.map(|()| objects)
    }

    /// Goes over a fresh and complete list, without holding it.
    pub async fn for_each(&self, query: &Query, mut take: impl FnMut(Value)) -> Result<(), Error> {
        let mut events = self.events(query);
        loop {
            match next(&mut events, query, Instant::now() + PAGE_DEADLINE).await? {
                Event::InitApply(object) => take(object.into_json(query.kind, self.is_sparing)),
                Event::InitDone => return Ok(()),
                _ => {}
            }
        }
    }

    /// Sends updates, each with `tag`, from a task that lasts as long as the receiver.
    pub fn watch<T: Copy + Send + Sync + 'static>(&self, query: Query, tag: T, updates: mpsc::Sender<(T, Update)>) {
        let client = self.clone();
        tokio::spawn(async move {
            let send = |update| async { drop(updates.send((tag, update)).await) };
            let open = |object: Object<false>| async {
                // A large object waits for the backlog to be taken, so that few are ever parsed at once.
                if object.is_large() {
                    drop(updates.reserve_many(updates.max_capacity()).await);
                }
                object.into_json(query.kind, client.is_sparing)
            };
            let run = async {
                let (mut pause, mut ever_listed, mut last_error) = (FIRST_RETRY, false, String::new());
                loop {
                    let (began, mut listed) = (Instant::now(), false);
                    let ended = follow(client.events(&query), &query, &mut listed, &open, &send).await;
                    ever_listed |= listed;
                    if listed && began.elapsed() > LAST_RETRY {
                        (pause, last_error) = (FIRST_RETRY, String::new());
                    }
                    let Err(error) = ended else { continue };
                    if query.optional && !ever_listed && error.is_not_found() {
                        send(Update::Listed(HashSet::new())).await;
                    } else {
                        if last_error != error.to_string() {
                            last_error = error.to_string();
                            tracing::warn!(%error, "trying again");
                        }
                        send(Update::Lost).await;
                    }
                    sleep(jittered(pause)).await;
                    pause = (pause * 2).min(LAST_RETRY);
                }
            };
            tokio::select! {
                () = run => {}
                () = updates.closed() => {}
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
                Event::Apply(object) => Event::Apply(object.untagged()),
                Event::Delete(object) => Event::Delete(object.untagged()),
                Event::Init => Event::Init,
                Event::InitApply(object) => Event::InitApply(object.untagged()),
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

/// One list, and the watch after it, until that fails or it is time to list again.
async fn follow<O: Future<Output = Value>, F: Future<Output = ()>>(
    mut events: Events,
    query: &Query,
    listed: &mut bool,
    open: impl Fn(Object<false>) -> O,
    send: impl Fn(Update) -> F,
) -> Result<(), Error> {
    let relist_at = Instant::now() + jittered(RELIST_AFTER);
    let mut keys = HashSet::new();
    loop {
        let deadline = if *listed { relist_at } else { Instant::now() + PAGE_DEADLINE };
        let event = next(&mut events, query, deadline).await;
        let update = match event {
            Err(_) if *listed && Instant::now() >= relist_at => return Ok(()),
            Err(error) => return Err(error),
            Ok(Event::Init) => continue,
            Ok(Event::InitApply(object)) => {
                let object = open(object).await;
                keys.insert(Key::of(&object));
                Update::Found(object)
            }
            Ok(Event::InitDone) => {
                *listed = true;
                Update::Listed(std::mem::take(&mut keys))
            }
            Ok(Event::Apply(object)) => Update::Written(open(object).await),
            Ok(Event::Delete(object)) => Update::Deleted(open(object).await),
        };
        send(update).await;
    }
}

async fn next(events: &mut Events, query: &Query, deadline: Instant) -> Result<Event<Object<false>>, Error> {
    let event = timeout_at(deadline, events.next()).await.ok().flatten();
    event.unwrap_or_else(|| Err(Error::new(format!("list {}", query.kind.plural()), "no answer in time")))
}

/// So that a thousand agents do not all come at once.
fn jittered(pause: Duration) -> Duration {
    pause.mul_f64(0.75 + fastrand::f64() / 2.0)
}
