//! Makes the edits of one seed, each gateway at its own pace, and kills the leader at the script's moments.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pilotage_crds::{Kind, names};
use pilotage_tests::world::{Tenant, World, WriteLog, eventually, text};
use serde_json::json;

use super::agents::Agents;
use super::history::History;
use super::hubs::Hubs;
use super::revision::{CLUSTERS, Revision, Setting, TENANT};
use super::script::Edit;

/// How often the run reads the new writes. A kill should come before the leader has acted on the step that it stored.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The tenant and the processes, which all seeds share.
pub(super) struct Environment {
    pub(super) tenant: Tenant,
    admin: Tenant,
    hubs: Hubs,
    agents: Agents,
    writes: WriteLog,
}

/// What a run has really done and seen, as opposed to what its script has planned.
#[derive(Default)]
pub(super) struct RunCounts {
    pub(super) good_edits: usize,
    pub(super) wrong_edits: usize,
    /// The edits that came before the rollout of the previous edit had ended.
    pub(super) interruptions: usize,
    /// The rollouts that were seen to end with every cluster on a last good revision.
    pub(super) failed: usize,
    /// The rollouts that were seen to end with every cluster on the latest revision.
    pub(super) completed: usize,
    /// The kills of the leader at which some rollout was under way.
    pub(super) kills: usize,
    /// How many rollouts have lost their leader at each step.
    pub(super) killed_steps: BTreeMap<String, usize>,
}

pub(super) struct Run<'a> {
    env: &'a mut Environment,
    gateways: Vec<Gateway>,
    /// A description of each edit and kill so far.
    pub(super) taken: Vec<String>,
    /// The rules that the writes have broken.
    pub(super) violations: Vec<String>,
    pub(super) counts: RunCounts,
}

struct Gateway {
    name: String,
    history: History,
    /// The edit whose rollout has yet to end.
    current: Option<Edit>,
    remaining: VecDeque<Edit>,
}

impl Environment {
    pub(super) fn start(world: &'static World) -> Self {
        let (hubs, writes, tenant) = (Hubs::start(world), WriteLog::start(world), world.tenant(TENANT));
        tenant.zone(json!({}));
        for cluster in CLUSTERS {
            tenant.cluster(cluster, "");
        }
        Self { agents: Agents::new(&tenant), tenant, admin: world.admin(), hubs, writes }
    }

    /// Writes or deletes the object that has one setting of a revision.
    fn write(&self, gateway: &str, revision: Revision, setting: Setting) {
        let source = revision.source(gateway, setting);
        let owner = if source.is_shared { &self.admin } else { &self.tenant };
        match source.fields {
            Some(fields) => drop(owner.apply(source.kind, gateway, fields)),
            None => owner.delete(source.kind, gateway),
        }
    }

    fn create(&self, gateway: &str) {
        let parameters = json!({"group": "", "kind": "ConfigMap", "namespace": TENANT, "name": gateway});
        let class = json!({"controllerName": names::DEFAULT_CONTROLLER, "parametersRef": parameters});
        self.tenant.apply(Kind::GatewayClass, gateway, json!({"spec": class}));
        self.tenant.health_check(gateway, &self.agents.backend, json!({"interval": "1s", "timeout": "4s"}));
        for setting in [Setting::Class, Setting::Transform, Setting::SharedTransform, Setting::Port] {
            self.write(gateway, Revision::default(), setting);
        }
    }

    fn delete(&self, gateway: &str) {
        for kind in [Kind::Gateway, Kind::DNSHealthCheck, Kind::TransformPolicy, Kind::GatewayClass, Kind::ConfigMap] {
            self.tenant.delete(kind, gateway);
        }
        self.admin.delete(Kind::TransformPolicy, gateway);
    }
}

impl<'a> Run<'a> {
    /// The gateways' names start with `prefix`, which no earlier run may have had.
    pub(super) fn on(env: &'a mut Environment, prefix: &str, script: Vec<Vec<Edit>>) -> Self {
        let gateway = |(index, edits): (usize, Vec<Edit>)| {
            let name = format!("{prefix}-{index}");
            Gateway { history: History::new(&name), name, current: None, remaining: edits.into() }
        };
        let gateways = script.into_iter().enumerate().map(gateway).collect();
        Self { env, gateways, taken: Vec::new(), violations: Vec::new(), counts: RunCounts::default() }
    }

    /// Creates the gateways, and waits until they are proven on every cluster.
    pub(super) fn start(&mut self) {
        self.read_history_to_now();
        for gateway in &self.gateways {
            self.env.create(&gateway.name);
        }
        self.until(|run| run.unfinished(|_| true));
        for gateway in &mut self.gateways {
            gateway.history.finish();
        }
    }

    /// Makes every edit and waits for its end, unless a write breaks a rule first.
    pub(super) fn play(&mut self) {
        self.until(|run| {
            if !run.violations.is_empty() {
                return String::new();
            }
            for index in 0..run.gateways.len() {
                run.advance(index);
            }
            run.unfinished(|gateway| gateway.current.is_some())
        });
        self.read_history_to_now();
        self.env.tenant.world.sandbox.check_running().expect("no process ends by itself");
    }

    /// Deletes the gateways. The next run does not have to wait until they are gone.
    pub(super) fn clean_up(self) {
        for gateway in &self.gateways {
            self.env.delete(&gateway.name);
        }
    }

    pub(super) fn disruptive_trials(&self) -> usize {
        self.gateways.iter().map(|gateway| gateway.history.disruptive_trials).sum()
    }

    /// Keeps the agents working and the history read until `awaited` has nothing more to name.
    pub(super) fn until(&mut self, mut awaited: impl FnMut(&mut Self) -> String) {
        // `eventually` provides the timeout, but its pauses are too long for this. So each of its attempts polls for a
        // while.
        let attempt = || {
            let started = Instant::now();
            loop {
                self.read_history();
                self.env.agents.work();
                self.env.hubs.restore_after_takeover();
                let awaited = awaited(self);
                if awaited.is_empty() || started.elapsed() > Duration::from_secs(5) {
                    return awaited;
                }
                std::thread::sleep(POLL_INTERVAL);
            }
        };
        eventually(attempt, String::is_empty);
    }

    fn unfinished(&self, is_awaited: fn(&Gateway) -> bool) -> String {
        let describe = |gateway: &Gateway| {
            let why = gateway.history.unfinished().or(gateway.current.map(|_| "it has not been checked".to_owned()))?;
            Some(format!("\n  {}, after {:?}: {why}", gateway.name, gateway.current))
        };
        self.gateways.iter().filter(|gateway| is_awaited(gateway)).filter_map(describe).collect()
    }

    /// Does what is due for one gateway: its kill, and then its next edit.
    fn advance(&mut self, index: usize) {
        self.kill_if_due(index);
        let gateway = &mut self.gateways[index];
        if let Some(edit) = gateway.current {
            if gateway.history.unfinished().is_none() {
                gateway.history.finish();
                *if edit.revision.is_wrong() { &mut self.counts.failed } else { &mut self.counts.completed } += 1;
            } else if edit.interrupted_at.is_some_and(|moment| gateway.history.has_passed(moment)) {
                self.counts.interruptions += 1;
            } else {
                return;
            }
        }
        gateway.current = gateway.remaining.pop_front();
        if let Some(Edit { setting, revision, .. }) = gateway.current {
            gateway.history.expect(revision);
            self.taken.push(format!("{}: edit the {setting:?}, which gives {revision:?}", gateway.name));
            self.env.write(&gateway.name, revision, setting);
            *if revision.is_wrong() { &mut self.counts.wrong_edits } else { &mut self.counts.good_edits } += 1;
        }
    }

    fn kill_if_due(&mut self, index: usize) {
        let Gateway { name, history, current: Some(edit), .. } = &mut self.gateways[index] else { return };
        let Some(kill) =
            edit.kill.take_if(|kill| history.has_passed(kill.at) && self.env.hubs.kill_leader(kill.successor))
        else {
            return;
        };
        self.taken.push(format!("{name}: {kill:?}"));
        // The leader may have stored more before it died, so only the history can tell which steps the kill has hit.
        self.read_history_to_now();
        let steps = Vec::from_iter(self.gateways.iter().filter_map(|gateway| gateway.history.step_under_way()));
        self.counts.kills += usize::from(!steps.is_empty());
        for step in steps {
            *self.counts.killed_steps.entry(format!("{step:?}")).or_default() += 1;
        }
    }

    fn read_history(&mut self) {
        let writes = self.env.writes.read();
        let now = Timestamp::now();
        for write in writes {
            self.env.agents.observe(&write);
            let object = write.object().unwrap_or_default();
            for Gateway { name, history, .. } in &mut self.gateways {
                for violation in history.observe(&write.key, &object, now) {
                    let by = format!("the write to {} at revision {}", write.key, write.revision);
                    self.violations.push(format!("{name}: {violation}, by {by}"));
                }
            }
        }
    }

    /// Makes a write, and reads the history until that write appears. The write is repeated on each attempt, because
    /// the watch may not have begun.
    fn read_history_to_now(&mut self) {
        let mut first = None;
        let has_come = || {
            let tick = json!({"data": {"tick": fastrand::u64(..).to_string()}});
            let written = self.env.tenant.apply(Kind::ConfigMap, "tick", tick);
            let revision = text(&written["metadata"]["resourceVersion"]).parse().expect("it is etcd's revision");
            self.read_history();
            self.env.writes.revision >= *first.get_or_insert(revision)
        };
        eventually(has_come, |has_come| *has_come);
    }
}
