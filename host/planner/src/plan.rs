//! The plan of one gateway: the result of each stage.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Edit, Key, ObjectId};

use crate::attached::Attachment;
use crate::catalog::{Catalog, Change, Inputs};
use crate::fleet::Reads;
use crate::gateway::Gateway;
use crate::hold::Hold;
use crate::hooks::{HookInput, Ticks};
use crate::precedence::Effect;
use crate::problem::Problem;
use crate::settings::Settings;
use crate::stages::certificates::Certificates;
use crate::stages::hosts::Hosts;
use crate::stages::listeners::{CheckedListener, Listeners};
use crate::stages::placement::{Moves, Placement};
use crate::stages::routes::Routes;
use crate::stages::targets::Targets;

/// What should become of one gateway.
pub struct Plan {
    /// The Gateway that was planned.
    pub gateway: Arc<Gateway>,
    /// Which clusters were chosen, and why the others were not.
    pub placement: Placement,
    /// The certificates of the listeners.
    pub certificates: Certificates,
    /// What each cluster gets.
    pub targets: Targets,
    /// What to tell the user.
    pub diagnostics: Diagnostics,
    pub(crate) listeners: Listeners,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) routes: Routes,
    pub(crate) hosts: Hosts,
    /// The hosts as they would be under each DNSHealthCheck in shadow mode.
    pub(crate) shadows: BTreeMap<ObjectId, Hosts>,
    /// The policies to record in the decision, so that they still apply if their targets become unreadable.
    pub(crate) followed: Vec<String>,
    pub(crate) settings: Arc<Settings>,
    /// The parts of the fleet that the plan depends on.
    pub(crate) reads: Reads,
    pub(crate) ticks: Ticks,
}

/// Everything that the stages have to tell the user.
#[derive(Default)]
pub struct Diagnostics {
    /// The failures that keep a last good result in place. The placement's comes first.
    pub holds: Vec<Hold>,
    /// Every error and warning, including those of the holds.
    pub problems: Vec<Problem>,
    /// The generation and the effect of each policy that targets the gateway.
    pub effects: BTreeMap<ObjectId, (i64, Effect)>,
    /// The lines that plugins logged, each with its policy.
    pub logs: Vec<(ObjectId, String)>,
    /// What each hook was given, if [`Observed::keeps_hook_inputs`](crate::Observed::keeps_hook_inputs) asks for it.
    pub hook_inputs: Vec<HookInput>,
    /// Why the chosen clusters differ from those of the last decision, in words and as edits.
    pub(crate) move_cause: (String, Vec<Edit>),
}

impl Plan {
    /// Whether this plan, which was made from `old`, would come out the same from `new`.
    pub fn is_current(&self, old: &Inputs, new: &Inputs) -> bool {
        let standings = if self.reads.standings { new.standings } else { old.standings };
        let routes = if self.routes.are_delivered { &new.routes } else { &old.routes }.clone();
        *old == Inputs { fleet: old.fleet.clone(), standings, routes, ..new.clone() }
            && new.reservations.confirms_neighbours(self.gateway.key(), self.reads.neighbours)
            && self.reads.agree(&old.fleet, &new.fleet)
            && new.reservations.confirms(&self.settings, self.gateway.key(), &self.targets.requests)
    }

    /// Reserves the plan's names on shared clusters and its share of the tenant's quotas, and shows its clusters to
    /// later gateways. Returns `None` if another plan has changed what this one has read of those, in which case it has
    /// to be made again.
    pub fn reserve(&self, catalog: &Catalog) -> Option<Change> {
        let (gateway, chosen) = (self.gateway.key(), &self.targets.chosen);
        if !catalog.reservations().confirms_neighbours(gateway, self.reads.neighbours) {
            return None;
        }
        let reserved = catalog.reserve(gateway, &self.targets.requests, self.targets.names_on(chosen.iter()))?;
        let clusters = chosen.iter().map(|target| target.cluster.name.clone()).collect();
        let announced = catalog.announce(gateway, Some(clusters), self.reads.neighbours.is_some());
        Some([reserved, announced].into_iter().collect())
    }

    /// Whether the gateway moves of its own accord, and where to may depend on where earlier gateways are.
    pub fn moves_by_neighbours(&self) -> bool {
        let Moves { added, removed, .. } = &self.placement.moves;
        self.reads.neighbours.is_some() && self.placement.evicted.is_empty() && added.len() + removed.len() > 0
    }

    /// When the plan has to be made again although nothing has changed: a tick passes, a certificate starts or
    /// expires, or a hold for flapping ends.
    pub fn expiry(&self) -> Option<Timestamp> {
        [self.ticks.next, self.certificates.expiry, self.placement.expiry].into_iter().flatten().min()
    }

    /// Every listener: the Gateway's own, and then those of its ListenerSets.
    pub fn listeners(&self) -> &[CheckedListener] {
        &self.listeners.all
    }

    /// The gateway's ListenerSets.
    pub fn sets(&self) -> impl Iterator<Item = &Key> {
        self.listeners.sets().iter().map(|source| source.object.key())
    }

    /// Whether this plan, which was made from `old`, has judged the routes as they are in `new`.
    pub fn has_routes_of(&self, old: &Inputs, new: &Inputs) -> bool {
        (&old.gateway, &old.sets) == (&new.gateway, &new.sets)
            && (!self.routes.are_delivered || old.routes == new.routes)
    }

    /// Whether the gateway's routes go to the clusters with it.
    pub(crate) fn delivers_routes(&self) -> bool {
        self.routes.are_delivered
    }

    /// The Secrets that were issued for the gateway, or are to be. A held cluster may still have an older one.
    pub fn issued_secrets(&self) -> BTreeSet<Key> {
        let renderings = self.targets.all().filter_map(|target| target.rendered.as_ref());
        let delivered = renderings.flat_map(|rendered| &rendered.secrets).filter(|secret| secret.is_issued);
        let wanted = self.certificates.issuances.keys().map(|name| Key::new(&self.gateway.key().namespace, name));
        wanted.chain(delivered.map(|secret| secret.key.clone())).collect()
    }

    /// Whether any result waits for a plugin to load.
    pub(crate) fn is_waiting(&self) -> bool {
        self.diagnostics.effects.values().any(|(_, effect)| *effect == Effect::Waiting)
    }
}
