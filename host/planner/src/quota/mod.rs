//! The quota on what the hub holds of one tenant's objects. Past it, the newest are held as stubs, which are refused.

mod ledger;
mod stub;

use pilotage_crds::{Footprint, Kind, MAX_PARSED_SPEC_BYTES, unparsed_text};
use serde_json::Value;

pub(crate) use self::ledger::{Entry, Ledger};
pub(crate) use self::stub::{Stub, refusal};
use crate::meta::json_size;
use crate::{Meta, Settings};

/// What any object takes, with its place in the catalog's indexes.
const OBJECT_BYTES: usize = 1024;
/// A fleet can have ten thousand, and little is kept of each.
const CLUSTER_BYTES: usize = 256;
/// What a label or an annotation takes besides its text.
const ENTRY_BYTES: usize = 16;
/// How much larger an expression is once it is compiled, against what a quota allows for parsed JSON.
const CEL_FACTOR: usize = 16;

/// Whether objects of this kind count, if they are a tenant's. Of Secrets, only clusters do.
pub(crate) fn is_charged(kind: Kind, settings: &Settings) -> bool {
    const KINDS: [Kind; 7] = [
        Kind::Gateway,
        Kind::ListenerSet,
        Kind::HTTPRoute,
        Kind::ReferenceGrant,
        Kind::ManagedZone,
        Kind::Plugin,
        Kind::Secret,
    ];
    KINDS.contains(&kind) || Kind::POLICIES.contains(&kind) || settings.attached_kinds.contains(&kind)
}

/// A value as JSON, whether or not it has been parsed.
pub(crate) fn json_of(value: &Value) -> String {
    unparsed_text(value).map_or_else(|| value.to_string(), str::to_owned)
}

/// What an object counts for. `None` if its spec is too costly to parse, whatever the quota.
pub(crate) fn charge(kind: Kind, meta: &Meta, spec: &Value) -> Option<usize> {
    let entries = meta.labels.iter().chain(&meta.annotations).map(|(key, value)| key.len() + value.len());
    let metadata: usize = entries.chain(meta.finalizers.iter().map(String::len)).map(|bytes| ENTRY_BYTES + bytes).sum();
    match kind {
        Kind::Secret => return Some(CLUSTER_BYTES + 2 * metadata),
        // Only its parents are kept.
        Kind::HTTPRoute => return Some(OBJECT_BYTES + json_size(&spec["parentRefs"])),
        _ if unparsed_text(spec).is_some() => return None,
        _ => {}
    }
    let (mut bytes, mut parsed) = (OBJECT_BYTES + 2 * metadata, 0);
    for (field, value) in spec.as_object().into_iter().flatten() {
        let json = json_of(value);
        if field == "params" && Kind::POLICIES.contains(&kind) {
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
