//! The types that Kubernetes adds to CEL, and the functions that several of them share.

use std::any::Any;
use std::cmp::Ordering;
use std::fmt;
use std::net::IpAddr;
use std::sync::Arc;

use cel_interpreter::common::types::{DYN_TYPE, Kind, STRING_TYPE, Type};
use cel_interpreter::common::value::{StaticVal, Val};
use ipnet::IpNet;
use pilotage_model::Quantity;

use super::format::Format;
use super::pattern::Pattern;
use super::{Arg, CallResult, boolean, integer, string};
use crate::cel::values::Boxed;

pub(in crate::cel) static TYPES: [Type; 6] = [
    Type::simple_type(Kind::Opaque, "kubernetes.Quantity"),
    Type::simple_type(Kind::Opaque, "kubernetes.Semver"),
    Type::simple_type(Kind::Opaque, "net.IP"),
    Type::simple_type(Kind::Opaque, "net.CIDR"),
    Type::simple_type(Kind::Opaque, "kubernetes.URL"),
    Type::simple_type(Kind::Opaque, "kubernetes.NamedFormat"),
];

#[derive(Clone, Debug)]
pub(in crate::cel) enum Extension {
    Quantity(Quantity),
    Version(semver::Version),
    Ip(IpAddr),
    Cidr(IpNet),
    /// Text that is known to be a URL.
    Url(String),
    Format(&'static Format),
    /// A constant regular expression, compiled with the CEL expression. To the user it is still a string.
    Pattern(Arc<Pattern>),
}

impl Extension {
    pub(in crate::cel) fn pattern(source: &str) -> Result<Self, String> {
        Pattern::get(source).map(Self::Pattern)
    }

    /// The number of bytes that copying or comparing the value may read.
    pub(in crate::cel) fn byte_size(&self) -> usize {
        64 + match self {
            Self::Version(version) => version.pre.len() + version.build.len(),
            Self::Url(url) => url.len(),
            _ => 0,
        }
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quantity(quantity) => quantity.fmt(f),
            Self::Version(version) => version.fmt(f),
            Self::Ip(address) => address.fmt(f),
            Self::Cidr(network) => network.fmt(f),
            Self::Url(url) => url.fmt(f),
            Self::Format(format) => f.write_str(format.name),
            Self::Pattern(_) => f.write_str("regular expression"),
        }
    }
}

impl Val for Extension {
    fn get_type(&self) -> &Type {
        match self {
            Self::Quantity(_) => &TYPES[0],
            Self::Version(_) => &TYPES[1],
            Self::Ip(_) => &TYPES[2],
            Self::Cidr(_) => &TYPES[3],
            Self::Url(_) => &TYPES[4],
            Self::Format(_) => &TYPES[5],
            Self::Pattern(_) => &STRING_TYPE,
        }
    }

    fn cel_type() -> &'static Type {
        &DYN_TYPE
    }

    fn equals(&self, other: &dyn Val) -> bool {
        match (self, other.downcast_ref::<Self>()) {
            (Self::Quantity(a), Some(Self::Quantity(b))) => a == b,
            // Semantic versioning ignores build metadata in comparisons.
            (Self::Version(a), Some(Self::Version(b))) => {
                (a.major, a.minor, a.patch, &a.pre) == (b.major, b.minor, b.patch, &b.pre)
            }
            (Self::Ip(a), Some(Self::Ip(b))) => a == b,
            (Self::Cidr(a), Some(Self::Cidr(b))) => a == b,
            (Self::Url(a), Some(Self::Url(b))) => a == b,
            (Self::Format(a), Some(Self::Format(b))) => a.name == b.name,
            _ => false,
        }
    }

    fn clone_as_boxed<'v>(&self) -> Boxed<'v> {
        Box::new(self.clone())
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

impl StaticVal for Extension {}

pub(super) fn to_string<'v>(_: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::Extension(value)] = args else { return None };
    Some(Ok(string(value.to_string())))
}

pub(super) fn compare<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let order = match args {
        [Arg::Extension(Extension::Quantity(a)), Arg::Extension(Extension::Quantity(b))] => a.compare(*b),
        [Arg::Extension(Extension::Version(a)), Arg::Extension(Extension::Version(b))] => a.cmp_precedence(b),
        _ => return None,
    };
    Some(Ok(match name {
        "isLessThan" => boolean(order == Ordering::Less),
        "isGreaterThan" => boolean(order == Ordering::Greater),
        _ => integer(order as i64),
    }))
}

/// Escapes a key for use as one step of a JSON Pointer (RFC 6901).
pub(super) fn escape_key<'v>(_: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let [Arg::Text(key)] = args else { return None };
    Some(Ok(string(key.replace('~', "~0").replace('/', "~1"))))
}
