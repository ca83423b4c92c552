//! The status that Gateway API's conformance tests expect, read on the hub. See docs/contributing.md.

use std::path::PathBuf;

use pilotage_crds::Kind::{ConfigMap, Delivery, Gateway, Namespace, PlacementPolicy, Secret, TransformPolicy};
use pilotage_crds::ObjectId;
use pilotage_tests::fixtures;
use pilotage_tests::world::{Certificate, Cluster, Tenant, block_on, has, items, text};
use serde_json::{Value, json};

use crate::tenant;

const INFRA: &str = "gateway-conformance-infra";

struct Suite {
    t: Tenant,
    cluster: Cluster,
    folder: PathBuf,
}

/// A listener's status, with conditions as `Type=Status` or `Type=Status/Reason`.
fn listener(name: &str, kinds: &[&str], routes: u32, conditions: &[&str]) -> Value {
    let condition =
        |text: &&str| Value::from_iter(["type", "status", "reason"].into_iter().zip(text.split(['=', '/'])));
    let kinds: Value = kinds.iter().map(|kind| json!({"kind": kind})).collect();
    json!({"name": name, "supportedKinds": kinds, "attachedRoutes": routes, "conditions": conditions.iter().map(condition).collect::<Value>()})
}

impl Suite {
    /// Applies a conformance test's routes in the cluster and its other objects on the hub, runs `check`, and deletes
    /// the objects on the hub.
    fn run(&self, test: &str, check: impl FnOnce()) {
        let yaml = std::fs::read_to_string(self.folder.join(format!("gateway-{test}.yaml"))).expect("the test exists");
        let documents: Vec<Value> =
            serde_saphyr::from_multiple(&yaml.replace("{GATEWAY_CLASS_NAME}", "pilotage")).expect("it is YAML");
        let (routes, others): (Vec<_>, Vec<_>) = documents.iter().partition(|it| it["kind"] == "HTTPRoute");
        if !routes.is_empty() {
            let routes: String = routes.iter().map(ToString::to_string).collect();
            self.cluster.downstream.kubectl("create --validate=false -f -", &routes).ok();
        }
        let ids: Vec<_> = others.iter().map(|it| ObjectId::of(it).expect("its kind is known")).collect();
        for (object, id) in others.iter().zip(&ids) {
            // The client speaks one version of each kind.
            let mut object = Value::clone(object);
            object["apiVersion"] = json!(id.kind.api_version());
            block_on(self.t.client.create(&object)).expect("the hub takes the manifest");
        }
        check();
        for id in ids {
            self.t.in_namespace(&id.key.namespace).delete(id.kind, &id.key.name);
        }
    }

    /// Waits until a Gateway has exactly these listeners in its status, with every condition at its current generation.
    #[track_caller]
    fn listeners(&self, gateway: &str, listeners: &[Value]) {
        self.t.until(Gateway, gateway, |gateway| {
            let (status, found) = (&gateway["status"], items(&gateway["status"]["listeners"]));
            let mut conditions = found.iter().chain([status]).flat_map(|it| items(&it["conditions"]));
            conditions.all(|it| it["observedGeneration"] == gateway["metadata"]["generation"])
                && found.len() == listeners.len()
                && has(&status["listeners"], &json!(listeners))
        });
    }

    #[track_caller]
    fn condition(&self, gateway: &str, wanted: &str) {
        self.t.until_condition(Gateway, gateway, wanted, "");
    }

    fn edit_listeners(&self, gateway: &str, edit: impl FnOnce(&mut Vec<Value>)) {
        let mut listeners = items(&self.t.until_programmed(gateway)["spec"]["listeners"]).to_vec();
        edit(&mut listeners);
        assert_eq!(
            self.t.patch(Gateway, gateway, json!({"spec": {"listeners": listeners}}))["metadata"]["generation"],
            2
        );
        self.condition(gateway, "Programmed=True");
        self.condition(gateway, "Accepted=True");
    }
}

#[test]
#[ignore = "needs test data gateway-api/conformance/tests"]
fn the_status_expectations_of_the_conformance_tests_hold_on_the_hub() {
    let folder = fixtures::required_test_data("gateway-api/conformance/tests");
    let t = tenant(INFRA);
    tenant("gateway-conformance-app-backend");
    tenant("gateway-conformance-web-backend").apply(
        Secret,
        "certificate",
        Certificate::new("web.conformance.test").secret,
    );
    let certificate = Certificate::new("secure.test.com");
    t.apply(Secret, "tls-validity-checks-certificate", certificate.secret);
    t.apply(ConfigMap, "tls-validity-checks-per-port-ca-certificate", json!({"data": {"ca.crt": certificate.pem}}));
    let ports = json!({"80": t.world.sandbox.http_port(), "443": t.world.sandbox.https_port()});
    let patch = r#"object.spec.listeners.transformList(i, l, string(l.port) in params,
        {"op": "replace", "path": "/spec/listeners/" + string(i) + "/port", "value": params[string(l.port)]})"#;
    t.policy(TransformPolicy, "ports", json!({"targetSelector": {}, "cel": {"jsonPatch": patch}, "params": ports}));
    t.policy(PlacementPolicy, "all", json!({"targetSelector": {}}));
    t.until_condition(TransformPolicy, "ports", "Accepted=True", "");
    let cluster = t.cluster_in("cluster-2", "a", "");
    cluster.downstream.apply(Namespace, INFRA, json!({}));

    let suite = Suite { t, cluster, folder };
    invalid(&suite);
    secrets(&suite);
    edits(&suite);
    parameters(&suite);
}

const HTTP: &[&str] = &["HTTPRoute"];

fn invalid(suite: &Suite) {
    suite.run("invalid-listeners-unsupported-protocol", || {
        let unsupported = listener("invalid", &[], 0, &["Accepted=False/UnsupportedProtocol"]);
        let (only, mixed) = ("gateway-only-unsupported-protocols", "gateway-supported-and-unsupported-protocols");
        suite.condition(only, "Accepted=False/ListenersNotValid");
        suite.listeners(only, std::slice::from_ref(&unsupported));
        suite.condition(mixed, "Accepted=True/ListenersNotValid");
        suite.listeners(mixed, &[listener("http", HTTP, 0, &["Accepted=True/Accepted"]), unsupported]);
    });
    suite.run("invalid-route-kind", || {
        for (gateway, kinds) in
            [("gateway-only-invalid-route-kind", &[][..]), ("gateway-supported-and-invalid-route-kind", HTTP)]
        {
            suite.listeners(gateway, &[listener("http", kinds, 0, &["ResolvedRefs=False/InvalidRouteKinds"])]);
        }
    });
    let faults = ["nonexistent-secret", "unsupported-group", "unsupported-kind", "malformed-secret"];
    suite.run("invalid-tls-configuration", || {
        let refused = [listener("https", HTTP, 0, &["ResolvedRefs=False/InvalidCertificateRef"])];
        for fault in faults.iter() {
            suite.listeners(&format!("gateway-certificate-{fault}"), &refused);
        }
    });
    suite.run("invalid-tls-backend-configuration", || {
        let reasons = faults.map(|fault| (fault, "InvalidClientCertificateRef"));
        for (fault, reason) in reasons.into_iter().chain([("missing-reference-grant", "RefNotPermitted")]) {
            let gateway = format!("gateway-client-certificate-{fault}");
            suite.condition(&gateway, "Programmed=True");
            suite.condition(&gateway, &format!("ResolvedRefs=False/{reason}"));
            suite.condition(&gateway, "Accepted=True/Accepted");
        }
    });
    suite.run("invalid-default-frontend-client-certificate-validation", || {
        let refused =
            ["ResolvedRefs=False/InvalidCACertificateRef", "Accepted=False/NoValidCACertificate", "Programmed=False"];
        let mut listeners = [
            listener("http", HTTP, 0, &["ResolvedRefs=True", "Accepted=True", "Programmed=True"]),
            listener("https", HTTP, 0, &refused),
        ];
        for it in listeners.iter_mut().filter_map(Value::as_object_mut) {
            it.remove("attachedRoutes");
        }
        suite.listeners("invalid-default-client-validation-config", &listeners);
    });
}

fn secrets(suite: &Suite) {
    let (refused, served) =
        (&["ResolvedRefs=False/RefNotPermitted"][..], &["Programmed=True/Programmed", "ResolvedRefs=True"][..]);
    for (test, conditions) in [
        ("secret-invalid-reference-grant", refused),
        ("secret-missing-reference-grant", refused),
        ("secret-reference-grant-all-in-namespace", served),
        ("secret-reference-grant-specific", served),
    ] {
        suite.run(test, || suite.listeners(&format!("gateway-{test}"), &[listener("https", HTTP, 0, conditions)]));
    }
}

fn edits(suite: &Suite) {
    let http = |name: &str, host: &str| json!({"name": name, "hostname": host, "port": 80, "protocol": "HTTP", "allowedRoutes": {"namespaces": {"from": "All"}}});
    let sound = |name, routes| listener(name, HTTP, routes, &["Accepted=True", "ResolvedRefs=True"]);
    suite.run("modify-listeners", || {
        suite.edit_listeners("gateway-add-listener", |listeners| listeners.push(http("http", "data.test.com")));
        suite.listeners("gateway-add-listener", &[sound("https", 1), sound("http", 1)]);
        suite.edit_listeners("gateway-remove-listener", |listeners| listeners.retain(|it| text(&it["name"]) == "http"));
        suite.listeners("gateway-remove-listener", &[sound("http", 1)]);
    });
    suite.run("observed-generation-bump", || {
        let gateway = "gateway-observed-generation-bump";
        suite.edit_listeners(gateway, |listeners| listeners.push(http("alternate", "foo.com")));
        suite.listeners(gateway, &[sound("http", 0), sound("alternate", 0)]);
    });
}

/// Only a data plane can judge `parametersRef`, so the test reports in place of one that refuses it.
fn parameters(suite: &Suite) {
    let (gateway, cluster) = ("gateway-invalid-parameters-ref", &suite.cluster);
    cluster.kill_agent();
    suite.run("invalid-parameters-ref", || {
        let mut delivery = cluster.until_delivered(gateway, json!({"spec": {"infrastructure": {"parametersRef": {"name": "invalid"}}}}));
        let metadata = delivery["metadata"].take();
        let refusal = json!({"type": "Accepted", "status": "False", "reason": "InvalidParameters", "message": "", "lastTransitionTime": metadata["creationTimestamp"]});
        let (id, status) = (cluster.mailbox.id(Delivery, text(&metadata["name"])), json!({"observedGeneration": metadata["generation"], "conditions": [refusal]}));
        block_on(cluster.mailbox.client.set_field(&id, text(&metadata["resourceVersion"]), "status", &status)).expect("the status is taken");
        suite.condition(gateway, "Accepted=False/InvalidParameters");
    });
}
