//! The clusters that are still candidates, and why each of the others is not.
//!
//! A cause takes one byte, and becomes a message only for the clusters that are shown.

use std::collections::{BTreeMap, HashMap};

use pilotage_crds::Rejection;
use pilotage_model::Selector;

use crate::evaluator::Choice;
use crate::fleet::{Field, FleetView};

/// The step that left a cluster out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RejectionCause {
    NoRule,
    Guardrail,
    Taint,
    NotReady,
    Annotation,
    Selector,
    SpreadLabel,
    Filter,
    Plugin,
    Error,
    Spread,
    Count,
    Replaced,
    Held,
}

impl RejectionCause {
    const ALL: [Self; 14] = [
        Self::NoRule,
        Self::Guardrail,
        Self::Taint,
        Self::NotReady,
        Self::Annotation,
        Self::Selector,
        Self::SpreadLabel,
        Self::Filter,
        Self::Plugin,
        Self::Error,
        Self::Spread,
        Self::Count,
        Self::Replaced,
        Self::Held,
    ];

    /// Whether what the hook has answered decides this.
    pub(super) fn follows_from_hook(self) -> bool {
        matches!(self, Self::Filter | Self::Plugin | Self::Spread | Self::Count)
    }

    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::NoRule => "NoPolicy",
            Self::Guardrail => "Guardrail",
            Self::Taint => "Taint",
            Self::NotReady => "NotReady",
            Self::Annotation | Self::Selector => "Selector",
            Self::SpreadLabel | Self::Spread => "Spread",
            Self::Filter => "Filter",
            Self::Plugin => "Plugin",
            Self::Error => "Error",
            Self::Count => "Count",
            Self::Replaced => "Replaced",
            Self::Held => "Held",
        }
    }
}

pub(super) struct Shortlist<'a> {
    pub(super) view: &'a FleetView,
    /// The cause for each cluster, or `None` while it is still a candidate.
    causes: Vec<Option<RejectionCause>>,
    /// The message from a hook, for the clusters where the cause alone does not explain the rejection.
    pub(super) notes: HashMap<u32, String>,
    /// The scores of the clusters that `count` leaves out: of all with `keeps_scores`, and otherwise of the placed ones.
    pub(super) scores: HashMap<u32, f64>,
    pub(super) keeps_scores: bool,
    /// With `keeps_scores`, the chosen clusters, best first.
    pub(super) picked: Vec<Choice>,
}

impl<'a> Shortlist<'a> {
    pub(super) fn new(view: &'a FleetView) -> Self {
        Self {
            view,
            causes: vec![None; view.fleet().clusters().len()],
            notes: HashMap::new(),
            scores: HashMap::new(),
            keeps_scores: false,
            picked: Vec::new(),
        }
    }

    pub(super) fn remaining(&self) -> Vec<u32> {
        (0..).zip(&self.causes).filter(|(_, cause)| cause.is_none()).map(|(cluster, _)| cluster).collect()
    }

    /// The remaining clusters as choices that no hook has scored.
    pub(super) fn unscored(&self) -> Vec<Choice> {
        self.remaining().into_iter().map(|cluster| Choice { cluster, score: 0.0, weight: None }).collect()
    }

    pub(super) fn cause(&self, cluster: u32) -> Option<RejectionCause> {
        self.causes[cluster as usize]
    }

    pub(super) fn set(&mut self, cluster: u32, cause: Option<RejectionCause>) {
        self.causes[cluster as usize] = cause;
    }

    pub(super) fn reject_remaining(&mut self, cause: RejectionCause) {
        for slot in &mut self.causes {
            *slot = slot.or(Some(cause));
        }
    }

    pub(super) fn require(&mut self, selector: &Selector, cause: RejectionCause) {
        for requirement in selector.requirements() {
            self.require_label(&requirement.key, cause, |value| requirement.accepts(value));
        }
    }

    /// Rejects the clusters whose label `accepts` refuses. It is called once for each distinct value, not for each
    /// cluster.
    pub(super) fn require_label(&mut self, key: &str, cause: RejectionCause, accepts: impl Fn(Option<&str>) -> bool) {
        let column = self.view.column(Field::Label(key));
        let verdict = |code| (!accepts(column.decode(code))).then_some(cause);
        let verdicts: Vec<_> = (0..=column.values.len() as u32).map(verdict).collect();
        for (slot, code) in self.causes.iter_mut().zip(&column.codes) {
            *slot = slot.or(verdicts[*code as usize]);
        }
    }

    /// Returns up to `limit` rejections for each cause, sorted by name, and the total for each reason.
    pub(super) fn rejections(
        &self,
        limit: usize,
        describe: impl Fn(u32, RejectionCause) -> String,
    ) -> (Vec<Rejection>, BTreeMap<String, u32>) {
        let mut tally = [0; RejectionCause::ALL.len()];
        let mut shown = Vec::new();
        for (cluster, cause) in (0..).zip(&self.causes) {
            let Some(cause) = *cause else { continue };
            tally[cause as usize] += 1;
            if tally[cause as usize] <= limit {
                let name = self.view.fleet().cluster(cluster).name.clone();
                shown.push(Rejection { name, reason: cause.reason().to_owned(), message: describe(cluster, cause) });
            }
        }
        let mut counts = BTreeMap::new();
        for cause in RejectionCause::ALL.into_iter().filter(|cause| tally[*cause as usize] > 0) {
            *counts.entry(cause.reason().to_owned()).or_default() += tally[cause as usize] as u32;
        }
        (shown, counts)
    }
}

/// The message for a cluster that a CEL filter rejects. There is a `note` only if the plan is to be explained.
pub(super) fn false_filter(note: Option<String>) -> String {
    note.map_or_else(|| "the filter is false".to_owned(), |note| format!("the filter is false: {note}"))
}
