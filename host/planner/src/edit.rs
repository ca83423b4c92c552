//! Finds and words the edits that the history gives as causes.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::Edit;
use pilotage_model::text::{printable, truncate};
use serde_json::Value;

use crate::problem::field_path;

/// An entry of the history names at most this many fields.
pub(crate) const MAX_EDITS: usize = 3;
const MAX_VALUE_BYTES: usize = 80;

/// An edit of one field. Null stands for a field that is absent.
pub(crate) fn edit(object: &str, field: &str, old: &Value, new: &Value) -> Edit {
    let show = |value: &Value| (!value.is_null()).then(|| truncate(&printable(&value.to_string()), MAX_VALUE_BYTES));
    Edit { object: object.to_owned(), field: truncate(field, 2 * MAX_VALUE_BYTES), old: show(old), new: show(new) }
}

/// Adds the fields below `path` in which two versions of an object differ, until there are [`MAX_EDITS`].
pub(crate) fn compare(object: &str, path: &str, old: &Value, new: &Value, edits: &mut Vec<Edit>) {
    if old == new || edits.len() >= MAX_EDITS {
        return;
    }
    if let (Some(old), Some(new)) = (by_name(old), by_name(new)) {
        for name in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let [old, new] = [&old, &new].map(|items| items.get(name).copied().unwrap_or(&Value::Null));
            compare(object, &format!("{path}[{}]", printable(name)), old, new, edits);
        }
        return;
    }
    // A map of labels that comes or goes says more by its entries than as a whole.
    let is_labels = ["labels", "annotations"].iter().any(|section| path.ends_with(section));
    if (old.is_object() && new.is_object()) || is_labels {
        let keys = [old, new].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
        for key in keys.collect::<BTreeSet<_>>() {
            compare(object, &field_path(path, key), &old[key], &new[key], edits);
        }
    } else {
        edits.push(edit(object, path, old, new));
    }
}

/// The items of a list in which each has a name, as listeners do.
fn by_name(list: &Value) -> Option<BTreeMap<&str, &Value>> {
    list.as_array()?.iter().map(|item| Some((item.get("name")?.as_str()?, item))).collect()
}

/// Says what became of a field, as in `went from 10 to 99`.
pub(crate) fn describe(edit: &Edit) -> String {
    match (&edit.old, &edit.new) {
        (Some(old), Some(new)) => format!("went from {old} to {new}"),
        (None, Some(new)) if new.starts_with('{') => "was added".to_owned(),
        (None, Some(new)) => format!("was set to {new}"),
        (_, None) => "was removed".to_owned(),
    }
}

/// Turns `Kind/namespace/name` into `Kind namespace/name`.
pub(crate) fn spoken(object: &str) -> String {
    object.replacen('/', " ", 1)
}
