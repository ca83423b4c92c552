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
    /// The clusters that have every required label, in order. Later requirements need not look at the others.
    labelled: Vec<u32>,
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
            labelled: (0..view.fleet().clusters().len() as u32).collect(),
            notes: HashMap::new(),
            scores: HashMap::new(),
            keeps_scores: false,
            picked: Vec::new(),
        }
    }

    /// The clusters that have every required label, and no cause against them.
    pub(super) fn remaining(&self) -> Vec<u32> {
        let mut clusters = self.labelled.clone();
        clusters.retain(|cluster| self.cause(*cluster).is_none());
        clusters
    }

    /// The remaining clusters as choices that no hook has scored.
    pub(super) fn unscored(&self) -> Vec<Choice> {
        self.remaining().into_iter().map(Choice::unscored).collect()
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
            self.narrow_labelled(&requirement.key, |value| requirement.accepts(value));
        }
        self.reject_unlabelled(cause);
    }

    /// Rejects the clusters that lack this label.
    pub(super) fn require_label(&mut self, key: &str, cause: RejectionCause) {
        self.narrow_labelled(key, |value| value.is_some());
        self.reject_unlabelled(cause);
    }

    /// `accepts` is called once for each distinct value, not for each cluster.
    fn narrow_labelled(&mut self, key: &str, accepts: impl Fn(Option<&str>) -> bool) {
        let column = self.view.column(Field::Label(key));
        let accepted: Vec<bool> = (0..=column.values.len() as u32).map(|code| accepts(column.decode(code))).collect();
        // Unlike `retain`, this loop has no branch that depends on the label, and it runs for thousands of clusters.
        let (clusters, codes, mut kept) = (self.labelled.as_mut_slice(), column.codes.as_slice(), 0);
        for position in 0..clusters.len() {
            let cluster = clusters[position];
            clusters[kept] = cluster;
            kept += usize::from(accepted[codes[cluster as usize] as usize]);
        }
        self.labelled.truncate(kept);
    }

    fn reject_unlabelled(&mut self, cause: RejectionCause) {
        if self.labelled.len() < self.causes.len() {
            self.reject_all_but(self.remaining(), cause);
        }
    }

    /// Rejects the remaining clusters, except those of them that are `kept`.
    pub(super) fn reject_all_but(&mut self, kept: impl IntoIterator<Item = u32>, cause: RejectionCause) {
        self.reject_remaining(cause);
        for cluster in kept {
            self.set(cluster, None);
        }
    }

    /// Returns up to `limit` rejections for each cause, sorted by name, and the total for each reason.
    pub(super) fn rejections(
        &self,
        limit: usize,
        describe: impl Fn(u32, RejectionCause) -> String,
    ) -> (Vec<Rejection>, BTreeMap<String, u32>) {
        let (mut shown, mut counts) = (Vec::new(), BTreeMap::new());
        for cause in RejectionCause::ALL {
            let count = self.count(cause);
            if count > 0 {
                *counts.entry(cause.reason().to_owned()).or_default() += count;
                let clusters = (0..).zip(&self.causes).filter(|(_, other)| **other == Some(cause));
                shown.extend(clusters.take(limit.min(count as usize)).map(|(cluster, _)| (cluster, cause)));
            }
        }
        shown.sort_by_key(|(cluster, _)| *cluster);
        let rejection = |(cluster, cause): (u32, RejectionCause)| Rejection {
            name: self.view.fleet().cluster(cluster).name.clone(),
            reason: cause.reason().to_owned(),
            message: describe(cluster, cause),
        };
        (shown.into_iter().map(rejection).collect(), counts)
    }

    /// The compiler compares many causes in one instruction if the sum fits in a byte, hence the chunks.
    fn count(&self, cause: RejectionCause) -> u32 {
        let count_in =
            |chunk: &[Option<RejectionCause>]| chunk.iter().map(|other| u8::from(*other == Some(cause))).sum::<u8>();
        self.causes.chunks(128).map(|chunk| u32::from(count_in(chunk))).sum()
    }
}

/// The message for a cluster that a CEL filter rejects. There is a `note` only if the plan is to be explained.
pub(super) fn false_filter(note: Option<String>) -> String {
    note.map_or_else(|| "the filter is false".to_owned(), |note| format!("the filter is false: {note}"))
}
