//! An object of any kind, in the form that kube's watcher needs.
//!
//! An API server stores JSON that is nested ten thousand levels deep. serde_json fails at 128, which would fail the
//! whole list. So anything below [`MAX_DEPTH`] is read as null. That is deeper than the planner accepts, so the planner
//! then refuses only that object.
//!
//! An object stays as text until the caller needs it, so that a page of a list takes no more memory than its bytes.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use kube::Resource;
use kube::core::{DynamicResourceScope, ObjectMeta};
use pilotage_crds::{Footprint, Kind, MAX_PARSED_SPEC_BYTES, unparsed};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

const MAX_DEPTH: usize = 110;
/// An object counts as large if it takes more memory than this when it is parsed.
const LARGE_BYTES: usize = 128 << 10;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Parses an object that a tenant has written, within a bounded amount of memory.
///
/// A large object loses its managed fields, and its `params` are left [`unparsed`]. If the rest of its spec is still
/// too large, the whole spec is left unparsed.
pub fn parse_bounded(object: &RawValue) -> Value {
    if is_large(object)
        && let Some(fields) = fields_of(object)
    {
        return fields.into_iter().map(|(name, value)| (name.clone(), parse_field_of_large(&name, value))).collect();
    }
    parse(object, MAX_DEPTH)
}

/// Parses one top-level field of a large object.
fn parse_field_of_large(name: &str, value: &RawValue) -> Value {
    match (name, fields_of(value)) {
        ("metadata", Some(mut metadata)) => {
            metadata.remove("managedFields");
            parse_fields(metadata)
        }
        ("spec", Some(mut spec)) => {
            let params = spec.remove("params");
            let parsed_bytes: usize = spec.values().map(|field| Footprint::of(field.get()).parsed_bytes).sum();
            if parsed_bytes > MAX_PARSED_SPEC_BYTES {
                return unparsed(value.get());
            }
            let mut spec = parse_fields(spec);
            if let Some(params) = params {
                spec["params"] = unparsed(params.get());
            }
            spec
        }
        _ => parse(value, MAX_DEPTH - 1),
    }
}

fn is_large(json: &RawValue) -> bool {
    Footprint::of(json.get()).parsed_bytes > LARGE_BYTES
}

fn fields_of(json: &RawValue) -> Option<Fields<'_>> {
    serde_json::from_str(json.get()).ok()
}

fn parse_fields(fields: Fields<'_>) -> Value {
    fields.into_iter().map(|(name, value)| (name, parse(value, MAX_DEPTH - 2))).collect()
}

fn parse(json: &RawValue, levels: usize) -> Value {
    DepthLimit(levels).deserialize(json).unwrap_or_default()
}

#[derive(Clone)]
pub(crate) struct Object<const METADATA_ONLY: bool> {
    /// Metadata with only the resource version, which is all that the watcher reads.
    meta: ObjectMeta,
    json: Box<RawValue>,
}

impl<const METADATA_ONLY: bool> Object<METADATA_ONLY> {
    /// Parses the object, and sets its `apiVersion` and `kind`. List items and metadata-only responses come without the
    /// right ones.
    pub(crate) fn into_json(self, kind: Kind, bounds_parsing: bool) -> Value {
        // A Delivery is always parsed whole: the hub has bounded its size, and writes it back with its managed fields.
        let bounds_parsing = bounds_parsing && ![Kind::Delivery, Kind::DeliveryPart].contains(&kind);
        let mut json = if bounds_parsing { parse_bounded(&self.json) } else { parse(&self.json, MAX_DEPTH) };
        if json.is_object() {
            json["apiVersion"] = json!(kind.api_version());
            json["kind"] = json!(kind.name());
        }
        json
    }

    /// Drops the `METADATA_ONLY` marker, which matters only when the request is made.
    pub(crate) fn without_marker(self) -> Object<false> {
        Object { meta: self.meta, json: self.json }
    }

    pub(crate) fn is_large(&self) -> bool {
        is_large(&self.json)
    }
}

impl<const METADATA_ONLY: bool> fmt::Debug for Object<METADATA_ONLY> {
    /// Prints no content, because the object may be a Secret.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Object")
    }
}

impl<const METADATA_ONLY: bool> Resource for Object<METADATA_ONLY> {
    type DynamicType = Kind;
    type Scope = DynamicResourceScope;

    fn kind(kind: &Kind) -> Cow<'_, str> {
        kind.name().into()
    }

    fn group(kind: &Kind) -> Cow<'_, str> {
        kind.group().into()
    }

    fn version(kind: &Kind) -> Cow<'_, str> {
        kind.version().into()
    }

    fn plural(kind: &Kind) -> Cow<'_, str> {
        kind.plural().into()
    }

    fn metadata_api() -> bool {
        METADATA_ONLY
    }

    fn meta(&self) -> &ObjectMeta {
        &self.meta
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.meta
    }
}

impl<'de, const METADATA_ONLY: bool> Deserialize<'de> for Object<METADATA_ONLY> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Default, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        struct Metadata {
            resource_version: Option<String>,
        }
        #[derive(Default, serde::Deserialize)]
        #[serde(default)]
        struct Head {
            metadata: Metadata,
        }
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let resource_version = serde_json::from_str::<Head>(json.get()).unwrap_or_default().metadata.resource_version;
        Ok(Self { meta: ObjectMeta { resource_version, ..ObjectMeta::default() }, json })
    }
}

/// Deserializes a value down to this many more levels, and reads anything deeper as null.
#[derive(Clone, Copy)]
struct DepthLimit(usize);

impl<'de> DeserializeSeed<'de> for DepthLimit {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        match self.0.checked_sub(1) {
            Some(left) => deserializer.deserialize_any(Self(left)),
            None => IgnoredAny::deserialize(deserializer).map(|_| Value::Null),
        }
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E>(self, value: $type) -> Result<Value, E> {
            Ok(value.into())
        })*
    };
}

impl<'de> Visitor<'de> for DepthLimit {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(key) = entries.next_key()? {
            map.insert(key, entries.next_value_seed(self)?);
        }
        Ok(Value::Object(map))
    }
}
