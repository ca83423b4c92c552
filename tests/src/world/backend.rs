//! HTTP servers on loopback that stand in for data planes, for the hub to probe.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

/// A server on one port of several addresses. It answers 200 until told otherwise, and runs until the process ends.
#[derive(Clone)]
pub struct Backend {
    /// The port that the server listens on, at every address.
    pub port: u16,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// The HTTP status for each address and host. The empty host stands for any host.
    statuses: HashMap<(String, String), u16>,
    /// For each address and host, the number of requests and the head of the last request.
    requests: HashMap<(String, String), (usize, String)>,
    unanswered: Vec<TcpStream>,
}

impl Backend {
    /// A status that makes the server keep the connection open and never answer.
    pub const NO_ANSWER: u16 = 0;

    /// Listens on these loopback addresses.
    pub fn on(addresses: &[&str]) -> Self {
        let bind_all = || {
            let first = TcpListener::bind((addresses[0], 0)).ok()?;
            let port = first.local_addr().ok()?.port();
            let others = addresses[1..].iter().map(|address| TcpListener::bind((*address, port)).ok());
            Some((port, [Some(first)].into_iter().chain(others).collect::<Option<Vec<_>>>()?))
        };
        let (port, listeners) = (0..20).find_map(|_| bind_all()).expect("some port is free on every address");
        let backend = Self { port, state: Arc::default() };
        for (listener, address) in listeners.into_iter().zip(addresses) {
            let (backend, address) = (backend.clone(), (*address).to_owned());
            std::thread::spawn(move || {
                for stream in listener.incoming().flatten() {
                    backend.serve(&address, stream);
                }
            });
        }
        backend
    }

    /// Sets the status for a host at an address. The empty host stands for any host.
    pub fn answer(&self, address: &str, host: &str, status: u16) {
        self.state().statuses.insert((address.to_owned(), host.to_owned()), status);
    }

    /// How many requests have come for a host at an address, and the head of the last, in lower case.
    pub fn requests(&self, address: &str, host: &str) -> (usize, String) {
        self.state().requests.get(&(address.to_owned(), host.to_owned())).cloned().unwrap_or_default()
    }

    /// How many pairs of address and host have had at least this many requests.
    pub fn probed(&self, times: usize) -> usize {
        self.state().requests.values().filter(|(count, _)| *count >= times).count()
    }

    fn state(&self) -> std::sync::MutexGuard<'_, State> {
        self.state.lock().expect("no thread panics with the lock")
    }

    fn serve(&self, address: &str, mut stream: TcpStream) {
        let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
        let host = head.lines().find_map(|line| line.strip_prefix("host: ")?.split(':').next()).unwrap_or_default();
        let key = (address.to_owned(), host.to_owned());
        let mut state = self.state();
        let status = state
            .statuses
            .get(&key)
            .or(state.statuses.get(&(address.to_owned(), String::new())))
            .copied()
            .unwrap_or(200);
        let seen = state.requests.entry(key).or_default();
        *seen = (seen.0 + 1, head);
        if status == Self::NO_ANSWER {
            state.unanswered.push(stream);
        } else {
            // The prober may have given up.
            let _ = write!(stream, "HTTP/1.1 {status} X\r\ncontent-length: 0\r\nconnection: close\r\n\r\n");
        }
    }
}
