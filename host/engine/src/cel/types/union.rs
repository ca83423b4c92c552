//! A type, as the union of all that a value can be.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use pilotage_planner::shape::Shape;
use serde_json::Value;

use super::kinds::{
    BOOL, DOUBLE, DURATION, DYN, INT, Kinds, LIST, MAP, NULL, NUMBER, OPTIONAL, STRING, TIMESTAMP, UINT,
};
use crate::cel::meter;

/// Whatever nests deeper than this counts as `dyn`, so that no recursion over a type can overflow the stack.
const MAX_DEPTH: u8 = 32;
/// A list of up to this many shallow items remembers the type at each index, for those who use it as a record.
const MAX_POSITIONS: usize = 8;
const MAX_POSITION_DEPTH: u8 = 2;
const JOIN_COST: u64 = 40;
const FIELD_BYTES: usize = 100;

/// The default type has no kinds. It is that of a value which cannot occur, such as an item of an empty list.
#[derive(Clone, Default)]
pub(super) struct Type<'a> {
    pub(super) kinds: Kinds,
    /// Whether the value may come from `params`, where `2.0` can have become `2`, and null can stand for "not set".
    pub(super) is_data: bool,
    depth: u8,
    list: Option<Rc<ListType<'a>>>,
    map: Option<Rc<MapType<'a>>>,
    /// The value of an optional.
    inner: Option<Rc<Type<'a>>>,
}

#[derive(Clone)]
struct ListType<'a> {
    item: Type<'a>,
    positions: Option<Vec<Type<'a>>>,
}

#[derive(Clone, Default)]
pub(super) struct MapType<'a> {
    /// The name of an input whose fields are declared, so that any other key is a mistake.
    pub(super) name: Option<&'a str>,
    /// Whether there may be fields of which nothing is known.
    pub(super) is_open: bool,
    pub(super) keys: Kinds,
    pub(super) fields: BTreeMap<&'a str, Type<'a>>,
    /// The values whose keys are not known.
    pub(super) rest: Type<'a>,
    values: OnceCell<Type<'a>>,
}

impl<'a> MapType<'a> {
    pub(super) fn new(keys: Kinds, fields: BTreeMap<&'a str, Type<'a>>, rest: Type<'a>) -> Self {
        Self { keys, fields, rest, ..Self::default() }
    }

    /// The type of the value of any key.
    pub(super) fn values(&self) -> Type<'a> {
        let unknown = Type::of(if self.is_open { DYN } else { 0 });
        self.values.get_or_init(|| Type::union(self.fields.values().chain([&self.rest, &unknown]))).clone()
    }

    fn join(&mut self, other: &Self) {
        self.name = self.name.filter(|name| other.name == Some(name));
        self.is_open |= other.is_open;
        self.keys |= other.keys;
        self.values.take();
        self.rest.join(&other.rest);
        for (key, field) in &other.fields {
            self.fields.entry(key).or_default().join(field);
        }
    }
}

impl<'a> Type<'a> {
    /// A value of one of these kinds, of which none may have parts.
    pub(super) fn of(kinds: Kinds) -> Self {
        Self { kinds, ..Self::default() }
    }

    pub(super) fn list(item: Self) -> Self {
        let item = item.capped();
        Self { depth: item.depth + 1, list: Some(Rc::new(ListType { item, positions: None })), ..Self::of(LIST) }
    }

    /// A list that has exactly these items.
    pub(super) fn list_of(items: impl ExactSizeIterator<Item = Self>) -> Self {
        let (mut item, mut positions) = (Self::default(), (items.len() <= MAX_POSITIONS).then(Vec::new));
        for next in items {
            item.join(&next);
            if let Some(positions) = &mut positions {
                positions.push(next);
            }
        }
        let (positions, item) = (positions.filter(|_| item.depth <= MAX_POSITION_DEPTH), item.capped());
        Self { depth: item.depth + 1, list: Some(Rc::new(ListType { item, positions })), ..Self::of(LIST) }
    }

    pub(super) fn map(map: MapType<'a>) -> Self {
        let depth = map.fields.values().chain([&map.rest]).map(|field| field.depth).max().unwrap_or(0) + 1;
        Self { depth, map: Some(Rc::new(map)), ..Self::of(MAP) }.capped()
    }

    pub(super) fn optional(inner: Self) -> Self {
        let inner = inner.capped();
        Self { depth: inner.depth + 1, inner: Some(Rc::new(inner)), ..Self::of(OPTIONAL) }
    }

    fn capped(self) -> Self {
        if self.depth > MAX_DEPTH { Self::of(DYN) } else { self }
    }

    pub(super) fn of_shape(shape: &'a Shape) -> Self {
        match shape {
            Shape::Any => Self::of(DYN),
            Shape::Bool => Self::of(BOOL),
            Shape::Int => Self::of(INT),
            Shape::String => Self::of(STRING),
            Shape::Timestamp => Self::of(TIMESTAMP),
            Shape::Duration => Self::of(DURATION),
            Shape::List(item) => Self::list(Self::of_shape(item)),
            Shape::Map(value) => Self::map(MapType::new(STRING, BTreeMap::new(), Self::of_shape(value))),
            Shape::Object(object) => {
                let fields = object.fields.iter().map(|(key, field)| (key.as_str(), Self::of_shape(field)));
                let map = MapType::new(STRING, fields.collect(), Self::default());
                Self::map(MapType { name: Some(&object.name), is_open: object.is_open, ..map })
            }
        }
    }

    /// The type of these `params`, which also have the entries `unread`.
    pub(super) fn of_params(params: &'a Value, unread: &[&'a str]) -> Self {
        let mut found = Self::of_data(params);
        if let Some(map) = &mut found.map {
            Rc::make_mut(map).fields.extend(unread.iter().map(|key| (*key, Self::of(DYN))));
        }
        found
    }

    fn of_data(value: &'a Value) -> Self {
        let found = match value {
            Value::Null => Self::of(NULL),
            Value::Bool(_) => Self::of(BOOL),
            Value::Number(number) if number.is_i64() => Self::of(INT),
            Value::Number(number) if number.is_u64() => Self::of(UINT),
            Value::Number(_) => Self::of(DOUBLE),
            Value::String(_) => Self::of(STRING),
            Value::Array(items) => Self::list_of(items.iter().map(Self::of_data)),
            Value::Object(map) => {
                let fields = map.iter().map(|(key, value)| (key.as_str(), Self::of_data(value)));
                Self::map(MapType::new(STRING, fields.collect(), Self::default()))
            }
        };
        Self { is_data: true, ..found }
    }

    /// `dyn` if the value may be that, and otherwise the type that cannot occur.
    fn unknown_part(&self) -> Self {
        Self::of(self.kinds & DYN)
    }

    /// The type of the items, where this is a list.
    pub(super) fn item(&self) -> Self {
        Self::union(self.list.iter().map(|list| &list.item).chain([&self.unknown_part()]))
    }

    /// The type of the item at one index, where this is a list that remembers it.
    pub(super) fn item_at(&self, index: usize) -> Option<Self> {
        Some(Self::union([self.list.as_ref()?.positions.as_ref()?.get(index)?, &self.unknown_part()]))
    }

    /// The type of the value, where this is an optional.
    pub(super) fn inner(&self) -> Self {
        Self::union(self.inner.as_deref().into_iter().chain([&self.unknown_part()]))
    }

    pub(super) fn as_map(&self) -> Option<&MapType<'a>> {
        self.map.as_deref()
    }

    /// This type without some kinds.
    pub(super) fn without(&self, kinds: Kinds) -> Self {
        let kinds = self.kinds & !kinds;
        Self {
            kinds,
            list: self.list.clone().filter(|_| kinds & LIST != 0),
            map: self.map.clone().filter(|_| kinds & MAP != 0),
            inner: self.inner.clone().filter(|_| kinds & OPTIONAL != 0),
            ..*self
        }
    }

    pub(super) fn union<'b>(types: impl IntoIterator<Item = &'b Self>) -> Self
    where
        'a: 'b,
    {
        let mut all = Self::default();
        for other in types {
            all.join(other);
        }
        all
    }

    /// Widens this type to include `other`.
    pub(super) fn join(&mut self, other: &Self) {
        meter::spend(JOIN_COST);
        self.kinds |= other.kinds;
        self.is_data |= other.is_data;
        self.depth = self.depth.max(other.depth);
        join_part(&mut self.inner, other.inner.as_ref(), |_| 1, Self::join);
        join_part(&mut self.map, other.map.as_ref(), |map| map.fields.len(), MapType::join);
        join_part(
            &mut self.list,
            other.list.as_ref(),
            |_| MAX_POSITIONS,
            |ours, theirs| {
                ours.item.join(&theirs.item);
                match (&mut ours.positions, &theirs.positions) {
                    (Some(ours), Some(theirs)) if ours.len() == theirs.len() => {
                        ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.join(theirs));
                    }
                    _ => ours.positions = None,
                }
            },
        );
    }

    /// If no value of this type can equal one of `other`, returns the two sets of kinds that are the reason.
    pub(super) fn mismatch(&self, other: &Self) -> Option<(Kinds, Kinds)> {
        let is_unknown = |side: &Self| side.kinds == 0 || side.kinds & DYN != 0 || (side.kinds == NULL && side.is_data);
        let common = self.kinds & other.kinds;
        if is_unknown(self) || is_unknown(other) || (self.kinds & NUMBER != 0 && other.kinds & NUMBER != 0) {
            return None;
        }
        match common {
            0 => Some((self.kinds, other.kinds)),
            LIST => self.item().mismatch(&other.item()),
            OPTIONAL => self.inner().mismatch(&other.inner()),
            _ => None,
        }
    }
}

/// Joins one part of two types. `size` is the number of fields that a copy of the part has.
fn join_part<T: Clone>(ours: &mut Option<Rc<T>>, theirs: Option<&Rc<T>>, size: fn(&T) -> usize, join: fn(&mut T, &T)) {
    match (ours.as_mut(), theirs) {
        (Some(ours), Some(theirs)) if !Rc::ptr_eq(ours, theirs) => {
            if Rc::strong_count(ours) > 1 {
                meter::allocate((size(ours) + 1) * FIELD_BYTES);
            }
            join(Rc::make_mut(ours), theirs);
        }
        (None, _) => *ours = theirs.cloned(),
        _ => {}
    }
}
