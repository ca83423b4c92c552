//! The provider for dynamic updates (RFC 2136), signed with TSIG (RFC 8945).
//!
//! Each name is changed by one atomic update. The update's prerequisites make the server check that the name is still
//! ours, or still free.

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
use crate::edits::{Edit, Records, ZoneInventory};
use crate::ownership::Zone;
use crate::record::{RecordSet, Type};
use crate::wire::{records, wire_name, wire_type};
use crate::{AddressPolicy, Content, Error, Provider, Report, Result, State, ZoneInfo};

/// The longest time for which a snapshot is trusted, because some servers can be edited without a change of serial.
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
    /// Checks the settings. No connection is made yet.
    pub fn new(domain: &str, owner: &str, config: &Rfc2136Config, policy: AddressPolicy) -> Result<Self> {
        let (host, port) = config.host_and_port()?;
        let (zone, signer) = (Zone::new(domain, owner)?, config.signer()?);
        Ok(Self { zone, host, port, signer, policy, snapshot: Mutex::default() })
    }

    fn update_message(&self, edit: &Edit) -> Message {
        let whole_set = |name: &str, kind: &Type, class| {
            let mut record = Record::update0(wire_name(name), 0, wire_type(kind));
            record.dns_class = class;
            record
        };
        let records_of = |set: &RecordSet| records(&wire_name(&set.key.name), set);
        let mut message = Message::query();
        message.metadata.op_code = OpCode::Update;
        message.add_zone(Query::query(wire_name(&self.zone.domain), RecordType::SOA));
        match &edit.ownership_record {
            Some(ownership_record) => {
                message.add_pre_requisites(records_of(&RecordSet { ttl: 0, ..ownership_record.clone() }))
            }
            None => {
                message.add_pre_requisite(whole_set(
                    &self.zone.ownership_record_name(&edit.name),
                    &Type::Txt,
                    DNSClass::NONE,
                ));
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

/// Returns `old` if it is still current, and otherwise transfers the zone.
async fn current_snapshot(connection: &mut Connection<'_>, old: Option<Snapshot>) -> Result<Snapshot> {
    let serial = connection.serial().await?;
    if let Some(old) = old.filter(|old| old.serial == serial && old.transferred.elapsed() < TRANSFER_AGAIN_AFTER) {
        return Ok(old);
    }
    let (serial, records) = connection.transfer().await?;
    Ok(Snapshot { serial, records, transferred: Instant::now() })
}

fn describe_refusal(code: ResponseCode) -> String {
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
        if adopt {
            self.zone.check_id(known_id)?;
        }
        let mut stored = self.snapshot.lock().await;
        let snapshot = current_snapshot(&mut Connection::open(self).await?, stored.take()).await?;
        let apex = snapshot.records.values().filter(|set| set.key.name == self.zone.domain && set.key.kind == Type::Ns);
        let name_servers = apex.flat_map(|set| set.values.iter().cloned()).collect();
        *stored = Some(snapshot);
        Ok(ZoneInfo { id: self.zone.domain.clone(), name_servers })
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        let desired = Desired::of(&self.zone, content, Abilities::Plain);
        let mut stored = self.snapshot.lock().await;
        let mut connection = Connection::open(self).await?;
        let mut snapshot = current_snapshot(&mut connection, stored.take()).await?;
        let (edits, mut report) = ZoneInventory::of(&self.zone, &snapshot.records).plan(&desired);
        for edit in &edits {
            match connection.update(self.update_message(edit)).await? {
                ResponseCode::NoError => {
                    edit.apply_to(&mut snapshot.records);
                    // If the server numbers its serials differently, or someone else wrote too, the serials will differ
                    // and the next sync transfers the zone again.
                    snapshot.serial = snapshot.serial.wrapping_add(1);
                }
                code => report.downgrade(&edit.name, State::Failed { message: describe_refusal(code) }),
            }
        }
        report.record_count = ZoneInventory::of(&self.zone, &snapshot.records).record_count();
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
