//! Runs BIND as the DNS provider of a test's zones.

use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;

use pilotage_crds::Kind;
use serde_json::{Value, json};

use super::{NamespaceClient, World, command, run};

const TSIG_SECRET: &str = "dGhlIGtleSBvZiB0aGUgZmF1bHQgcnVuLCBhbmQgbm8gb3RoZXI=";

/// A BIND process in a sandbox. A sandbox can have only one.
pub struct NameServer {
    /// The address that BIND listens on.
    pub address: SocketAddr,
    /// For each zone, the serial up to which [`withdrawals`](Self::withdrawals) has read the journal.
    serials: BTreeMap<String, String>,
}

/// A record in one of BIND's zones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Record {
    /// The record's name, without the final dot.
    pub name: String,
    /// The record's type, such as `A`.
    pub kind: String,
    /// The record's value, as `dig` prints it.
    pub data: String,
}

impl NameServer {
    /// The sandbox's name for BIND's process.
    pub const PROCESS: &str = "named";

    /// Starts BIND with an empty zone for each of these domains.
    pub fn start(world: &World, domains: &[&str]) -> Self {
        // The sandbox has reserved the port. BIND listens only on an address that an interface has.
        let address = SocketAddr::from(([127, 0, 0, 1], world.sandbox.https_port()));
        let zone = |domain: &&str| {
            let records = "$TTL 60\n@ SOA ns.example.net. admin.example.net. 1 60 60 600 60\n@ NS ns.example.net.\n";
            world.file(&format!("{domain}.zone"), records);
            format!(
                r#"zone "{domain}" {{
                    type primary; file "{domain}.zone"; allow-transfer {{ 127.0.0.1; }};
                    update-policy {{ grant hub zonesub ANY; }};
                }};"#
            )
        };
        let config = format!(
            r#"options {{
                directory "{folder}"; pid-file none; session-keyfile none;
                listen-on port {port} {{ 127.0.0.1; }}; listen-on-v6 {{ none; }};
                recursion no; dnssec-validation no; notify no; blackhole {{ !127.0.0.1; any; }};
                max-ixfr-ratio unlimited; max-journal-size unlimited;
            }};
            controls {{ }};
            key hub {{ algorithm hmac-sha256; secret "{TSIG_SECRET}"; }};
            {zones}"#,
            folder = world.sandbox.state_dir().display(),
            port = address.port(),
            zones = domains.iter().map(zone).collect::<String>(),
        );
        let config = world.file("named.conf", config).display().to_string();
        let started = world.sandbox.spawn(Self::PROCESS, "named", ["-g", "-4", "-n", "1", "-c", &config]);
        started.expect("`./dev test` provides named");
        Self { address, serials: domains.iter().map(|domain| ((*domain).to_owned(), "1".to_owned())).collect() }
    }

    /// The top-level fields of a Secret with which the hub can update the zones.
    pub fn credentials(&self) -> Value {
        let entries =
            json!({"RFC2136_SERVER": self.address, "RFC2136_TSIG_KEY_NAME": "hub", "RFC2136_TSIG_SECRET": TSIG_SECRET});
        json!({"stringData": entries})
    }

    /// Writes the [`credentials`](Self::credentials) to the Secret `tsig`, and returns a ManagedZone's `provider` that
    /// names that Secret.
    pub fn provider_in(&self, ns: &NamespaceClient) -> Value {
        ns.apply(Kind::Secret, "tsig", self.credentials());
        json!({"type": "RFC2136", "secretRef": {"name": "tsig"}})
    }

    /// Every record of every zone, except those at the apex.
    pub fn records(&self) -> Result<Vec<Record>, String> {
        let mut records = Vec::new();
        for domain in self.serials.keys() {
            records.extend(self.transfer(domain, "AXFR")?.into_iter().filter(|record| record.name != *domain));
        }
        Ok(records)
    }

    /// The A records that any update has removed since the last call. The zones' journals show even a brief removal.
    pub fn withdrawals(&mut self) -> Result<BTreeSet<Record>, String> {
        let mut withdrawn = BTreeSet::new();
        for (domain, serial) in self.serials.clone() {
            let journal = self.transfer(&domain, &format!("IXFR={serial}"))?;
            self.serials.insert(domain, journal[0].data.split(' ').nth(2).unwrap_or_default().to_owned());
            withdrawn.extend(withdrawn_in(&journal).into_iter().filter(|record| record.kind == "A"));
        }
        Ok(withdrawn)
    }

    /// Waits until a host has just these IPv4 addresses, as in `192.0.2.1 192.0.2.2`.
    #[track_caller]
    pub fn until_resolves(&self, host: &str, addresses: &str) {
        super::eventually(|| World::dig_at(self.address, host), |found| found == addresses);
    }

    fn transfer(&self, domain: &str, kind: &str) -> Result<Vec<Record>, String> {
        let (server, port) = (format!("@{}", self.address.ip()), self.address.port().to_string());
        let ran = run(command("dig").args(["-r", "+noall", "+answer", "+tcp", &server, "-p", &port, domain, kind]), "");
        let records = parse(&ran.out);
        let is_whole = records.last().is_some_and(|last| last.kind == "SOA") && !ran.out.contains("failed");
        if is_whole { Ok(records) } else { Err(format!("BIND does not transfer the zone: {}", ran.out)) }
    }
}

fn parse(answer: &str) -> Vec<Record> {
    let record = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [name, _, "IN", kind, ref data @ ..] => {
            Some(Record { name: name.trim_end_matches('.').into(), kind: kind.into(), data: data.join(" ") })
        }
        _ => None,
    };
    answer.lines().filter_map(record).collect()
}

/// The records that an update in this journal deleted and did not add again. After the first SOA, each update is an
/// SOA, the deleted records, an SOA and the added records (RFC 1995, section 4).
fn withdrawn_in(journal: &[Record]) -> BTreeSet<Record> {
    assert!(journal.get(1).is_none_or(|second| second.kind == "SOA"), "BIND sent the zone in place of its journal");
    let lists: Vec<_> = journal.split(|record| record.kind == "SOA").skip(2).collect();
    let updates = lists.chunks_exact(2);
    updates.flat_map(|update| update[0].iter().filter(|record| !update[1].contains(record))).cloned().collect()
}

#[test]
fn a_record_that_was_away_for_one_update_is_withdrawn_and_one_that_was_replaced_by_itself_is_not() {
    let line = |item: &str| match item.parse::<u8>() {
        Ok(serial) => format!("z. 60 IN SOA ns. admin. {serial} 60 60 600 60\n"),
        Err(_) => format!("www.z. 1 IN A {item}\n"),
    };
    let journal: String = "3  1 stays blinks 2 stays  2 3 blinks  3".split_whitespace().map(line).collect();
    assert_eq!(Vec::from_iter(withdrawn_in(&parse(&journal)).into_iter().map(|record| record.data)), ["blinks"]);
}
