//! Converts between our record sets and DNS messages.

use std::fmt::Write as _;
use std::io;

use hickory_proto::rr::rdata::{A, AAAA, CNAME, NS, TXT};
use hickory_proto::rr::{Name, RData, Record, RecordType};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::record::{RecordSet, Type, text_strings};

/// Returns a name in normal form. Unusual bytes are escaped, so that a dot inside a label cannot be taken for a
/// separator.
pub(crate) fn name_text(name: &Name) -> String {
    let mut text = String::with_capacity(name.len());
    for label in name.iter() {
        if !text.is_empty() {
            text.push('.');
        }
        push_escaped(&mut text, &label.to_ascii_lowercase(), b". ");
    }
    text
}

fn push_escaped(text: &mut String, bytes: &[u8], also: &[u8]) {
    for &byte in bytes {
        if (b' '..=b'~').contains(&byte) && !b"\\\"".contains(&byte) && !also.contains(&byte) {
            text.push(byte.into());
        } else {
            let _ = write!(text, "\\{byte:03}");
        }
    }
}

/// Converts a name for use in a message. It panics on an invalid name, so pass only names that we have validated or
/// generated.
pub(crate) fn wire_name(name: &str) -> Name {
    Name::from_labels(name.split('.').map(str::as_bytes)).expect("a checked name fits a message")
}

pub(crate) fn wire_type(kind: &Type) -> RecordType {
    kind.as_str().parse().unwrap_or(RecordType::ZERO)
}

/// Converts one of our own record sets to records with the name `owner`.
pub(crate) fn records(owner: &Name, set: &RecordSet) -> Vec<Record> {
    let data = |value: &String| match set.key.kind {
        Type::A => value.parse().ok().map(|ip| RData::A(A(ip))),
        Type::Aaaa => value.parse().ok().map(|ip| RData::AAAA(AAAA(ip))),
        Type::Cname => Some(RData::CNAME(CNAME(wire_name(value)))),
        Type::Ns => Some(RData::NS(NS(wire_name(value)))),
        Type::Txt => TXT::try_new(text_strings(value).map(str::as_bytes)).ok().map(RData::TXT),
        Type::Soa | Type::Other(_) => None,
    };
    set.values.iter().filter_map(data).map(|data| Record::from_rdata(owner.clone(), set.ttl, data)).collect()
}

/// Converts one record to a record set. The set has no value if the type is one that we never write.
pub(crate) fn record_set(record: &Record) -> RecordSet {
    let quoted = |bytes: &[u8]| {
        let mut text = String::from('"');
        push_escaped(&mut text, bytes, b"");
        text + "\""
    };
    let value = match &record.data {
        RData::A(A(ip)) => Some(ip.to_string()),
        RData::AAAA(AAAA(ip)) => Some(ip.to_string()),
        RData::CNAME(CNAME(name)) | RData::NS(NS(name)) => Some(name_text(name)),
        RData::TXT(text) => Some(text.txt_data.iter().map(|bytes| quoted(bytes)).collect::<Vec<_>>().join(" ")),
        _ => None,
    };
    RecordSet::simple(&name_text(&record.name), Type::parse(&record.record_type().to_string()), record.ttl, value)
}

/// Reads one message. On TCP, each message is preceded by its length (RFC 1035, section 4.2.2).
pub(crate) async fn read_frame(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut message = vec![0; stream.read_u16().await?.into()];
    stream.read_exact(&mut message).await?;
    Ok(message)
}

pub(crate) async fn write_frame(stream: &mut TcpStream, message: &[u8]) -> io::Result<()> {
    let length = u16::try_from(message.len()).map_err(io::Error::other)?;
    stream.write_all(&[&length.to_be_bytes(), message].concat()).await
}
