//! A client that resolves a host and requests it in a loop, and counts the failures.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use super::{CommandOutput, World, command, eventually, run};

/// The pause between requests, which leaves most of a small machine to the processes under test.
const PAUSE: Duration = Duration::from_millis(100);

/// A client that runs until this value is dropped.
pub struct Traffic(Arc<Mutex<RequestCounts>>);

#[derive(Default)]
struct RequestCounts {
    requests: usize,
    failures: Vec<String>,
}

impl World {
    /// Sends a request for a host to the data plane at an address, over HTTPS if `trusted` names a CA file. The output
    /// includes the headers.
    pub fn curl(&self, address: &str, host: &str, trusted: Option<&Path>) -> CommandOutput {
        let sandbox = &self.sandbox;
        let (scheme, port) = trusted.map_or(("http", sandbox.http_port()), |_| ("https", sandbox.https_port()));
        let mut curl = command("curl");
        curl.args(["-q", "-sSi", "--max-time", "60", "--noproxy", "*", "--resolve"]);
        curl.arg(format!("{host}:{port}:{address}"));
        if let Some(file) = trusted {
            curl.arg("--cacert").arg(file);
        }
        run(curl.arg(format!("{scheme}://{host}:{port}/")), "")
    }

    /// Waits until every address that `resolver` gives for the host answers, and then starts a client. The client uses
    /// HTTPS if `trusted` names a CA file.
    #[track_caller]
    pub fn traffic(&'static self, resolver: SocketAddr, host: &str, trusted: Option<PathBuf>) -> Traffic {
        let host = host.to_owned();
        let failure = move || {
            let addresses = Self::dig_at(resolver, &host);
            addresses.split(' ').find_map(|address| {
                if !address.starts_with("127.") {
                    return Some(format!("{host} resolves to {addresses:?}"));
                }
                let ran = self.curl(address, &host, trusted.as_deref());
                (ran.out.split(' ').nth(1) != Some("200")).then(|| format!("{address} answers {ran:?}"))
            })
        };
        eventually(|| failure().unwrap_or_default(), String::is_empty);
        let counts = Arc::default();
        let weak: Weak<Mutex<RequestCounts>> = Arc::downgrade(&counts);
        std::thread::spawn(move || {
            while let Some(traffic) = weak.upgrade().map(Traffic) {
                let failure = failure();
                let mut counts = traffic.counts();
                counts.requests += 1;
                counts.failures.extend(failure);
                drop(counts);
                std::thread::sleep(PAUSE);
            }
        });
        Traffic(counts)
    }
}

impl Traffic {
    /// Waits for a few more requests, and asserts that none has failed since the last call. Returns how many there were.
    #[track_caller]
    pub fn assert_unbroken(&self) -> usize {
        let enough = self.counts().requests + 3;
        eventually(|| self.counts().requests, |requests| *requests >= enough);
        let RequestCounts { requests, failures } = std::mem::take(&mut *self.counts());
        assert!(failures.is_empty(), "{} of {requests} requests failed; the first: {}", failures.len(), failures[0]);
        requests
    }

    fn counts(&self) -> MutexGuard<'_, RequestCounts> {
        self.0.lock().expect("no thread panics with the lock")
    }
}
