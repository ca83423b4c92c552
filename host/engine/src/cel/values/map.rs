//! CEL maps, ordered by key. A map is either built by the expression and shared between its copies, or borrowed from
//! the input.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use cel_interpreter::ExecutionError;
use cel_interpreter::common::traits::{self, Container, Indexer, Iterable, Sizer, Zeroer};
use cel_interpreter::common::types::{CelBool, CelDouble, CelInt, CelString, Kind, MAP_TYPE, Type};
use cel_interpreter::common::value::{CowVal, Val};
use pilotage_model::properties::MAX_PROPERTIES;
use pilotage_planner::fleet::{Field, FleetView};
use serde_json::Value;

use super::{
    Boxed, ELEMENT_COST, List, Metered, TIME_COST, TimeFields, ValResult, charge_elements, charge_use, entries, equal,
    kind, length, text, whole_number, wrong_index,
};
use crate::cel::errors::{error, quoted};
use crate::cel::functions::timestamp;
use crate::cel::meter;

/// The fields of `cluster`. They must stay sorted, because a loop over `cluster` yields them in this order.
const CLUSTER_FIELDS: [&str; 10] =
    ["annotations", "gateways", "labels", "name", "placed", "properties", "ready", "shared", "since", "state"];

#[derive(Debug)]
pub(in crate::cel) struct Map<'v> {
    source: Source<'v>,
    /// The keys of a borrowed map. They are boxed only for a loop, which needs references to them.
    keys: OnceLock<Vec<Boxed<'v>>>,
}

#[derive(Clone, Debug)]
enum Source<'v> {
    /// Sorted keys, and their values.
    Built(Arc<(Vec<Boxed<'v>>, Vec<Boxed<'v>>)>),
    Input(&'v serde_json::Map<String, Value>, TimeFields),
    Strings(&'v BTreeMap<String, String>),
    /// A cluster of the fleet, by its index. The fields that change often are read through the view, which records that.
    Cluster(&'v FleetView, u32),
    Properties(&'v FleetView, u32),
}

/// A key in the form in which it is compared. Equal numbers are the same key, whatever their types.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    Bool(bool),
    Number(i128),
    Text(&'a str),
    /// A double with a fraction. It can be looked up, but no map contains it.
    Fraction,
}

impl<'a> Key<'a> {
    fn of(value: &'a dyn Val) -> Option<Self> {
        match kind(value) {
            Kind::String => text(value).map(Self::Text),
            Kind::Boolean => value.downcast_ref::<CelBool>().map(|flag| Self::Bool(*flag.inner())),
            Kind::Int | Kind::UInt | Kind::Double => Some(whole_number(value).map_or(Self::Fraction, Self::Number)),
            _ => None,
        }
    }
}

/// Formats a key for a message.
fn display_key(key: &dyn Val) -> String {
    match Key::of(key) {
        Some(Key::Text(text)) => quoted(text),
        Some(Key::Bool(flag)) => flag.to_string(),
        Some(Key::Number(number)) => number.to_string(),
        _ => key.downcast_ref::<CelDouble>().map(|double| format!("{:?}", double.inner())).unwrap_or_default(),
    }
}

impl<'v> Map<'v> {
    pub(in crate::cel) fn boxed(mut entries: Vec<(Boxed<'v>, Boxed<'v>)>) -> Result<Boxed<'v>, ExecutionError> {
        charge_elements(2 * entries.len() + 1);
        meter::spend_each(entries.len(), 30 * u64::from(entries.len().max(1).ilog2()));
        for (key, value) in &entries {
            if !matches!(kind(key.as_ref()), Kind::String | Kind::Int | Kind::UInt | Kind::Boolean) {
                let found = key.get_type().name();
                return Err(error(format!("a map key must be a string, int, uint or bool, not {found}")));
            }
            charge_use(key.as_ref());
            charge_use(value.as_ref());
        }
        entries.sort_by(|a, b| Key::of(a.0.as_ref()).cmp(&Key::of(b.0.as_ref())));
        if let Some(pair) = entries.windows(2).find(|pair| Key::of(pair[0].0.as_ref()) == Key::of(pair[1].0.as_ref())) {
            return Err(error(format!("the map repeats the key {}", display_key(pair[0].0.as_ref()))));
        }
        Ok(Box::new(Self::of(Source::Built(Arc::new(entries.into_iter().unzip())))))
    }

    pub(super) fn input(object: &'v serde_json::Map<String, Value>, times: TimeFields) -> Self {
        Self::of(Source::Input(object, times))
    }

    /// The `cluster` variable.
    pub(in crate::cel) fn cluster(fleet: &'v FleetView, index: u32) -> Self {
        Self::of(Source::Cluster(fleet, index))
    }

    fn cluster_field(fleet: &'v FleetView, index: u32, key: &str) -> Result<Option<Boxed<'v>>, ExecutionError> {
        let cluster = &fleet.fleet().clusters()[index as usize];
        let string = |text: &'v str| Box::new(CelString::from(text)) as Boxed<'v>;
        let flag = |set: bool| Box::new(CelBool::from(set));
        Ok(Some(match key {
            "name" => string(&cluster.name),
            "labels" => Box::new(Self::of(Source::Strings(&cluster.labels))),
            "annotations" => Box::new(Self::of(Source::Strings(&cluster.annotations))),
            "properties" => Box::new(Self::of(Source::Properties(fleet, index))),
            "shared" => flag(cluster.shared),
            "placed" => flag(fleet.is_placed(index)),
            "ready" => flag(cluster.ready),
            "state" => string(fleet.value(index, Field::State).unwrap_or_default()),
            "since" => {
                meter::spend(TIME_COST);
                timestamp(fleet.value(index, Field::Since).unwrap_or_default())?
            }
            "gateways" => List::boxed(fleet.neighbours(index).map(string).collect()),
            _ => return Ok(None),
        }))
    }

    fn of(source: Source<'v>) -> Self {
        Self { source, keys: OnceLock::new() }
    }

    fn len(&self) -> usize {
        match &self.source {
            Source::Built(built) => built.0.len(),
            Source::Input(object, _) => object.len(),
            Source::Strings(strings) => strings.len(),
            Source::Cluster(..) => CLUSTER_FIELDS.len(),
            Source::Properties(fleet, index) => fleet.properties(*index).len(),
        }
    }

    fn find<'b>(&'b self, key: &dyn Val) -> Result<Option<CowVal<'b, 'v>>, ExecutionError> {
        let key = Key::of(key).ok_or_else(|| wrong_index(key))?;
        // Counting a cluster's properties would make the decision depend on all of them.
        let size = if matches!(self.source, Source::Properties(..)) { MAX_PROPERTIES } else { self.len() };
        meter::spend(15 * u64::from(size.max(2).ilog2()));
        let string = |text: &'v str| CowVal::owned(CelString::from(text));
        Ok(match (&self.source, key) {
            (Source::Built(built), _) => {
                let found = built.0.binary_search_by(|other| Key::of(other.as_ref()).cmp(&Some(key)));
                found.ok().map(|index| CowVal::Borrowed(built.1[index].as_ref()))
            }
            (Source::Input(object, times), Key::Text(key)) => {
                object.get(key).map(|value| CowVal::Owned(times.field(key, value)))
            }
            (Source::Strings(strings), Key::Text(key)) => strings.get(key).map(|text| string(text)),
            (Source::Cluster(fleet, index), Key::Text(key)) => {
                Self::cluster_field(fleet, *index, key)?.map(CowVal::Owned)
            }
            (Source::Properties(fleet, index), Key::Text(key)) => {
                meter::spend(ELEMENT_COST + key.len() as u64);
                fleet.value(*index, Field::Property(key)).map(string)
            }
            _ => None,
        })
    }

    fn keys(&self) -> &[Boxed<'v>] {
        let boxed = |names: &mut dyn Iterator<Item = &'v str>| {
            charge_elements(self.len());
            names.map(|name| Box::new(CelString::from(name)) as Boxed<'v>).collect()
        };
        match &self.source {
            Source::Built(built) => &built.0,
            // The keys are already sorted, as long as serde_json is built without `preserve_order`.
            Source::Input(object, _) => self.keys.get_or_init(|| boxed(&mut object.keys().map(String::as_str))),
            Source::Strings(strings) => self.keys.get_or_init(|| boxed(&mut strings.keys().map(String::as_str))),
            Source::Properties(fleet, index) => {
                self.keys.get_or_init(|| boxed(&mut fleet.properties(*index).keys().map(String::as_str)))
            }
            Source::Cluster(..) => self.keys.get_or_init(|| boxed(&mut CLUSTER_FIELDS.iter().copied())),
        }
    }
}

impl Val for Map<'_> {
    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        &MAP_TYPE
    }

    fn as_container(&self) -> Option<&dyn Container> {
        Some(self)
    }

    fn as_indexer<'b, 'w>(&'b self) -> Option<&'b (dyn Indexer + 'w)>
    where
        Self: 'w,
    {
        Some(self)
    }

    fn as_iterable<'b, 'w>(&'b self) -> Option<&'b (dyn Iterable + 'w)>
    where
        Self: 'w,
    {
        Some(self)
    }

    fn as_sizer(&self) -> Option<&dyn Sizer> {
        Some(self)
    }

    fn as_zeroer(&self) -> Option<&dyn Zeroer> {
        Some(self)
    }

    fn equals(&self, other: &dyn Val) -> bool {
        meter::spend(ELEMENT_COST);
        kind(other) == Kind::Map
            && length(other) == self.len()
            && entries(other).all(|(key, theirs)| {
                meter::spend(2 * ELEMENT_COST);
                matches!(self.find(key), Ok(Some(ours)) if equal(ours.as_ref(), theirs.as_ref()))
            })
    }

    fn clone_as_boxed<'w>(&self) -> Boxed<'w>
    where
        Self: 'w,
    {
        Box::new(Self::of(self.source.clone()))
    }
}

impl Container for Map<'_> {
    fn contains(&self, key: &dyn Val) -> Result<bool, ExecutionError> {
        Ok(self.find(key)?.is_some())
    }
}

impl Indexer for Map<'_> {
    fn get<'b, 'w>(&'b self, key: &dyn Val) -> ValResult<'b, 'w>
    where
        Self: 'w,
    {
        let Some(value) = self.find(key)? else {
            meter::spend(3 * ELEMENT_COST);
            return Err(ExecutionError::NoSuchKey(Arc::new(display_key(key))));
        };
        charge_use(value.as_ref());
        Ok(value)
    }

    fn steal<'w>(self: Box<Self>, key: &dyn Val) -> Result<Boxed<'w>, ExecutionError>
    where
        Self: 'w,
    {
        self.get(key).map(CowVal::into_owned)
    }
}

impl Iterable for Map<'_> {
    fn iter<'b, 'w>(&'b self) -> Box<dyn traits::Iterator<'b, 'w> + 'b>
    where
        Self: 'w,
    {
        Box::new(Metered(self.keys().iter()))
    }
}

impl Sizer for Map<'_> {
    fn size(&self) -> CelInt {
        (self.len() as i64).into()
    }
}

impl Zeroer for Map<'_> {
    fn is_zero_value(&self) -> bool {
        self.len() == 0
    }
}
