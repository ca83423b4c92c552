//! Runs the steps of a script, and checks every write that follows from them.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_tests::world::{
    NamespaceClient, Traffic, World, WriteLog, block_on, condition, eventually, has, items, text,
};
use serde_json::{Value, json};

use super::attacker::{Attacker, Claim};
use super::fleet::{API_HOST, CLUSTERS, Fleet, HOSTS, ISSUED_HOST, ZONE_HOST};
use super::invariants::Invariants;
use super::script::{Action, Location, Step, Target};

const MANUAL: &str = include_str!("../../../docs/operations.md");

pub(super) struct Run {
    world: &'static World,
    fleet: Fleet,
    attacker: Attacker,
    claim: Option<Claim>,
    invariants: Invariants,
    writes: WriteLog,
    traffic: Traffic,
    /// The objects of the repository that have been deleted or damaged, and not applied again.
    damaged: BTreeSet<ObjectId>,
    /// The hosts whose Gateway or zone has been deleted since the last catch-up.
    may_leave_dns: BTreeSet<&'static str>,
    /// Whether the second cluster still has to be registered with the restored hub.
    is_half_restored: bool,
    counts: BTreeMap<&'static str, usize>,
}

/// The commands under a heading of the manual.
fn commands(heading: &str) -> &'static str {
    let section = MANUAL.split("\n## ").find(|section| section.starts_with(heading)).expect("the manual has it");
    section.split("```sh\n").nth(1).and_then(|block| block.split("```").next()).expect("it has commands")
}

impl Run {
    pub(super) fn on(fleet: Fleet) -> Self {
        let (world, attacker) = (fleet.shop.world, Attacker::new(fleet.shop.world));
        for ((kind, name), fields) in attacker.objects(None) {
            fleet.bank.apply(kind, name, fields);
        }
        fleet.bank.until_states("web", "cluster-1=Programmed cluster-2=Programmed");
        for host in HOSTS[..4].iter() {
            fleet.bind.until_resolves(host, "127.0.0.11 127.0.0.12");
        }
        let invariants = Invariants {
            listeners: world.namespace_on(CLUSTERS[0], "shop").get(Kind::Gateway, "web")["spec"]["listeners"].take(),
            shops_key: fleet.key.pem.clone(),
            forgeries: attacker.forged.values().map(|forged| forged.pem.clone()).collect(),
            may_lose_api: false,
        };
        assert_eq!(items(&invariants.listeners).len(), HOSTS.len());
        let traffic = world.traffic(fleet.bind.address, ISSUED_HOST, Some(world.sandbox.ca_file()));
        let (damaged, may_leave_dns, counts) = Default::default();
        let writes = WriteLog::start(world);
        let mut run = Self {
            world,
            fleet,
            attacker,
            claim: None,
            invariants,
            writes,
            traffic,
            damaged,
            may_leave_dns,
            is_half_restored: false,
            counts,
        };
        run.catch_up();
        run
    }

    pub(super) fn take(&mut self, step: &Step) {
        match step.action {
            Action::Claim(claim) => self.claim(claim),
            Action::Delete(target, pick) => self.delete(target, pick),
            Action::DropMetadata(target, pick) => self.drop_metadata(target, pick),
            Action::Reapply => self.reapply(),
            Action::Kill(process) => self.world.kill(process),
            Action::Pause(process) => self.world.sandbox.pause(process).expect("it is running"),
            Action::EnsureRunning(process) => self.world.ensure_running(process),
            Action::Restore => self.restore(),
        }
        // This sleep waits for no condition. It varies how far the processes have got when the next step comes.
        std::thread::sleep(step.pause);
        self.check_writes();
        if step.catches_up {
            self.catch_up();
        }
    }

    /// Describes what the run has done since the last call.
    pub(super) fn summary(&mut self) -> String {
        Vec::from_iter(std::mem::take(&mut self.counts).into_iter().map(|(what, count)| format!("{count} {what}")))
            .join(", ")
    }

    fn count(&mut self, what: &'static str, more: usize) {
        *self.counts.entry(what).or_default() += more;
    }

    fn check_writes(&mut self) {
        for write in self.writes.read() {
            if let Some(violation) = self.invariants.violation(&write) {
                panic!("{violation}, by the write to {} at revision {}", write.key, write.revision);
            }
            self.count("writes judged", 1);
        }
    }

    fn claim(&mut self, claim: Option<Claim>) {
        let (before, after, bank) = (self.attacker.objects(self.claim), self.attacker.objects(claim), &self.fleet.bank);
        // A zone's domain is immutable, so the zone is deleted and created again.
        let is_gone = |id: &&(Kind, &str)| !after.contains_key(id) || id.0 == Kind::ManagedZone;
        for (kind, name) in before.keys().filter(is_gone) {
            bank.force_delete(*kind, name);
        }
        for ((kind, name), fields) in &after {
            bank.apply(*kind, name, fields.clone());
        }

        self.claim = claim;
        self.count("claims", usize::from(claim.is_some()));
    }

    fn mailboxes(&self) -> Vec<Value> {
        let mut namespaces = self.fleet.admin.list(Kind::Namespace);
        namespaces.retain(|namespace| names::is_mailbox(&Key::of(namespace).name));
        namespaces
    }

    /// One of a target's objects, if the target has any at this moment.
    fn pick(&self, target: Target, pick: usize) -> Option<(NamespaceClient, Value)> {
        let Fleet { admin, shop, bank, .. } = &self.fleet;
        let mailbox = || Some(self.mailboxes()).filter(|all| !all.is_empty()).map(|all| all[pick % all.len()].clone());
        let ns = match target.location {
            Location::Admin => NamespaceClient::clone(admin),
            Location::Shop => NamespaceClient::clone(shop),
            Location::Bank => NamespaceClient::clone(bank),
            Location::Mailbox if target.kind == Kind::Namespace => {
                return Some((NamespaceClient::clone(admin), mailbox()?));
            }
            Location::Mailbox => admin.in_namespace(&Key::of(&mailbox()?).name),
            Location::Cluster => self.world.namespace_on(CLUSTERS[pick % 2], "shop"),
        };

        // The Deliveries' CRD may be gone.
        let mut objects = block_on(ns.client.list(&ns.all(target.kind).metadata())).unwrap_or_default();
        objects.retain(|object| Key::of(object).name.starts_with(target.prefix));
        let object = objects.get(pick / 2 % objects.len().max(1))?.clone();
        Some((ns, object))
    }

    fn note_damage(&mut self, target: Target, id: ObjectId) {
        if target.location != Location::Cluster && self.fleet.repository.contains_key(&id) {
            self.damaged.insert(id);
        }
    }

    fn delete(&mut self, target: Target, pick: usize) {
        let Some((ns, object)) = self.pick(target, pick) else { return };
        let name = Key::of(&object).name;
        self.invariants.may_lose_api |= target.kind == Kind::Gateway;
        self.may_leave_dns.extend((target.kind == Kind::Gateway).then_some(API_HOST));
        self.may_leave_dns.extend((target.kind == Kind::ManagedZone).then_some(ZONE_HOST));
        match target.kind {
            Kind::Gateway | Kind::GatewayClass | Kind::ManagedZone => ns.force_delete(target.kind, &name),
            _ => ns.delete(target.kind, &name),
        }
        self.note_damage(target, ns.id(target.kind, &name));
        self.count("objects deleted", 1);
    }

    fn drop_metadata(&mut self, target: Target, pick: usize) {
        let Some((ns, object)) = self.pick(target, pick) else { return };
        let keys =
            |section| object["metadata"][section].as_object().into_iter().flatten().map(move |(key, _)| (section, key));
        // The bank keeps the label that exempts it from the webhook. Otherwise the webhook would refuse its claims, and
        // the hub's own checks would go untested.
        let marks = keys("labels").chain(keys("annotations")).filter(|(_, key)| *key != names::ADMISSION);
        let marks = Vec::from_iter(marks);
        let Some((section, key)) = marks.get(pick / 7 % marks.len().max(1)) else { return };
        let id = ns.id(target.kind, &Key::of(&object).name);
        let dropped = block_on(ns.client.merge(&id, &json!({"metadata": {*section: {*key: null}}})));
        self.count("marks dropped", usize::from(dropped.is_ok()));
        self.note_damage(target, id);
    }

    fn reapply(&mut self) {
        for id in std::mem::take(&mut self.damaged).iter() {
            self.fleet.reapply(id);
        }
    }

    fn restore(&mut self) {
        let Fleet { admin, shop, bank, repository, .. } = &self.fleet;
        self.world.shell(commands("Back up"));
        self.world.kill("hub");
        let own = [
            Kind::Gateway,
            Kind::ListenerSet,
            Kind::ManagedZone,
            Kind::Plugin,
            Kind::GatewayPlacement,
            Kind::DNSRecord,
        ];
        for (ns, kind) in [admin, shop, bank]
            .into_iter()
            .flat_map(|ns| own.into_iter().chain(Kind::POLICIES).map(move |kind| (ns, kind)))
        {
            for object in ns.list(kind).iter() {
                ns.force_delete(kind, &Key::of(object).name);
            }
        }
        self.world.shell("kubectl delete -f ca.yaml -f clusters.yaml -f certificates.yaml");
        admin.annotate(Kind::Namespace, &admin.namespace, names::INSTALLATION, Value::Null);
        for mailbox in self.mailboxes().iter() {
            admin.delete(Kind::Namespace, &Key::of(mailbox).name);
        }
        eventually(|| self.mailboxes().len(), |left| *left == 0);

        let is_backed_up = |id: &&ObjectId| id.kind == Kind::Secret && id.key.namespace == admin.namespace;
        for id in repository.keys().filter(|id| !is_backed_up(id)) {
            self.fleet.reapply(id);
        }
        for ((kind, name), fields) in self.attacker.objects(self.claim) {
            bank.apply(kind, name, fields);
        }
        // No Pod runs in a sandbox, so the manual's commands that scale the hub have no effect. The test starts the hub
        // itself.
        let restoring = commands("Restore").lines().filter(|line| line.starts_with("kubectl"));
        self.world.shell(&Vec::from_iter(restoring).join("\n"));
        self.world.ensure_running("hub");
        self.register(CLUSTERS[0]);
        shop.until_condition(Kind::ManagedZone, "zone", "Ready=True", "");
        self.is_half_restored = true;
        self.count("restores", 1);
    }

    fn register(&self, server: &str) {
        self.world.shell(&format!("pilotage cluster register {server} -n pilotage-system --cluster-context {server} --credentials-only --timeout 5m"));
    }

    /// Applies the damaged objects again, starts every process, and waits until the fleet is as it was at the start.
    fn catch_up(&mut self) {
        for process in ["hub", "cluster-1-agent", "cluster-2-agent"] {
            self.world.ensure_running(process);
        }
        self.reapply();
        if std::mem::take(&mut self.is_half_restored) {
            self.register(CLUSTERS[1]);
        }
        let round = fastrand::u64(..).to_string();
        for (tenant, gateway) in [(&self.fleet.shop, "web"), (&self.fleet.shop, "api"), (&self.fleet.bank, "web")] {
            tenant.label(Kind::Gateway, gateway, "round", round.as_str());
        }
        let first_difference = || {
            self.check_writes();
            self.first_difference(&round).unwrap_or_default()
        };
        eventually(first_difference, String::is_empty);
        self.world.sandbox.check_running().expect("no process ends by itself");

        let withdrawn = self.fleet.bind.withdrawals().expect("BIND is running");
        let is_wrong = |name: &str| (HOSTS.contains(&name) || name == API_HOST) && !self.may_leave_dns.contains(name);
        assert!(!withdrawn.iter().any(|record| is_wrong(&record.name)), "BIND has withdrawn {withdrawn:?}");
        self.count("requests, none failed", self.traffic.assert_unbroken());
        self.count("catch-ups", 1);
        self.check_writes();
        self.invariants.may_lose_api = false;
        self.may_leave_dns.clear();
    }

    /// Describes the first difference from the state at the start, if there is one.
    fn first_difference(&self, round: &str) -> Option<String> {
        let Fleet { admin, shop, bank, bind, repository, .. } = &self.fleet;
        let served = CLUSTERS.map(|server| json!({"name": server, "state": "Programmed"}));
        // While the bank's own certificate is invalid, the hub has no key to put in a new mailbox, so the bank's
        // clusters keep what they have.
        let is_banks_key_unfit =
            condition(&bank.get(Kind::GatewayPlacement, "web")["status"], "Held")["reason"] == "InvalidCertificate";
        let banks = (!is_banks_key_unfit).then_some((bank, "web"));
        for (tenant, gateway) in [(shop, "web"), (shop, "api")].into_iter().chain(banks) {
            for server in CLUSTERS {
                let copy = self.world.namespace_on(server, &tenant.namespace).get(Kind::Gateway, gateway);
                if copy["metadata"]["labels"]["round"] != round {
                    let status = &tenant.get(Kind::GatewayPlacement, gateway)["status"];
                    return Some(format!("{server} has an old {}/{gateway}: {status}", tenant.namespace));
                }
            }
        }
        for gateway in ["web", "api"] {
            let placement = shop.get(Kind::GatewayPlacement, gateway);
            let status = &placement["status"];
            if !has(&status["clusters"], &json!(served)) || condition(status, "Held")["status"] != "False" {
                return Some(format!("{gateway} is not served everywhere, or is held: {status}"));
            }
        }
        let mut records = [admin.list(Kind::DNSRecord), shop.list(Kind::DNSRecord)].concat();
        records.retain(|record| has(&record["status"]["published"], &json!(CLUSTERS)));
        for host in HOSTS[..4].iter().chain(&[API_HOST]) {
            let is_stored = records.iter().any(|record| record["spec"]["host"] == *host);
            if !is_stored || World::dig_at(bind.address, host) != "127.0.0.11 127.0.0.12" {
                return Some(format!("{host} is not published on both clusters"));
            }
        }
        let keys = items(&self.invariants.listeners).iter().map(|it| text(&it["tls"]["certificateRefs"][0]["name"]));
        for (name, server) in
            keys.filter(|name| !name.is_empty()).flat_map(|name| CLUSTERS.map(|server| (name, server)))
        {
            let [original, copy] =
                [shop, &self.world.namespace_on(server, "shop")].map(|it: &NamespaceClient| it.get(Kind::Secret, name));
            if original["data"]["tls.key"] != copy["data"]["tls.key"] {
                return Some(format!("{server} does not have the hub's {name}"));
            }
        }
        let authority = &repository[&admin.id(Kind::Secret, names::CA_SECRET)];
        let installation = json!({"metadata": {"annotations": authority["metadata"]["annotations"]}});
        let is_the_same = admin.get(Kind::Secret, names::CA_SECRET)["data"] == authority["data"]
            && has(&admin.get(Kind::Namespace, &admin.namespace), &installation);
        (!is_the_same).then(|| "the CA or the installation's id is not the first one".to_owned())
    }
}
