//! Asks a zone's name servers whether they serve the records that were given to ExternalDNS.
//!
//! A DNSEndpoint's status does not prove that: ExternalDNS updates it on reading the object, before it applies the
//! records and even if it never does.

use std::collections::BTreeSet;
use std::net::SocketAddr;

use crate::desired::DesiredName;
use crate::lookup::{PORT, Resolver, query_server};
use crate::record::{RecordSet, Routing, Type};
use crate::{AddressPolicy, Error, Result};

const MAX_SERVERS: usize = 8;
/// How often a weighted name is queried, since each query returns only one of its answers.
const WEIGHTED_QUERIES: usize = 16;

/// The name servers of one zone, each with its addresses.
pub(super) struct NameServers {
    servers: Vec<(String, Vec<SocketAddr>)>,
    policy: AddressPolicy,
}

impl NameServers {
    /// Resolves the servers in `named`, each given as HOST or HOST:PORT. Without `named`, it uses the domain's NS
    /// records, as the hub's resolver gives them.
    pub(super) async fn of(domain: &str, named: Option<&[String]>, policy: AddressPolicy) -> Result<Self> {
        let names = match named {
            Some(named) => named.to_vec(),
            None => discover_name_servers(domain, policy).await?,
        };
        let mut servers = Vec::new();
        for name in names.into_iter().take(MAX_SERVERS) {
            let (host, port) = crate::name::host_and_port(&name)
                .ok_or_else(|| Error::Permanent(format!("{name:?} is not HOST or HOST:PORT")))?;
            let addresses = policy.resolve(&host, port).await?;
            servers.push((name, addresses));
        }
        Ok(Self { servers, policy })
    }

    /// Succeeds if every server gives the desired answers for `name`. The error says what a server gave instead.
    pub(super) async fn confirm(&self, name: &str, wanted: &DesiredName) -> Result<()> {
        let own: Vec<_> = wanted.sets.iter().filter(|set| set.key.name == name).collect();
        let is_weighted = own.iter().any(|set| set.routing != Routing::Simple);
        for (server, addresses) in &self.servers {
            for kind in [Type::A, Type::Aaaa] {
                for _ in 0..if is_weighted { WEIGHTED_QUERIES } else { 1 } {
                    let answer = query_server(addresses, name, &kind, false).await;
                    let answer = answer.map_err(|why| Error::Transient(format!("{server} {why}")))?;
                    if !self.matches_desired(&answer, &own, &kind).await {
                        let seen = if answer.is_empty() { "nothing".to_owned() } else { crate::text::some_of(&answer) };
                        return Err(Error::Transient(format!("{server} answers {} with {seen}", kind.as_str())));
                    }
                }
            }
        }
        Ok(())
    }

    async fn matches_desired(&self, answer: &BTreeSet<String>, sets: &[&RecordSet], kind: &Type) -> bool {
        let sets: Vec<_> = sets.iter().filter(|set| set.key.kind == *kind || set.key.kind == Type::Cname).collect();
        if sets.iter().any(|set| set.values == *answer) || (sets.is_empty() && answer.is_empty()) {
            return true;
        }
        // Some providers turn a CNAME into an alias, and answer with the addresses of its target, if it has any.
        for target in sets.iter().filter(|set| set.key.kind == Type::Cname).flat_map(|set| &set.values) {
            let addresses = self.policy.resolve(target, PORT).await.unwrap_or_default();
            let is_flattened = addresses.iter().any(|address| answer.contains(&address.ip().to_string()));
            if is_flattened || (answer.is_empty() && *kind == Type::Aaaa) {
                return true;
            }
        }
        false
    }
}

async fn discover_name_servers(domain: &str, policy: AddressPolicy) -> Result<Vec<String>> {
    let failed = |why: &str| Error::Transient(format!("cannot find the name servers of {domain}: {why}"));
    if policy.only_loopback {
        return Err(failed("the hub runs with --only-loopback"));
    }
    let resolver = Resolver::of_system().map_err(|why| failed(&why))?;
    // The domain may be part of a parent zone, and have no NS records of its own.
    for zone in crate::name::suffixes(domain).filter(|zone| zone.contains('.')) {
        let found = resolver.name_servers(zone).await;
        let found = found.map_err(|why| failed(&format!("the hub's resolver {why}")))?;
        if !found.is_empty() {
            return Ok(found.into_iter().collect());
        }
    }
    Err(failed("it has no NS records"))
}
