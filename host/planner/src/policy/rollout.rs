//! The rule of a RolloutPolicy.

use std::ops::RangeInclusive;
use std::time::Duration;

use pilotage_crds::{IntOrString, ObjectId, OnFailure, RolloutPolicySpec, RolloutStage, RolloutStrategy};
use pilotage_model::Selector;

use crate::crd::duration_within;
use crate::problem::{Problem, ProblemExt};

const TIMEOUTS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(24 * 3600);
const SOAKS: RangeInclusive<Duration> = Duration::ZERO..=Duration::from_secs(720 * 3600);

#[derive(Clone)]
pub(crate) struct RolloutRule {
    pub(crate) strategy: RolloutStrategy,
    pub(crate) stages: Vec<StageRule>,
    pub(crate) timeout: Duration,
    pub(crate) on_failure: OnFailure,
}

#[derive(Clone)]
pub(crate) struct StageRule {
    pub(crate) selector: Selector,
    pub(crate) size: StageSize,
    pub(crate) soak: Duration,
    pub(crate) approval: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum StageSize {
    All,
    Count(usize),
    Percent(usize),
}

impl Default for RolloutRule {
    /// The rule for a gateway without a valid policy.
    fn default() -> Self {
        Self {
            strategy: RolloutStrategy::Staged,
            stages: Vec::new(),
            timeout: Duration::from_secs(600),
            on_failure: OnFailure::Revert,
        }
    }
}

impl RolloutRule {
    pub(super) fn read(id: &ObjectId, spec: &RolloutPolicySpec) -> Result<Self, Problem> {
        if spec.strategy == RolloutStrategy::AllAtOnce && !spec.stages.is_empty() {
            return Err(id.error("spec.stages", "need strategy: Staged; change that, or remove them"));
        }
        let timeout = duration_within(&spec.timeout, TIMEOUTS)
            .ok_or_else(|| id.error("spec.timeout", "must be from 1s to 24h, as in 10m"))?;
        let stages = spec.stages.iter().enumerate().map(|(index, stage)| {
            StageRule::read(stage)
                .map_err(|(field, message)| id.error(format!("spec.stages[{index}].{field}"), message))
        });
        Ok(Self {
            strategy: spec.strategy,
            stages: stages.collect::<Result<_, _>>()?,
            timeout,
            on_failure: spec.on_failure,
        })
    }
}

impl StageRule {
    /// An error is a field and its message.
    fn read(stage: &RolloutStage) -> Result<Self, (&'static str, String)> {
        let selector = stage.cluster_selector.as_ref().map_or(Ok(Selector::default()), Selector::try_from);
        let size = stage.count.as_ref().map_or(Some(StageSize::All), StageSize::read);
        let soak = stage.soak.as_ref().map_or(Some(Duration::ZERO), |soak| duration_within(soak, SOAKS));
        Ok(Self {
            selector: selector.map_err(|message| ("clusterSelector", message))?,
            size: size.ok_or(("count", "must be a number from 1 up, or a share from 1% to 100%".to_owned()))?,
            soak: soak.ok_or(("soak", "must be at most 720h, as in 10m".to_owned()))?,
            approval: stage.approval,
        })
    }
}

impl StageSize {
    fn read(count: &IntOrString) -> Option<Self> {
        match count {
            IntOrString::Int(count) => usize::try_from(*count).ok().filter(|count| *count > 0).map(Self::Count),
            IntOrString::String(text) => match text.strip_suffix('%') {
                Some(share) => share.parse().ok().filter(|share| (1..=100).contains(share)).map(Self::Percent),
                None => Self::read(&IntOrString::Int(text.parse().ok()?)),
            },
        }
    }

    /// The most clusters in the stage, when `total` clusters change.
    pub(crate) fn of(self, total: usize) -> usize {
        match self {
            Self::All => total,
            Self::Count(count) => count,
            Self::Percent(share) => (total * share).div_ceil(100),
        }
    }
}
