//! Runs the `pilotage` binary, and reads its answer.

use std::io::Write;
use std::process::{Command, Stdio};

use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{items, text};
use serde_json::{Value, json};

/// How a run of the binary ended.
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Runs the binary with a cache of its own.
pub(crate) fn run(arguments: &[&str], stdin: &str) -> Run {
    let cache = tempfile::tempdir().expect("a folder can be made");
    let mut command = Command::new(pilotage());
    command.args(arguments).env("XDG_CACHE_HOME", cache.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the binary starts");
    // The binary may refuse its arguments and exit before it has read stdin, so a failed write is no error.
    let _ = child.stdin.take().expect("stdin is piped").write_all(stdin.as_bytes());
    let output = child.wait_with_output().expect("the binary ends");
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    let (stdout, stderr) = (text(output.stdout), text(output.stderr));
    assert!(!stderr.contains("panicked"), "{stderr}");
    Run { code: output.status.code().expect("no signal ends the binary"), stdout, stderr }
}

/// Runs a command on these objects.
pub(crate) fn run_on(objects: &[Value], arguments: &[&str]) -> Run {
    let stream: String = objects.iter().map(|object| format!("---\n{object}\n")).collect();
    run(&[arguments, &["-f", "-"]].concat(), &stream)
}

pub(crate) fn plan(objects: &[Value]) -> PlanOutput {
    plan_with(objects, &[])
}

pub(crate) fn plan_with(objects: &[Value], flags: &[&str]) -> PlanOutput {
    PlanOutput::of(&run_on(objects, &[&["plan", "--explain", "-o", "json"], flags].concat()))
}

/// The `name` of each item.
pub(crate) fn names_in(list: &Value) -> Vec<&str> {
    items(list).iter().map(|item| text(&item["name"])).collect()
}

pub(crate) fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    items(list).iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// The output of `plan -o json`. Most methods describe its first gateway.
pub(crate) struct PlanOutput {
    pub(crate) code: i32,
    pub(crate) json: Value,
}

impl PlanOutput {
    pub(crate) fn of(run: &Run) -> Self {
        let json = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("no plan: {}", run.stderr));
        Self { code: run.code, json }
    }

    pub(crate) fn gateway(&self) -> &Value {
        &self.json["gateways"][0]
    }

    pub(crate) fn clusters(&self) -> Vec<&str> {
        names_in(&self.gateway()["clusters"])
    }

    pub(crate) fn objects(&self, cluster: &str) -> &[Value] {
        items(&named(&self.gateway()["clusters"], cluster)["objects"])
    }

    /// The objects that a cluster gets, each as `Kind/namespace/name`.
    pub(crate) fn object_ids(&self, cluster: &str) -> Vec<String> {
        let id = |it: &Value| [&it["kind"], &it["metadata"]["namespace"], &it["metadata"]["name"]].map(text).join("/");
        self.objects(cluster).iter().map(id).collect()
    }

    pub(crate) fn listener(&self, name: &str) -> &Value {
        named(&self.gateway()["listeners"], name)
    }

    /// Why a cluster is left out, as `Reason: message`.
    pub(crate) fn rejection(&self, cluster: &str) -> String {
        let rejection = named(&self.gateway()["rejected"], cluster);
        format!("{}: {}", text(&rejection["reason"]), text(&rejection["message"]))
    }

    /// One line for each problem: `severity: object: field: message`.
    pub(crate) fn problems(&self) -> String {
        let line =
            |problem: &Value| ["severity", "object", "field", "message"].map(|key| text(&problem[key])).join(": ");
        items(&self.json["problems"]).iter().map(|problem| line(problem) + "\n").collect()
    }

    #[track_caller]
    pub(crate) fn assert_problem(&self, part: &str) -> &Self {
        assert!(self.problems().contains(part), "no {part:?} in:\n{}", self.problems());
        self
    }

    /// Asserts that the command succeeded, that the gateway is not held, and that these clusters are chosen.
    #[track_caller]
    pub(crate) fn assert_chosen(&self, clusters: &[&str]) -> &Self {
        let outcome = (self.code, &self.gateway()["held"], self.clusters());
        assert_eq!(outcome, (0, &json!(false), clusters.to_vec()), "{}", self.problems());
        self
    }

    /// Asserts that the gateway is held on these clusters, and that some problem contains `why`.
    #[track_caller]
    pub(crate) fn assert_held(&self, clusters: &[&str], why: &str) -> &Self {
        let outcome = (self.code, &self.gateway()["held"], self.clusters());
        assert_eq!(outcome, (1, &json!(true), clusters.to_vec()), "{why}: {}", self.problems());
        self.assert_problem(why)
    }
}
