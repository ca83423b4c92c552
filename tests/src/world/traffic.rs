//! A client that resolves a host and requests it in a loop, and counts the failures.
//!
//! It stands for every client that respects the TTL, whenever that one last resolved the host. So each round resolves
//! the host afresh, and requests every address that has been in an answer whose TTL has yet to pass.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::{Duration, Instant};

use anyhow::Context;
use hickory_proto::op::{Message, Query};
use hickory_proto::rr::{Name, RData, RecordType};

use super::{World, eventually};

/// The pause between rounds, which leaves most of a small machine to the processes under test.
const PAUSE: Duration = Duration::from_millis(100);

/// A client that runs until this value is dropped.
pub struct Traffic(Arc<Mutex<RequestCounts>>);

/// What a client has seen.
#[derive(Debug, Default)]
pub struct RequestCounts {
    /// How many requests it has sent. A lookup that gives no address counts as a failed request.
    pub requests: usize,
    /// Why each failed request failed.
    pub failures: Vec<String>,
    rounds: usize,
}

impl World {
    /// Waits until every address that `resolver` gives for the host answers, and then starts a client. The client uses
    /// HTTPS if `trusted` names a CA file.
    #[track_caller]
    pub fn traffic(&'static self, resolver: SocketAddr, host: &str, trusted: Option<PathBuf>) -> Traffic {
        let mut client = Client { world: self, resolver, host: host.to_owned(), trusted, cache: BTreeMap::new() };
        eventually(|| client.round().failures.join("; "), String::is_empty);
        let counts = Arc::default();
        let weak: Weak<Mutex<RequestCounts>> = Arc::downgrade(&counts);
        std::thread::spawn(move || {
            while let Some(traffic) = weak.upgrade().map(Traffic) {
                let round = client.round();
                let mut counts = traffic.counts();
                counts.rounds += 1;
                counts.requests += round.requests;
                counts.failures.extend(round.failures);
                drop(counts);
                std::thread::sleep(PAUSE);
            }
        });
        Traffic(counts)
    }
}

impl Traffic {
    /// Waits for a few more rounds, and returns what the client has seen since the last call.
    #[track_caller]
    pub fn take_counts(&self) -> RequestCounts {
        let enough = self.counts().rounds + 3;
        eventually(|| self.counts().rounds, |rounds| *rounds >= enough);
        std::mem::take(&mut *self.counts())
    }

    /// Asserts that [`take_counts`](Self::take_counts) has no failure. Returns how many requests there were.
    #[track_caller]
    pub fn assert_unbroken(&self) -> usize {
        let RequestCounts { requests, failures, .. } = self.take_counts();
        assert!(failures.is_empty(), "{} of {requests} requests failed; the first: {}", failures.len(), failures[0]);
        requests
    }

    fn counts(&self) -> MutexGuard<'_, RequestCounts> {
        self.0.lock().expect("no thread panics with the lock")
    }
}

struct Client {
    world: &'static World,
    resolver: SocketAddr,
    host: String,
    trusted: Option<PathBuf>,
    /// For each address, when the last answer that had it expires.
    cache: BTreeMap<Ipv4Addr, Instant>,
}

impl Client {
    fn round(&mut self) -> RequestCounts {
        let mut counts = RequestCounts::default();
        if let Err(error) = self.resolve() {
            counts.requests += 1;
            counts.failures.push(format!("at {}, {} does not resolve: {error:#}", jiff::Timestamp::now(), self.host));
        }
        for address in Vec::from_iter(self.cache.keys().copied()) {
            counts.requests += 1;
            if let Err(error) = self.world.request(address, &self.host, self.trusted.as_deref())
                && self.may_still_use(address)
            {
                counts.failures.push(format!("at {}, on {address}: {error:#}", jiff::Timestamp::now()));
            }
        }
        counts
    }

    /// A loaded machine can delay a request past the TTL. Its failure then counts only if the address is still in DNS.
    fn may_still_use(&mut self, address: Ipv4Addr) -> bool {
        let is_cached = self.cache.get(&address).is_some_and(|expiry| Instant::now() < *expiry);
        is_cached || self.resolve().is_err() || self.cache.contains_key(&address)
    }

    /// Drops the expired addresses from the cache, and adds those of a new answer.
    fn resolve(&mut self) -> anyhow::Result<()> {
        let asked = Instant::now();
        self.cache.retain(|_, expiry| *expiry > asked);
        let response = self.ask()?;
        let mut has_address = false;
        for record in &response.answers {
            if let RData::A(address) = &record.data {
                self.cache.insert(address.0, asked + Duration::from_secs(record.ttl.into()));
                has_address = true;
            }
        }
        anyhow::ensure!(has_address, "the answer has no address ({})", response.response_code);
        Ok(())
    }

    fn ask(&self) -> anyhow::Result<Message> {
        let mut query = Message::query();
        query.metadata.recursion_desired = true;
        query.add_query(Query::query(Name::from_ascii(format!("{}.", self.host))?, RecordType::A));
        let (query, mut buffer) = (query.to_vec()?, [0; 512]);
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.connect(self.resolver)?;
        socket.set_read_timeout(Some(Duration::from_secs(10)))?;
        // A datagram can be lost, so a resolver asks more than once.
        let length = (0..3).find_map(|_| socket.send(&query).and_then(|_| socket.recv(&mut buffer)).ok());
        Ok(Message::from_vec(&buffer[..length.context("the name server does not answer")?])?)
    }
}
