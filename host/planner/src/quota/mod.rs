//! The quota on the memory that one tenant's objects take in the hub. Past it, the newest objects are refused, and only
//! a stub of each is kept.

mod ledger;
mod stub;

use pilotage_crds::{Footprint, Kind, MAX_PARSED_SPEC_BYTES, unparsed_text};
use pilotage_model::Meta;
use pilotage_model::json::{entries, json_size};
use serde_json::Value;

pub(crate) use self::ledger::{Entry, Ledger};
pub(crate) use self::stub::{Stub, refusal};
use crate::settings::Settings;

/// The overhead of any object, including its entries in the catalog's indexes.
const OBJECT_BYTES: usize = 1024;
/// A cluster counts for less, since little is kept of it and a fleet can have ten thousand.
const CLUSTER_BYTES: usize = 256;
/// The overhead of a label or an annotation.
const ENTRY_BYTES: usize = 16;
/// A compiled expression counts for this many times its source.
const CEL_FACTOR: usize = 16;

/// Whether a tenant's objects of this kind count against the quota. A Secret counts only if it registers a cluster.
pub(crate) fn is_charged(kind: Kind, settings: &Settings) -> bool {
    const KINDS: [Kind; 9] = [
        Kind::GRPCRoute,
        Kind::ClusterProfile,
        Kind::Gateway,
        Kind::ListenerSet,
        Kind::HTTPRoute,
        Kind::ReferenceGrant,
        Kind::ManagedZone,
        Kind::Plugin,
        Kind::Secret,
    ];
    KINDS.contains(&kind) || kind.policy().is_some() || settings.attached_kinds.contains(&kind)
}

/// The JSON text of a value, whether it was parsed or left as text.
pub(crate) fn json_of(value: &Value) -> String {
    unparsed_text(value).map_or_else(|| value.to_string(), str::to_owned)
}

/// The bytes that an object counts for. Returns `None` if its spec is too costly to parse under any quota.
pub(crate) fn charge(kind: Kind, meta: &Meta, spec: &Value) -> Option<usize> {
    let pairs = meta.labels.iter().chain(&meta.annotations).map(|(key, value)| key.len() + value.len());
    let metadata: usize = pairs.chain(meta.finalizers.iter().map(String::len)).map(|bytes| ENTRY_BYTES + bytes).sum();
    match kind {
        Kind::Secret => return Some(CLUSTER_BYTES + 2 * metadata),
        Kind::ClusterProfile => return Some(OBJECT_BYTES + 2 * metadata),
        _ if unparsed_text(spec).is_some() => return None,
        // The catalog keeps a route as text.
        _ if kind.is_route() => return Some(OBJECT_BYTES + 2 * metadata + json_size(spec)),
        _ => {}
    }
    let (mut bytes, mut parsed) = (OBJECT_BYTES + 2 * metadata, 0);
    for (field, value) in entries(spec) {
        let json = json_of(value);
        if field == "params" && kind.policy().is_some() {
            bytes += json.len();
        } else {
            parsed += Footprint::of(&json).parsed_bytes;
            bytes += if field == "cel" { CEL_FACTOR * json.len() } else { Footprint::weight_of(&json) };
        }
    }
    (parsed <= MAX_PARSED_SPEC_BYTES).then_some(bytes)
}

/// Why an object with this [`charge`] is refused.
pub(crate) fn describe(charge: Option<usize>, settings: &Settings) -> String {
    match charge {
        Some(_) => format!(
            "its namespace's objects and params can have {} bytes together (--max-tenant-bytes), and this is among \
             the newest; shrink or delete some",
            settings.max_tenant_bytes
        ),
        None => "its spec has too many small maps and lists for the hub to read; simplify it".to_owned(),
    }
}
