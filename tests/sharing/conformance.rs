//! The status that Gateway API's conformance tests expect of ListenerSets, offline and on a hub.

use std::collections::BTreeMap;

use pilotage_crds::Kind::{self, Gateway, ListenerSet, PlacementPolicy, Secret, TransformPolicy};
use pilotage_crds::{Key, ObjectId, names};
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::{Catalog, Detail, ObjectData, Progress, Settings, plan, status};
use pilotage_tests::fixtures;
use pilotage_tests::world::{Certificate, block_on, condition, has, items, text};
use serde_json::{Value, json};

use crate::tenant;

const INFRA: &str = "gateway-conformance-infra";
const BACKEND: &str = "gateway-conformance-web-backend";

const FINE: &[&str] = &["Accepted=True/Accepted", "Programmed=True/Programmed"];
const PARTLY: &[&str] = &["Accepted=True", "Programmed=True/Programmed"];
const NOT_ALLOWED: &[&str] = &["Accepted=False/NotAllowed", "Programmed=False/NotAllowed"];
const NOT_VALID: &[&str] = &["Accepted=False/ListenersNotValid", "Programmed=False/ListenersNotValid"];

const SOUND: &[&str] = &["Accepted=True", "ResolvedRefs=True", "Programmed=True"];
const HOSTNAME: &[&str] =
    &["Accepted=False/HostnameConflict", "Programmed=False/HostnameConflict", "Conflicted=True/HostnameConflict"];
const PROTOCOL: &[&str] =
    &["Accepted=False/ProtocolConflict", "Programmed=False/ProtocolConflict", "Conflicted=True/ProtocolConflict"];

/// The expected conditions of a ListenerSet, and those of each of its listeners.
type Expected = (&'static [&'static str], &'static [&'static [&'static str]]);

/// Each conformance test's name, its Gateway's `attachedListenerSets`, and its ListenerSets in the order of the
/// manifest.
const TESTS: [(&str, u64, &[Expected]); 13] = [
    ("allowed-namespace-none", 0, &[(NOT_ALLOWED, &[])]),
    ("allowed-namespace-same", 1, &[(FINE, &[SOUND]), (NOT_ALLOWED, &[])]),
    ("allowed-namespace-selector", 1, &[(FINE, &[SOUND]), (NOT_ALLOWED, &[])]),
    ("allowed-routes-namespaces", 2, &[(FINE, &[SOUND, SOUND, SOUND]), (FINE, &[SOUND])]),
    ("allowed-routes-supported-kinds", 0, &[(NOT_VALID, &[&["ResolvedRefs=False/InvalidRouteKinds"]])]),
    ("default-not-allowed", 0, &[(NOT_ALLOWED, &[])]),
    ("dual-parentref-independence", 1, &[(FINE, &[SOUND])]),
    ("gateway-parent-section-name-not-found", 1, &[(FINE, &[SOUND])]),
    (
        "hostname-conflict",
        2,
        &[
            (PARTLY, &[SOUND, HOSTNAME, SOUND]),
            (NOT_VALID, &[HOSTNAME]),
            (PARTLY, &[SOUND, HOSTNAME]),
            (NOT_VALID, &[HOSTNAME]),
        ],
    ),
    ("http-routing", 2, &[(FINE, &[SOUND, SOUND]), (FINE, &[SOUND, SOUND])]),
    (
        "protocol-conflict",
        2,
        &[
            (PARTLY, &[SOUND, PROTOCOL, SOUND]),
            (NOT_VALID, &[PROTOCOL]),
            (PARTLY, &[SOUND, PROTOCOL]),
            (NOT_VALID, &[PROTOCOL]),
        ],
    ),
    ("reference-grant", 1, &[(FINE, &[SOUND]), (NOT_VALID, &[&["ResolvedRefs=False/RefNotPermitted"]])]),
    ("route-status-scoped-to-parentref", 1, &[(FINE, &[SOUND])]),
];

/// A conformance test's objects, without its routes, which belong in the workload clusters.
fn manifests(test: &str) -> Vec<(ObjectId, Value)> {
    let folder = fixtures::required_test_data("gateway-api/conformance/tests");
    let names = std::fs::read_dir(&folder).expect("it is a folder").flatten().map(|entry| entry.file_name());
    assert_eq!(names.filter(|name| name.to_string_lossy().starts_with("listenerset-")).count(), TESTS.len());
    let yaml = std::fs::read_to_string(folder.join(format!("listenerset-{test}.yaml"))).expect("the test exists");
    let documents: Vec<Value> =
        serde_saphyr::from_multiple(&yaml.replace("{GATEWAY_CLASS_NAME}", INFRA)).expect("it is YAML");
    let objects = documents.into_iter().map(|mut object| {
        let id = ObjectId::of(&object).expect("its kind is known");
        object["apiVersion"] = json!(id.kind.api_version());
        (id, object)
    });
    objects.filter(|(id, _)| id.kind != Kind::HTTPRoute).collect()
}

fn has_conditions(status: &Value, wanted: &[&str]) -> bool {
    wanted.iter().all(|wanted| {
        let (kind, rest) = wanted.split_once('=').expect("a condition is given as Type=Status");
        let found = condition(status, kind);
        rest.split('/').zip([&found["status"], &found["reason"]]).all(|(wanted, found)| found == wanted)
    })
}

fn set_is(status: &Value, (conditions, listeners): &Expected) -> bool {
    let found = items(&status["listeners"]);
    has_conditions(status, conditions)
        && found.len() == listeners.len()
        && found.iter().zip(*listeners).all(|(it, wanted)| has_conditions(it, wanted))
}

fn gateway_is(status: &Value, sets: u64) -> bool {
    has_conditions(status, &["Accepted=True"])
        && status["attachedListenerSets"].as_u64().unwrap_or_default() == sets
        && items(&status["listeners"]).iter().all(|listener| has_conditions(listener, SOUND))
}

#[test]
#[ignore = "needs test data gateway-api/conformance/tests"]
fn the_expectations_hold_offline() {
    let (cel, now) = (Cel::new(Limits::default()), jiff::Timestamp::UNIX_EPOCH);
    let secret = ObjectId::new(Secret, Key::new(BACKEND, "certificate"));
    let key = std::sync::Arc::new(ObjectData::of(&secret.manifest_with(Certificate::new("conformance.test").secret)));
    for (test, attached, sets) in TESTS {
        let objects = manifests(test);
        let mut catalog = Catalog::new(Settings::default());
        let class = ObjectId::new(Kind::GatewayClass, Key::global(INFRA));
        catalog.set(&class, Some(&class.manifest_with(json!({"spec": {"controllerName": names::DEFAULT_CONTROLLER}}))));
        let (cluster, all) =
            (ObjectId::new(Secret, Key::new(INFRA, "a")), ObjectId::new(PlacementPolicy, Key::new(INFRA, "all")));
        catalog.set(
            &cluster,
            Some(&json!({"metadata": {"namespace": INFRA, "name": "a", "labels": {names::CLUSTER: "true"}}})),
        );
        catalog.set(&all, Some(&all.manifest_with(json!({"spec": {"targetSelector": {}}}))));
        for (id, object) in objects.iter() {
            catalog.set(id, Some(object));
        }

        let gateway = catalog.gateways().keys().next().unwrap();
        let mut observed = catalog.observed(gateway);
        let lookup = |id: &ObjectId| (*id == secret).then(|| key.clone());
        let plan = plan(&catalog.inputs_with_refused(gateway).unwrap(), &observed, &lookup, &cel, Detail::Brief);
        observed.suppose_serving(&plan, &[("a".to_owned(), vec!["192.0.2.1".to_owned()])].into());
        let progress = Progress::new(&plan, &observed);
        let own = status::gateway(&progress, &Value::Null, now);
        assert!(gateway_is(&own, attached), "{test}: {own}");
        let statuses = status::sets(&progress, |key| catalog.listener_sets().get(key), now);
        let statuses: BTreeMap<_, _> =
            statuses.into_iter().map(|(stored, status)| (&stored.meta.key, status)).collect();
        assert_eq!(statuses.len(), sets.len(), "{test}");
        for ((id, _), expected) in objects.iter().filter(|(id, _)| id.kind == ListenerSet).zip(sets) {
            assert!(set_is(&statuses[&id.key], expected), "{id}: {}", statuses[&id.key]);
        }
    }
}

/// Traefik does not support ListenerSets, so the class merges them into the Gateway.
#[test]
#[ignore = "needs test data gateway-api/conformance/tests"]
fn the_expectations_hold_on_the_hub() {
    let t = tenant(INFRA);
    tenant(BACKEND).apply(Secret, "certificate", Certificate::new("conformance.test").secret);
    t.class(json!({"downstreamClass": "traefik", "listenerSets": "Merge"}));
    let ports = json!({"80": t.world.sandbox.http_port(), "443": t.world.sandbox.https_port()});
    let patch = r#"object.spec.listeners.transformList(i, l,
        {"op": "replace", "path": "/spec/listeners/" + string(i) + "/port", "value": params[string(l.port)]})"#;
    t.policy(TransformPolicy, "ports", json!({"targetSelector": {}, "cel": {"jsonPatch": patch}, "params": ports}));
    t.policy(PlacementPolicy, "all", json!({"targetSelector": {}}));
    let _cluster = t.cluster_in("cluster-1", "a", "");

    let tests = TESTS.map(|(test, attached, sets)| (manifests(test), attached, sets));
    for (id, object) in tests.iter().flat_map(|(objects, ..)| objects) {
        block_on(t.client.create(object)).unwrap_or_else(|error| panic!("{id}: {error}"));
    }
    for (objects, attached, sets) in &tests {
        let of_kind = |kind| objects.iter().filter(move |(id, _)| id.kind == kind).map(|(id, _)| &id.key);
        for (key, expected) in of_kind(ListenerSet).zip(*sets) {
            let set =
                t.in_namespace(&key.namespace).until(ListenerSet, &key.name, |set| set_is(&set["status"], expected));
            assert!(
                items(&set["status"]["conditions"])
                    .iter()
                    .all(|it| it["observedGeneration"] == set["metadata"]["generation"])
            );
            let mut sound = items(&set["status"]["listeners"]).iter().filter(|it| has_conditions(it, SOUND));
            assert!(
                sound.all(|it| has(&it["supportedKinds"], &json!([{"kind": "HTTPRoute"}]))),
                "{}",
                text(&set["metadata"]["name"])
            );
        }
        for key in of_kind(Gateway) {
            t.until(Gateway, &key.name, |it| gateway_is(&it["status"], *attached));
        }
    }
}
