//! A parsed value together with the line numbers of its fields.

use std::collections::BTreeMap;

use serde_json::Value;

/// A tree of line numbers with the same shape as a value. To save memory it stores no keys: the children are in the
/// order of the value's own items or entries.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    pub(super) line: usize,
    children: Box<[Lines]>,
}

impl Lines {
    /// Returns a tree that gives the same line for every field.
    pub(super) fn at(line: usize) -> Self {
        Self { line, children: Box::default() }
    }

    /// The lines of a value's children. Those of a generated value have none of their own, and get their parent's.
    fn into_children(self) -> impl Iterator<Item = Self> {
        self.children.into_iter().chain(std::iter::repeat(Self::at(self.line)))
    }

    /// Finds a field of `value` and its lines. For a field that is absent, returns its nearest ancestor.
    pub(super) fn find<'a>(&'a self, value: &'a Value, field: &str) -> (&'a Value, &'a Self) {
        let (step, rest) = match field.strip_prefix('[') {
            Some(inside) => inside.split_once(']').unwrap_or((inside, "")),
            None => field.split_at(field.find(['.', '[']).unwrap_or(field.len())),
        };
        let child = match value {
            _ if field.is_empty() => None,
            Value::Object(map) => {
                map.iter().enumerate().find(|(_, (key, _))| *key == step).map(|(at, (_, child))| (at, child))
            }
            Value::Array(items) => step.parse().ok().and_then(|at: usize| Some((at, items.get(at)?))),
            _ => None,
        };
        let found = child
            .and_then(|(at, child)| Some(self.children.get(at)?.find(child, rest.strip_prefix('.').unwrap_or(rest))));
        found.unwrap_or((value, self))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub(super) value: Value,
    pub(super) lines: Lines,
}

impl Node {
    pub(super) fn scalar(value: Value, line: usize) -> Self {
        Self { value, lines: Lines::at(line) }
    }

    pub(super) fn sequence(items: Vec<Self>, line: usize) -> Self {
        let (values, children): (Vec<_>, Vec<_>) = items.into_iter().map(|item| (item.value, item.lines)).unzip();
        Self { value: values.into(), lines: Lines { line, children: children.into() } }
    }

    pub(super) fn mapping(entries: BTreeMap<String, Self>, line: usize) -> Self {
        let (map, children): (_, Vec<_>) =
            entries.into_iter().map(|(key, node)| ((key, node.value), node.lines)).unzip();
        Self { value: Value::Object(map), lines: Lines { line, children: children.into() } }
    }

    /// Returns the items of a sequence, or nothing for any other value.
    pub(super) fn into_items(self) -> Vec<Self> {
        let Value::Array(items) = self.value else { return Vec::new() };
        items.into_iter().zip(self.lines.into_children()).map(|(value, lines)| Self { value, lines }).collect()
    }

    /// Returns the entries of a mapping, or nothing for any other value.
    pub(super) fn into_entries(self) -> BTreeMap<String, Self> {
        let Value::Object(map) = self.value else { return BTreeMap::new() };
        map.into_iter()
            .zip(self.lines.into_children())
            .map(|((key, value), lines)| (key, Self { value, lines }))
            .collect()
    }

    /// Whether this is a `List`, a typed list such as `GatewayList`, or an array of Kubernetes objects.
    pub(super) fn is_list(&self) -> bool {
        if let Value::Array(items) = &self.value {
            return !items.is_empty()
                && items.iter().all(|item| item["kind"].is_string() && item["apiVersion"].is_string());
        }
        self.value["kind"].as_str().is_some_and(|kind| kind.ends_with("List"))
            && self.value.get("items").is_some_and(|items| items.is_array() || items.is_null())
    }

    /// Returns the items of a list. The API server omits `kind` and `apiVersion` from the items of a typed list, so
    /// they are filled in from the list.
    pub(super) fn into_list_items(self) -> Vec<Self> {
        if self.value.is_array() {
            return self.into_items();
        }
        let kind = self.value["kind"].as_str().and_then(|kind| kind.strip_suffix("List")).unwrap_or_default();
        // Every item gets a copy of these strings, so their length is limited. No real kind or version is longer.
        let inherited = [("kind", kind), ("apiVersion", self.value["apiVersion"].as_str().unwrap_or_default())]
            .map(|(key, text)| (key, Some(text.to_owned()).filter(|text| (1..=320).contains(&text.len()))));
        let typed = !kind.is_empty();
        let items = self.into_entries().remove("items").map(Self::into_items).unwrap_or_default();
        let complete = |item: Self| {
            if !typed || !item.value.is_object() || item.value.get("kind").is_some() {
                return item;
            }
            let line = item.lines.line;
            let mut entries = item.into_entries();
            for (key, text) in &inherited {
                if let Some(text) = text {
                    entries.entry((*key).into()).or_insert_with(|| Self::scalar(text.as_str().into(), line));
                }
            }
            Self::mapping(entries, line)
        };
        items.into_iter().map(complete).collect()
    }
}
