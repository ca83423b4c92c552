//! Asks name servers and resolvers, over TCP.

use std::collections::BTreeSet;
use std::net::SocketAddr;
use std::time::Duration;

use hickory_proto::op::{Message, Query, ResponseCode};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::record::{RecordSet, Type};
use crate::wire::{read_frame, record_set, wire_name, wire_type, write_frame};

pub(crate) const PORT: u16 = 53;
const DEADLINE: Duration = Duration::from_secs(3);

/// A recursive resolver, by its addresses. An error is the rest of a sentence about it, such as "does not answer".
pub struct Resolver(pub Vec<SocketAddr>);

impl Resolver {
    /// The resolver that this machine's programs use.
    pub fn of_system() -> Result<Self, String> {
        let config = std::fs::read("/etc/resolv.conf").map_err(|error| format!("/etc/resolv.conf: {error}"))?;
        let servers = resolv_conf::Config::parse_with_errors(&config).0.nameservers;
        Ok(Self(servers.into_iter().map(|ip| SocketAddr::new(ip.into(), PORT)).collect()))
    }

    /// The hostnames in a domain's NS records.
    pub async fn name_servers(&self, domain: &str) -> Result<BTreeSet<String>, String> {
        query_server(&self.0, domain, &Type::Ns, true).await
    }
}

/// Queries a server, and returns the values at `name` itself. Without `recurse`, a CNAME's target counts as a value
/// too.
pub(crate) async fn query_server(
    server: &[SocketAddr],
    name: &str,
    kind: &Type,
    recurse: bool,
) -> Result<BTreeSet<String>, String> {
    let mut request = Message::query();
    request.metadata.recursion_desired = recurse;
    request.add_query(Query::query(wire_name(name), wire_type(kind)));
    let request = request.to_vec().map_err(|error| format!("cannot be asked: {error}"))?;
    let exchange = async {
        let mut stream = TcpStream::connect(server).await?;
        write_frame(&mut stream, &request).await?;
        read_frame(&mut stream).await
    };
    let bytes = timeout(DEADLINE, exchange).await.map_err(|_| "does not answer".to_owned())?;
    let bytes = bytes.map_err(|error| format!("does not answer: {error}"))?;
    let response = Message::from_vec(&bytes).map_err(|_| "does not speak DNS".to_owned())?;
    if !matches!(response.response_code, ResponseCode::NoError | ResponseCode::NXDomain) {
        return Err(format!("answers \"{}\"", response.response_code));
    }
    let is_asked = |set: &RecordSet| set.key.kind == *kind || (set.key.kind == Type::Cname && !recurse);
    let sets = response.answers.iter().map(record_set).filter(|set| set.key.name == name && is_asked(set));
    Ok(sets.flat_map(|set| set.values).collect())
}
