//! The work queue. An object is reconciled by one task at a time, a burst of changes to it is folded
//! into one more run, and namespaces are served in turn, so that a busy tenant delays only itself.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use parking_lot::Mutex;
use pilotage_crds::ObjectId;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep_until};

use crate::{Error, Outcome};

const FIRST_RETRY: Duration = Duration::from_millis(100);
const LAST_RETRY: Duration = Duration::from_secs(10);

tokio::task_local! {
    /// A reconcile's place among those that run at once.
    static SLOT: Cell<Option<OwnedSemaphorePermit>>;
}

/// Lends the reconcile's slot to others while it waits for something that is rationed by tenant.
/// Otherwise a few tenants with slow policies could hold every slot.
pub(crate) async fn aside<T>(wait: impl Future<Output = T>) -> T {
    let slots = SLOT.try_with(Cell::take).ok().flatten().map(|slot| slot.semaphore().clone());
    let result = wait.await;
    if let Some(slots) = slots {
        let slot = slots.acquire_owned().await.ok();
        SLOT.with(|own| own.set(slot));
    }
    result
}

pub(crate) struct Queue {
    slots: Arc<Semaphore>,
    lanes: Mutex<Lanes>,
    added: Notify,
}

#[derive(Default)]
struct Lanes {
    most_per_lane: usize,
    /// The namespaces that have work waiting, the next to be served first.
    turns: VecDeque<String>,
    lanes: HashMap<String, Lane>,
    /// Those in a lane, and those that have changed again while they run.
    wanted: HashSet<ObjectId>,
    running: HashSet<ObjectId>,
}

#[derive(Default)]
struct Lane {
    waiting: VecDeque<ObjectId>,
    running: usize,
}

impl Lanes {
    fn add(&mut self, id: ObjectId) {
        if self.wanted.insert(id.clone()) && !self.running.contains(&id) {
            let lane = self.lanes.entry(id.key.namespace.clone()).or_default();
            if lane.waiting.is_empty() {
                self.turns.push_back(id.key.namespace.clone());
            }
            lane.waiting.push_back(id);
        }
    }

    fn next_turn(&self) -> Option<usize> {
        self.turns.iter().position(|namespace| self.lanes[namespace].running < self.most_per_lane)
    }

    fn start(&mut self) -> Option<ObjectId> {
        let namespace = self.turns.remove(self.next_turn()?)?;
        let lane = self.lanes.get_mut(&namespace)?;
        let id = lane.waiting.pop_front()?;
        lane.running += 1;
        if !lane.waiting.is_empty() {
            self.turns.push_back(namespace);
        }
        self.wanted.remove(&id);
        self.running.insert(id.clone());
        Some(id)
    }

    fn finish(&mut self, id: &ObjectId) {
        self.running.remove(id);
        if let Some(lane) = self.lanes.get_mut(&id.key.namespace) {
            lane.running -= 1;
            if lane.running == 0 && lane.waiting.is_empty() {
                self.lanes.remove(&id.key.namespace);
            }
        }
        if self.wanted.remove(id) {
            self.add(id.clone());
        }
    }
}

/// The objects to look at again later, each once.
#[derive(Default)]
struct Timers {
    by_time: BTreeSet<(Instant, ObjectId)>,
    by_id: HashMap<ObjectId, Instant>,
}

impl Timers {
    fn set(&mut self, id: ObjectId, after: Option<Duration>) {
        if let Some(old) = self.by_id.remove(&id) {
            self.by_time.remove(&(old, id.clone()));
        }
        if let Some(time) = after.map(|after| Instant::now() + after) {
            self.by_id.insert(id.clone(), time);
            self.by_time.insert((time, id));
        }
    }

    async fn due(&mut self) -> ObjectId {
        let Some((time, id)) = self.by_time.first().cloned() else { return std::future::pending().await };
        sleep_until(time).await;
        self.set(id.clone(), None);
        id
    }
}

impl Queue {
    pub(crate) fn new(most_at_once: usize, most_per_namespace: usize) -> Self {
        Self {
            slots: Semaphore::new(most_at_once).into(),
            lanes: Mutex::new(Lanes { most_per_lane: most_per_namespace, ..Lanes::default() }),
            added: Notify::new(),
        }
    }

    pub(crate) fn add(&self, id: ObjectId) {
        self.lanes.lock().add(id);
        self.added.notify_one();
    }

    /// Whether another run of this object is to come.
    pub(crate) fn has(&self, id: &ObjectId) -> bool {
        self.lanes.lock().wanted.contains(id)
    }

    /// How many objects wait for a run.
    pub(crate) fn depth(&self) -> usize {
        self.lanes.lock().wanted.len()
    }

    /// Reconciles for ever. What fails, or panics, is tried again after a pause that doubles.
    pub(crate) async fn run<F: Future<Output = Outcome> + Send + 'static>(&self, reconcile: impl Fn(ObjectId) -> F) {
        let mut running = FuturesUnordered::new();
        let mut timers = Timers::default();
        let mut pauses: HashMap<ObjectId, Duration> = HashMap::new();
        loop {
            let has_work = self.lanes.lock().next_turn().is_some();
            tokio::select! {
                Ok(slot) = self.slots.clone().acquire_owned(), if has_work => {
                    let Some(id) = self.lanes.lock().start() else { continue };
                    let task = tokio::spawn(SLOT.scope(Cell::new(Some(slot)), reconcile(id.clone())));
                    let panicked = |panic: tokio::task::JoinError| Err(Error::Other(panic.to_string()));
                    running.push(async move { (id, task.await.unwrap_or_else(panicked)) });
                }
                () = self.added.notified() => {}
                id = timers.due() => self.lanes.lock().add(id),
                Some((id, outcome)) = running.next() => {
                    self.lanes.lock().finish(&id);
                    let pause = pauses.remove(&id).map_or(FIRST_RETRY, |last| (last * 2).min(LAST_RETRY));
                    let after = outcome.unwrap_or_else(|error| {
                        match &error {
                            Error::Api(error) if error.is_conflict() => tracing::debug!(%error, "the cache was behind"),
                            _ => tracing::warn!(object = %id, %error, "trying again in {pause:?}"),
                        }
                        pauses.insert(id.clone(), pause);
                        Some(pause)
                    });
                    timers.set(id, after);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use pilotage_crds::{Key, Kind};

    use super::*;

    fn gateway(namespace: &str, name: &str) -> ObjectId {
        ObjectId::new(Kind::Gateway, Key::new(namespace, name))
    }

    fn lanes(most_per_lane: usize, ids: &[ObjectId]) -> Lanes {
        let mut lanes = Lanes { most_per_lane, ..Lanes::default() };
        ids.iter().cloned().for_each(|id| lanes.add(id));
        lanes
    }

    #[test]
    fn namespaces_take_turns_up_to_their_share() {
        let mut lanes =
            lanes(2, &[gateway("busy", "1"), gateway("busy", "2"), gateway("busy", "3"), gateway("quiet", "1")]);
        let started: Vec<_> = std::iter::from_fn(|| lanes.start()).collect();
        assert_eq!(started, [gateway("busy", "1"), gateway("quiet", "1"), gateway("busy", "2")]);
        lanes.finish(&gateway("busy", "1"));
        assert_eq!(lanes.start(), Some(gateway("busy", "3")));
    }

    #[tokio::test]
    async fn those_that_wait_aside_hold_no_slot() {
        let (queue, (sender, mut done)) = (Queue::new(2, 2), tokio::sync::mpsc::unbounded_channel());
        (0..10).for_each(|tenant| queue.add(gateway(&format!("noisy-{tenant}"), "web")));
        queue.add(gateway("quiet", "web"));
        let reconcile = |id: ObjectId| {
            let sender = sender.clone();
            async move {
                if id.key.namespace != "quiet" {
                    aside(std::future::pending::<()>()).await;
                }
                aside(async {}).await;
                sender.send(id).map(|()| None).map_err(|error| Error::Other(error.to_string()))
            }
        };
        tokio::select! {
            () = queue.run(reconcile) => panic!("the queue has ended"),
            id = tokio::time::timeout(Duration::from_secs(60), done.recv()) => assert_eq!(id, Ok(Some(gateway("quiet", "web")))),
        }
    }

    #[test]
    fn changes_during_a_run_make_one_more() {
        let web = gateway("shop", "web");
        let mut lanes = lanes(8, &[web.clone(), web.clone()]);
        assert_eq!(lanes.start(), Some(web.clone()));
        lanes.add(web.clone());
        lanes.add(web.clone());
        assert_eq!(lanes.start(), None);
        lanes.finish(&web);
        assert_eq!(lanes.start(), Some(web.clone()));
        lanes.finish(&web);
        assert_eq!(lanes.start(), None);
        assert!(lanes.lanes.is_empty());
    }
}
