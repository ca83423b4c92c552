//! Runs the steps of a case: makes each step's changes, then lets the hub, the agents and the issuer work until none
//! of them has anything more to write.

use std::collections::BTreeMap;

use anyhow::{Context, bail, ensure};
use jiff::SignedDuration;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_tests::world::items;
use serde_json::{Map, Value, json};

use crate::agent::Agent;
use crate::api::ApiServer;
use crate::case::{self, AddressState, FakePlugin, Service, Step};
use crate::keys::Certificate;
use crate::output;
use crate::planner::Hub;

/// The time of the first step. Each later step comes one second after the one before, unless it waits longer.
pub(crate) const START: &str = "2030-01-01T00:00:00Z";
const MAX_ROUNDS: usize = 30;
/// This covers the default TTL, and neither a timeout nor `replaceAfter`.
const LONGEST_RUN_WAIT: SignedDuration = SignedDuration::from_secs(90);

/// What the hub meets outside the API server.
#[derive(Default)]
pub(crate) struct Environment {
    /// By address.
    pub(crate) probes: BTreeMap<String, AddressState>,
    pub(crate) plugins: BTreeMap<Key, Option<FakePlugin>>,
    pub(crate) provider: Service,
    /// The issuer's error, by the name of the Secret that it has failed to issue.
    pub(crate) failed_issuances: BTreeMap<String, String>,
}

pub(crate) struct Simulation {
    api: ApiServer,
    hub: Hub,
    environment: Environment,
    /// By the cluster's `NAME` or `NAMESPACE/NAME`.
    agents: BTreeMap<String, Agent>,
    issuer: Service,
}

impl Simulation {
    pub(crate) fn new(flags: &Map<String, Value>, explain: bool) -> anyhow::Result<Self> {
        let mut api = ApiServer::default();
        api.now = START.parse()?;
        let class = ObjectId::new(Kind::GatewayClass, Key::global("pilotage"));
        api.set_spec(&class, json!({"controllerName": names::DEFAULT_CONTROLLER}));
        let hub = Hub::new(flags, explain)?;
        Ok(Self { api, hub, environment: Environment::default(), agents: BTreeMap::new(), issuer: Service::Works })
    }

    /// Runs one step, and returns the state that it leads to.
    pub(crate) fn run(&mut self, step: &Step) -> anyhow::Result<Value> {
        if let Some(wait) = &step.wait {
            self.api.now += wait.parse::<SignedDuration>()?;
        }
        self.change_objects(step)?;
        self.agents.extend(step.agents.clone());
        self.environment.probes.extend(step.probes.clone());
        self.environment.plugins.extend(step.plugins.iter().map(|(name, plugin)| (case::key(name), plugin.clone())));
        self.environment.provider = step.provider.unwrap_or(self.environment.provider);
        self.issuer = step.issuer.unwrap_or(self.issuer);
        if step.restart {
            self.hub.restart(self.api.now);
            self.api.relist();
        }
        self.settle()?;
        // Most cases are not about the seconds for which a new address settles, so those pass within the step.
        if !step.settling && self.has_settling_address() {
            self.api.now += SignedDuration::from_secs(3);
            self.settle()?;
        }
        if step.run {
            self.run_rollouts()?;
        }
        let state = output::state(&self.api, self.hub.describe());
        self.api.now += SignedDuration::from_secs(1);
        Ok(state)
    }

    fn has_settling_address(&self) -> bool {
        let is_settling = |endpoint: &Value| endpoint["withheld"] == "Settling";
        self.api
            .list(Kind::DNSRecord)
            .iter()
            .any(|(_, record)| items(&record["spec"]["endpoints"]).iter().any(is_settling))
    }

    /// Moves the clock from one end of a rollout's wait to the next, as long as that is near.
    fn run_rollouts(&mut self) -> anyhow::Result<()> {
        for _ in 0..MAX_ROUNDS {
            let Some(next) = self.hub.next_expiry(&self.api).filter(|next| *next <= self.api.now + LONGEST_RUN_WAIT)
            else {
                return Ok(());
            };
            self.api.now = next;
            self.settle()?;
        }
        bail!("the hub is still waiting after {MAX_ROUNDS} timers")
    }

    fn change_objects(&mut self, step: &Step) -> anyhow::Result<()> {
        for reference in &step.delete {
            let id = self.find(reference)?;
            self.api.delete(&id);
        }
        for (reference, fields) in &step.apply {
            let id = case::object_id(reference, self.hub.attached_kinds())?;
            let mut object = case::expand(&id, fields)?;
            case::add_defaults(reference, &id, &mut object);
            if let Some(old) = self.api.get(&id) {
                keep_what_the_hub_wrote(old, &mut object);
            }
            self.api.put(&id, object);
        }
        for (reference, fields) in &step.patch {
            let id = self.find(reference)?;
            self.api.merge_patch(&id, &case::expand(&id, fields)?);
        }
        let names = [
            (step.promote, names::PROMOTE, &["/status/rollout/waiting/name", "/status/waiting/name"][..]),
            (step.force, names::PROMOTE, &["/status/rollout/name"]),
            (step.undo, names::UNDO, &["/status/rollout/name"]),
        ];
        for (_, annotation, pointers) in names.into_iter().filter(|(is_asked, ..)| *is_asked) {
            let placement = self.api.get(&self.find("GatewayPlacement/web")?);
            let name =
                pointers.iter().find_map(|pointer| placement?.pointer(pointer)).context("the status has no name")?;
            let patch = json!({"metadata": {"annotations": {annotation: name}}});
            self.api.merge_patch(&self.find("Gateway/web")?, &patch);
        }
        Ok(())
    }

    /// Finds a stored object. The hub makes up some names, so a Delivery goes by its cluster and a DNSRecord by its host.
    fn find(&self, reference: &str) -> anyhow::Result<ObjectId> {
        let wanted = case::object_id(reference, self.hub.attached_kinds())?;
        let found = self.api.list(wanted.kind).into_iter().find(|(id, object)| match id.kind {
            Kind::Delivery => object["spec"]["cluster"] == wanted.key.name,
            Kind::DNSRecord => object["spec"]["host"] == wanted.key.name,
            _ => *id == wanted,
        });
        Ok(found.with_context(|| format!("{reference} does not exist"))?.0)
    }

    fn settle(&mut self) -> anyhow::Result<()> {
        let mut quiet_rounds = 0;
        for _ in 0..MAX_ROUNDS {
            let revision = self.api.revision;
            for (cluster, mailbox) in self.hub.open_mailboxes(&mut self.api) {
                let agent = self.agents.get(&cluster.to_string()).or(self.agents.get(&cluster.name));
                agent.unwrap_or(&Agent::Idle).run(&mut self.api, &mailbox);
            }
            self.hub.reconcile(&mut self.api, &self.environment);
            self.issue_certificates()?;
            // A new probe or a failed issuance writes nothing in the round that starts it, so one quiet round is too few.
            quiet_rounds = if self.api.revision == revision { quiet_rounds + 1 } else { 0 };
            if quiet_rounds == 2 {
                return Ok(());
            }
        }
        bail!("the hub is still writing after {MAX_ROUNDS} rounds")
    }

    fn issue_certificates(&mut self) -> anyhow::Result<()> {
        self.environment.failed_issuances.clear();
        for (secret, dns_names) in self.hub.wanted_certificates() {
            let id = ObjectId::new(Kind::Secret, secret);
            match self.issuer {
                _ if self.api.get(&id).is_some() => {}
                Service::Works => {
                    ensure!(!dns_names.is_empty(), "{id} is to be issued for no name");
                    let mut fields = Certificate { names: dns_names, ..Certificate::default() }.fields_for(id.kind)?;
                    fields["metadata"] = json!({"labels": {names::ISSUED: "true"}});
                    self.api.merge_patch(&id, &fields);
                }
                Service::Pending => {}
                Service::Fails => {
                    self.environment.failed_issuances.insert(id.key.name, "the issuer refuses".to_owned());
                }
            }
        }
        Ok(())
    }
}

/// Keeps the status, the finalizers and the decision labels, as `kubectl apply` does.
fn keep_what_the_hub_wrote(old: &Value, new: &mut Value) {
    if let (Some(status), None) = (old.get("status"), new.get("status")) {
        new["status"] = status.clone();
    }
    if let Some(finalizers) = old["metadata"].get("finalizers") {
        new["metadata"]["finalizers"] = finalizers.clone();
    }
    for (label, value) in old["metadata"]["labels"].as_object().into_iter().flatten() {
        if names::decided_cluster(label).is_some() {
            new["metadata"]["labels"][label] = value.clone();
        }
    }
}
