//! Runs programs and reads what they print.

use std::env::{join_paths, split_paths, var_os};
use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{Seek, Write};
use std::net::SocketAddr;
use std::process::Command;

use pilotage_sandbox::{HUB, Sandbox};
use serde_json::Value;

use super::World;

impl World {
    /// Runs shell commands from the manual in the sandbox's folder, with a kubectl context for each cluster.
    #[track_caller]
    pub fn shell(&self, commands: &str) {
        let sandbox = &self.sandbox;
        let programs = [self.program(), Sandbox::kubectl().expect("there is a kubectl")];
        let folders = programs.map(|program| program.parent().expect("it is in a folder").to_owned());
        let path = join_paths(folders.into_iter().chain(split_paths(&var_os("PATH").expect("PATH is set"))));
        let servers = [HUB.to_owned()].into_iter().chain(sandbox.cluster_names());
        let kubeconfigs = join_paths(servers.map(|server| sandbox.kubeconfig(&server)));
        let mut shell = command("bash");
        shell.args(["-euxo", "pipefail", "-c", commands]).current_dir(sandbox.state_dir()).env_clear();
        shell
            .env("PATH", path.expect("no folder has a colon"))
            .env("KUBECONFIG", kubeconfigs.expect("no path has a colon"));
        run(shell.env("HOME", sandbox.state_dir()).env("PORT", sandbox.http_port().to_string()), "").ok();
    }

    /// A memory figure such as `VmRSS` for a running process of the sandbox, in MiB. Only Linux has these figures.
    pub fn memory_mib(&self, process: &str, field: &str) -> Option<f64> {
        memory_mib(self.sandbox.pid(process)?, field)
    }
}

/// Like [`World::memory_mib`], for any process.
pub fn memory_mib(pid: impl Display, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().nth(1)?;
    Some(kib.parse::<f64>().ok()? / 1024.0)
}

/// Sends a GET request, and returns the response's body followed by its status code.
pub fn http_get(address: SocketAddr, path: &str) -> String {
    let url = format!("http://{address}{path}");
    run(command("curl").args(["-q", "-s", "--noproxy", "*", "--max-time", "60", "-w", "%{http_code}", &url]), "").out
}

/// The sum of the samples whose lines start with `series`, or `None` if the process does not serve its metrics.
pub fn metric(address: SocketAddr, series: &str) -> Option<f64> {
    let answer = http_get(address, "/metrics");
    let lines = answer.strip_suffix("# EOF\n200")?.lines().filter(|line| line.starts_with(series));
    lines.map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum()
}

/// The exit code and the output of a program that has ended.
#[derive(Debug)]
pub struct CommandOutput {
    /// The exit code, or `None` if a signal ended the program.
    pub code: Option<i32>,
    /// The standard output.
    pub out: String,
    /// The standard error.
    pub err: String,
}

impl CommandOutput {
    /// The standard output of a program that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.err, self.out);
        self.out
    }

    /// The standard output, which must be JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// A command that cannot find the user's own clusters.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env("KUBECONFIG", "/dev/null").env("KUBERC", "off").env_remove("KUBERNETES_SERVICE_HOST");
    command
}

/// Runs a command to its end.
pub fn run(command: &mut Command, input: &str) -> CommandOutput {
    let mut file = tempfile::tempfile().expect("a file can be made");
    file.write_all(input.as_bytes()).and_then(|()| file.rewind()).expect("the file is writable");
    let output = command.stdin(file).output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    CommandOutput { code: output.status.code(), out, err }
}
