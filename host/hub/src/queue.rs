//! The work queues.
//!
//! One item is never reconciled by two tasks at once, and any number of changes during a run cause one more run.
//! Namespaces are served round-robin, so that a busy tenant delays only itself. kube's own queue has no such fairness.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use parking_lot::Mutex;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, sleep_until};

use crate::error::{Error, ReconcileResult};
use crate::work::Work;

const MIN_RETRY_DELAY: Duration = Duration::from_millis(100);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(10);

/// Compiling a plugin and calling a DNS provider can take seconds, so each has a queue of its own.
pub(crate) struct Queues {
    pub(crate) main: Queue,
    pub(crate) plugins: Queue,
    pub(crate) zones: Queue,
}

impl Default for Queues {
    fn default() -> Self {
        Self { main: Queue::new(64, 8), plugins: Queue::new(2, 1), zones: Queue::new(32, 4) }
    }
}

impl Queues {
    pub(crate) fn add(&self, work: Work) {
        self.queue_for(&work).add(work);
    }

    pub(crate) fn add_all(&self, batch: impl IntoIterator<Item = Work>) {
        for work in batch {
            self.add(work);
        }
    }

    /// Whether another run of this work is waiting to start.
    pub(crate) fn is_pending(&self, work: &Work) -> bool {
        self.queue_for(work).scheduler.lock().pending.contains(work)
    }

    /// Whether this work is waiting or running.
    pub(crate) fn is_active(&self, work: &Work) -> bool {
        let scheduler = self.queue_for(work).scheduler.lock();
        scheduler.pending.contains(work) || scheduler.running.contains(work)
    }

    fn queue_for(&self, work: &Work) -> &Queue {
        match work {
            Work::Plugin(_) => &self.plugins,
            Work::Zone(_) => &self.zones,
            Work::Mailbox(_)
            | Work::Tenant(_)
            | Work::Registration(_)
            | Work::GatewayClass(_)
            | Work::Gateway(_)
            | Work::ListenerSet(_)
            | Work::Route(_)
            | Work::RouteStatuses(_)
            | Work::TenantView(_)
            | Work::Refetch(_)
            | Work::AttachedPolicy(_)
            | Work::Authority(_)
            | Work::Certificate(_)
            | Work::Policy(_) => &self.main,
        }
    }
}

tokio::task_local! {
    /// The permit with which the current reconcile counts against its queue's concurrency limit.
    static PERMIT: Cell<Option<OwnedSemaphorePermit>>;
}

/// Gives up the current reconcile's permit while it waits for something that is rationed by tenant, and takes a
/// permit again afterwards. Otherwise a few tenants with slow policies could occupy the whole queue.
pub(crate) async fn without_permit<T>(wait: impl Future<Output = T>) -> T {
    // The webhook runs tenants' code too, outside any queue and so without a permit.
    let Ok(Some(permit)) = PERMIT.try_with(Cell::take) else { return wait.await };
    let permits = permit.semaphore().clone();
    drop(permit);
    let result = wait.await;
    let permit = permits.acquire_owned().await.ok();
    PERMIT.with(|current| current.set(permit));
    result
}

pub(crate) struct Queue {
    permits: Arc<Semaphore>,
    scheduler: Mutex<Scheduler>,
    added: Notify,
}

impl Queue {
    fn new(max_concurrent: usize, max_per_namespace: usize) -> Self {
        Self {
            permits: Semaphore::new(max_concurrent).into(),
            scheduler: Mutex::new(Scheduler { max_per_namespace, ..Scheduler::default() }),
            added: Notify::new(),
        }
    }

    fn add(&self, work: Work) {
        self.scheduler.lock().add(work);
        self.added.notify_one();
    }

    /// How many items wait for a run.
    pub(crate) fn depth(&self) -> usize {
        self.scheduler.lock().pending.len()
    }

    /// Drops the items that wait, for a test that runs no queue.
    #[cfg(test)]
    pub(crate) fn clear(&self) {
        let scheduler = &mut *self.scheduler.lock();
        *scheduler = Scheduler { max_per_namespace: scheduler.max_per_namespace, ..Scheduler::default() };
    }

    /// Reconciles for ever. A reconcile that fails or panics is retried with exponential backoff.
    pub(crate) async fn run<F>(&self, reconcile: impl Fn(Work) -> F)
    where
        F: Future<Output = ReconcileResult> + Send + 'static,
    {
        let mut running = FuturesUnordered::new();
        let mut timers = Timers::default();
        loop {
            let can_start = self.scheduler.lock().next_namespace().is_some();
            tokio::select! {
                Ok(permit) = self.permits.clone().acquire_owned(), if can_start => {
                    let Some(work) = self.scheduler.lock().start() else { continue };
                    let task = tokio::spawn(PERMIT.scope(Cell::new(Some(permit)), reconcile(work.clone())));
                    running.push(async move {
                        let result = task.await.unwrap_or_else(|panic| Err(Error::Other(panic.to_string())));
                        (work, result)
                    });
                }
                () = self.added.notified() => {}
                work = timers.next_due() => self.scheduler.lock().add(work),
                Some((work, result)) = running.next() => {
                    self.scheduler.lock().finish(&work);
                    timers.schedule_after(work, result);
                }
            }
        }
    }
}

/// Decides which item runs next.
#[derive(Default)]
struct Scheduler {
    max_per_namespace: usize,
    /// The namespaces that have items waiting, in the order in which they are served.
    rotation: VecDeque<String>,
    namespaces: HashMap<String, NamespaceQueue>,
    /// The items that wait in a namespace's queue, and those that were added again while they ran.
    pending: HashSet<Work>,
    running: HashSet<Work>,
}

#[derive(Default)]
struct NamespaceQueue {
    waiting: VecDeque<Work>,
    running: usize,
}

impl Scheduler {
    fn add(&mut self, work: Work) {
        if self.pending.insert(work.clone()) && !self.running.contains(&work) {
            let queue = self.namespaces.entry(work.namespace().to_owned()).or_default();
            if queue.waiting.is_empty() {
                self.rotation.push_back(work.namespace().to_owned());
            }
            queue.waiting.push_back(work);
        }
    }

    /// The position in the rotation of the first namespace that is below its limit.
    fn next_namespace(&self) -> Option<usize> {
        self.rotation.iter().position(|namespace| self.namespaces[namespace].running < self.max_per_namespace)
    }

    fn start(&mut self) -> Option<Work> {
        let namespace = self.rotation.remove(self.next_namespace()?)?;
        let queue = self.namespaces.get_mut(&namespace)?;
        let work = queue.waiting.pop_front()?;
        queue.running += 1;
        if !queue.waiting.is_empty() {
            self.rotation.push_back(namespace);
        }
        self.pending.remove(&work);
        self.running.insert(work.clone());
        Some(work)
    }

    fn finish(&mut self, work: &Work) {
        self.running.remove(work);
        if let Some(queue) = self.namespaces.get_mut(work.namespace()) {
            queue.running -= 1;
            if queue.running == 0 && queue.waiting.is_empty() {
                self.namespaces.remove(work.namespace());
            }
        }
        if self.pending.remove(work) {
            self.add(work.clone());
        }
    }
}

/// The items to requeue later. Each item has at most one timer, which its latest run has set.
#[derive(Default)]
struct Timers {
    by_time: BTreeSet<(Instant, Work)>,
    by_work: HashMap<Work, Instant>,
    /// The last retry delay of each item whose latest run failed.
    retry_delays: HashMap<Work, Duration>,
}

impl Timers {
    fn schedule_after(&mut self, work: Work, result: ReconcileResult) {
        let last_delay = self.retry_delays.remove(&work);
        match result {
            Ok(delay) => self.set(work, delay),
            Err(error) => {
                let delay = last_delay.map_or(MIN_RETRY_DELAY, |last| (last * 2).min(MAX_RETRY_DELAY));
                if error.is_conflict() {
                    tracing::debug!(%error, "the cache was behind");
                } else {
                    tracing::warn!(object = %work.object(), %error, "trying again in {delay:?}");
                }
                self.retry_delays.insert(work.clone(), delay);
                self.set(work, Some(delay));
            }
        }
    }

    fn set(&mut self, work: Work, delay: Option<Duration>) {
        if let Some(old) = self.by_work.remove(&work) {
            self.by_time.remove(&(old, work.clone()));
        }
        if let Some(delay) = delay {
            let time = Instant::now() + delay;
            self.by_work.insert(work.clone(), time);
            self.by_time.insert((time, work));
        }
    }

    async fn next_due(&mut self) -> Work {
        let Some((time, work)) = self.by_time.first().cloned() else { return std::future::pending().await };
        sleep_until(time).await;
        self.set(work.clone(), None);
        work
    }
}

#[cfg(test)]
mod tests {
    use pilotage_crds::Key;

    use super::*;

    fn gateway(namespace: &str, name: &str) -> Work {
        Work::Gateway(Key::new(namespace, name))
    }

    fn scheduler(max_per_namespace: usize, batch: &[Work]) -> Scheduler {
        let mut scheduler = Scheduler { max_per_namespace, ..Scheduler::default() };
        for work in batch {
            scheduler.add(work.clone());
        }
        scheduler
    }

    #[test]
    fn namespaces_take_turns_up_to_their_limit() {
        let mut scheduler =
            scheduler(2, &[gateway("busy", "1"), gateway("busy", "2"), gateway("busy", "3"), gateway("quiet", "1")]);
        let started: Vec<_> = std::iter::from_fn(|| scheduler.start()).collect();
        assert_eq!(started, [gateway("busy", "1"), gateway("quiet", "1"), gateway("busy", "2")]);
        scheduler.finish(&gateway("busy", "1"));
        assert_eq!(scheduler.start(), Some(gateway("busy", "3")));
    }

    #[tokio::test]
    async fn reconciles_that_wait_without_a_permit_do_not_block_others() {
        let queue = Queue::new(2, 2);
        let (sender, mut done) = tokio::sync::mpsc::unbounded_channel();
        for tenant in 0..10 {
            queue.add(gateway(&format!("noisy-{tenant}"), "web"));
        }
        queue.add(gateway("quiet", "web"));
        let reconcile = |work: Work| {
            let sender = sender.clone();
            async move {
                if work.namespace() != "quiet" {
                    without_permit(std::future::pending::<()>()).await;
                }
                without_permit(async {}).await;
                sender.send(work).unwrap();
                Ok(None)
            }
        };
        tokio::select! {
            () = queue.run(reconcile) => panic!("the queue has ended"),
            work = tokio::time::timeout(Duration::from_secs(60), done.recv()) => {
                assert_eq!(work, Ok(Some(gateway("quiet", "web"))));
            }
        }
    }

    #[test]
    fn changes_during_a_run_cause_one_more_run() {
        let web = gateway("shop", "web");
        let mut scheduler = scheduler(8, &[web.clone(), web.clone()]);
        assert_eq!(scheduler.start(), Some(web.clone()));
        scheduler.add(web.clone());
        scheduler.add(web.clone());
        assert_eq!(scheduler.start(), None);
        scheduler.finish(&web);
        assert_eq!(scheduler.start(), Some(web.clone()));
        scheduler.finish(&web);
        assert_eq!(scheduler.start(), None);
        assert!(scheduler.namespaces.is_empty());
    }
}
