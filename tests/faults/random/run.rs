//! Runs the steps of one seed, and checks what follows from them.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use pilotage_crds::{Kind, names};
use pilotage_planner::{Registration, Settings};
use pilotage_tests::world::{Backend, Tenant, block_on, eventually, text};
use serde_json::{Value, json};

use super::history::{Feature, History, PlacedFeature, Removal, listener_of};
use super::intent::{CLUSTERS, GATEWAYS, Intent, index_of};
use super::manifests::{Manifests, Objects};
use super::processes::{Processes, plugin_cache};
use super::removals::AllowedRemovals;
use super::script::{Action, Component, Step};
use super::settled;
use super::snapshot::Snapshot;

/// A snapshot takes CPU time from the processes under test, so the run first waits until they have not written for this
/// long.
const QUIET: Duration = Duration::from_millis(300);

/// The tenant, the processes and the backend, which all seeds share.
pub(super) struct Environment<'a> {
    pub(super) tenant: &'a Tenant,
    pub(super) processes: Processes,
    pub(super) manifests: Manifests,
    /// Answers the hub's probes, at each cluster's address.
    pub(super) backend: Backend,
    pub(super) addresses: [String; 3],
    /// How many times the markers have been written.
    pub(super) rounds: usize,
}

/// What a run has seen, for its summary.
#[derive(Default)]
pub(super) struct RunCounts {
    pub(super) catch_ups: usize,
    /// The removals that were seen. The tenant asked for each, or the run would have failed.
    pub(super) removals: usize,
    /// The steps after which a broken hook had an earlier result that the hub had to keep.
    pub(super) guarded_steps: usize,
    /// The removed clusters whose objects the test had to delete in place of the agent.
    pub(super) manual_cleanups: usize,
}

pub(super) struct Run<'a, 'b> {
    env: &'a mut Environment<'b>,
    history: History,
    allowed: AllowedRemovals,
    /// The components that have been down since the last catch-up.
    disturbed: BTreeSet<Component>,
    pub(super) counts: RunCounts,
}

impl<'a, 'b> Run<'a, 'b> {
    /// The tenant's objects must be those of [`Intent::bare`].
    pub(super) fn on(env: &'a mut Environment<'b>) -> Self {
        let (history, allowed) = (History::start(env.tenant.world), AllowedRemovals::new(Intent::bare()));
        Self { env, history, allowed, disturbed: BTreeSet::new(), counts: RunCounts::default() }
    }

    pub(super) fn start(&mut self) {
        self.read_history_to_now();
        self.edit(Intent::fully_deployed());
        self.catch_up();
    }

    pub(super) fn take(&mut self, step: &Step) {
        match &step.action {
            Action::Edit { intent, .. } => self.edit(Intent::clone(intent)),
            Action::Fail(component, fault) => {
                self.disturbed.insert(*component);
                self.env.processes.fail(*component, *fault);
            }
            Action::Restore(component) => self.env.processes.restore(*component),
        }
        // This sleep waits for no condition. It varies how far the processes have got when the next step comes.
        std::thread::sleep(step.pause);
        self.read_history();
        let is_guarded = |placed: PlacedFeature| {
            self.allowed.latest().is_broken(placed.gateway, placed.feature.hook()) && !self.allowed.allows(placed)
        };
        self.counts.guarded_steps +=
            usize::from(self.history.store.placed_features().into_iter().any(|it| is_guarded(it.1)));
        if step.catches_up {
            self.catch_up();
        }
    }

    /// Deletes every gateway, and checks that nothing of them is left anywhere.
    pub(super) fn finish(&mut self) {
        self.edit(Intent::bare());
        self.catch_up();
        let left = || Snapshot::take(self.env.tenant, &self.env.processes).map(|live| live.old_mailboxes);
        eventually(|| format!("the mailboxes {:?}", left()), |left| left.ends_with("Ok([])"));
    }

    /// Cleans up after a failure, so that the next seed can run.
    pub(super) fn abandon(mut self) {
        self.env.processes.restore_all();
        self.finish();
    }

    fn edit(&mut self, intent: Intent) {
        let before = self.allowed.latest().clone();
        self.allowed.add(intent.clone());
        self.env.write(&self.env.manifests.of(&before), &self.env.manifests.of(&intent));
        for (index, cluster) in intent.clusters.iter().enumerate() {
            self.env.backend.answer(&self.env.addresses[index], "", if cluster.fails_probes { 503 } else { 200 });
            if before.clusters[index].is_removed && !cluster.is_removed {
                self.env.processes.clusters[index].issue_credentials();
            }
        }
    }

    fn check_removals(&mut self, removals: impl IntoIterator<Item = Removal>) {
        for Removal { placed, by } in removals {
            let (gateway, cluster, feature) = (GATEWAYS[placed.gateway], CLUSTERS[placed.cluster], placed.feature);
            assert!(
                self.allowed.allows(placed),
                "{gateway} lost its {feature:?} on {cluster} by {by}, and no sound edit asked for that"
            );
            self.counts.removals += 1;
        }
    }

    fn read_history(&mut self) {
        let removals = self.history.read();
        self.check_removals(removals);
    }

    /// Makes a write, and reads the history until that write appears. The write is repeated on each attempt, because
    /// the watch may not have begun.
    fn read_history_to_now(&mut self) {
        let mut first = None;
        let has_come = || {
            let tick = json!({"data": {"tick": fastrand::u64(..).to_string()}});
            let written = self.env.apply(Kind::ConfigMap, "tick", &tick);
            let revision = text(&written["metadata"]["resourceVersion"]).parse().expect("it is etcd's revision");
            self.read_history();
            self.history.writes.revision >= *first.get_or_insert(revision)
        };
        eventually(has_come, |has_come| *has_come);
    }

    /// Starts every component again, and waits until the fleet passes all the checks in [`settled`].
    fn catch_up(&mut self) {
        self.env.processes.restore_all();
        self.env.rounds += 1;
        self.env.write(&Objects::new(), &self.env.manifests.markers(self.env.rounds));
        let live = self.until_settled();

        let withdrawn = self.env.processes.name_server.withdrawals().expect("BIND has just answered");
        let removals = withdrawn.into_iter().map(|record| {
            let (gateway, listener) = listener_of(&record.name).expect("the zone has only the listeners' hosts");
            let cluster = self.env.addresses.iter().position(|it| *it == record.data).expect("it is a cluster's");
            Removal {
                placed: PlacedFeature { gateway, cluster, feature: Feature::Name(listener) },
                by: "an update of BIND".into(),
            }
        });
        self.check_removals(Vec::from_iter(removals));

        let draining = GATEWAYS.iter().enumerate().flat_map(|(gateway, name)| {
            live.decision(name).1.into_iter().filter_map(move |cluster| Some((gateway, index_of(&CLUSTERS, cluster)?)))
        });
        self.allowed.catch_up(draining.collect(), GATEWAYS.map(|gateway| live.is_rolled_out(gateway)));
        self.disturbed.clear();
        self.counts.catch_ups += 1;
    }

    fn until_settled(&mut self) -> Snapshot {
        let (mut live, mut findings) = (Snapshot::default(), vec!["the writes do not end".to_owned()]);
        let (mut last_change, mut due) = (0, Instant::now());
        let wrong = || {
            self.read_history();
            if std::mem::replace(&mut last_change, self.history.last_change) != self.history.last_change {
                due = Instant::now() + QUIET;
            } else if Instant::now() > due {
                (live, findings) =
                    self.check_snapshot().map_or_else(|found| (Snapshot::default(), found), |it| (it, Vec::new()));
                due = Instant::now() + QUIET * 2;
            }
            findings.iter().flat_map(|finding| ["\n  ", finding]).collect::<String>()
        };
        eventually(wrong, String::is_empty);
        live
    }

    fn check_snapshot(&mut self) -> Result<Snapshot, Vec<String>> {
        let none = |findings: Vec<String>| if findings.is_empty() { Ok(()) } else { Err(findings) };
        self.read_history();
        let last_change = self.history.last_change;
        let live = Snapshot::take(self.env.tenant, &self.env.processes).map_err(|error| vec![error])?;
        self.delete_leftovers(&live);
        let checks = [settled::misplaced_keys, settled::dangling_names, settled::orphans, settled::unapplied];
        let mut findings = checks.map(|check| check(&live)).concat();
        findings.extend(settled::unfinished(&live, self.allowed.latest()));
        none(findings)?;

        let planned = self.env.plan().map_err(|error| vec![error])?;
        none(settled::unplanned(&live, &planned))?;
        self.read_history_to_now();
        none(Vec::from_iter((self.history.last_change != last_change).then(|| "the writes do not end".to_owned())))?;
        Ok(live)
    }

    /// Deletes the objects in a removed cluster whose agent could not work while its mailbox closed, as `cluster
    /// remove` tells the admin to do. An agent that could work has to delete its objects itself.
    fn delete_leftovers(&mut self, live: &Snapshot) {
        let is_closed = live.old_mailboxes.iter().all(|(_, is_terminating)| *is_terminating);
        for (index, downstream) in live.clusters.iter().enumerate() {
            let needed = [Component::Agent(index), Component::ApiServer(index), Component::HubApiServer];
            let is_excused = self.allowed.latest().clusters[index].is_removed
                && needed.iter().any(|component| self.disturbed.contains(component));
            if is_closed && is_excused && !downstream.objects.0.is_empty() {
                // Without a restart, the agent would recreate the objects from what it last knew of its mailbox.
                self.env.processes.restart_agent(index);
                for (kind, name) in downstream.objects.0.keys() {
                    self.env.processes.clusters[index].downstream.delete(*kind, name);
                }
                self.counts.manual_cleanups += 1;
            }
        }
    }
}

impl Environment<'_> {
    /// Applies the objects that differ between `before` and `after`, and deletes those that `after` lacks.
    pub(super) fn write(&self, before: &Objects, after: &Objects) {
        for ((kind, name), fields) in after.iter().filter(|(id, fields)| before.get(id) != Some(fields)) {
            self.apply(*kind, name, fields);
        }
        for (kind, name) in before.keys().filter(|id| !after.contains_key(id)) {
            if *kind == Kind::Secret && CLUSTERS.contains(name) {
                self.close_mailbox(name);
            }
            retry(|| block_on(self.tenant.client.delete(&self.tenant.id(*kind, name), None)));
        }
    }

    /// Annotates a cluster's Secret and Lease as `cluster remove` does, but does not wait. Deleting the Secret alone
    /// would remove nothing.
    fn close_mailbox(&self, cluster: &str) {
        let secret = retry(|| block_on(self.tenant.client.get(&self.tenant.id(Kind::Secret, cluster))));
        let registered = secret.and_then(|secret| Registration::of(&secret, &Settings::default())?.cluster);
        let lease =
            self.tenant.in_namespace(&registered.expect("it is a cluster").mailbox).id(Kind::Lease, names::AGENT);
        let closing = json!({"metadata": {"annotations": {names::CLOSING: "true"}}});
        let removed = json!({"metadata": {"annotations": {names::REMOVED: "true"}}});
        retry(|| block_on(self.tenant.client.merge(&self.tenant.id(Kind::Secret, cluster), &removed)));
        retry(|| block_on(self.tenant.client.merge(&lease, &closing)).map(drop).or_else(ignore_not_found));
    }

    fn apply(&self, kind: Kind, name: &str, fields: &Value) -> Value {
        let manifest = self.tenant.manifest(kind, name, fields.clone());
        retry(|| block_on(self.tenant.client.apply(&manifest, true)))
    }

    fn plan(&self) -> Result<Value, String> {
        let mut plan = self.tenant.pilotage_command("plan --live -o json --plugin-deadline=2m");
        let ran = pilotage_tests::world::run(plan.arg(plugin_cache(self.tenant.world)), "");
        // The exit code 1 means that a gateway is held.
        if matches!(ran.code, Some(0 | 1)) { Ok(ran.json()) } else { Err(format!("there is no plan: {}", ran.err)) }
    }
}

fn ignore_not_found(error: pilotage_client::Error) -> Result<(), pilotage_client::Error> {
    if error.is_not_found() { Ok(()) } else { Err(error) }
}

/// Repeats a request until it succeeds. The first request after a restart of the API server may use a dead connection.
fn retry<T>(request: impl Fn() -> Result<T, pilotage_client::Error>) -> T {
    let mut answer = None;
    let attempt = || request().map(|it| answer = Some(it)).err().map(|error| error.to_string()).unwrap_or_default();
    eventually(attempt, String::is_empty);
    answer.expect("the last attempt succeeded")
}
