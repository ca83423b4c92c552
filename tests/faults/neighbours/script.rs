//! Generates the steps of a run. They depend only on the seed.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use fastrand::Rng;
use pilotage_crds::{Kind, names};

use super::thief::Claim;

const STEPS_BETWEEN_CATCH_UPS: std::ops::Range<usize> = 12..28;
const PROCESSES: [&str; 3] = ["hub", "cluster-1-agent", "cluster-2-agent"];

/// Where an object is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    /// The hub's namespace, or the cluster scope.
    Admin,
    Shop,
    Bank,
    /// Either cluster's mailbox.
    Mailbox,
    /// The shop's namespace in either cluster.
    Cluster,
}

/// A fact that the hub stores in two places, so that it survives the loss of either. It cannot survive the loss of
/// both, so between two catch-ups a script damages only one of the places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    /// Stored in a cluster's Secret, and in its mailbox.
    Registration,
    /// Stored in the CA's Secret, and in the hub's Namespace.
    Installation,
    /// Stored in a GatewayPlacement, and in the Deliveries and the tenant's rights from which the placement can be
    /// rebuilt.
    Decision,
}

/// The objects of a kind whose names start with `prefix`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Target {
    pub(super) place: Place,
    pub(super) kind: Kind,
    pub(super) prefix: &'static str,
    /// Whether a script may delete the object. It may not if the deletion would be an explicit request to take the
    /// shop's `web` down.
    is_deletable: bool,
    /// The facts that the object stores, each with whether this is the first of the fact's two places.
    holds: &'static [(Fact, bool)],
}

const fn target(place: Place, kind: Kind, prefix: &'static str) -> Target {
    Target { place, kind, prefix, is_deletable: true, holds: &[] }
}

impl Target {
    const fn only_marks(self) -> Self {
        Self { is_deletable: false, ..self }
    }

    const fn holding(self, holds: &'static [(Fact, bool)]) -> Self {
        Self { holds, ..self }
    }
}

const TARGETS: &[Target] = &[
    target(Place::Admin, Kind::Secret, "cluster-").holding(&[(Fact::Registration, true)]),
    target(Place::Admin, Kind::Secret, names::CA_SECRET).holding(&[(Fact::Installation, true)]),
    target(Place::Admin, Kind::Secret, "tsig"),
    target(Place::Admin, Kind::Secret, "pilotage-webhook"),
    target(Place::Admin, Kind::Namespace, names::DEFAULT_HUB_NAMESPACE)
        .only_marks()
        .holding(&[(Fact::Installation, false)]),
    target(Place::Admin, Kind::Namespace, "shop").only_marks().holding(&[(Fact::Decision, false)]),
    target(Place::Admin, Kind::Namespace, "bank").only_marks().holding(&[(Fact::Decision, false)]),
    target(Place::Admin, Kind::CustomResourceDefinition, "deliveries.").holding(&[(Fact::Decision, false)]),
    target(Place::Admin, Kind::GatewayClass, "pilotage"),
    target(Place::Admin, Kind::ConfigMap, "pilotage"),
    target(Place::Admin, Kind::PlacementPolicy, ""),
    target(Place::Admin, Kind::ManagedZone, "").only_marks(),
    target(Place::Admin, Kind::DNSRecord, ""),
    target(Place::Admin, Kind::Lease, ""),
    target(Place::Shop, Kind::Gateway, "web").only_marks(),
    target(Place::Shop, Kind::Gateway, "api"),
    target(Place::Shop, Kind::ManagedZone, ""),
    target(Place::Shop, Kind::Secret, ""),
    target(Place::Shop, Kind::Secret, "key"),
    target(Place::Shop, Kind::ConfigMap, "ports"),
    target(Place::Shop, Kind::Plugin, ""),
    target(Place::Shop, Kind::PlacementPolicy, ""),
    target(Place::Shop, Kind::TransformPolicy, ""),
    target(Place::Shop, Kind::CertificatePolicy, ""),
    target(Place::Shop, Kind::DNSHealthCheck, ""),
    target(Place::Shop, Kind::DNSRecord, ""),
    target(Place::Shop, Kind::GatewayPlacement, "").holding(&[(Fact::Decision, true)]),
    target(Place::Bank, Kind::GatewayPlacement, "").holding(&[(Fact::Decision, true)]),
    target(Place::Mailbox, Kind::Namespace, "").holding(&[(Fact::Registration, false), (Fact::Decision, false)]),
    target(Place::Mailbox, Kind::Delivery, ""),
    target(Place::Mailbox, Kind::Secret, ""),
    target(Place::Mailbox, Kind::Lease, ""),
    target(Place::Mailbox, Kind::RoleBinding, ""),
    target(Place::Cluster, Kind::Gateway, "").only_marks(),
    target(Place::Cluster, Kind::Secret, "").only_marks(),
];

/// One action of a script. The number beside a target picks one of its objects, and one of that object's labels and
/// annotations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Claim(Option<Claim>),
    Delete(Target, usize),
    DropMark(Target, usize),
    /// The users apply their deleted and damaged objects again.
    Mend,
    Kill(&'static str),
    Pause(&'static str),
    Revive(&'static str),
    /// The hub loses every object, and is restored as the manual says. This always follows a catch-up.
    Restore,
}

pub(super) type Step = crate::seeds::Step<Action>;

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Delete(it, pick) => write!(f, "Delete {} {}* in {:?}, #{pick}", it.kind, it.prefix, it.place),
            Action::DropMark(it, pick) => write!(f, "Unmark {} {}* in {:?}, #{pick}", it.kind, it.prefix, it.place),
            action => write!(f, "{action:?}"),
        }
    }
}

struct Author {
    rng: Rng,
    /// For each fact that has been damaged since the last catch-up, whether that was in its first place.
    struck: BTreeMap<Fact, bool>,
    out: Vec<&'static str>,
}

/// Generates steps that end with a catch-up. The step after the first catch-up is a restore.
pub(super) fn script(seed: u64, steps: usize) -> Vec<Step> {
    let mut author = Author { rng: Rng::with_seed(seed), struck: BTreeMap::new(), out: Vec::new() };
    let mut due = author.rng.usize(STEPS_BETWEEN_CATCH_UPS);
    let restore = due + 1;
    let step = |number| {
        let action = if number == restore { author.restore() } else { author.action() };
        let longest = [20, 200, 200, 800][author.rng.usize(..4)];
        let (lull, catches_up) = (Duration::from_millis(author.rng.u64(..longest)), number == due || number == steps);
        if catches_up {
            due += author.rng.usize(STEPS_BETWEEN_CATCH_UPS);
            author.struck.clear();
            author.out.clear();
        }
        Step { action, lull, catches_up }
    };
    (1..=steps).map(step).collect()
}

impl Author {
    /// A backup has no Deliveries, so a restore counts as damage to the second place of each decision.
    fn restore(&mut self) -> Action {
        self.struck.insert(Fact::Decision, false);
        Action::Restore
    }

    fn action(&mut self) -> Action {
        loop {
            let action = match self.rng.usize(..100) {
                0..22 => Some(Action::Claim(Some(Claim::random(&mut self.rng)))),
                22..24 => Some(Action::Claim(None)),
                24..52 => self.strike(true).map(|target| Action::Delete(target, self.rng.usize(..1000))),
                52..76 => self.strike(false).map(|target| Action::DropMark(target, self.rng.usize(..1000))),
                76..86 => Some(Action::Mend),
                86..92 => self.outage(),
                _ => self.out.pop().map(Action::Revive),
            };
            if let Some(action) = action {
                return action;
            }
        }
    }

    fn strike(&mut self, deletes: bool) -> Option<Target> {
        let target = TARGETS[self.rng.usize(..TARGETS.len())];
        let spares_a_copy = target.holds.iter().all(|(fact, place)| self.struck.get(fact).is_none_or(|it| it == place));
        (spares_a_copy && (target.is_deletable || !deletes)).then(|| {
            self.struck.extend(target.holds.iter().copied());
            target
        })
    }

    fn outage(&mut self) -> Option<Action> {
        let process = PROCESSES[[0, 0, 1, 2][self.rng.usize(..4)]];
        (!self.out.contains(&process)).then(|| {
            self.out.push(process);
            if self.rng.usize(..3) == 0 { Action::Pause(process) } else { Action::Kill(process) }
        })
    }
}

#[test]
fn the_long_run_strikes_every_target_and_restores_once_a_seed() {
    let actions: Vec<Action> = (1..=20).flat_map(|seed| script(seed, 100)).map(|step| step.action).collect();
    for target in TARGETS {
        assert!(actions.iter().any(|it| matches!(it, Action::DropMark(on, _) if on == target)), "{target:?}");
        let is_deleted = actions.iter().any(|it| matches!(it, Action::Delete(on, _) if on == target));
        assert_eq!(is_deleted, target.is_deletable, "{target:?}");
    }
    assert_eq!(actions.iter().filter(|action| **action == Action::Restore).count(), 20);
}
