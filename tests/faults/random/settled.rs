//! What must be true once every component has caught up. Each check returns a description of each violation.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::{Key, Kind, names};
use pilotage_tests::world::{condition, has, items, text};
use serde_json::{Value, json};

use super::intent::{CLUSTERS, Intent, index_of};
use super::manifests::{INVALID_KEY, TENANT};
use super::snapshot::{ClusterSnapshot, Snapshot};

type Findings = Vec<String>;

/// Finds the objects whose own status shows that work on them is unfinished.
pub(super) fn unfinished(live: &Snapshot, intent: &Intent) -> Findings {
    let mut findings = Findings::new();
    let deliveries = live
        .clusters
        .iter()
        .flat_map(|downstream| downstream.mailbox.0.iter().filter(|(_, it)| !awaits_lost_key(live, downstream, it)));
    for ((kind, name), object) in live.hub.0.iter().chain(deliveries).filter(|((kind, _), _)| *kind != Kind::Secret) {
        let (spec, status) = (&object["spec"], &object["status"]);
        let is_wrong = |endpoint: &Value| {
            let cluster = index_of(&CLUSTERS, text(&endpoint["cluster"])).map(|index| intent.clusters[index]);
            cluster.is_some_and(|cluster| endpoint["healthy"] == cluster.fails_probes || endpoint["healthy"].is_null())
        };
        let why = match kind {
            _ if object["metadata"]["deletionTimestamp"].is_string() => "is being deleted",
            _ if status["conditions"][0]["observedGeneration"] != object["metadata"]["generation"] => {
                "has an old status"
            }
            Kind::Plugin if condition(status, "Ready")["reason"] == "Loading" => "is loading",
            Kind::Delivery if condition(status, "Applied")["status"] != "True" => "is not applied",
            Kind::Delivery if condition(status, "Accepted").is_null() => "waits for the data plane",
            Kind::GatewayPlacement
                if spec["draining"].is_array() && !text(&status["waiting"]["message"]).contains(" waits for ") =>
            {
                "is draining"
            }
            Kind::GatewayPlacement if !matches!(text(&spec["rollout"]["step"]), "" | "Complete" | "Failed") => {
                "is rolling out"
            }

            Kind::DNSRecord if condition(status, "Ready")["status"] != "True" => "is not published",
            Kind::DNSRecord if spec["check"]["path"].is_string() && items(&spec["endpoints"]).iter().any(is_wrong) => {
                "lacks a probe's verdict"
            }
            _ => continue,
        };
        findings.push(format!("{kind} {name} {why}: {}", json!({"spec": spec, "status": status})));
    }
    findings
}

/// Whether a Delivery needs a key whose Secret has gone missing. A cluster that has the key keeps it, and a cluster
/// that never had it waits until the Secret is back.
fn awaits_lost_key(live: &Snapshot, downstream: &ClusterSnapshot, delivery: &Value) -> bool {
    let gateway = Key::new(TENANT, text(&delivery["spec"]["gateway"]["name"]));
    let mut keys = items(&delivery["spec"]["objects"]).iter().filter(|object| object["kind"] == "Secret").map(Key::of);
    keys.any(|key| {
        live.hub.get(Kind::Secret, &key.name).is_null()
            && downstream.mailbox.get(Kind::Secret, &names::secret_copy(&gateway, &key)).is_null()
    })
}

/// A cluster may have a key only for a listener of a gateway that belongs there, and only in the key's current version.
pub(super) fn misplaced_keys(live: &Snapshot) -> Findings {
    let mut findings = Findings::new();
    for downstream in &live.clusters {
        for (name, secret) in downstream.objects.all(Kind::Secret) {
            let names_it = json!({"spec": {"listeners": [{"tls": {"certificateRefs": [{"name": name}]}}]}});
            if !downstream
                .objects
                .all(Kind::Gateway)
                .any(|(gateway, it)| live.belongs(gateway, downstream) && has(it, &names_it))
            {
                findings
                    .push(format!("{} has the key {name}, which no gateway that belongs there names", downstream.name));
            } else if !is_current(live, name, secret) {
                findings.push(format!("{} has a key {name} that the hub no longer has", downstream.name));
            }
        }
    }
    findings
}

/// Whether a cluster's copy of a key is as new as it can be. An invalid or missing Secret leaves the earlier key in
/// place.
fn is_current(live: &Snapshot, name: &str, copy: &Value) -> bool {
    let key = &live.hub.get(Kind::Secret, name)["data"]["tls.key"];
    key.is_null() || *key == copy["data"]["tls.key"] || *key == STANDARD.encode(INVALID_KEY)
}

/// Each address at the provider must be that of a cluster that has a listener for the name.
pub(super) fn dangling_names(live: &Snapshot) -> Findings {
    let serves = |downstream: &ClusterSnapshot, host: &str| {
        let listens = json!({"spec": {"listeners": [{"hostname": host}]}});
        downstream
            .objects
            .all(Kind::Gateway)
            .any(|(name, gateway)| live.belongs(name, downstream) && has(gateway, &listens))
    };
    let addresses = live.records.iter().filter(|record| record.kind != "TXT");
    let dangling = addresses.filter(|it| {
        !live.clusters.iter().any(|downstream| downstream.address == it.data && serves(downstream, &it.name))
    });
    dangling.map(|record| format!("{} points at {}, which has no gateway for it", record.name, record.data)).collect()
}

/// Finds the objects that nothing needs. [`misplaced_keys`] and [`dangling_names`] cover the keys in clusters and the
/// addresses.
pub(super) fn orphans(live: &Snapshot) -> Findings {
    let mut findings = Findings::new();
    let mut orphan_if =
        |is_orphan: bool, what: String| findings.extend(is_orphan.then(|| format!("{what} is an orphan")));
    for (mailbox, is_terminating) in &live.old_mailboxes {
        orphan_if(!is_terminating, format!("the mailbox {mailbox}"));
    }
    let mut keys_in_use = BTreeSet::new();
    for downstream in &live.clusters {
        let mut copies = BTreeSet::new();
        for (name, delivery) in downstream.mailbox.all(Kind::Delivery) {
            let gateway = Key::new(TENANT, text(&delivery["spec"]["gateway"]["name"]));
            orphan_if(!live.belongs(&gateway.name, downstream), format!("the Delivery {name} for {}", downstream.name));
            for secret in items(&delivery["spec"]["objects"]).iter().filter(|object| object["kind"] == "Secret") {
                copies.insert(names::secret_copy(&gateway, &Key::of(secret)));
                keys_in_use.insert(text(&secret["metadata"]["name"]));
            }
        }
        for (name, _) in downstream.mailbox.all(Kind::Secret) {
            orphan_if(!copies.contains(name), format!("the copy {name} for {}", downstream.name));
        }
        for (name, _) in downstream.objects.all(Kind::Gateway) {
            orphan_if(downstream.delivery(name).is_null(), format!("the Gateway {name} in {}", downstream.name));
        }
    }
    for (name, placement) in live.hub.all(Kind::GatewayPlacement) {
        orphan_if(live.hub.get(Kind::Gateway, name).is_null(), format!("the GatewayPlacement {name}"));
        keys_in_use.extend(items(&placement["spec"]["certificates"]).iter().map(|chosen| text(&chosen["secret"])));
    }
    for (name, secret) in live.hub.all(Kind::Secret) {
        let is_issued = secret["metadata"]["labels"][names::ISSUED].is_string();
        orphan_if(is_issued && !keys_in_use.contains(name), format!("the issued Secret {name}"));
    }
    let mut hosts = Vec::new();
    for (name, record) in live.hub.all(Kind::DNSRecord) {
        let listens = json!({"spec": {"listeners": [{"hostname": record["spec"]["host"]}]}});
        // A held cluster has not received the edit that removes a host, so its copy of the Gateway counts too.
        let mut gateways = live
            .hub
            .all(Kind::Gateway)
            .chain(live.clusters.iter().flat_map(|downstream| downstream.objects.all(Kind::Gateway)));
        orphan_if(!gateways.any(|(_, it)| has(it, &listens)), format!("the DNSRecord {name}"));
        hosts.push(format!("host={}\"", text(&record["spec"]["host"])));
    }
    for mark in live.records.iter().filter(|record| record.kind == "TXT") {
        orphan_if(!hosts.iter().any(|host| mark.data.ends_with(host)), format!("the record {}", mark.data));
    }
    findings
}

/// Finds the objects in a cluster that differ from its Deliveries.
pub(super) fn unapplied(live: &Snapshot) -> Findings {
    let mut findings = Findings::new();
    for downstream in &live.clusters {
        let due =
            downstream.mailbox.all(Kind::Delivery).filter(|(_, delivery)| !awaits_lost_key(live, downstream, delivery));
        for wanted in due.flat_map(|(_, delivery)| items(&delivery["spec"]["objects"])) {
            let (kind, name) = (Kind::of(wanted).expect("it is a Gateway or a Secret"), Key::of(wanted).name);
            let found = downstream.objects.get(kind, &name);
            let own_annotations = |object: &Value| {
                let mut annotations = object["metadata"]["annotations"].as_object().cloned().unwrap_or_default();
                annotations.retain(|key, _| !key.starts_with(names::GROUP));
                annotations
            };
            if !has(found, wanted)
                || found["spec"] != wanted["spec"]
                || own_annotations(found) != own_annotations(wanted)
            {
                findings.push(format!("{} should have {wanted}, and has {}", downstream.name, found["spec"]));
            }
        }
    }
    findings
}

/// Finds where the hub's objects and the provider's records differ from the output of `pilotage plan -o json`.
pub(super) fn unplanned(live: &Snapshot, plan: &Value) -> Findings {
    let mut findings = Findings::new();
    let mut compare = |what: String, planned: Value, found: Value| {
        findings.extend((planned != found).then(|| format!("{what}: the plan has {planned}, and there is {found}")));
    };
    let names_of = |list: &Value, field: &str| -> Value { items(list).iter().map(|it| it[field].clone()).collect() };
    let gateways = live.hub.all(Kind::Gateway).map(|(name, _)| name).collect();
    compare("the gateways".into(), names_of(&plan["gateways"], "name"), gateways);
    for planned in items(&plan["gateways"]) {
        let name = text(&planned["name"]);
        let (gateway, (chosen, draining)) = (live.hub.get(Kind::Gateway, name), live.decision(name));
        let labels = gateway["metadata"]["labels"].as_object().into_iter().flatten();
        let labelled = labels.filter_map(|(label, _)| names::decided_cluster(label)).collect();
        compare(format!("the clusters of {name}"), names_of(&planned["clusters"], "name"), json!(chosen));
        compare(format!("the decision labels of {name}"), names_of(&planned["clusters"], "name"), labelled);
        compare(format!("the draining clusters of {name}"), planned["draining"].clone(), json!(draining));
        let is_held = condition(&gateway["status"], "Held")["status"] == "True";
        compare(format!("whether {name} is held"), planned["held"].clone(), json!(is_held));
        for cluster in items(&planned["clusters"]) {
            let downstream = live
                .clusters
                .iter()
                .find(|downstream| cluster["name"] == downstream.name)
                .expect("it is one of the tenant's");
            let delivered = json!(items(&downstream.delivery(name)["spec"]["objects"]));
            compare(format!("what {} gets of {name}", downstream.name), cluster["objects"].clone(), delivered);
        }
        for listener in items(&planned["listeners"]) {
            let host = text(&listener["hostname"]);
            let answers = live.records.iter().filter(|record| record.name == host).map(|record| &record.data);
            let answers = json!(answers.collect::<BTreeSet<_>>());
            compare(format!("the addresses of {host}"), names_of(&listener["targets"], "address"), answers);
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use pilotage_tests::world::Record;

    use super::super::snapshot::ObjectSet;
    use super::*;

    type InjectFault = fn(&mut Snapshot);

    const HOST: &str = "web.own.random.test";

    fn record(kind: &str, data: &str) -> Record {
        Record { name: if kind == "A" { HOST } else { "mark" }.into(), kind: kind.into(), data: data.into() }
    }

    /// A correct snapshot and its plan: the gateway `web` is on the first cluster, with a key and a DNS record.
    fn valid() -> (Snapshot, Value) {
        let manifest = |kind, name| pilotage_crds::ObjectId::new(kind, Key::new(TENANT, name)).manifest();
        let (mut gateway, secret) = (manifest(Kind::Gateway, "web"), manifest(Kind::Secret, "key"));
        gateway["spec"] = json!({"listeners": [{"hostname": HOST, "tls": {"certificateRefs": [{"name": "key"}]}}]});
        let (mut labelled, mut filled) = (gateway.clone(), secret.clone());
        labelled["metadata"]["labels"] = json!({names::decision_label("a"): "true"});
        filled["data"] = json!({"tls.key": "new"});
        let mut live = Snapshot::default();
        let on_hub = [
            (Kind::Gateway, "web", labelled),
            (Kind::GatewayPlacement, "web", json!({"spec": {"clusters": [{"name": "a"}]}})),
            (Kind::DNSRecord, "web", json!({"spec": {"host": HOST}})),
            (Kind::Secret, "a", json!({})),
            (Kind::Secret, "key", filled.clone()),
        ];
        live.hub.0.extend(on_hub.map(|(kind, name, object)| ((kind, name.into()), object)));
        let (objects, downstream) = (json!([gateway, secret]), &mut live.clusters[0]);
        (downstream.name, downstream.address) = ("a", "192.0.2.1".into());
        let copy = names::secret_copy(&Key::new(TENANT, "web"), &Key::new(TENANT, "key"));
        let delivery = json!({"spec": {"gateway": {"name": "web"}, "objects": objects}});
        downstream
            .mailbox
            .0
            .extend([((Kind::Delivery, "random.web".into()), delivery), ((Kind::Secret, copy), json!({}))]);
        downstream.objects.0.extend([((Kind::Gateway, "web".into()), gateway), ((Kind::Secret, "key".into()), filled)]);
        live.records = vec![record("A", "192.0.2.1"), record("TXT", &format!("host={HOST}\""))];
        let plan = json!({"gateways": [{
            "name": "web", "held": false, "draining": [], "clusters": [{"name": "a", "objects": objects}],
            "listeners": [{"hostname": HOST, "targets": [{"address": "192.0.2.1"}]}],
        }]});
        (live, plan)
    }

    fn findings(live: &Snapshot, plan: &Value) -> String {
        [misplaced_keys(live), dangling_names(live), orphans(live), unapplied(live), unplanned(live, plan)]
            .concat()
            .join("\n")
    }

    fn set(objects: &mut ObjectSet, kind: Kind, name: &str, object: Value) {
        objects.0.insert((kind, name.into()), object);
        objects.0.retain(|_, object| !object.is_null());
    }

    #[test]
    fn a_rollout_is_unfinished_until_it_has_completed_or_failed() {
        for (step, is_unfinished, is_rolled_out) in
            [("Trying", true, false), ("Failed", false, false), ("Complete", false, true)]
        {
            let mut live = Snapshot::default();
            set(&mut live.hub, Kind::GatewayPlacement, "web", json!({"spec": {"rollout": {"step": step}}}));
            assert_eq!(unfinished(&live, &Intent::bare()).concat().contains("is rolling out"), is_unfinished, "{step}");
            assert_eq!(live.is_rolled_out("web"), is_rolled_out, "{step}");
        }
    }

    #[test]
    fn each_injected_fault_is_found() {
        let (live, plan) = valid();
        assert_eq!(findings(&live, &plan), "");
        let faults: [(&str, InjectFault); 18] = [
            ("has the key key", |it| it.clusters[1].objects = it.clusters[0].objects.clone()),
            ("has the key key", |it| set(&mut it.hub, Kind::Secret, "a", Value::Null)),
            ("has the key spare", |it| set(&mut it.clusters[0].objects, Kind::Secret, "spare", json!({}))),
            ("no longer has", |it| set(&mut it.hub, Kind::Secret, "key", json!({"data": {"tls.key": "newer"}}))),
            ("points at 192.0.2.2", |it| it.records.push(record("A", "192.0.2.2"))),
            ("points at 192.0.2.1", |it| set(&mut it.clusters[0].objects, Kind::Gateway, "web", json!({}))),
            ("the mailbox old is", |it| it.old_mailboxes.push(("old".into(), false))),
            ("the Delivery random.web", |it| it.clusters[1].mailbox = it.clusters[0].mailbox.clone()),
            ("the copy spare", |it| set(&mut it.clusters[0].mailbox, Kind::Secret, "spare", json!({}))),
            ("the Gateway old in a", |it| set(&mut it.clusters[0].objects, Kind::Gateway, "old", json!({}))),
            ("the GatewayPlacement old", |it| set(&mut it.hub, Kind::GatewayPlacement, "old", json!({}))),
            ("the issued Secret", |it| {
                set(&mut it.hub, Kind::Secret, "old", json!({"metadata": {"labels": {names::ISSUED: "true"}}}));
            }),
            ("the DNSRecord old", |it| set(&mut it.hub, Kind::DNSRecord, "old", json!({"spec": {"host": "old"}}))),
            ("the record host=old", |it| it.records.push(record("TXT", "host=old\""))),
            ("a should have", |it| set(&mut it.clusters[0].objects, Kind::Secret, "key", Value::Null)),
            ("the clusters of web", |it| set(&mut it.hub, Kind::GatewayPlacement, "web", json!({}))),
            ("what a gets of web", |it| set(&mut it.clusters[0].mailbox, Kind::Delivery, "random.web", Value::Null)),
            ("the addresses of", |it| it.records.clear()),
        ];
        for (words, inject) in faults {
            let mut live = live.clone();
            inject(&mut live);
            assert!(findings(&live, &plan).contains(words), "{words}: {}", findings(&live, &plan));
        }
    }
}
