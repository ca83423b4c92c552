//! Plans made from files, through the real binary. The helpers here build objects and read the answer.

mod attached;
mod certificates;
mod classes;
mod command_line;
mod guardrails;
mod health;
mod holds;
mod hub;
mod instances;
mod keys;
mod listeners;
mod mistakes;
mod placement;
mod plugins;
mod proof;
mod properties;
mod reads;
mod real_input;
mod released;
mod rollout;
mod sets;
mod shadow;
mod shares;
mod tenants;
mod transforms;
mod zones;

use std::io::Write;
use std::process::{Command, Stdio};

use pilotage_crds::names;
use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{items, text};
use serde_json::{Value, json};

fn yaml(text: &str) -> Value {
    serde_saphyr::from_str(text).unwrap_or_else(|error| panic!("{text} is not YAML: {error}"))
}

/// Edits that can be chained.
trait Edit: Sized {
    /// Sets the field at a path such as `spec/listeners/0/port`, and makes the maps on the way.
    fn with(self, path: &str, value: impl Into<Value>) -> Self;

    fn label(self, key: &str, value: &str) -> Self {
        self.with(&format!("metadata/labels/{}", key.replace('/', "~1")), value)
    }

    fn annotate(self, key: &str, value: &str) -> Self {
        self.with(&format!("metadata/annotations/{}", key.replace('/', "~1")), value)
    }

    fn within(self, namespace: &str) -> Self {
        self.with("metadata/namespace", namespace)
    }

    /// A Gateway whose decision labels name these clusters.
    fn placed_on(self, clusters: &[&str]) -> Self {
        clusters.iter().fold(self, |gateway, cluster| gateway.label(&names::decision_label(cluster), "true"))
    }
}

impl Edit for Value {
    fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        *path.split('/').fold(&mut self, |parent, step| match step.parse::<usize>() {
            Ok(index) => &mut parent[index],
            Err(_) => &mut parent[step.replace("~1", "/")],
        }) = value.into();
        self
    }
}

/// An object in the namespace `shop`.
fn object(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"namespace": "shop", "name": name}})
}

/// One of our own objects, with this spec in YAML.
fn ours(kind: &str, name: &str, spec: &str) -> Value {
    object("pilotage.dev/v1alpha1", kind, name).with("spec", yaml(&format!("{{{spec}}}")))
}

/// A policy on every gateway of `shop`.
fn policy(kind: &str, name: &str, spec: &str) -> Value {
    ours(kind, name, spec).with("spec/targetSelector", json!({}))
}

fn placement(spec: &str) -> Value {
    policy("PlacementPolicy", "rule", spec)
}

fn transform(name: &str, spec: &str) -> Value {
    policy("TransformPolicy", name, spec)
}

/// A cluster with labels such as `region=eu cost=3`.
fn cluster(name: &str, labels: &str) -> Value {
    let labels = labels.split_whitespace().filter_map(|label| label.split_once('='));
    labels.fold(object("v1", "Secret", name).label(names::CLUSTER, "true"), |it, (key, value)| it.label(key, value))
}

/// The Gateway `shop/web`, with one HTTP listener and no rule.
fn gateway() -> Value {
    let spec = "{gatewayClassName: pilotage, listeners: [{name: http, protocol: HTTP, port: 80}]}";
    object("gateway.networking.k8s.io/v1", "Gateway", "web").with("spec", yaml(spec))
}

fn selecting(selector: &str) -> Value {
    gateway().annotate(names::PLACEMENT, selector)
}

/// A listener that terminates TLS with this Secret.
fn https(name: &str, hostname: &str, secret: &str) -> Value {
    let tls = json!({"certificateRefs": [{"name": secret}]});
    json!({"name": name, "protocol": "HTTPS", "port": 443, "hostname": hostname, "tls": tls})
}

/// A TLS Secret with a new key.
fn tls_secret(name: &str, host: &str) -> Value {
    let pair = rcgen::generate_simple_self_signed([host.to_owned()]).expect("a key can be made");
    let data = json!({"tls.crt": pair.cert.pem(), "tls.key": pair.signing_key.serialize_pem()});
    object("v1", "Secret", name).with("type", "kubernetes.io/tls").with("stringData", data)
}

/// Our GatewayClass, and the ConfigMap with these parameters.
fn class(parameters: Value) -> [Value; 2] {
    let reference = json!({"group": "", "kind": "ConfigMap", "namespace": "admin", "name": "class"});
    let spec = json!({"controllerName": names::DEFAULT_CONTROLLER, "parametersRef": reference});
    let class = object("gateway.networking.k8s.io/v1", "GatewayClass", "pilotage").with("spec", spec);
    [class, object("v1", "ConfigMap", "class").within("admin").with("data", parameters)]
}

/// How a run of the binary ended.
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

/// Runs the binary with a cache of its own.
fn run(arguments: &[&str], stdin: &str) -> Run {
    let cache = tempfile::tempdir().expect("a folder can be made");
    let mut command = Command::new(pilotage());
    command.args(arguments).env("XDG_CACHE_HOME", cache.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the binary starts");
    // A refusal can come before all the input is read.
    let _ = child.stdin.take().expect("stdin is piped").write_all(stdin.as_bytes());
    let output = child.wait_with_output().expect("the binary ends");
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    let (stdout, stderr) = (text(output.stdout), text(output.stderr));
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run { code: output.status.code().expect("no signal ends the binary"), stdout, stderr }
}

/// Runs a command on these objects.
fn run_on(objects: &[Value], arguments: &[&str]) -> Run {
    let stream: String = objects.iter().map(|object| format!("---\n{object}\n")).collect();
    run(&[arguments, &["-f", "-"]].concat(), &stream)
}

fn plan(objects: &[Value]) -> Planned {
    plan_with(objects, &[])
}

fn plan_with(objects: &[Value], flags: &[&str]) -> Planned {
    Planned::of(&run_on(objects, &[&["plan", "--explain", "-o", "json"], flags].concat()))
}

/// The `name` of each item.
fn names_in(list: &Value) -> Vec<&str> {
    items(list).iter().map(|item| text(&item["name"])).collect()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    items(list).iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// The answer of `plan -o json`. Most methods speak of its first gateway.
struct Planned {
    code: i32,
    json: Value,
}

impl Planned {
    fn of(run: &Run) -> Self {
        let json = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("no plan: {}", run.stderr));
        Self { code: run.code, json }
    }

    fn gateway(&self) -> &Value {
        &self.json["gateways"][0]
    }

    fn clusters(&self) -> Vec<&str> {
        names_in(&self.gateway()["clusters"])
    }

    fn objects(&self, cluster: &str) -> &[Value] {
        items(&named(&self.gateway()["clusters"], cluster)["objects"])
    }

    /// `Kind/namespace/name` of what a cluster gets.
    fn ids(&self, cluster: &str) -> Vec<String> {
        let id = |it: &Value| [&it["kind"], &it["metadata"]["namespace"], &it["metadata"]["name"]].map(text).join("/");
        self.objects(cluster).iter().map(id).collect()
    }

    fn listener(&self, name: &str) -> &Value {
        named(&self.gateway()["listeners"], name)
    }

    /// `Reason: message` for a cluster that is left out.
    fn why_not(&self, cluster: &str) -> String {
        let rejection = named(&self.gateway()["rejected"], cluster);
        format!("{}: {}", text(&rejection["reason"]), text(&rejection["message"]))
    }

    /// One line for each problem: `severity: object: field: message`.
    fn problems(&self) -> String {
        let line =
            |problem: &Value| ["severity", "object", "field", "message"].map(|key| text(&problem[key])).join(": ");
        items(&self.json["problems"]).iter().map(|problem| line(problem) + "\n").collect()
    }

    #[track_caller]
    fn says(&self, part: &str) -> &Self {
        assert!(self.problems().contains(part), "no {part:?} in:\n{}", self.problems());
        self
    }

    /// Asserts that nothing is held or refused, and that these clusters are chosen.
    #[track_caller]
    fn chooses(&self, clusters: &[&str]) -> &Self {
        let outcome = (self.code, &self.gateway()["held"], self.clusters());
        assert_eq!(outcome, (0, &json!(false), clusters.to_vec()), "{}", self.problems());
        self
    }

    /// Asserts that the gateway is held on these clusters, and why.
    #[track_caller]
    fn holds(&self, clusters: &[&str], why: &str) -> &Self {
        let outcome = (self.code, &self.gateway()["held"], self.clusters());
        assert_eq!(outcome, (1, &json!(true), clusters.to_vec()), "{why}: {}", self.problems());
        self.says(why)
    }
}
