//! Formats a comparison as text.

use pilotage_crds::{Key, PackedObject};
use pilotage_model::text::{printable, some_of};
use pilotage_planner::difference::{Change, Difference};
use pilotage_preview::diff::{Comparison, line_diff};
use pilotage_preview::manifests::to_yaml;

use crate::output::indented;

/// Formats every change of every gateway.
pub(super) fn render(comparison: &Comparison) -> String {
    comparison.gateways.iter().map(|(key, difference)| gateway(key, difference)).collect::<Vec<_>>().join("\n")
}

/// Formats one line for each gateway that changes.
pub(super) fn summaries(comparison: &Comparison) -> String {
    let line = |(key, difference): &(Key, Difference)| printable(&format!("{key} {}", difference.summary())) + "\n";
    comparison.gateways.iter().map(line).collect()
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
    items.extend((1..).zip(&difference.stages).map(|(number, stage)| format!("stage {number}: {stage}")));
    items.iter().map(|item| indented(item, "    ") + "\n").collect()
}

/// Returns the objects that change in clusters which keep the gateway. Each has a title that names those clusters.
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

/// Returns a line diff of the YAML before and after the change.
pub(crate) fn yaml_lines(change: &Change) -> String {
    let [before, after] = [&change.before, &change.after]
        .map(|side| side.as_ref().map(|object| to_yaml(&object.unpack())).unwrap_or_default());
    line_diff(&before, &after, 3)
}
