//! JSON that is kept as text until it is used.
//!
//! Parsed, JSON of many small maps takes up to a hundred times its size, and tenants choose its shape.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::{Key, Kind, ObjectId, names};

/// The only key of the map that replaces a value which was left as text.
const UNPARSED: &str = "pilotage.dev/unparsed";

/// A spec that would take more than this when it is parsed is refused.
pub const MAX_PARSED_SPEC_BYTES: usize = 24 << 20;
/// This many bytes in memory count as one byte of a quota. Ordinary manifests are near this ratio.
const PARSED_PER_BYTE: usize = 6;
/// A cluster's report on one listener takes about this many bytes.
const LISTENER_BYTES: usize = 1024;

/// The JSON parser refuses a value that is nested more deeply.
const MAX_TEXT_DEPTH: usize = 127;
/// The JSON parser gives keys that start like this a meaning of their own.
const PARSERS_KEY: &str = "$serde_json::private::";

/// The live objects, by the hash of their text. A plan and its Deliveries to a thousand clusters contain the same
/// objects, which are thus in memory only once.
static INTERNED: LazyLock<Mutex<HashMap<u64, Weak<Contents>>>> = LazyLock::new(Mutex::default);
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// What parsing some JSON would cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    /// About how many bytes the JSON takes as a [`Value`].
    pub parsed_bytes: usize,
    /// How deeply the JSON is nested.
    pub depth: usize,
}

impl Footprint {
    /// Measures valid JSON in one pass, without parsing it.
    pub fn of(json: &str) -> Self {
        let (mut footprint, mut depth, mut bytes) = (Self::default(), 0, json.bytes());
        while let Some(byte) = bytes.next() {
            // These are the smallest allocations of a B-tree node, a vector and a string.
            footprint.parsed_bytes += match byte {
                b'{' => 640,
                b'[' => 128,
                b'"' => 24 + skip_string(&mut bytes),
                b',' => 40,
                b':' => 16,
                _ => 0,
            };
            match byte {
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = usize::saturating_sub(depth, 1),
                _ => {}
            }
            footprint.depth = footprint.depth.max(depth);
        }
        footprint
    }

    /// The quota that JSON uses when it is kept parsed: its length, or more if it consists of many small parts.
    pub fn weight_of(json: &str) -> usize {
        json.len().max(Self::of(json).parsed_bytes / PARSED_PER_BYTE)
    }
}

/// Consumes a string after its opening quote, and returns its length.
fn skip_string(bytes: &mut impl Iterator<Item = u8>) -> usize {
    let mut length = 0;
    while let Some(byte) = bytes.next().filter(|byte| *byte != b'"') {
        if byte == b'\\' {
            bytes.next();
        }
        length += 1;
    }
    length
}

/// Whether the text of a value is sure to parse as that value again. If not, the value has to stay parsed.
pub fn reads_back(json: &str) -> bool {
    Footprint::of(json).depth <= MAX_TEXT_DEPTH && !json.contains(PARSERS_KEY)
}

/// A placeholder for a value whose JSON is too costly to parse on arrival.
pub fn unparsed(json: &str) -> Value {
    json!({UNPARSED: json})
}

/// The JSON that an [`unparsed`] value stands for.
pub fn unparsed_text(value: &Value) -> Option<&str> {
    let text = value.as_object().filter(|map| map.len() == 1)?.get(UNPARSED)?.as_str()?;
    serde_json::from_str::<&RawValue>(text).is_ok().then_some(text)
}

/// A Kubernetes object as text, with what identifies it. Clones share the text.
#[derive(Clone, Debug)]
pub struct PackedObject(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    id: Option<ObjectId>,
    source: Option<Key>,
    json: Box<RawValue>,
    hash: u64,
    weight: usize,
}

fn interned() -> MutexGuard<'static, HashMap<u64, Weak<Contents>>> {
    INTERNED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PackedObject {
    /// Packs an object. Its keys are sorted, so equal objects have equal text.
    pub fn of(object: &Value) -> Self {
        let json = to_raw_value(object).expect("a value is JSON");
        let hash = HASHER.hash_one(json.get());
        let known = interned().get(&hash).and_then(Weak::upgrade);
        if let Some(known) = known.filter(|known| known.json.get() == json.get()) {
            return Self(known);
        }
        let source = object["metadata"]["annotations"][names::SOURCE].as_str().and_then(Key::parse);
        let listeners = object["spec"]["listeners"].as_array().map_or(0, Vec::len);
        let weight = Footprint::weight_of(json.get()) + listeners * LISTENER_BYTES;
        let contents = Arc::new(Contents { id: ObjectId::of(object), source, json, hash, weight });
        interned().insert(hash, Arc::downgrade(&contents));
        Self(contents)
    }

    /// Parses the object. An object that is nested too deeply to parse reads as null.
    pub fn unpack(&self) -> Value {
        serde_json::from_str(self.json()).unwrap_or_default()
    }

    /// The object's JSON text.
    pub fn json(&self) -> &str {
        self.0.json.get()
    }

    /// The bytes that the object counts for in the quotas on Deliveries.
    pub fn weight(&self) -> usize {
        self.0.weight
    }

    /// The object's kind, namespace and name, if the kind is known.
    pub fn id(&self) -> Option<&ObjectId> {
        self.0.id.as_ref()
    }

    /// Whether it is of this kind.
    pub fn is(&self, kind: Kind) -> bool {
        self.id().is_some_and(|id| id.kind == kind)
    }

    /// Whether it is a route.
    pub fn is_route(&self) -> bool {
        self.id().is_some_and(|id| id.kind.is_route())
    }

    /// Whether it is a delivered ReferenceGrant that opens a backend to routes.
    pub fn is_backend_grant(&self) -> bool {
        self.id()
            .is_some_and(|id| id.kind == Kind::ReferenceGrant && id.key.name.starts_with(names::BACKEND_GRANT_PREFIX))
    }

    /// For a copy that has the kind of its original, the id of that original on the hub.
    pub fn original(&self) -> Option<ObjectId> {
        Some(ObjectId::new(self.id()?.kind, self.source()?.clone()))
    }

    /// The object on the hub that this is a copy of.
    pub fn source(&self) -> Option<&Key> {
        self.0.source.as_ref()
    }

    /// Whether this is a cluster's copy of that object on the hub.
    pub fn is_copy_of(&self, original: &ObjectId) -> bool {
        self.source() == Some(&original.key)
            && self.id().is_some_and(|id| id.kind == original.kind && id.key.name == original.key.name)
    }
}

impl Drop for Contents {
    fn drop(&mut self) {
        let mut interned = interned();
        if interned.get(&self.hash).is_some_and(|entry| entry.strong_count() == 0) {
            interned.remove(&self.hash);
        }
    }
}

impl PartialEq for PackedObject {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.json() == other.json())
    }
}

impl Eq for PackedObject {}

impl Hash for PackedObject {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.hash(state);
    }
}

impl Serialize for PackedObject {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.json.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PackedObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(|object| Self::of(&object))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_are_not_structure() {
        let footprint = Footprint::of(r#"{"a\"[{":[[1]],"b\\":{}}"#);
        assert_eq!(footprint.depth, 3);
        assert_eq!(footprint.parsed_bytes, 2 * 640 + 2 * 128 + (24 + 4) + (24 + 2) + 40 + 2 * 16);
    }

    #[test]
    fn equal_objects_share_their_text_until_the_last_is_dropped() {
        let object = json!({"kind": "only in this test"});
        let (one, other) = (PackedObject::of(&object), PackedObject::of(&object));
        assert!(Arc::ptr_eq(&one.0, &other.0));
        assert_eq!(one.unpack(), object);
        let hash = one.0.hash;
        drop((one, other));
        assert!(!interned().contains_key(&hash));
    }
}
