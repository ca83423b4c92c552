//! A comparison for people.

use pilotage_crds::{Key, PackedObject};
use pilotage_planner::difference::{Change, Difference};
use pilotage_planner::text::{printable, some_of};
use similar::TextDiff;

use super::Comparison;
use crate::manifests::to_yaml;
use crate::output::indented;

impl Comparison {
    pub(crate) fn text(&self) -> String {
        self.gateways.iter().map(|(key, difference)| gateway(key, difference)).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn summaries(&self) -> String {
        let line = |(key, difference): &(Key, Difference)| printable(&format!("{key} {}", difference.summary())) + "\n";
        self.gateways.iter().map(line).collect()
    }
}

fn gateway(key: &Key, difference: &Difference) -> String {
    let mut items = vec![format!("Gateway {key}")];
    items.extend(difference.gained.iter().map(|cluster| format!("+ cluster {cluster}")));
    items.extend(difference.lost.iter().map(|cluster| format!("- cluster {cluster}")));
    for Change { name, before, after, .. } in &difference.weights {
        let [before, after] = [before, after].map(|weight| weight.as_ref().map_or("null", PackedObject::json));
        items.push(format!("~ cluster {name}: weight {before} -> {after}"));
    }
    items.extend(edited_objects(difference).map(|(title, change)| item(&format!("object {title}"), change)));
    for (noun, changes) in [("certificate", &difference.certificates), ("record", &difference.records)] {
        items.extend(changes.iter().map(|change| item(&format!("{noun} {}", change.name), change)));
    }
    items.iter().map(|item| indented(item, "    ") + "\n").collect()
}

/// The objects that change in a cluster which keeps the gateway, each with its name and those clusters.
pub(crate) fn edited_objects(difference: &Difference) -> impl Iterator<Item = (String, &Change)> {
    difference.objects.iter().filter_map(|change| {
        let staying: Vec<_> = change.clusters.iter().filter(|cluster| !difference.moves(cluster)).collect();
        (!staying.is_empty()).then(|| (format!("{} in {}", change.name, some_of(staying)), change))
    })
}

fn item(title: &str, change: &Change) -> String {
    let sign = match (&change.before, &change.after) {
        (None, _) => '+',
        (_, None) => '-',
        _ => '~',
    };
    format!("{sign} {}\n{}", printable(title), yaml_lines(change))
}

/// The [`lines`] of a change, as YAML.
pub(crate) fn yaml_lines(change: &Change) -> String {
    let [before, after] =
        [&change.before, &change.after].map(|side| side.as_ref().map(|it| to_yaml(&it.unpack())).unwrap_or_default());
    lines(&before, &after, 3)
}

/// The lines that differ, marked with `-` and `+`, and `context` of those around them.
pub(crate) fn lines(before: &str, after: &str, context: usize) -> String {
    let diff = TextDiff::from_lines(before, after);
    let hunks = diff.grouped_ops(context).into_iter().map(|hunk| {
        let changes = hunk.iter().flat_map(|operation| diff.iter_changes(operation));
        changes.map(|change| format!("{} {}", change.tag(), change.value())).collect::<String>()
    });
    hunks.collect::<Vec<_>>().join("  ...\n")
}
