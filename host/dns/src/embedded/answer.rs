//! From a request's bytes to a response's.

use std::sync::atomic::Ordering;

use hickory_proto::op::{DEFAULT_MAX_PAYLOAD_LEN, Edns, Header, Message, MessageType, Metadata, OpCode, ResponseCode};
use hickory_proto::rr::{DNSClass, RecordType};
use hickory_proto::serialize::binary::BinDecodable;

use super::Catalog;
use crate::wire::name_text;

#[derive(Clone, Copy)]
pub(super) enum Transport {
    Udp,
    Tcp,
}

/// Gives nothing for what is not a request: answering a response could start a loop between two servers.
pub(super) fn respond(catalog: &Catalog, bytes: &[u8], transport: Transport) -> Option<Vec<u8>> {
    let header = Header::from_bytes(bytes).ok().filter(|header| header.message_type == MessageType::Query)?;
    let mut response = Message::response(header.id, header.op_code);
    response.metadata = Metadata::response_from_request(&header);
    let request = (header.counts.queries == 1).then(|| Message::from_vec(bytes).ok()).flatten();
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
    if let Err(code) = look_up(catalog, &request, &mut response) {
        response.metadata.response_code = code;
    }

    let limit = match transport {
        Transport::Udp => request.max_payload().clamp(512, DEFAULT_MAX_PAYLOAD_LEN),
        Transport::Tcp => u16::MAX,
    };
    let whole = response.to_vec().ok().filter(|whole| whole.len() <= limit.into());
    whole.or_else(|| response.truncate().to_vec().ok())
}

fn look_up(catalog: &Catalog, request: &Message, response: &mut Message) -> Result<(), ResponseCode> {
    let query = request.queries.first().ok_or(ResponseCode::FormErr)?;
    if request.version() > 0 {
        return Err(ResponseCode::BADVERS);
    }
    if !catalog.ready.load(Ordering::Acquire) {
        return Err(ResponseCode::ServFail);
    }
    if request.op_code != OpCode::Query {
        return Err(ResponseCode::NotImp);
    }
    if query.query_class != DNSClass::IN || matches!(query.query_type, RecordType::AXFR | RecordType::IXFR) {
        return Err(ResponseCode::Refused);
    }
    let name = name_text(&query.name);
    let parent = name.split_once('.').filter(|_| query.query_type == RecordType::DS);
    let tree = parent.and_then(|(_, parent)| catalog.find(parent)).or_else(|| catalog.find(&name));
    let tree = tree.ok_or(ResponseCode::Refused)?;
    let is_here =
        |target: &str| catalog.find(target).is_some_and(|other| other.name_servers.key == tree.name_servers.key);
    tree.answer((query.name.clone(), &name), query.query_type, is_here, response);
    Ok(())
}
