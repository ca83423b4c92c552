//! CEL lists. A list is either built by the expression and shared between its copies, or borrowed from the input.

use std::sync::{Arc, OnceLock};

use cel_interpreter::ExecutionError;
use cel_interpreter::common::traits::{self, Container, Indexer, Iterable, Sizer, Zeroer};
use cel_interpreter::common::types::{CelInt, Kind, LIST_TYPE, Type};
use cel_interpreter::common::value::{CowVal, Val};
use serde_json::Value;

use super::{
    Boxed, ELEMENT_COST, Metered, TimeFields, ValResult, charge_elements, charge_use, elements, equal, from_json, kind,
    length, text, whole_number, wrong_index,
};
use crate::cel::errors::error;
use crate::cel::meter;

#[derive(Debug)]
pub(in crate::cel) enum List<'v> {
    Built(Arc<Vec<Boxed<'v>>>),
    /// A list in the input. Its elements are boxed only for a loop, which needs references to them.
    Input(&'v [Value], TimeFields, OnceLock<Vec<Boxed<'v>>>),
}

impl<'v> List<'v> {
    pub(in crate::cel) fn boxed(items: Vec<Boxed<'v>>) -> Boxed<'v> {
        charge_elements(items.len());
        for item in &items {
            charge_use(item.as_ref());
        }
        Box::new(Self::Built(Arc::new(items)))
    }

    /// Converts a list of the cel crate's into one of ours. Any other value is returned unchanged.
    pub(in crate::cel) fn from_upstream(value: Boxed<'v>) -> Boxed<'v> {
        Vec::try_from(value).map_or_else(|other| other, Self::boxed)
    }

    fn len(&self) -> usize {
        match self {
            Self::Built(items) => items.len(),
            Self::Input(items, ..) => items.len(),
        }
    }
}

impl Val for List<'_> {
    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        &LIST_TYPE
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
        kind(other) == Kind::List
            && length(other) == self.len()
            && elements(self).zip(elements(other)).all(|(ours, theirs)| equal(ours, theirs))
    }

    fn clone_as_boxed<'w>(&self) -> Boxed<'w>
    where
        Self: 'w,
    {
        Box::new(match self {
            Self::Built(items) => Self::Built(items.clone()),
            Self::Input(items, times, _) => Self::Input(items, *times, OnceLock::new()),
        })
    }
}

impl Container for List<'_> {
    fn contains(&self, wanted: &dyn Val) -> Result<bool, ExecutionError> {
        Ok(match (self, text(wanted)) {
            (Self::Built(items), _) => items.iter().any(|item| equal(wanted, item.as_ref())),
            // Compare strings without boxing them, because `cluster.name in params.names` is common.
            (Self::Input(items, ..), Some(wanted)) => {
                meter::spend_each(items.len(), 4 + wanted.len() as u64 / 16);
                items.iter().any(|item| item.as_str() == Some(wanted))
            }
            (Self::Input(items, times, _), None) => items.iter().any(|item| {
                meter::spend(ELEMENT_COST);
                equal(wanted, from_json(item, *times).as_ref())
            }),
        })
    }
}

impl Indexer for List<'_> {
    fn get<'b, 'w>(&'b self, index: &dyn Val) -> ValResult<'b, 'w>
    where
        Self: 'w,
    {
        let index = whole_number(index).ok_or_else(|| wrong_index(index))?;
        let Some(index) = usize::try_from(index).ok().filter(|index| *index < self.len()) else {
            return Err(error(format!("index {index} is out of range for a list of size {}", self.len())));
        };
        let item = match self {
            Self::Built(items) => CowVal::Borrowed(items[index].as_ref()),
            Self::Input(items, times, _) => CowVal::Owned(from_json(&items[index], *times)),
        };
        charge_use(item.as_ref());
        Ok(item)
    }

    fn steal<'w>(self: Box<Self>, index: &dyn Val) -> Result<Boxed<'w>, ExecutionError>
    where
        Self: 'w,
    {
        self.get(index).map(CowVal::into_owned)
    }
}

impl Iterable for List<'_> {
    fn iter<'b, 'w>(&'b self) -> Box<dyn traits::Iterator<'b, 'w> + 'b>
    where
        Self: 'w,
    {
        let items = match self {
            Self::Built(items) => items,
            Self::Input(items, times, boxed) => boxed.get_or_init(|| {
                charge_elements(items.len());
                items.iter().map(|item| from_json(item, *times)).collect()
            }),
        };
        Box::new(Metered(items.iter()))
    }
}

impl Sizer for List<'_> {
    fn size(&self) -> CelInt {
        (self.len() as i64).into()
    }
}

impl Zeroer for List<'_> {
    fn is_zero_value(&self) -> bool {
        self.len() == 0
    }
}
