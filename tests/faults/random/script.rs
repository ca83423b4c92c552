//! Generates the steps of a run. They depend only on the seed, never on what the processes do.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use fastrand::Rng;

use super::intent::{
    Annotation, CLUSTERS, Defect, GATEWAYS, Hook, Intent, KEYS, Plugin, Policy, REGIONS, Regions, Taint, TlsSecret,
};

/// A catch-up waits for every component, so a script has one only this often.
const STEPS_BETWEEN_CATCH_UPS: std::ops::Range<usize> = 12..28;
const MAX_COMPONENTS_DOWN: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Component {
    /// One of the hub's two replicas.
    Hub(usize),
    HubApiServer,
    Agent(usize),
    ApiServer(usize),
    Registry,
    NameServer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Kill,
    Terminate,
    Pause,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Action {
    Edit { what: String, is_broken: bool, intent: Box<Intent> },
    Fail(Component, Fault),
    Restore(Component),
}

pub(super) type Step = crate::seeds::Step<Action>;

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Action::Edit { what, .. } => f.write_str(what),
            Action::Fail(component, fault) => write!(f, "{fault:?} {component:?}"),
            Action::Restore(component) => write!(f, "Restore {component:?}"),
        }
    }
}

struct ScriptGenerator {
    rng: Rng,
    intent: Intent,
    /// The intent at the last catch-up.
    settled: Intent,
    down: BTreeMap<Component, Fault>,
}

/// Generates steps that start from [`Intent::fully_deployed`], and end with a catch-up.
pub(super) fn script(seed: u64, steps: usize) -> Vec<Step> {
    let (intent, rng) = (Intent::fully_deployed(), Rng::with_seed(seed));
    let mut generator = ScriptGenerator { rng, settled: intent.clone(), intent, down: BTreeMap::new() };
    let mut due = generator.rng.usize(STEPS_BETWEEN_CATCH_UPS);
    let step = |number| {
        let (action, pause) = (generator.action(), generator.pause());
        let catches_up = number == due || number == steps;
        if catches_up {
            due += generator.rng.usize(STEPS_BETWEEN_CATCH_UPS);
            generator.settled = generator.intent.clone();
            generator.down.clear();
        }
        Step { action, pause, catches_up }
    };
    (1..=steps).map(step).collect()
}

impl ScriptGenerator {
    fn pick<T: Copy>(&mut self, weighted: &[(usize, T)]) -> T {
        let choices: Vec<T> = weighted.iter().flat_map(|(weight, item)| vec![*item; *weight]).collect();
        choices[self.rng.usize(..choices.len())]
    }

    /// The pause after a step. Most are so short that the processes are still at work when the next step comes. A few
    /// let an outage outlast the leader's Lease.
    fn pause(&mut self) -> Duration {
        let longest = self.pick(&[(40, 20), (50, 200), (9, 600)]);
        let hub_is_out =
            self.down.keys().any(|component| matches!(component, Component::Hub(_) | Component::HubApiServer));
        if hub_is_out && self.rng.usize(..40) == 0 {
            return super::processes::LEADER_LEASE;
        }
        Duration::from_millis(self.rng.u64(..longest))
    }

    fn action(&mut self) -> Action {
        loop {
            let action = match self.rng.usize(..100) {
                0..16 => self.fault(),
                16..28 => self.rng.choice(self.down.keys().copied()).map(|component| self.restore(component)),
                // Nothing can be edited while the hub's API server is down.
                _ if self.down.contains_key(&Component::HubApiServer) => Some(self.restore(Component::HubApiServer)),
                _ => self.edit(),
            };
            if let Some(action) = action {
                return action;
            }
        }
    }

    fn fault(&mut self) -> Option<Action> {
        use Fault::{Kill, Pause, Terminate};
        let (hub, cluster) = (Component::Hub(self.rng.usize(..2)), self.rng.usize(..CLUSTERS.len()));
        // API servers are rarely killed, because they take many seconds to start and their clients take as long to
        // reconnect.
        let (component, fault) = self.pick(&[
            (8, (hub, Kill)),
            (4, (hub, Terminate)),
            (7, (hub, Pause)),
            (6, (Component::Agent(cluster), Kill)),
            (4, (Component::Agent(cluster), Pause)),
            (1, (Component::HubApiServer, Kill)),
            (3, (Component::HubApiServer, Pause)),
            (1, (Component::ApiServer(cluster), Kill)),
            (4, (Component::ApiServer(cluster), Pause)),
            (3, (Component::Registry, Kill)),
            (3, (Component::Registry, Pause)),
            (4, (Component::NameServer, Kill)),
            (3, (Component::NameServer, Pause)),
        ]);
        (self.down.len() < MAX_COMPONENTS_DOWN && !self.down.contains_key(&component)).then(|| {
            self.down.insert(component, fault);
            Action::Fail(component, fault)
        })
    }

    fn restore(&mut self, component: Component) -> Action {
        self.down.remove(&component);
        Action::Restore(component)
    }

    fn edit(&mut self) -> Option<Action> {
        type Editor = fn(&mut ScriptGenerator, &mut Intent) -> (String, bool);
        let editors: [(usize, Editor); 7] = [
            (40, Self::edit_policy),
            (8, Self::edit_annotation),
            (14, Self::edit_gateway),
            (18, Self::edit_cluster),
            (6, Self::edit_registration),
            (9, Self::edit_plugin),
            (7, Self::edit_key),
        ];
        let mut intent = self.intent.clone();
        let (what, is_broken) = self.pick(&editors)(self, &mut intent);
        (intent != self.intent).then(|| {
            self.intent = intent.clone();
            Action::Edit { what, is_broken, intent: intent.into() }
        })
    }

    fn regions(&mut self) -> Regions {
        Regions(self.pick(&[(1, 0b001), (1, 0b010), (1, 0b100), (2, 0b011), (2, 0b101), (2, 0b110), (4, 0b111)]))
    }

    fn edit_policy(&mut self, intent: &mut Intent) -> (String, bool) {
        use Defect::{Forbidden, MissingKey, NoSuchPlugin, Params, Syntax, WrongType};
        let hook = self.pick(&[(3, Hook::Placement), (2, Hook::Transform), (1, Hook::Certificate), (1, Hook::Health)]);
        let (gateway, regions) = (self.rng.usize(..GATEWAYS.len()), self.regions());
        let defect =
            self.pick(&[Syntax, MissingKey, WrongType, Forbidden, NoSuchPlugin, Params].map(|defect| (1, defect)));
        let policy = self.pick(&[
            (1, None),
            (1, Some(Policy::BuiltIn(regions))),
            (3, Some(Policy::Cel(regions))),
            (3, Some(Policy::Plugin(regions))),
            (if hook == Hook::Placement { 2 } else { 0 }, Some(Policy::Best)),
            (5, Some(Policy::Broken(defect))),
        ]);
        intent.gateways[gateway].policies[hook as usize] = policy;
        (format!("{} {}: {policy:?}", hook.kind(), GATEWAYS[gateway]), intent.is_broken(gateway, hook))
    }

    fn edit_annotation(&mut self, intent: &mut Intent) -> (String, bool) {
        let (gateway, selects) = (self.rng.usize(..GATEWAYS.len()), Annotation::Selects(self.regions()));
        let annotation = self.pick(&[(2, Annotation::Absent), (3, selects), (1, Annotation::Malformed)]);
        if intent.gateways[gateway].exists {
            intent.gateways[gateway].annotation = annotation;
        }
        (format!("Gateway {}: annotation {annotation:?}", GATEWAYS[gateway]), annotation == Annotation::Malformed)
    }

    fn edit_gateway(&mut self, intent: &mut Intent) -> (String, bool) {
        let index = self.rng.usize(..GATEWAYS.len());
        let gateway = &mut intent.gateways[index];
        match self.rng.usize(..8) {
            // A deleted gateway is created again only after a catch-up. Until then, the hub's finalizer may keep the
            // old object.
            _ if !gateway.exists => gateway.exists = !self.settled.gateways[index].exists,
            0 => (gateway.exists, self.settled.gateways[index].exists) = (false, true),
            1..4 => gateway.has_issued ^= true,
            _ => gateway.own_key = self.pick(&[(1, None), (1, Some(0)), (1, Some(1))]),
        }
        let own = gateway.own_key.map(|key| KEYS[key]);
        let what =
            if gateway.exists { format!("own {own:?}, issued {}", gateway.has_issued) } else { "deleted".into() };
        (format!("Gateway {}: {what}", GATEWAYS[index]), false)
    }

    fn edit_cluster(&mut self, intent: &mut Intent) -> (String, bool) {
        let index = self.rng.usize(..CLUSTERS.len());
        let cluster = &mut intent.clusters[index];
        let taints =
            [(5, None), (1, Some(Taint::NoSchedule)), (2, Some(Taint::NoExecute)), (1, Some(Taint::Malformed))];
        let what = match self.rng.usize(..5) {
            _ if cluster.is_removed => String::new(),
            0..2 => {
                cluster.region = self.rng.usize(..REGIONS.len());
                format!("region {}", REGIONS[cluster.region])
            }
            2..4 => {
                cluster.taint = self.pick(&taints);
                format!("taint {:?}", cluster.taint)
            }
            _ => {
                cluster.fails_probes = self.rng.bool();
                format!("fails probes {}", cluster.fails_probes)
            }
        };
        (format!("cluster {}: {what}", CLUSTERS[index]), what.contains("Malformed"))
    }

    fn edit_registration(&mut self, intent: &mut Intent) -> (String, bool) {
        let removed = intent.clusters.iter().position(|cluster| cluster.is_removed);
        let index = removed.unwrap_or_else(|| self.rng.usize(..CLUSTERS.len()));
        // `cluster register` needs a hub and both API servers. The old mailbox must also have been emptied, which a
        // catch-up ensures.
        let is_needed =
            |component: &Component| matches!(component, Component::Hub(_)) || *component == Component::ApiServer(index);
        if removed.is_some() && self.settled.clusters[index].is_removed && !self.down.keys().any(is_needed) {
            intent.clusters[index].is_removed = false;
        } else if removed.is_none() && self.rng.bool() {
            (intent.clusters[index].is_removed, self.settled.clusters[index].is_removed) = (true, false);
        }
        (format!("cluster {}: {}", CLUSTERS[index], if removed.is_some() { "registered" } else { "removed" }), false)
    }

    fn edit_plugin(&mut self, intent: &mut Intent) -> (String, bool) {
        let hook = self.pick(&[(3, Hook::Placement), (2, Hook::Transform), (1, Hook::Certificate), (1, Hook::Health)]);
        let plugin = self.pick(&[(9, Plugin::Valid), (2, Plugin::Traps), (1, Plugin::NotPushed), (1, Plugin::Absent)]);
        intent.plugins[hook as usize] = plugin;
        (format!("Plugin {}: {plugin:?}", hook.plugin()), plugin != Plugin::Valid)
    }

    fn edit_key(&mut self, intent: &mut Intent) -> (String, bool) {
        let (index, version) = (self.rng.usize(..KEYS.len()), TlsSecret::Version(self.rng.usize(..4)));
        intent.keys[index] = self.pick(&[(4, version), (1, TlsSecret::Absent), (1, TlsSecret::Invalid)]);
        (format!("Secret {}: {:?}", KEYS[index], intent.keys[index]), intent.keys[index] == TlsSecret::Invalid)
    }
}

#[test]
fn a_seed_gives_the_same_steps_however_many_are_asked_for() {
    assert_eq!(script(7, 100)[..59], script(7, 60)[..59]);
    assert_ne!(script(7, 100), script(8, 100));
}

#[test]
fn the_long_run_kills_and_pauses_every_kind_of_component() {
    use std::mem::discriminant;

    use Component::{Agent, ApiServer, Hub, HubApiServer, NameServer, Registry};

    let steps: Vec<_> = (1..=20).flat_map(|seed| script(seed, 100)).collect();
    for component in [Hub(0), HubApiServer, Agent(0), ApiServer(0), Registry, NameServer] {
        for fault in [Fault::Kill, Fault::Pause] {
            let is_it = |step: &Step| matches!(step.action, Action::Fail(on, by) if by == fault && discriminant(&on) == discriminant(&component));
            assert!(steps.iter().any(is_it), "{fault:?} {component:?}");
        }
    }
}
