//! The values that expressions see.
//!
//! Scalars and optionals are the cel crate's own types. Lists and maps are ours, because the crate copies its own in
//! full at every use, and its maps have a random order.

mod json;
mod list;
mod map;

use cel_interpreter::ExecutionError;
use cel_interpreter::common::traits;
use cel_interpreter::common::types::{CelBytes, CelDouble, CelInt, CelOptional, CelString, CelUInt, Kind};
use cel_interpreter::common::value::{CowVal, Val};

use self::json::{TimeFields, from_json};
pub(super) use self::json::{from_input, to_json};
pub(super) use self::list::List;
pub(super) use self::map::Map;
use super::functions::Extension;
use super::meter;

pub(super) type Boxed<'v> = Box<dyn Val + 'v>;
pub(super) type ValResult<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

/// The memory of one boxed value and its slot in a list.
pub(super) const ELEMENT_BYTES: usize = 64;
/// The cost of making, and later freeing, one boxed value.
pub(super) const ELEMENT_COST: u64 = 50;
/// The memory of an empty list or map.
const CONTAINER_BYTES: usize = 96;
/// The cost of parsing a time in the input.
const TIME_COST: u64 = 500;
/// The cost of yielding one element.
const STEP_COST: u64 = 20;

pub(super) fn kind(value: &dyn Val) -> Kind {
    value.get_type().kind()
}

pub(super) fn text<'b>(value: &'b (dyn Val + '_)) -> Option<&'b str> {
    value.downcast_ref::<CelString>().map(CelString::inner)
}

/// The number of elements of a list or map.
pub(super) fn length(container: &dyn Val) -> usize {
    container.as_sizer().map_or(0, |sizer| *sizer.size().inner() as usize)
}

/// The elements of a list, or the keys of a map in order.
pub(super) fn elements<'b, 'v>(container: &'b (dyn Val + 'v)) -> impl Iterator<Item = &'b (dyn Val + 'v)> {
    let mut items = container.as_iterable().map(|iterable| iterable.iter());
    std::iter::from_fn(move || items.as_mut()?.next())
}

/// The keys of a map in order, with their values.
pub(super) fn entries<'b, 'v>(map: &'b (dyn Val + 'v)) -> impl Iterator<Item = (&'b (dyn Val + 'v), CowVal<'b, 'v>)> {
    elements(map).filter_map(move |key| Some((key, map.as_indexer()?.get(key).ok()?)))
}

/// The number of bytes that comparing `value` may read. The elements of a list or map are not counted, because they are
/// charged separately.
pub(super) fn byte_size(value: &dyn Val) -> usize {
    match kind(value) {
        Kind::String => text(value).map_or(0, str::len),
        Kind::Bytes => value.downcast_ref::<CelBytes>().map_or(0, |bytes| bytes.inner().len()),
        Kind::Opaque => match value.downcast_ref::<CelOptional>() {
            Some(optional) => ELEMENT_BYTES + optional.option().map_or(0, byte_size),
            None => value.downcast_ref::<Extension>().map_or(0, Extension::byte_size),
        },
        _ => 0,
    }
}

/// Charges for one use of `value`: enough to copy, compare or search it once.
pub(super) fn charge_use(value: &dyn Val) {
    let bytes = byte_size(value);
    if bytes > 0 {
        meter::spend_each(bytes, 1);
        // A string that is borrowed from the input is copied without allocating.
        if value.downcast_ref::<CelString>().and_then(CelString::as_borrowed).is_none() {
            meter::allocate(bytes);
        }
    }
}

/// Compares two elements, and charges for it, since each element may be compared many times.
pub(super) fn equal(a: &dyn Val, b: &dyn Val) -> bool {
    // The cel crate is slow to compare values of different types, and of those only numbers can be equal.
    let is_number = |kind| matches!(kind, Kind::Int | Kind::UInt | Kind::Double);
    let (cost, may_be_equal) = match (kind(a), kind(b)) {
        (ours, theirs) if ours == theirs => (STEP_COST + byte_size(a) as u64 / 4, true),
        (ours, theirs) if is_number(ours) && is_number(theirs) => (4 * STEP_COST, true),
        _ => (STEP_COST, false),
    };
    meter::spend(cost);
    may_be_equal && a.equals(b)
}

/// The value of an int, a uint, or a double with no fraction.
fn whole_number(value: &dyn Val) -> Option<i128> {
    if let Some(int) = value.downcast_ref::<CelInt>() {
        return Some((*int.inner()).into());
    }
    if let Some(uint) = value.downcast_ref::<CelUInt>() {
        return Some((*uint.inner()).into());
    }
    let double = *value.downcast_ref::<CelDouble>()?.inner();
    (double.fract() == 0.0).then_some(double as i128)
}

/// The error for an index of the wrong type. The interpreter turns it into one that names the operator and both types.
fn wrong_index(index: &dyn Val) -> ExecutionError {
    ExecutionError::UnexpectedType { got: index.get_type().name().to_owned(), want: "key".to_owned() }
}

/// An iterator that charges for each value that it yields.
struct Metered<'b, 'v>(std::slice::Iter<'b, Boxed<'v>>);

impl<'b, 'v: 'w, 'w> traits::Iterator<'b, 'w> for Metered<'b, 'v> {
    fn next(&mut self) -> Option<&'b (dyn Val + 'w)> {
        let value = self.0.next()?.as_ref();
        meter::spend(STEP_COST);
        charge_use(value);
        Some(value)
    }
}

/// Charges for a container of `count` boxed values.
fn charge_elements(count: usize) {
    meter::spend_each(count + 1, ELEMENT_COST);
    meter::allocate(CONTAINER_BYTES + count * ELEMENT_BYTES);
}
