//! What all controllers share.
//!
//! Each part has a lock of its own, and none is kept across an `await`. To read two parts as one snapshot, lock the
//! cache first. Nothing that has locked `plans`, `sources`, a queue or a controller's own state may lock the cache.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_client::Fence;
use pilotage_crds::ObjectId;
use pilotage_crds::names::Instance;
use pilotage_engine::cel::Cel;
use pilotage_planner::{Lookup, Settings};

use crate::api::Api;
use crate::cache::Cache;
use crate::error::Error;
use crate::leadership::Leadership;
use crate::metered::MeteredCel;
use crate::plans::Plans;
use crate::queue::Queues;
use crate::runner::Runner;
use crate::sources::{FetchedSources, Reader, Sources};
use crate::writer::Writer;

pub(crate) struct Context {
    pub(crate) settings: Settings,
    pub(crate) instance: Instance,
    /// For reads that must bypass the cache. Writes go through `writer`.
    pub(crate) api: Arc<dyn Api>,
    pub(crate) writer: Writer,
    pub(crate) cache: Arc<Cache>,
    pub(crate) sources: Arc<Sources>,
    /// Only the gateway controller changes these.
    pub(crate) plans: Arc<Plans>,
    pub(crate) queues: Arc<Queues>,
    pub(crate) leadership: Leadership,
    pub(crate) runner: Runner,
    pub(crate) cel: MeteredCel,
}

/// What [`Context::run_with_sources`] returns.
pub(crate) struct Evaluated<T> {
    pub(crate) value: T,
    /// The Secrets and ConfigMaps that the job looked up.
    pub(crate) sources: FetchedSources,
    /// Whether tenant code used up a whole budget in any run of the job.
    pub(crate) exhausted_budget: bool,
}

impl Context {
    pub(crate) fn new(api: Arc<dyn Api>, fence: Fence, settings: Settings, identity: String, cel: Cel) -> Self {
        let (queues, plans) = (Arc::<Queues>::default(), Arc::<Plans>::default());
        let sources = Arc::new(Sources::new(api.clone(), settings.clone()));
        let cache = Arc::new(Cache::new(settings.clone(), sources.clone(), plans.clone(), queues.clone()));
        Self {
            writer: Writer::new(api.clone(), cache.clone(), fence.clone(), settings.instance()),
            leadership: Leadership::new(fence, identity),
            runner: Runner::default(),
            cel: MeteredCel(cel),
            instance: settings.instance(),
            settings,
            api,
            cache,
            sources,
            plans,
            queues,
        }
    }

    /// Runs a planner job in a tenant's turn, and lets it look up Secrets and ConfigMaps.
    ///
    /// The planner does no I/O. So if the job looks up a source that is not in `prefetch`, this fetches that source and
    /// runs the job again.
    pub(crate) async fn run_with_sources<T: Send + 'static>(
        &self,
        reader: &Reader,
        tenant: &str,
        prefetch: BTreeSet<ObjectId>,
        job: impl Fn(&Lookup<'_>) -> T + Send + Sync + 'static,
    ) -> Result<Evaluated<T>, Error> {
        let job = Arc::new(job);
        let (mut sources, mut missing, mut exhausted_budget) = (FetchedSources::new(), prefetch, false);
        loop {
            for id in missing {
                let source = self.sources.fetch(reader, &id).await?;
                sources.insert(id, source);
            }
            let (job, available) = (job.clone(), sources.clone());
            let run_once = move || {
                let looked_up = RefCell::new(BTreeSet::new());
                let value = job(&|id| {
                    looked_up.borrow_mut().insert(id.clone());
                    available.get(id).cloned().flatten()
                });
                (value, looked_up.take())
            };
            let run = self.runner.run_metered(tenant, run_once).await?;
            exhausted_budget |= run.exhausted_budget;
            let (value, looked_up) = run.value;
            missing = looked_up.iter().filter(|id| !sources.contains_key(id)).cloned().collect();
            if missing.is_empty() {
                sources.retain(|id, _| looked_up.contains(id));
                return Ok(Evaluated { value, sources, exhausted_budget });
            }
        }
    }
}
