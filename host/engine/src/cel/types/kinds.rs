//! Sets of the kinds of value, such as "an int or a string".

/// One bit for each kind.
pub(super) type Kinds = u32;

pub(super) const NULL: Kinds = 1;
pub(super) const BOOL: Kinds = 1 << 1;
pub(super) const INT: Kinds = 1 << 2;
pub(super) const UINT: Kinds = 1 << 3;
pub(super) const DOUBLE: Kinds = 1 << 4;
pub(super) const STRING: Kinds = 1 << 5;
pub(super) const BYTES: Kinds = 1 << 6;
pub(super) const TIMESTAMP: Kinds = 1 << 7;
pub(super) const DURATION: Kinds = 1 << 8;
pub(super) const TYPE: Kinds = 1 << 9;
pub(super) const QUANTITY: Kinds = 1 << 10;
pub(super) const SEMVER: Kinds = 1 << 11;
pub(super) const IP: Kinds = 1 << 12;
pub(super) const CIDR: Kinds = 1 << 13;
pub(super) const URL: Kinds = 1 << 14;
pub(super) const FORMAT: Kinds = 1 << 15;
pub(super) const LIST: Kinds = 1 << 16;
pub(super) const MAP: Kinds = 1 << 17;
pub(super) const OPTIONAL: Kinds = 1 << 18;
/// A value of which nothing is known.
pub(super) const DYN: Kinds = 1 << 19;

pub(super) const NUMBER: Kinds = INT | UINT | DOUBLE;
pub(super) const KEY: Kinds = STRING | INT | UINT | BOOL;
pub(super) const ANY: Kinds = (1 << NAMES.len()) - 1;

/// The names that errors at run time use too, in the order of the bits.
const NAMES: [&str; 20] = [
    "null",
    "bool",
    "int",
    "uint",
    "double",
    "string",
    "bytes",
    "timestamp",
    "duration",
    "type",
    "kubernetes.Quantity",
    "kubernetes.Semver",
    "net.IP",
    "net.CIDR",
    "kubernetes.URL",
    "kubernetes.NamedFormat",
    "list",
    "map",
    "optional",
    "dyn",
];

/// Each kind in the set.
pub(super) fn each(kinds: Kinds) -> impl Iterator<Item = Kinds> + Clone {
    (0..NAMES.len()).map(|bit| 1 << bit).filter(move |kind| kinds & kind != 0)
}

pub(super) fn name(kind: Kinds) -> &'static str {
    NAMES[kind.trailing_zeros() as usize]
}

/// Describes a value of one of these kinds, as in `an int or a string`.
pub(super) fn a_value_of(kinds: Kinds) -> String {
    let with_article = |kind| match kind {
        NULL | BYTES => name(kind).to_owned(),
        INT | OPTIONAL => format!("an {}", name(kind)),
        _ => format!("a {}", name(kind)),
    };
    each(kinds).map(with_article).collect::<Vec<_>>().join(" or ")
}
