//! Record sets in a form that is the same for all providers, so that desired and actual records can be compared.

use std::collections::BTreeSet;
use std::fmt;

use pilotage_crds::{Location, alias_zone};

/// The records of one name and type. With weighted or geo routing, each alternative is a set of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RecordSet {
    pub(crate) key: SetKey,
    pub(crate) ttl: u32,
    pub(crate) routing: Routing,
    /// The records' data. Names and addresses are in normal form, and TXT strings are quoted as in a zone file.
    pub(crate) values: BTreeSet<String>,
    /// The id of the set's health check at Route53. A desired set has the check's key here until the check exists.
    pub(crate) check: Option<String>,
}

/// The identity of a record set within its zone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SetKey {
    pub(crate) name: String,
    pub(crate) kind: Type,
    /// The set identifier, which every set has unless its routing is simple.
    pub(crate) id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Type {
    A,
    Aaaa,
    Cname,
    Ns,
    Soa,
    Txt,
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Routing {
    Simple,
    Weighted(u8),
    Geo(Location),
    /// A kind of routing that we never write, such as by latency.
    Other,
}

/// What a name is used for. The role decides which record types the name's owner controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Host,
    Delegation,
}

impl RecordSet {
    pub(crate) fn simple(name: &str, kind: Type, ttl: u32, values: impl IntoIterator<Item = String>) -> Self {
        let key = SetKey { name: name.to_owned(), kind, id: None };
        Self { key, ttl, routing: Routing::Simple, values: values.into_iter().collect(), check: None }
    }

    /// If this set is an alias, returns the load balancer's hostname and hosted zone. An alias is an A set whose value
    /// is a hostname.
    pub(crate) fn alias(&self) -> Option<(&str, &'static str)> {
        if self.key.kind != Type::A {
            return None;
        }
        let hostname = self.values.first()?;
        Some((hostname, alias_zone(hostname)?))
    }
}

impl fmt::Display for SetKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.kind.as_str())
    }
}

impl Type {
    pub(crate) fn parse(text: &str) -> Self {
        let known = [Self::A, Self::Aaaa, Self::Cname, Self::Ns, Self::Soa, Self::Txt];
        known.into_iter().find(|kind| kind.as_str() == text).unwrap_or_else(|| Self::Other(text.to_owned()))
    }

    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::A => "A",
            Self::Aaaa => "AAAA",
            Self::Cname => "CNAME",
            Self::Ns => "NS",
            Self::Soa => "SOA",
            Self::Txt => "TXT",
            Self::Other(text) => text,
        }
    }
}

impl Role {
    pub(crate) fn types(self) -> &'static [Type] {
        match self {
            Self::Host => &[Type::A, Type::Aaaa, Type::Cname],
            Self::Delegation => &[Type::Ns],
        }
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Delegation => "delegation",
        }
    }
}

/// Splits a TXT value into its quoted strings.
pub(crate) fn text_strings(value: &str) -> impl Iterator<Item = &str> {
    value.split('"').skip(1).step_by(2)
}
