//! A running `pilotage ui`, and the files that it is run on.

use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{block_on, command};
use reqwest::{Client, Method, RequestBuilder};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A child process that is killed when this value is dropped.
pub(crate) struct Program {
    child: Child,
    pub(crate) lines: Lines<BufReader<ChildStdout>>,
}

impl Program {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}

pub(crate) fn http() -> Client {
    #[expect(deprecated, reason = "ring is the one TLS provider that we link")]
    drop(rustls::crypto::ring::default_provider().install_default());
    Client::builder().no_proxy().build().unwrap()
}

pub(crate) struct UiServer {
    /// The URL as `pilotage ui` printed it, with the token.
    pub(crate) url: String,
    pub(crate) origin: String,
    pub(crate) token: String,
    _program: Program,
}

impl UiServer {
    pub(crate) fn start(ui: &mut Command) -> Self {
        let mut program = Program::start(ui);
        let url = program.lines.next().expect("it prints its address").unwrap();
        let (origin, token) = url.split_once("/#token=").unwrap();
        Self { origin: origin.into(), token: token.into(), url, _program: program }
    }

    pub(crate) fn on(folder: &TempDir, flags: &[&str]) -> Self {
        Self::start(command(pilotage()).args(["ui", "-f", "."]).args(flags).current_dir(folder))
    }

    pub(crate) fn anonymous(&self, method: Method, path: &str) -> RequestBuilder {
        http().request(method, format!("{}{path}", self.origin))
    }

    pub(crate) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.anonymous(method, path).bearer_auth(&self.token)
    }

    pub(crate) fn get(&self, path: &str) -> Value {
        json_of(self.request(Method::GET, path))
    }

    pub(crate) fn trial(&self, yaml: &str) -> Value {
        json_of(self.request(Method::POST, "/api/trial").body(yaml.to_owned()))
    }
}

/// Sends a request, and returns the response's status and body.
pub(crate) fn answer(request: RequestBuilder) -> (u16, String) {
    block_on(async {
        let response = request.send().await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    })
}

fn json_of(request: RequestBuilder) -> Value {
    let (status, body) = answer(request);
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

/// The clusters `eu-1`, `eu-2`, `us-1`, `us-2` and `lab`, and a gateway `web` whose policy picks `eu-2` and `us-1`.
pub(crate) fn quickstart() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in ["clusters.yaml", "gateway.yaml", "policies.yaml"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../policies/quickstart").join(name);
        std::fs::copy(source, folder.path().join(name)).unwrap();
    }
    folder
}

pub(crate) fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Writes a file all at once, so that no reload sees half of it.
pub(crate) fn write(folder: &TempDir, name: &str, text: &str) {
    let draft = folder.path().join(".draft");
    std::fs::write(&draft, text).unwrap();
    std::fs::rename(draft, folder.path().join(name)).unwrap();
}

pub(crate) fn stream(objects: impl IntoIterator<Item = Value>) -> String {
    objects.into_iter().map(|object| format!("---\n{object}\n")).collect()
}

pub(crate) fn cluster(name: &str, mut labels: Value) -> Value {
    labels["pilotage.dev/cluster"] = json!("true");
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "labels": labels}})
}

pub(crate) fn gateway(name: &str, selector: &str) -> Value {
    json!({
        "apiVersion": "gateway.networking.k8s.io/v1", "kind": "Gateway",
        "metadata": {"name": name, "annotations": {"kuadrant.io/placement": selector}},
        "spec": {"gatewayClassName": "pilotage", "listeners": [{"name": "http", "protocol": "HTTP", "port": 80}]},
    })
}

/// A PlacementPolicy for the gateway of the same name.
pub(crate) fn policy(name: &str, mut spec: Value) -> Value {
    spec["targetRefs"] = json!([{"name": name}]);
    json!({"apiVersion": "pilotage.dev/v1alpha1", "kind": "PlacementPolicy", "metadata": {"name": name}, "spec": spec})
}

pub(crate) fn zone() -> Value {
    json!({
        "apiVersion": "pilotage.dev/v1alpha1", "kind": "ManagedZone",
        "metadata": {"name": "zone"}, "spec": {"domainName": "example.com"},
    })
}
