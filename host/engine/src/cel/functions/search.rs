//! `indexOf` and `lastIndexOf` on lists, and the one case on strings that the cel crate gets wrong.

use cel_interpreter::common::types::{CelBool, CelInt, CelString};
use cel_interpreter::common::value::Val;

use super::{Arg, CallResult, integer};
use crate::cel::values::{Boxed, elements, equal};

pub(super) fn position<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let is_first = name == "indexOf";
    let found = match *args {
        [Arg::List(list), wanted] => in_list(list, wanted, is_first),
        // The cel crate treats an offset at the end of the string as out of range. That would fail a search that
        // continues after a match at the end.
        [Arg::Text(text), Arg::Text(needle), Arg::Int(from)]
            if !needle.is_empty() && from == text.chars().count() as i64 =>
        {
            if is_first {
                None
            } else {
                text.rfind(needle).map(|start| text[..start].chars().count())
            }
        }
        _ => return None,
    };
    Some(Ok(integer(found.map_or(-1, |index| index as i64))))
}

fn in_list(list: &dyn Val, wanted: Arg<'_, '_>, is_first: bool) -> Option<usize> {
    let wanted: Boxed<'_> = match wanted {
        Arg::Text(text) => Box::new(CelString::from(text)),
        Arg::Int(int) => Box::new(CelInt::from(int)),
        Arg::Bool(flag) => Box::new(CelBool::from(flag)),
        Arg::Extension(value) => value.clone_as_boxed(),
        Arg::List(value) | Arg::Other(value) => value.clone_as_boxed(),
    };
    let mut found = elements(list).enumerate().filter(|(_, item)| equal(*item, wanted.as_ref()));
    if is_first { found.next() } else { found.last() }.map(|(index, _)| index)
}
