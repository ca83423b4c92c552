//! A real OCI registry on loopback, and the real tools that push to it and sign in it.

#![allow(dead_code, reason = "several test binaries include this file, and each uses a part")]

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_tests::fixtures;
use pilotage_tests::world::{CommandOutput, command, eventually, run};
use serde_json::{Value, json};
use tempfile::TempDir;

pub(crate) const PASSWORD: &str = "wonderland";
/// The user `alice`, with the bcrypt hash of [`PASSWORD`].
const HTPASSWD: &str = "alice:$2b$04$7JjvFEt/2DzaX.rA81cKU.iNx3T1EA76JY7NNdnlAQtVZQHL0LlaK\n";

/// A registry process. It ends when this value is dropped, or when the test's process ends.
pub(crate) struct Registry {
    /// `127.0.0.1:PORT`.
    pub(crate) host: String,
    /// The registry's storage, which is also the home and working folder of the tools.
    dir: TempDir,
    /// A shell that ends the registry when its input closes.
    supervisor: Option<Child>,
}

impl Registry {
    /// Starts a registry with plain HTTP that anyone may use.
    pub(crate) fn open() -> Self {
        Self::with(|_| json!({}))
    }

    /// Starts a registry with plain HTTP that requires a login. The tools have that login.
    pub(crate) fn private() -> Self {
        Self::with(|registry| json!({"auth": registry.require_login()}))
    }

    /// Starts an open registry with TLS. Its self-signed certificate is in the file `ca.crt`.
    pub(crate) fn with_tls() -> Self {
        Self::with(|registry| json!({"http": {"tls": registry.certify(&["127.0.0.1".to_owned()])}}))
    }

    /// Starts a registry with TLS for these names, that requires a login.
    pub(crate) fn private_at(address: &str, names: &[String]) -> Self {
        Self::with(
            |registry| json!({"auth": registry.require_login(), "http": {"addr": address, "tls": registry.certify(names)}}),
        )
    }

    fn require_login(&self) -> Value {
        self.write("config.json", self.docker_config(PASSWORD));
        json!({"htpasswd": {"realm": "test", "path": self.write("htpasswd", HTPASSWD)}})
    }

    fn certify(&self, names: &[String]) -> Value {
        let made = rcgen::generate_simple_self_signed(names).expect("a key can be made");
        let certificate = self.write("ca.crt", made.cert.pem());
        json!({"certificate": certificate, "key": self.write("tls.key", made.signing_key.serialize_pem())})
    }

    /// Starts a registry with the settings that `configure` returns.
    pub(crate) fn with(configure: impl FnOnce(&Self) -> Value) -> Self {
        // The port is below the kernel's ephemeral range, so that it is still free after the registry is stopped.
        let mut hosts = std::iter::repeat_with(|| format!("127.0.0.1:{}", fastrand::u16(10_000..20_000)));
        let host = hosts.find(|host| TcpListener::bind(host).is_ok()).expect("a port is free");
        let mut registry = Self { host, dir: tempfile::tempdir().expect("a folder can be made"), supervisor: None };
        let mut config = configure(&registry);
        config["version"] = json!("0.1");
        if config["http"]["addr"].is_null() {
            config["http"]["addr"] = json!(registry.host);
        }
        config["storage"] = json!({"filesystem": {"rootdirectory": registry.path("storage")}});
        registry.write("registry.yml", config.to_string());
        registry.start();
        registry
    }

    pub(crate) fn start(&mut self) {
        let log = File::create(self.path("log")).expect("the folder is writable");
        let mut supervisor = self.command("/bin/sh");
        supervisor.args(["-c", "docker-registry serve registry.yml 2>&1 & read -r _; kill $!; wait"]);
        self.supervisor = Some(supervisor.stdin(Stdio::piped()).stdout(log).spawn().expect("a shell starts"));
        let log = eventually(|| self.log(), |log| log.contains("listening on") || log.contains("not found"));
        assert!(log.contains("listening on"), "run `./dev test`, which provides docker-registry: {log}");
    }

    pub(crate) fn stop(&mut self) {
        if let Some(mut supervisor) = self.supervisor.take() {
            // `wait` closes the shell's input first, which makes the shell end the registry.
            let _ = supervisor.wait();
        }
    }

    /// The registry's log since it last started, with a line for every request.
    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).expect("the folder is writable");
        self.path(name)
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("cannot read {name}: {error}"))
    }

    /// The file in which the registry stores a blob.
    pub(crate) fn blob(&self, digest: &str) -> PathBuf {
        let hex = digest.trim_start_matches("sha256:");
        self.path(&format!("storage/docker/registry/v2/blobs/sha256/{}/{hex}/data", &hex[..2]))
    }

    /// A `config.json` for the user `alice`.
    pub(crate) fn docker_config(&self, password: &str) -> String {
        json!({"auths": {&self.host: {"auth": STANDARD.encode(format!("alice:{password}"))}}}).to_string()
    }

    /// A program that works in the registry's folder, and has none of the user's own logins.
    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let (mut command, dir) = (command(program), self.dir.path());
        command.current_dir(dir).envs(["HOME", "DOCKER_CONFIG", "XDG_CACHE_HOME"].map(|name| (name, dir)));
        command.env("COSIGN_PASSWORD", "");
        command
    }

    /// Runs a command line, split at spaces, in which `HOST` is the registry.
    pub(crate) fn run(&self, line: &str) -> CommandOutput {
        let line = line.replace("HOST", &self.host);
        let (program, args) = line.split_once(' ').expect("the line has arguments");
        let program = if program == "pilotage" { fixtures::pilotage() } else { program.into() };
        run(self.command(program).args(args.split(' ')), "")
    }

    /// Pushes a plugin as `NAME:TAG` with `pilotage`, and returns the digest of its manifest.
    pub(crate) fn push(&self, name: &str, file: &[u8]) -> String {
        self.write("pushed.wasm", file);
        let trust = if self.path("ca.crt").exists() { " --registry-ca ca.crt" } else { "" };
        let printed = self.run(&format!("pilotage plugin push pushed.wasm HOST/{name}{trust}")).ok();
        printed.trim().split_once('@').expect("it prints a reference with a digest").1.to_owned()
    }

    /// Makes `NAME.key` and `NAME.pub` with cosign, and returns the public key.
    pub(crate) fn key(&self, name: &str) -> String {
        self.run(&format!("cosign-3 generate-key-pair --output-key-prefix {name}")).ok();
        String::from_utf8_lossy(&self.read(&format!("{name}.pub"))).into_owned()
    }

    /// Runs a signing command of cosign 2 or 3, such as `sign`, so that it contacts nothing but this registry.
    pub(crate) fn cosign(&self, version: u8, command: &str, key: &str, name: &str) {
        let offline = "--tlog-upload=false --use-signing-config=false --yes";
        let trust = if self.path("ca.crt").exists() { " --registry-cacert ca.crt" } else { "" };
        self.run(&format!("cosign-{version} {command} --key {key}.key {offline}{trust} HOST/{name}")).ok();
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        self.stop();
    }
}
