//! Checks what the chart renders, and that `pilotage manifests` renders the same.

use std::collections::BTreeMap;

use pilotage_tests::fixtures;
use pilotage_tests::world::{CommandOutput, chart, command, has, helm, items, run, text};
use serde_json::{Value, json};

use crate::{in_repository, read_yaml};

/// Objects by `Kind/namespace/name`.
type Objects = BTreeMap<String, Value>;

const KEY: &str = "-----BEGIN PUBLIC KEY-----\nAAAA\n-----END PUBLIC KEY-----\n";

fn objects(yaml: &str) -> Objects {
    let name = |it: &Value| [&it["kind"], &it["metadata"]["namespace"], &it["metadata"]["name"]].map(text).join("/");
    let documents: Vec<Value> = serde_saphyr::from_multiple(yaml).expect("it is YAML");
    let objects: Objects = documents.iter().map(|it| (name(it), it.clone())).collect();
    assert_eq!(objects.len(), documents.len(), "two objects have one name");
    objects
}

/// Runs `helm template` and `pilotage manifests` with the same values and flags.
fn both(namespace: &str, values: &Value, flags: &[&str]) -> [CommandOutput; 2] {
    let home = tempfile::tempdir().expect("a folder can be made");
    let (mut helm, mut pilotage) = (helm(home.path()), command(fixtures::pilotage()));
    [helm.args(["template", "any"]).arg(chart()), pilotage.arg("manifests")]
        .map(|program| run(program.args(["-n", namespace, "-f", "-"]).args(flags), &values.to_string()))
}

/// Renders the objects with both programs, asserts that they agree, and returns the objects.
#[track_caller]
fn render(namespace: &str, values: &Value, flags: &[&str]) -> Objects {
    let [templated, mut printed] = both(namespace, values, flags).map(|ran| objects(&ran.ok()));
    assert!(printed.remove(&format!("Namespace//{namespace}")).is_some());
    assert_eq!(Vec::from_iter(printed.keys()), Vec::from_iter(templated.keys()), "{values}");
    for (name, object) in &printed {
        assert_eq!(object.to_string(), templated[name].to_string(), "{name} of {values}");
    }
    printed
}

fn container(deployment: &Value) -> &Value {
    &deployment["spec"]["template"]["spec"]["containers"][0]
}

/// Values that all differ from their defaults. Each free-form string is one that YAML could misread.
fn everything() -> Value {
    let awkward = json!({"example.com/a": "true", "b": "1e3", "c": "x: {{ y }} # \"z\"\n<é>"});
    json!({
        "role": "hub", "instance": "1", "image": "registry.example:5000/pilotage", "imagePullPolicy": "Always",
        "imagePullSecrets": ["no"], "logFormat": "text", "otlpEndpoint": "http://collector.example:4318/#a: b",
        "listenAddress": "[::]", "attachedKinds": ["TrafficPolicy.v1alpha1.gateway.example.io/trafficpolicies"],
        "serviceAccountAnnotations": awkward,
        "pod": {
            "annotations": awkward, "labels": {"team": "1", "app.kubernetes.io/name": "other"},
            "env": [{"name": "AWS_REGION", "value": "eu-west-1"}], "volumes": [{"name": "own", "emptyDir": {}}],
            "volumeMounts": [{"name": "own", "mountPath": "/own"}], "nodeSelector": {"pool": "on"},
            "tolerations": [{"key": "a", "operator": "Exists", "tolerationSeconds": 3_000_000}],
            "affinity": {"nodeAffinity": {}}, "priorityClassName": "high", "securityContext": {"runAsNonRoot": null, "runAsGroup": 7},
        },
        "crds": {"install": false},
        "gatewayClass": {"create": false, "parameters": {"downstreamNamespace": "{namespace}", "listenerSets": "Merge"}},
        "hub": {
            "replicas": 3, "linger": "", "clusterNamespace": "argocd", "gatewaySelector": "a in (b, c),!d",
            "namespaceSelector": "env=prod", "namedZonesOnly": true, "tenantClusters": false, "requireDomainGrants": false,
            "extraArgs": ["--max-probes=8"], "resources": {"limits": null, "requests": {"cpu": 0.5}},
        },
        "plugins": {
            "allowedRegistries": ["registry.example/a", "registry.example/b"], "publicKeys": [KEY, KEY.replace("AAAA", "BBBB")],
            "registryCA": KEY.replace("PUBLIC KEY", "CERTIFICATE"), "cacheVolumeSize": "1Gi",
            "cacheClaim": "plugins",
        },
        "dns": {
            "enabled": false, "nameServers": ["ns.example"], "addresses": ["192.0.2.53", "2001:db8::53"],
            "serviceType": "LoadBalancer", "serviceAnnotations": awkward,
        },
        "webhook": {"enabled": false, "port": 10250},
        "networkPolicy": {"enabled": true, "metricsFrom": [{"podSelector": {}}], "egress": [{"ports": [{"port": 443}]}]},
        "agent": {
            "credentials": "pilotage-agent-0", "extraArgs": ["--heartbeat=5s"], "resources": null,
            "dns": {"enabled": true, "addresses": ["192.0.2.54"], "serviceAnnotations": awkward},
        },
        "monitoring": {"serviceMonitor": true, "alerts": true, "dashboard": true, "labels": {"release": "on"}},
    })
}

#[test]
fn the_default_install_is_replicated_and_guarded() {
    let objects = render("pilotage-system", &json!({}), &[]);
    let hub = &objects["Deployment/pilotage-system/pilotage-hub"];
    let version = env!("CARGO_PKG_VERSION");
    let wanted = json!({
        "image": format!("localhost/pilotage:{version}"),
        "args": ["--require-domain-grants", "--dns-listen=:5353"],
        "securityContext": {"readOnlyRootFilesystem": true},
    });
    assert!(has(container(hub), &wanted) && hub["spec"]["replicas"] == 2, "{hub}");
    assert_eq!(read_yaml(&chart().join("Chart.yaml"))["version"], version);
    assert_eq!(objects.keys().filter(|name| name.starts_with("Custom")).count(), pilotage_crds::definitions().len());
    for rule in objects.values().flat_map(|object| items(&object["rules"])) {
        assert!(!rule.to_string().contains('*') && !has(rule, &json!({"verbs": ["escalate"]})), "{rule}");
    }
    let ports = items(&container(hub)["ports"]);
    for port in objects.values().flat_map(|object| items(&object["spec"]["ports"])) {
        let targets = ports.iter().filter(|own| [&own["name"], &own["containerPort"]].contains(&&port["targetPort"]));
        assert_eq!(targets.count(), 1, "{port}");
    }
    assert!(!hub.to_string().contains("runAsUser"), "OpenShift assigns the user");
}

/// With cgroup v2, a container that passes its limit is killed as a whole.
#[test]
fn the_hubs_memory_limit_has_room_for_all_that_plugins_may_take() {
    let plugins = pilotage_engine::wasm::Limits::default();
    let most = plugins.compilations * plugins.compile_memory_bytes + plugins.concurrent_calls() * plugins.memory_bytes;
    let limit = read_yaml(&chart().join("values.yaml"))["hub"]["resources"]["limits"]["memory"].take();
    let gibibytes: usize = text(&limit).trim_end_matches("Gi").parse().unwrap();
    assert!(most + (1 << 30) <= gibibytes << 30, "{most} of {limit}");
}

#[test]
fn the_two_agree_with_every_value_changed() {
    let (defaults, values) = (read_yaml(&chart().join("values.yaml")), everything());
    for (key, default) in defaults.as_object().unwrap() {
        let mut fields = default.as_object().into_iter().flat_map(|fields| fields.keys());
        assert!(values.get(key).is_some() && fields.all(|field| values[key].get(field).is_some()), "{key}");
    }
    let objects = render("123", &values, &["--set", "dns.enabled=true", "--set", "gatewayClass.create=true"]);
    assert_eq!(objects["GatewayClass//pilotage-1"]["spec"]["controllerName"], "kuadrant.io/traffic-controller/1");
    let status =
        json!({"apiGroups": ["gateway.example.io"], "resources": ["trafficpolicies/status"], "verbs": ["patch"]});
    assert!(has(&objects["ClusterRole//pilotage-1-hub"], &json!({"rules": [status]})));
    assert!(objects["PrometheusRule/123/pilotage-1"]["spec"]["groups"].is_array());

    let flags = ["role=agent", "image=a.example/b@sha256:0", r"pod.labels.a\.b/c=d", "agent.extraArgs={--a=1,--b}"];
    let objects = render("edge", &values, &flags.map(|flag| ["--set", flag]).concat());
    let wanted = json!({"image": "a.example/b@sha256:0", "args": ["agent", "--credentials=pilotage-agent-0", "--b"]});
    assert!(has(container(&objects["Deployment/edge/pilotage-agent-0"]), &wanted));
}

#[test]
fn the_two_agree_on_random_mixes_of_values() {
    let mut random = fastrand::Rng::with_seed(11);
    for round in 0..8 {
        let mut values = everything();
        let sections = values.as_object_mut().unwrap();
        sections.retain(|_, section| section.is_object() || random.bool());
        for fields in sections.values_mut().filter_map(Value::as_object_mut) {
            fields.retain(|_, _| random.bool());
        }
        let role = ["role=hub", "role=agent"][usize::from(round % 4 == 3)];
        // The CRDs depend on no value, and are slow to compare.
        render("mixed", &values, &["--set", role, "--set", "agent.credentials=a", "--set", "crds.install=false"]);
    }
}

#[test]
fn both_refuse_a_bad_value_by_its_name() {
    for (values, field, fix) in [
        (json!({"hub": {"replica": 3}}), "replica", "did you mean"),
        (json!({"hub": {"replicas": "two"}}), "replicas", "whole number"),
        (json!({"instance": "Not/A-Name"}), "instance", "lower-case"),
        (json!({"attachedKinds": ["TrafficPolicy"]}), "attachedKinds", "Kind.version.group/plural"),
        (json!({"gatewayClass": {"parameters": {"listenerSets": "merge"}}}), "listenerSets", "Deliver or Merge"),
        (json!({"plugins": {"publicKeys": ["cosign.pub"]}}), "publicKeys", "PEM"),
        (json!({"dns": null}), "dns", "is required"),
        (json!({"role": "agent"}), "agent.credentials", "--credentials-only"),
    ] {
        let [templated, printed] = both("default", &values, &[]);
        assert!(templated.code == Some(1) && templated.err.contains(field), "{values}: {}", templated.err);
        assert!(printed.code == Some(2) && printed.out.is_empty(), "{values}: {printed:?}");
        assert!(printed.err.contains(field) && printed.err.contains(fix), "{values}: {printed:?}");
    }
}

#[test]
fn what_is_printed_for_deletion_takes_no_data_along() {
    let printed = objects(&run(command(fixtures::pilotage()).args(["manifests", "--for-delete"]), "").ok());
    assert!(printed.contains_key("Deployment/pilotage-system/pilotage-hub"));
    assert!(!printed.keys().any(|name| name.starts_with("Namespace/") || name.starts_with("Custom")));
}

#[test]
fn the_applications_render_and_the_pair_shares_no_object() {
    let [_, stable, unstable] = ["application", "stable", "unstable"].map(|name| {
        let spec = read_yaml(&in_repository(&format!("deploy/argocd/{name}.yaml")))["spec"].take();
        let (folder, helm) = (in_repository(text(&spec["source"]["path"])), &spec["source"]["helm"]);
        assert!(folder.join("Chart.yaml").is_file());
        let files = items(&helm["valueFiles"]).iter().map(|it| format!("--values={}", folder.join(text(it)).display()));
        let files: Vec<_> = files.collect();
        // The webhook's configuration is cluster-scoped, so its name must differ when both installs have a webhook.
        let flags: Vec<_> = files.iter().map(String::as_str).chain(["--set=webhook.enabled=true"]).collect();
        render(text(&spec["destination"]["namespace"]), &helm["valuesObject"], &flags)
    });
    assert!(stable.contains_key("ClusterRole//pilotage-stable-agent"));
    assert_eq!(stable.keys().find(|name| unstable.contains_key(*name)), None);
}

#[test]
fn the_binary_has_every_flag_that_the_chart_can_pass() {
    for role in ["role=hub", "role=agent"] {
        let flags = [role, "dns.enabled=true", "webhook.enabled=true", "hub.requireDomainGrants=true", "hub.linger=1s"];
        let objects = render("flags", &everything(), &flags.map(|flag| ["--set", flag]).concat());
        let deployment = objects.values().find(|object| object["kind"] == "Deployment").unwrap();
        let args = items(&container(deployment)["args"]).iter().map(text);
        // The error names the first unknown flag, so naming `--last` shows that all the others are known.
        let ran = run(command(fixtures::pilotage()).args(args).arg("--last"), "");
        assert!(ran.err.contains("unexpected argument '--last'"), "{ran:?}");
    }
}
