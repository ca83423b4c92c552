//! Dynamic updates (RFC 2136), signed with TSIG (RFC 8945).
//!
//! Each name is one atomic update, whose prerequisites repeat what made it ours to change.

mod config;
mod connection;

use std::time::{Duration, Instant};

use async_trait::async_trait;
use hickory_proto::op::{Message, OpCode, Query, ResponseCode, UpdateMessage};
use hickory_proto::rr::{DNSClass, Record, RecordType, TSigner};
use pilotage_crds::Abilities;
use tokio::sync::Mutex;

pub use self::config::Rfc2136Config;
use self::connection::Connection;
use crate::desired::Desired;
use crate::edits::{Edit, Records, Survey};
use crate::ownership::Zone;
use crate::record::{RecordSet, Type};
use crate::wire::{records, wire_name, wire_type};
use crate::{AddressPolicy, Content, Error, Provider, Report, Result, State, ZoneInfo};

/// Some servers can be edited without a change of serial.
const TRANSFER_AGAIN_AFTER: Duration = Duration::from_secs(300);

/// An existing zone on a server that takes dynamic updates.
pub struct Rfc2136 {
    zone: Zone,
    host: String,
    port: u16,
    signer: TSigner,
    policy: AddressPolicy,
    snapshot: Mutex<Option<Snapshot>>,
}

struct Snapshot {
    serial: u32,
    records: Records,
    transferred: Instant,
}

impl Rfc2136 {
    /// Checks the settings, and connects to nothing yet.
    pub fn new(domain: &str, owner: &str, config: &Rfc2136Config, policy: AddressPolicy) -> Result<Self> {
        let (host, port) = config.host_and_port()?;
        let (zone, signer) = (Zone::new(domain, owner)?, config.signer()?);
        Ok(Self { zone, host, port, signer, policy, snapshot: Mutex::default() })
    }

    fn update(&self, edit: &Edit) -> Message {
        let whole_set = |name: &str, kind: &Type, class| {
            let mut record = Record::update0(wire_name(name), 0, wire_type(kind));
            record.dns_class = class;
            record
        };
        let records_of = |set: &RecordSet| records(&wire_name(&set.key.name), set);
        let mut message = Message::query();
        message.metadata.op_code = OpCode::Update;
        message.add_zone(Query::query(wire_name(&self.zone.domain), RecordType::SOA));
        match &edit.held {
            Some(mark) => message.add_pre_requisites(records_of(&RecordSet { ttl: 0, ..mark.clone() })),
            None => {
                message.add_pre_requisite(whole_set(&self.zone.mark_name(&edit.name), &Type::Txt, DNSClass::NONE));
                let types = edit.role.types().iter();
                message.add_pre_requisites(types.map(|kind| whole_set(&edit.name, kind, DNSClass::NONE)));
            }
        }
        let replaced = edit.remove.iter().chain(edit.put.iter().map(|set| &set.key));
        message.add_updates(replaced.map(|key| whole_set(&key.name, &key.kind, DNSClass::ANY)));
        message.add_updates(edit.put.iter().flat_map(records_of));
        message
    }
}

/// Transfers the zone only if `old` no longer stands for it.
async fn current(connection: &mut Connection<'_>, old: Option<Snapshot>) -> Result<Snapshot> {
    let serial = connection.serial().await?;
    if let Some(old) = old.filter(|old| old.serial == serial && old.transferred.elapsed() < TRANSFER_AGAIN_AFTER) {
        return Ok(old);
    }
    let (serial, records) = connection.transfer().await?;
    Ok(Snapshot { serial, records, transferred: Instant::now() })
}

fn refusal(code: ResponseCode) -> String {
    match code {
        ResponseCode::YXRRSet | ResponseCode::NXRRSet => {
            "its records changed meanwhile; this will be tried again".into()
        }
        ResponseCode::Refused | ResponseCode::NotAuth => {
            "the DNS server refuses the update; let the key change this name and its ownership record (update-policy)"
                .into()
        }
        _ => format!("the DNS server answers the update with \"{code}\"; its log says why"),
    }
}

#[async_trait]
impl Provider for Rfc2136 {
    async fn ensure_zone(&self, known_id: Option<&str>, adopt: bool) -> Result<ZoneInfo> {
        self.zone.check_id(known_id.filter(|_| adopt))?;
        let mut stored = self.snapshot.lock().await;
        let snapshot = current(&mut Connection::open(self).await?, stored.take()).await?;
        let apex = snapshot.records.values().filter(|set| set.key.name == self.zone.domain && set.key.kind == Type::Ns);
        let name_servers = apex.flat_map(|set| set.values.iter().cloned()).collect();
        *stored = Some(snapshot);
        Ok(ZoneInfo { id: self.zone.domain.clone(), name_servers })
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        let desired = Desired::of(&self.zone, content, Abilities::Plain);
        let mut stored = self.snapshot.lock().await;
        let mut connection = Connection::open(self).await?;
        let mut snapshot = current(&mut connection, stored.take()).await?;
        let (edits, mut report) = Survey::of(&self.zone, &snapshot.records).plan(&desired);
        for edit in &edits {
            match connection.update(self.update(edit)).await? {
                ResponseCode::NoError => {
                    edit.apply_to(&mut snapshot.records);
                    // If the server counts otherwise, or someone else wrote too, the next pass transfers again.
                    snapshot.serial = snapshot.serial.wrapping_add(1);
                }
                code => report.set_back(&edit.name, State::Failed { message: refusal(code) }),
            }
        }
        report.record_count = Survey::of(&self.zone, &snapshot.records).record_count();
        *stored = Some(snapshot);
        Ok(report)
    }

    async fn delete_zone(&self, _id: &str) -> Result<()> {
        match self.sync(&Content::default()).await?.removals.pop_first() {
            Some((name, State::Failed { message })) => {
                Err(Error::Permanent(format!("cannot remove {name}: {message}")))
            }
            _ => Ok(()),
        }
    }
}
