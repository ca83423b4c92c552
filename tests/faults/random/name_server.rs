//! BIND, as the provider of the tenant's zone.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use pilotage_tests::world::{World, command, run};
use serde_json::{Value, json};

use super::manifests::DOMAIN;

pub(super) const PROCESS: &str = "named";
const TSIG_SECRET: &str = "dGhlIGtleSBvZiB0aGUgZmF1bHQgcnVuLCBhbmQgbm8gb3RoZXI=";

pub(super) struct NameServer {
    address: SocketAddr,
    /// The version of the zone up to which withdrawals have been told.
    serial: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Record {
    pub(super) name: String,
    pub(super) kind: String,
    pub(super) data: String,
}

impl NameServer {
    pub(super) fn start(world: &World) -> Self {
        // The sandbox has reserved the port. BIND listens only on an address that an interface has.
        let address = SocketAddr::from(([127, 0, 0, 1], world.sandbox.https_port()));
        let zone = "$TTL 60\n@ SOA ns.example.net. admin.example.net. 1 60 60 600 60\n@ NS ns.example.net.\n";
        world.file("named.zone", zone);
        let config = format!(
            r#"options {{
                directory "{folder}"; pid-file none; session-keyfile none;
                listen-on port {port} {{ 127.0.0.1; }}; listen-on-v6 {{ none; }};
                recursion no; dnssec-validation no; notify no; blackhole {{ !127.0.0.1; any; }};
                max-ixfr-ratio unlimited; max-journal-size unlimited;
            }};
            controls {{ }};
            key hub {{ algorithm hmac-sha256; secret "{TSIG_SECRET}"; }};
            zone "{DOMAIN}" {{
                type primary; file "named.zone"; allow-transfer {{ 127.0.0.1; }};
                update-policy {{ grant hub zonesub ANY; }};
            }};"#,
            folder = world.sandbox.state_dir().display(),
            port = address.port(),
        );
        let config = world.file("named.conf", config).display().to_string();
        let started = world.sandbox.spawn(PROCESS, "named", ["-g", "-4", "-n", "1", "-c", &config]);
        started.expect("`./dev test` provides named");
        Self { address, serial: "1".into() }
    }

    /// The entries of a provider's Secret.
    pub(super) fn credentials(&self) -> Value {
        json!({"RFC2136_SERVER": self.address, "RFC2136_TSIG_KEY_NAME": "hub", "RFC2136_TSIG_SECRET": TSIG_SECRET})
    }

    /// Every record but the SOA and the NS.
    pub(super) fn records(&self) -> Result<Vec<Record>, String> {
        Ok(self.transfer("AXFR")?.into_iter().filter(|record| record.name != DOMAIN).collect())
    }

    /// The records that some update has taken out since the last call, from the zone's journal.
    pub(super) fn withdrawals(&mut self) -> Result<BTreeSet<Record>, String> {
        let journal = self.transfer(&format!("IXFR={}", self.serial))?;
        journal[0].data.split(' ').nth(2).unwrap_or_default().clone_into(&mut self.serial);
        Ok(withdrawn_in(&journal))
    }

    fn transfer(&self, kind: &str) -> Result<Vec<Record>, String> {
        let (server, port) = (format!("@{}", self.address.ip()), self.address.port().to_string());
        let ran = run(command("dig").args(["-r", "+noall", "+answer", "+tcp", &server, "-p", &port, DOMAIN, kind]), "");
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

/// After the first SOA, each update is an SOA, what it deleted, an SOA and what it added (RFC 1995, section 4).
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
