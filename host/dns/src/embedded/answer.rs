//! Parses a DNS request, and encodes the response to it.

use std::sync::atomic::Ordering;

use hickory_proto::op::{DEFAULT_MAX_PAYLOAD_LEN, Edns, Header, Message, MessageType, Metadata, OpCode, ResponseCode};
use hickory_proto::rr::{DNSClass, RecordType};
use hickory_proto::serialize::binary::BinDecodable;

use super::zones::ServedZones;
use crate::name;
use crate::wire::name_text;

#[derive(Clone, Copy)]
pub(super) enum Transport {
    Udp,
    Tcp,
}

/// Returns the response to a request. Any other message gets no response, because answering a response could start a
/// loop between two servers.
pub(super) fn respond(served: &ServedZones, bytes: &[u8], transport: Transport) -> Option<Vec<u8>> {
    let header = Header::from_bytes(bytes).ok().filter(|header| header.message_type == MessageType::Query)?;
    let mut response = Message::response(header.id, header.op_code);
    response.metadata = Metadata::response_from_request(&header);
    let request = if header.counts.queries == 1 { Message::from_vec(bytes).ok() } else { None };
    let Some(request) = request else {
        response.metadata.response_code = ResponseCode::FormErr;
        return response.to_vec().ok();
    };

    response.queries.clone_from(&request.queries);
    if let Some(theirs) = &request.edns {
        let mut ours = Edns::new();
        ours.set_max_payload(DEFAULT_MAX_PAYLOAD_LEN).set_dnssec_ok(theirs.flags().dnssec_ok);
        response.set_edns(ours);
    }
    if let Err(code) = look_up(served, &request, &mut response) {
        response.metadata.response_code = code;
    }

    let limit = match transport {
        Transport::Udp => request.max_payload().clamp(512, DEFAULT_MAX_PAYLOAD_LEN),
        Transport::Tcp => u16::MAX,
    };
    let whole = response.to_vec().ok().filter(|whole| whole.len() <= limit.into());
    whole.or_else(|| response.truncate().to_vec().ok())
}

fn look_up(served: &ServedZones, request: &Message, response: &mut Message) -> Result<(), ResponseCode> {
    let query = request.queries.first().ok_or(ResponseCode::FormErr)?;
    if request.version() > 0 {
        return Err(ResponseCode::BADVERS);
    }
    if !served.ready.load(Ordering::Acquire) {
        return Err(ResponseCode::ServFail);
    }
    if request.op_code != OpCode::Query {
        return Err(ResponseCode::NotImp);
    }
    if query.query_class != DNSClass::IN || matches!(query.query_type, RecordType::AXFR | RecordType::IXFR) {
        return Err(ResponseCode::Refused);
    }
    let name = name_text(&query.name);
    let trees = served.trees.read();
    let most_specific_zone = |name: &str| name::suffixes(name).find_map(|suffix| trees.get(suffix));
    // A DS record belongs to the parent zone, if we serve that too.
    let parent_zone = match name.split_once('.') {
        Some((_, parent)) if query.query_type == RecordType::DS => most_specific_zone(parent),
        _ => None,
    };
    let tree = parent_zone.or_else(|| most_specific_zone(&name)).ok_or(ResponseCode::Refused)?;
    let is_in_zone = |target: &str| most_specific_zone(target).is_some_and(|other| std::ptr::eq(other, tree));
    tree.answer((query.name.clone(), &name), query.query_type, is_in_zone, response);
    Ok(())
}
