//! The hub's controllers, reduced to their calls into the planner. No other file of this suite names the planner.
//!
//! The calls come in the live hub's order, and a plan is kept for as long as the live hub would keep it. Everything that
//! leaves this file is JSON in a stored or user-facing form, so the planner's types can change while no output does.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use anyhow::{Context, anyhow, bail};
use pilotage_crds::{Cause, Condition, DNSRecordSpec, Key, Kind, ObjectId, names};
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::evaluator::{Called, Choice, Failure, FailureKind, Hook, Placed, Plugin, PluginState};
use pilotage_planner::fleet::FleetView;
use pilotage_planner::{
    Catalog, Detail, Effect, Inputs, ObjectData, Observed, Ownership, Plan, PluginError, PluginVersion, ProbeResult,
    Problem, Progress, Routing, Settings, Severity, plan, route, status,
};
use pilotage_tests::world::{items, text};
use serde_json::{Map, Value, json};

use crate::api::ApiServer;
use crate::case::{AddressState, FakePlugin, Service};
use crate::output::changes;
use crate::simulation::Environment;

static CEL: LazyLock<Cel> = LazyLock::new(|| Cel::new(Limits::default()));

pub(crate) struct Hub {
    catalog: Catalog,
    detail: Detail,
    plans: BTreeMap<Key, Rc<CachedPlan>>,
    routings: BTreeMap<Key, Routing>,
    /// What the hub has deleted in this step, each with its cause.
    removals: Vec<String>,
    started: jiff::Timestamp,
}

/// A plan, and what it was made from.
struct CachedPlan {
    plan: Plan,
    inputs: Inputs,
    sources: BTreeMap<ObjectId, Option<Arc<ObjectData>>>,
}

impl Hub {
    pub(crate) fn new(flags: &Map<String, Value>, explain: bool) -> anyhow::Result<Self> {
        let (catalog, detail) = (Catalog::new(settings(flags)?), if explain { Detail::Explain } else { Detail::Brief });
        let (plans, routings, removals, started) = Default::default();
        Ok(Self { catalog, detail, plans, routings, removals, started })
    }

    /// Forgets all that is not stored.
    pub(crate) fn restart(&mut self, now: jiff::Timestamp) {
        self.started = now;
        self.catalog = Catalog::new(self.catalog.settings().clone());
        self.plans.clear();
        self.routings.clear();
    }

    pub(crate) fn attached_kinds(&self) -> &[Kind] {
        &self.catalog.settings().attached_kinds
    }

    /// Gives each registered cluster a mailbox, and returns the clusters with the names of their mailboxes.
    pub(crate) fn open_mailboxes(&mut self, api: &mut ApiServer) -> Vec<(Key, String)> {
        self.watch(api);
        let mut opened = Vec::new();
        for (key, registration) in self.catalog.registrations() {
            let (Some(cluster), None) = (&registration.cluster, self.catalog.unseen_refusal(key)) else { continue };
            let annotations =
                json!({names::SOURCE: key.to_string(), names::REGISTRATION: self.catalog.snapshot_of(key)});
            let mailbox = ObjectId::new(Kind::Namespace, Key::global(&cluster.mailbox));
            api.merge_patch(&mailbox, &json!({"metadata": {"annotations": annotations}}));
            if let Some(annotations) = self.catalog.missing_inheritance(key) {
                let secret = ObjectId::new(Kind::Secret, key.clone());
                api.merge_patch(&secret, &json!({"metadata": {"annotations": annotations}}));
            }
            opened.push((key.clone(), cluster.mailbox.clone()));
        }
        opened
    }

    /// Runs every controller once. The oldest gateway goes first, as it would have on a live hub.
    pub(crate) fn reconcile(&mut self, api: &mut ApiServer, environment: &Environment) {
        self.watch(api);
        self.reconcile_plugins(api, environment);
        let mut gateways = [api.list(Kind::Gateway), api.list(Kind::GatewayPlacement)].concat();
        gateways.sort_by_key(|(id, object)| (id.kind, text(&object["metadata"]["creationTimestamp"]).to_owned()));
        let mut seen = BTreeSet::new();
        for (id, _) in gateways.iter().filter(|(id, _)| seen.insert(&id.key)) {
            match self.catalog.cause_to_release(&id.key) {
                Some(cause) => self.release_gateway(api, &id.key, cause),
                None => self.reconcile_gateway(api, environment, &id.key),
            }
            self.watch(api);
        }
        self.reconcile_zones(api, environment.provider);
        self.report_on_policies(api);
        self.report_on_attached_policies(api);
        self.report_on_classes_and_sets(api);
        self.report_on_routes(api);
        for (id, _) in api.list(Kind::Namespace) {
            if names::is_mailbox(&id.key.name) && self.catalog.cluster_of_mailbox(&id.key.name).is_none() {
                api.delete(&id);
            }
        }
    }

    /// The Secrets that the plans want issued, each with its names.
    pub(crate) fn wanted_certificates(&self) -> Vec<(Key, Vec<String>)> {
        let mut wanted = Vec::new();
        for (gateway, cached) in &self.plans {
            for (secret, issuance) in &cached.plan.certificates.issuances {
                wanted.push((Key::new(&gateway.namespace, secret), issuance.dns_names.clone()));
            }
        }
        wanted
    }

    /// When the live hub would next look at some gateway although nothing has changed.
    pub(crate) fn next_expiry(&self, api: &ApiServer) -> Option<jiff::Timestamp> {
        let expiry = |(gateway, cached): (&Key, &Rc<CachedPlan>)| {
            let routing = self.routings.get(gateway).and_then(|routing| routing.expiry);
            Progress::new(&cached.plan, &self.observe(api, gateway)).next_expiry().into_iter().chain(routing).min()
        };
        self.plans.iter().filter_map(expiry).min()
    }

    fn watch(&mut self, api: &mut ApiServer) {
        for id in api.take_changes() {
            self.catalog.set(&id, api.get(&id));
        }
        for (id, object) in api.all() {
            if self.catalog.is_unread(id) {
                self.catalog.set(id, Some(object));
            }
        }
    }

    fn observe(&self, api: &ApiServer, gateway: &Key) -> Observed {
        let mut observed = self.catalog.observed(gateway);
        (observed.now, observed.leading_since) = (api.now, self.started);
        observed
    }

    /// The last plan if nothing that it read has changed, and otherwise a new one.
    fn current_plan(&mut self, api: &ApiServer, gateway: &Key) -> Rc<CachedPlan> {
        let inputs = self.catalog.inputs(gateway).expect("a gateway that is not released is ours");
        if let Some(last) = self.plans.get(gateway)
            && last.plan.is_current(&last.inputs, &inputs)
            && last.sources.iter().all(|(id, source)| read_source(api, id) == *source)
            && last.plan.expiry().is_none_or(|expiry| expiry > api.now)
        {
            return last.clone();
        }
        let sources = RefCell::new(BTreeMap::new());
        let lookup =
            |id: &ObjectId| sources.borrow_mut().entry(id.clone()).or_insert_with(|| read_source(api, id)).clone();
        let mut observed = self.observe(api, gateway);
        observed.earlier_inputs = self.plans.get(gateway).map(|last| last.inputs.clone());
        let plan = plan(&inputs, &observed, &lookup, &*CEL, self.detail);
        plan.reserve(&self.catalog).expect("no other plan has come between");
        let cached = Rc::new(CachedPlan { plan, inputs, sources: sources.into_inner() });
        self.plans.insert(gateway.clone(), cached.clone());
        cached
    }

    fn reconcile_gateway(&mut self, api: &mut ApiServer, environment: &Environment, gateway: &Key) {
        let plan = &self.current_plan(api, gateway).plan;
        let (id, placement) = gateway_and_placement(gateway);
        let observed = self.observe(api, gateway);
        let progress = Progress::new(plan, &observed);
        api.set_spec(&placement, progress.decision());
        self.publish(api, environment, &progress, &observed);
        self.deliver(api, &progress, &observed);
        self.mark(api, &id, Some(&progress));

        self.watch(api);
        let mut observed = self.observe(api, gateway);
        observed.failed_issuances.clone_from(&environment.failed_issuances);
        let progress = Progress::new(plan, &observed);
        api.set_status(&placement, status::placement(&progress, api.now));
        api.set_status_fields(&id, status::gateway(&progress, &self.catalog.gateways()[gateway].status, api.now));
        for (set, fields) in status::sets(&progress, |key| self.catalog.listener_sets().get(key), api.now) {
            api.set_status_fields(&ObjectId::new(Kind::ListenerSet, set.meta.key.clone()), fields);
        }
    }

    fn publish(
        &mut self,
        api: &mut ApiServer,
        environment: &Environment,
        progress: &Progress<'_>,
        observed: &Observed,
    ) {
        let gateway = progress.plan().gateway.key();
        let running = self.routings.remove(gateway).unwrap_or_default().probes;
        let verdict = |host: &str, _: &str, address: &str| {
            let probe = running.iter().find(|probe| probe.host == host && probe.address == address)?;
            match (environment.probes.get(address)?, probe.check.path.is_some()) {
                (AddressState::Passes, true) => Some(ProbeResult::Passes(None)),
                (AddressState::Passes, false) => Some(ProbeResult::Connects(probe.port, None)),
                (AddressState::Fails, true) => Some(ProbeResult::Fails("503".to_owned())),
                (AddressState::Fails, false) => Some(ProbeResult::CannotConnect(probe.port, "no answer".to_owned())),
                (AddressState::Unreachable, _) => Some(ProbeResult::OutOfReach),
                (AddressState::Unknown, _) => None,
            }
        };
        let routing = route(progress, &verdict, &*CEL);
        for (key, spec) in &routing.records {
            api.set_spec(&ObjectId::new(Kind::DNSRecord, key.clone()), spec);
        }
        for (key, record) in observed.records.iter().filter(|(key, _)| !routing.records.contains_key(*key)) {
            self.remove_record(api, key, &record.spec, progress.plan().cause_to_unpublish(&record.spec));
        }
        self.routings.insert(gateway.clone(), routing);
    }

    fn deliver(&mut self, api: &mut ApiServer, progress: &Progress<'_>, observed: &Observed) {
        let gateway = &progress.plan().gateway;
        let mut filled = BTreeSet::new();
        for target in progress.targets() {
            let (Some(rendered), mailbox) = (&target.rendered, &target.cluster.mailbox) else { continue };
            filled.insert(mailbox);
            let copies = api.secret_copies.entry((gateway.key().clone(), mailbox.clone())).or_default();
            copies.retain(|key, _| rendered.secrets.iter().any(|secret| secret.key == *key));
            for secret in rendered.secrets.iter().filter(|secret| secret.has_data()) {
                if secret.is_valid() || !copies.contains_key(&secret.key) {
                    copies.insert(secret.key.clone(), json!({"type": secret.kind, "data": secret.data()}));
                }
            }
            if !observed.deliveries.get(mailbox).is_some_and(|stored| target.is_delivered_by(&stored.spec)) {
                api.set_spec(&delivery_id(gateway.key(), mailbox), target.delivery(gateway));
            }
        }
        for mailbox in observed.deliveries.keys().filter(|mailbox| !filled.contains(mailbox)) {
            if let Some(cause) = progress.cause_to_leave(mailbox, self.catalog.cluster_of_mailbox(mailbox)) {
                self.remove_delivery(api, gateway.key(), mailbox, cause);
            }
        }
    }

    /// Gives a Gateway the hub's finalizer and its decision labels, or with no `progress` takes them off.
    fn mark(&self, api: &mut ApiServer, gateway: &ObjectId, progress: Option<&Progress<'_>>) {
        let finalizer = json!(self.catalog.settings().instance().finalizer());
        api.edit(gateway, |object| {
            let metadata = &mut object["metadata"];
            let others = items(&metadata["finalizers"]).iter().filter(|other| **other != finalizer).cloned();
            metadata["finalizers"] = others.chain(progress.map(|_| finalizer.clone())).collect();
            let mut labels = metadata["labels"].as_object().cloned().unwrap_or_default();
            labels.retain(|label, _| names::decided_cluster(label).is_none());
            for target in progress.into_iter().flat_map(Progress::targets) {
                labels.insert(names::decision_label(&target.cluster.name), json!("true"));
            }
            metadata["labels"] = Value::Object(labels);
        });
    }

    fn release_gateway(&mut self, api: &mut ApiServer, gateway: &Key, cause: Cause) {
        self.plans.remove(gateway);
        self.routings.remove(gateway);
        self.catalog.unreserve(gateway);
        let observed = self.observe(api, gateway);
        for (key, record) in &observed.records {
            self.remove_record(api, key, &record.spec, cause);
        }
        for mailbox in observed.deliveries.keys() {
            self.remove_delivery(api, gateway, mailbox, cause);
        }
        let (id, placement) = gateway_and_placement(gateway);
        api.delete(&placement);
        if let (Some(stored), Some(_)) = (self.catalog.gateways().get(gateway), &observed.placement) {
            if !stored.meta.deleting && self.catalog.ownership(gateway) == Ownership::Nobody {
                api.set_status_fields(&id, status::released(stored, api.now));
            }
            self.mark(api, &id, None);
        }
    }

    fn remove_record(&mut self, api: &mut ApiServer, key: &Key, record: &DNSRecordSpec, cause: Cause) {
        self.removals.push(format!("the DNSRecord of {}: {cause}", record.host));
        api.delete(&ObjectId::new(Kind::DNSRecord, key.clone()));
    }

    fn remove_delivery(&mut self, api: &mut ApiServer, gateway: &Key, mailbox: &str, cause: Cause) {
        let id = delivery_id(gateway, mailbox);
        let cluster = api.get(&id).map_or("", |delivery| text(&delivery["spec"]["cluster"]));
        self.removals.push(format!("the Delivery of {gateway} to {cluster}: {cause}"));
        api.secret_copies.remove(&(gateway.clone(), mailbox.to_owned()));
        api.delete(&id);
    }

    fn reconcile_zones(&self, api: &mut ApiServer, provider: Service) {
        for (key, stored) in self.catalog.zones() {
            let id = ObjectId::new(Kind::ManagedZone, key.clone());
            let (refusal, hold) = (self.catalog.zone_refusal(key), self.catalog.zone_hold(key));
            let ready = match (refusal, hold) {
                (Some(problem), _) => Condition::new("Ready", false, "Refused", problem.detail()),
                (None, Some(problem)) => Condition::new("Ready", false, "Held", problem.detail()),
                (None, None) => Condition::new("Ready", true, "Ready", "the provider serves the zone"),
            };
            let mut status = status::zone(stored, vec![ready], api.now);
            if let (Ok(zone), None) = (&stored.item, refusal) {
                status.id = Some(zone.domain().to_owned());
                status.name_servers = vec![format!("ns.{}", zone.domain())];
                for record in self.catalog.zone_content(zone).records {
                    let ready = match provider {
                        Service::Works => Condition::new("Ready", true, "Published", "the provider serves it"),
                        Service::Pending => Condition::new("Ready", false, "Pending", "not yet confirmed"),
                        Service::Fails => Condition::new("Ready", false, "ProviderError", "the provider is down"),
                    };
                    let status = status::record(&record, zone.longest_ttl(&record.spec), ready, api.now);
                    api.set_status(&ObjectId::new(Kind::DNSRecord, record.key()), status);
                }
            }
            api.set_status(&id, status);
        }
    }

    fn reconcile_plugins(&mut self, api: &mut ApiServer, environment: &Environment) {
        for (key, stored) in self.catalog.plugins().clone() {
            let loaded = match (&stored.item, environment.plugins.get(&key).and_then(Option::as_ref)) {
                (Err(problem), _) => Some(Err(PluginError::Invalid(problem.detail()))),
                (Ok(_), Some(FakePlugin { load_error: Some(why), .. })) => Some(Err(PluginError::Invalid(why.clone()))),
                (Ok(_), Some(fake)) => {
                    let plugin = Arc::new(LoadedPlugin::of(fake));
                    Some(Ok(PluginVersion { plugin, bytes: 1000, manifest: None }))
                }
                (Ok(_), None) => None,
            };
            let (state, version, error) = match &loaded {
                Some(Ok(version)) => (PluginState::Ready(version.plugin.clone()), Some(version), None),
                Some(Err(error)) => (PluginState::Failed(error.to_string()), None, Some(error)),
                None => (PluginState::Pending, None, None),
            };
            self.catalog.set_plugin_state(&key, state);
            let status = status::plugin(&stored, &self.catalog.settings().controller_name, version, error, api.now);
            api.set_status(&ObjectId::new(Kind::Plugin, key), status);
        }
    }

    fn report_on_policies(&self, api: &mut ApiServer) {
        for (id, stored) in self.catalog.policies() {
            let policy = &stored.item;
            let mut outcomes = Vec::new();
            for gateway in self.catalog.targets(policy) {
                let effect = self.effect_of(api, id, &gateway).expect("a policy has an effect on each of its targets");
                outcomes.push((gateway, status::TargetState::Effect(effect)));
            }
            for (gateway, why) in self.catalog.foreign_targets(policy) {
                outcomes.push((gateway, status::TargetState::Skipped(why)));
            }
            for gateway in self.catalog.missing_targets(policy) {
                outcomes.push((gateway, status::TargetState::Missing));
            }
            api.set_status(id, status::policy(stored, &self.catalog, &policy.check(&*CEL), &outcomes, api.now));
        }
    }

    /// What a DNSHealthCheck does is known only after routing, so its effect is not the one in the plan.
    fn effect_of(&self, api: &ApiServer, policy: &ObjectId, gateway: &Key) -> Option<Effect> {
        let plan = &self.plans.get(gateway)?.plan;
        if let Some((winner, effect)) = &self.routings.get(gateway)?.effect
            && winner == policy
            && plan.diagnostics.effects.get(policy)?.1 == Effect::Enforced
        {
            return Some(effect.clone());
        }
        let in_shadow = Progress::new(plan, &self.observe(api, gateway)).try_check(policy, &|_, _, _| None, &*CEL);
        in_shadow.or_else(|| Some(plan.diagnostics.effects.get(policy)?.1.clone()))
    }

    fn report_on_attached_policies(&self, api: &mut ApiServer) {
        for (id, stored) in self.catalog.attached() {
            let reach = self.catalog.reach_of(&stored.item);
            let observed: Vec<_> = reach.ours.iter().map(|gateway| self.observe(api, gateway)).collect();
            let plans = reach.ours.iter().map(|gateway| &self.plans[gateway].plan);
            let progresses: Vec<_> =
                plans.zip(&observed).map(|(plan, observed)| Progress::new(plan, observed)).collect();
            if let Some(fields) = status::attached(stored, &reach, &progresses, self.catalog.settings(), api.now) {
                api.set_status_fields(id, fields);
            }
        }
    }

    fn report_on_routes(&mut self, api: &mut ApiServer) {
        let routes = api.all().map(|(id, _)| id).filter(|id| id.kind.is_route());
        for parent in routes.flat_map(|route| self.catalog.gateways_reporting_on(route)).collect::<BTreeSet<_>>() {
            self.watch(api);
            let (catalog, observed) = (&self.catalog, self.observe(api, &parent.key));
            let cached = self.plans.get(&parent.key).filter(|_| parent.kind == Kind::Gateway);
            let progress = cached.map(|cached| Progress::new(&cached.plan, &observed));
            let controller = &catalog.settings().controller_name;
            let statuses =
                status::RouteStatuses::new(progress.as_ref(), catalog.with_sets(&parent), controller, api.now);
            for route in catalog.routes_of(&parent) {
                if let Some(fields) = statuses.of(route) {
                    api.set_status_fields(route.item.id(), fields);
                }
            }
        }
    }

    fn report_on_classes_and_sets(&self, api: &mut ApiServer) {
        for (name, stored) in self.catalog.classes() {
            if stored.item.controller() == self.catalog.settings().controller_name {
                let fields = status::class(stored, stored.item.check(&|id| read_source(api, id)), api.now);
                api.set_status_fields(&ObjectId::new(Kind::GatewayClass, Key::global(name)), fields);
            }
        }
        for (key, stored) in self.catalog.listener_sets() {
            if let Some(fields) = status::unplanned_set(stored, self.catalog.admission(&stored.item), api.now) {
                api.set_status_fields(&ObjectId::new(Kind::ListenerSet, key.clone()), fields);
            }
        }
    }

    /// What the hub knows and does not store, in the words of the CLI. This starts a new list of removals.
    pub(crate) fn describe(&mut self) -> Value {
        let (catalog, mut state) = (&self.catalog, json!({"removed": std::mem::take(&mut self.removals)}));
        let mut problems: BTreeSet<Problem> = catalog.over_quota().values().cloned().collect();
        for (key, registration) in catalog.registrations() {
            problems.extend(registration.problems.iter().cloned().chain(catalog.unseen_refusal(key)));
            state["mailboxes"][key.to_string()] = json!(registration.cluster.as_ref().map(|cluster| &cluster.mailbox));
        }
        state["problems"] = problems.iter().map(describe_problem).collect();
        for key in catalog.gateways().keys() {
            state["gateways"][key.to_string()] = match self.plans.get(key) {
                Some(cached) => json!({"plan": describe_plan(&cached.plan, &self.routings[key])}),
                None => json!({"skipped": catalog.why_not_ours(key)}),
            };
            state["subdomains"][&key.namespace] = json!(catalog.subdomains(&key.namespace).map(|(wanted, _)| wanted));
        }
        for zone in catalog.zones().values().filter_map(|stored| stored.item.as_ref().ok()) {
            let content = catalog.zone_content(zone);
            let delegations = BTreeMap::from_iter(content.children);
            let unrecorded = Value::from_iter(content.unrecorded.into_iter().map(|(host, _)| host));
            state["zones"][zone.key.to_string()] =
                json!({"delegations": delegations, "hostsWithoutRecord": unrecorded});
        }
        state
    }
}

fn describe_plan(plan: &Plan, routing: &Routing) -> Value {
    let listeners = plan.listeners().iter().map(|listener| {
        let host = listener.hostname.as_ref().filter(|_| listener.is_accepted());
        let source = listener.origin.to_string();
        json!({
            "name": listener.name,
            "source": (!source.starts_with("Gateway/")).then_some(source),
            "accepted": listener.is_accepted(),
            "reason": listener.reason(),
            "hostname": listener.hostname,
            "zone": host.and_then(|host| plan.zone_of(host)).map(|zone| zone.domain()),
            "certificate": listener.certificate.as_ref().map(|(secret, names)| json!({"secret": secret, "dnsNames": names})),
        })
    });
    let probes = routing.probes.iter().map(|probe| {
        let (host, address, port) = (&probe.host, &probe.address, probe.port);
        let Some(path) = &probe.check.path else { return format!("{host}: connect to {address}:{port}") };
        let scheme = if probe.https { "https" } else { "http" };
        let headers: String = probe.headers.iter().map(|(name, _)| format!(", with the header {name}")).collect();
        let (interval, timeout) = (probe.interval.as_millis(), probe.timeout.as_millis());
        format!("{host}: GET {scheme}://{address}:{port}{path} every {interval} ms, within {timeout} ms{headers}")
    });
    let mut described = json!({
        "added": plan.placement.moves.added,
        "removed": plan.placement.moves.removed,
        "holds": Value::from_iter(plan.diagnostics.holds.iter().map(|hold| hold.reason)),
        "problems": Value::from_iter(plan.diagnostics.problems.iter().chain(&routing.problems).map(describe_problem)),
        "listeners": Value::from_iter(listeners),
        "probes": Value::from_iter(probes),
        "logs": Value::from_iter(plan.diagnostics.logs.iter().chain(&routing.logs).map(|(policy, line)| format!("{policy}: {line}"))),
        "expires": plan.expiry(),
    });
    for (policy, (_, effect)) in &plan.diagnostics.effects {
        described["policies"][policy.to_string()] = json!(effect.to_string());
    }
    for (secret, issuance) in &plan.certificates.issuances {
        described["issues"][secret] = json!({"issuerRef": issuance.issuer, "dnsNames": issuance.dns_names});
    }
    for target in &plan.targets.chosen {
        let steps = target.steps.replay().map(|step| {
            let author = step.policy.as_ref().map_or("built-in".to_owned(), ToString::to_string);
            json!({"by": author, "kind": step.after["kind"], "changes": changes(&step.before, &step.after).to_string()})
        });
        described["transforms"][&target.cluster.name] = steps.collect();
    }
    described
}

fn describe_problem(problem: &Problem) -> String {
    format!("{}: {problem}", if problem.severity == Severity::Error { "error" } else { "warning" })
}

fn gateway_and_placement(gateway: &Key) -> (ObjectId, ObjectId) {
    (ObjectId::new(Kind::Gateway, gateway.clone()), ObjectId::new(Kind::GatewayPlacement, gateway.clone()))
}

fn delivery_id(gateway: &Key, mailbox: &str) -> ObjectId {
    ObjectId::new(Kind::Delivery, Key::new(mailbox, names::delivery(gateway)))
}

fn read_source(api: &ApiServer, wanted: &ObjectId) -> Option<Arc<ObjectData>> {
    if *wanted == ObjectData::all_tls_in(&wanted.key.namespace) {
        let secrets = api.all().filter(|(id, _)| id.kind == Kind::Secret && id.key.namespace == wanted.key.namespace);
        return Some(Arc::new(ObjectData::of_all_tls(secrets.map(|(_, secret)| secret))));
    }
    api.get(wanted).map(|object| Arc::new(ObjectData::of(object)))
}

fn settings(flags: &Map<String, Value>) -> anyhow::Result<Settings> {
    let mut settings = Settings::default();
    for (flag, value) in flags {
        let number = || value.as_u64().map(|number| number as usize).with_context(|| format!("{flag} takes a number"));
        let selector = || text(value).parse().map_err(|why| anyhow!("{flag}: {why}"));
        match flag.as_str() {
            "controller-name" => settings.controller_name = text(value).to_owned(),
            "hub-namespace" => settings.hub_namespace = text(value).to_owned(),
            "cluster-namespace" => settings.cluster_namespace = Some(text(value).to_owned()),
            "gateway-selector" => settings.gateway_selector = selector()?,
            "namespace-selector" => settings.namespace_selector = selector()?,
            "attached-kind" => settings.attached_kinds.push(text(value).parse().map_err(anyhow::Error::msg)?),
            "named-zones-only" => settings.named_zones_only = *value == true,
            "no-tenant-clusters" => settings.tenant_clusters = *value != true,
            "no-default-probes" => settings.default_probes = *value != true,
            "require-domain-grants" => settings.require_domain_grants = *value == true,
            "max-clusters" => settings.max_clusters = number()?,
            "max-cluster-name" => settings.max_cluster_name = number()?,
            "max-delivery-bytes" => settings.max_delivery_bytes = number()?,
            "max-endpoints" => settings.max_endpoints = number()?,
            "max-set-listeners" => settings.max_set_listeners = number()?,
            "max-tenant-bytes" => settings.max_tenant_bytes = number()?,
            "max-tenant-cluster-bytes" => settings.max_tenant_cluster_bytes = number()?,
            "max-tenant-delivery-bytes" => settings.max_tenant_delivery_bytes = number()?,
            "max-unseen-clusters" => settings.max_unseen_clusters = number()?,
            _ => bail!("this suite does not know the flag {flag}"),
        }
    }
    Ok(settings)
}

/// A case's fake plugin, as the planner calls it.
struct LoadedPlugin {
    fake: FakePlugin,
    digest: String,
}

impl LoadedPlugin {
    fn of(fake: &FakePlugin) -> Self {
        let behaviour = json!([fake.answers, fake.params_error, fake.call_error, fake.out_of_fuel, fake.logs]);
        Self { fake: fake.clone(), digest: format!("sha256:{}", &names::digest([behaviour.to_string()])[..8]) }
    }

    fn answer<T>(&self, answer: T) -> Called<T> {
        let result = match &self.fake.call_error {
            _ if self.fake.out_of_fuel => Err(Failure::new(FailureKind::Budget, "the plugin ran out of fuel")),
            Some(why) => Err(Failure::new(FailureKind::Error, why)),
            None => Ok(answer),
        };
        Called { result, logs: self.fake.logs.clone(), fuel: 0 }
    }
}

impl Plugin for LoadedPlugin {
    fn digest(&self) -> &str {
        &self.digest
    }

    fn exports(&self, hook: Hook) -> bool {
        self.fake.answers.contains_key(&hook.to_string())
    }

    fn check_params(&self, _: &str) -> Called<()> {
        let result = self.fake.params_error.as_ref().map_or(Ok(()), |why| Err(Failure::new(FailureKind::Error, why)));
        Called { result, logs: Vec::new(), fuel: 0 }
    }

    fn place(&self, _: &str, view: &FleetView, _: &[u32]) -> Called<Placed> {
        let mut placed = Placed::default();
        for entry in items(&self.fake.answers["placement"]) {
            let position = view.fleet().clusters().iter().position(|cluster| entry["cluster"] == cluster.name);
            let cluster = position.expect("a plugin's answer names clusters of the fleet") as u32;
            match entry["reject"].as_str() {
                Some(why) => placed.rejections.push((cluster, why.to_owned())),
                None => placed.choices.push(Choice {
                    cluster,
                    score: entry["score"].as_f64().unwrap_or_default(),
                    weight: entry["weight"].as_u64().map(|weight| weight as u8),
                }),
            }
        }
        self.answer(placed)
    }

    fn call(&self, hook: Hook, _: &str) -> Called<String> {
        self.answer(self.fake.answers[&hook.to_string()].to_string())
    }
}
