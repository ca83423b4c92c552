//! Generates the steps of a run. They depend only on the seed.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use fastrand::Rng;
use pilotage_crds::{Kind, names};

use super::attacker::Claim;

const STEPS_BETWEEN_CATCH_UPS: std::ops::Range<usize> = 12..28;
const PROCESSES: [&str; 3] = ["hub", "cluster-1-agent", "cluster-2-agent"];

/// Where an object is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Location {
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
    pub(super) location: Location,
    pub(super) kind: Kind,
    pub(super) prefix: &'static str,
    /// Whether a script may delete the object. It may not if the deletion would be an explicit request to take the
    /// shop's `web` down.
    is_deletable: bool,
    /// The facts that the object stores, each with whether this is the first of the fact's two places.
    stores: &'static [(Fact, bool)],
}

const fn target(location: Location, kind: Kind, prefix: &'static str) -> Target {
    Target { location, kind, prefix, is_deletable: true, stores: &[] }
}

impl Target {
    const fn not_deletable(self) -> Self {
        Self { is_deletable: false, ..self }
    }

    const fn storing(self, stores: &'static [(Fact, bool)]) -> Self {
        Self { stores, ..self }
    }
}

const TARGETS: &[Target] = &[
    target(Location::Admin, Kind::Secret, "cluster-").storing(&[(Fact::Registration, true)]),
    target(Location::Admin, Kind::Secret, names::CA_SECRET).storing(&[(Fact::Installation, true)]),
    target(Location::Admin, Kind::Secret, "tsig"),
    target(Location::Admin, Kind::Secret, "pilotage-webhook"),
    target(Location::Admin, Kind::Namespace, names::DEFAULT_HUB_NAMESPACE)
        .not_deletable()
        .storing(&[(Fact::Installation, false)]),
    target(Location::Admin, Kind::Namespace, "shop").not_deletable().storing(&[(Fact::Decision, false)]),
    target(Location::Admin, Kind::Namespace, "bank").not_deletable().storing(&[(Fact::Decision, false)]),
    target(Location::Admin, Kind::CustomResourceDefinition, "deliveries.").storing(&[(Fact::Decision, false)]),
    target(Location::Admin, Kind::GatewayClass, "pilotage"),
    target(Location::Admin, Kind::ConfigMap, "pilotage"),
    target(Location::Admin, Kind::PlacementPolicy, ""),
    target(Location::Admin, Kind::ManagedZone, "").not_deletable(),
    target(Location::Admin, Kind::DNSRecord, ""),
    target(Location::Admin, Kind::Lease, ""),
    target(Location::Shop, Kind::Gateway, "web").not_deletable(),
    target(Location::Shop, Kind::Gateway, "api"),
    target(Location::Shop, Kind::ManagedZone, ""),
    target(Location::Shop, Kind::Secret, ""),
    target(Location::Shop, Kind::Secret, "key"),
    target(Location::Shop, Kind::ConfigMap, "ports"),
    target(Location::Shop, Kind::Plugin, ""),
    target(Location::Shop, Kind::PlacementPolicy, ""),
    target(Location::Shop, Kind::TransformPolicy, ""),
    target(Location::Shop, Kind::CertificatePolicy, ""),
    target(Location::Shop, Kind::DNSHealthCheck, ""),
    target(Location::Shop, Kind::RolloutPolicy, ""),
    target(Location::Shop, Kind::DNSRecord, ""),
    target(Location::Shop, Kind::GatewayPlacement, "").storing(&[(Fact::Decision, true)]),
    target(Location::Bank, Kind::GatewayPlacement, "").storing(&[(Fact::Decision, true)]),
    target(Location::Mailbox, Kind::Namespace, "").storing(&[(Fact::Registration, false), (Fact::Decision, false)]),
    target(Location::Mailbox, Kind::Delivery, ""),
    target(Location::Mailbox, Kind::Secret, ""),
    target(Location::Mailbox, Kind::Lease, ""),
    target(Location::Mailbox, Kind::RoleBinding, ""),
    target(Location::Cluster, Kind::Gateway, "").not_deletable(),
    target(Location::Cluster, Kind::Secret, "").not_deletable(),
];

/// One action of a script. The number beside a target picks one of its objects, and one of that object's labels and
/// annotations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Claim(Option<Claim>),
    Delete(Target, usize),
    DropMetadata(Target, usize),
    /// The users apply their deleted and damaged objects again.
    Reapply,
    Kill(&'static str),
    Pause(&'static str),
    EnsureRunning(&'static str),
    /// The hub loses every object, and is restored as the manual says. This always follows a catch-up.
    Restore,
}

pub(super) type Step = crate::seeds::Step<Action>;

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Delete(it, pick) => write!(f, "Delete {} {}* in {:?}, #{pick}", it.kind, it.prefix, it.location),
            Action::DropMetadata(it, pick) => {
                write!(f, "Unmark {} {}* in {:?}, #{pick}", it.kind, it.prefix, it.location)
            }
            action => write!(f, "{action:?}"),
        }
    }
}

struct ScriptGenerator {
    rng: Rng,
    /// For each fact that has been damaged since the last catch-up, whether that was in its first place.
    damaged_copies: BTreeMap<Fact, bool>,
    down: Vec<&'static str>,
}

/// Generates steps that end with a catch-up. The step after the first catch-up is a restore.
pub(super) fn script(seed: u64, steps: usize) -> Vec<Step> {
    let mut generator =
        ScriptGenerator { rng: Rng::with_seed(seed), damaged_copies: BTreeMap::new(), down: Vec::new() };
    let mut due = generator.rng.usize(STEPS_BETWEEN_CATCH_UPS);
    let restore = due + 1;
    let step = |number| {
        let action = if number == restore { generator.restore() } else { generator.action() };
        let longest = [20, 200, 200, 800][generator.rng.usize(..4)];
        let (pause, catches_up) =
            (Duration::from_millis(generator.rng.u64(..longest)), number == due || number == steps);
        if catches_up {
            due += generator.rng.usize(STEPS_BETWEEN_CATCH_UPS);
            generator.damaged_copies.clear();
            generator.down.clear();
        }
        Step { action, pause, catches_up }
    };
    (1..=steps).map(step).collect()
}

impl ScriptGenerator {
    /// A backup has no Deliveries, so a restore counts as damage to the second place of each decision.
    fn restore(&mut self) -> Action {
        self.damaged_copies.insert(Fact::Decision, false);
        Action::Restore
    }

    fn action(&mut self) -> Action {
        loop {
            let action = match self.rng.usize(..100) {
                0..22 => Some(Action::Claim(Some(Claim::random(&mut self.rng)))),
                22..24 => Some(Action::Claim(None)),
                24..52 => self.pick_target(true).map(|target| Action::Delete(target, self.rng.usize(..1000))),
                52..76 => self.pick_target(false).map(|target| Action::DropMetadata(target, self.rng.usize(..1000))),
                76..86 => Some(Action::Reapply),
                86..92 => self.outage(),
                _ => self.down.pop().map(Action::EnsureRunning),
            };
            if let Some(action) = action {
                return action;
            }
        }
    }

    fn pick_target(&mut self, deletes: bool) -> Option<Target> {
        let target = TARGETS[self.rng.usize(..TARGETS.len())];
        let spares_a_copy =
            target.stores.iter().all(|(fact, location)| self.damaged_copies.get(fact).is_none_or(|it| it == location));
        (spares_a_copy && (target.is_deletable || !deletes)).then(|| {
            self.damaged_copies.extend(target.stores.iter().copied());
            target
        })
    }

    fn outage(&mut self) -> Option<Action> {
        let process = PROCESSES[[0, 0, 1, 2][self.rng.usize(..4)]];
        (!self.down.contains(&process)).then(|| {
            self.down.push(process);
            if self.rng.usize(..3) == 0 { Action::Pause(process) } else { Action::Kill(process) }
        })
    }
}

#[test]
fn the_long_run_damages_every_target_and_restores_once_a_seed() {
    let actions: Vec<Action> = (1..=20).flat_map(|seed| script(seed, 100)).map(|step| step.action).collect();
    for target in TARGETS {
        assert!(actions.iter().any(|it| matches!(it, Action::DropMetadata(on, _) if on == target)), "{target:?}");
        let is_deleted = actions.iter().any(|it| matches!(it, Action::Delete(on, _) if on == target));
        assert_eq!(is_deleted, target.is_deletable, "{target:?}");
    }
    assert_eq!(actions.iter().filter(|action| **action == Action::Restore).count(), 20);
}
