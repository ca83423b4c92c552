//! Runs the outside programs that the tests need.

use std::fs::File;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::{Result, ensure};
use tempfile::TempDir;

pub(crate) fn command(program: &str) -> Command {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path).chain([PathBuf::from("/usr/sbin")]);
    let found = folders.map(|folder| folder.join(program)).find(|file| file.is_file());
    let mut command = Command::new(found.unwrap_or_else(|| panic!("{program} is missing; run ./dev test")));
    command.env("AWS_EC2_METADATA_DISABLED", "true").stdin(Stdio::null());
    command
}

/// Runs a program to its end, without blocking the servers on this runtime.
pub(crate) async fn output(mut command: Command) -> Result<String> {
    let output = tokio::task::spawn_blocking(move || command.output()).await??;
    let text = String::from_utf8([output.stdout, output.stderr].concat())?;
    ensure!(output.status.success(), "{text}");
    Ok(text)
}

/// Runs `dig` against `server`, without recursion.
pub(crate) async fn dig(server: SocketAddr, arguments: &str) -> Result<String> {
    let mut dig = command("dig");
    dig.args(["-r", &format!("@{}", server.ip()), "-p", &server.port().to_string(), "+norecurse"]);
    dig.args(arguments.split(' '));
    output(dig).await
}

/// A loopback address whose port is below the kernel's ephemeral range, so that no other test's socket takes it.
pub(crate) fn free_address() -> SocketAddr {
    let candidates = std::iter::repeat_with(|| SocketAddr::from(([127, 0, 0, 1], fastrand::u16(10_000..20_000))));
    let is_free = |address: &SocketAddr| TcpListener::bind(address).is_ok() && UdpSocket::bind(address).is_ok();
    candidates.take(1_000).find(is_free).expect("a port is free")
}

/// A server process that is killed when this value is dropped.
pub(crate) struct Daemon {
    child: Child,
    pub(crate) dir: TempDir,
}

impl Daemon {
    /// Returns once the program has printed `ready`.
    pub(crate) async fn start(mut command: Command, dir: TempDir, ready: &str) -> Result<Self> {
        let log = File::create(dir.path().join("log"))?;
        let child = command.current_dir(&dir).stdout(log.try_clone()?).stderr(log).spawn()?;
        let mut daemon = Self { child, dir };
        crate::until("the server is ready", async || {
            assert!(matches!(daemon.child.try_wait(), Ok(None)), "the server ended: {}", daemon.log());
            daemon.log().contains(ready)
        })
        .await;
        Ok(daemon)
    }

    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(self.dir.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
