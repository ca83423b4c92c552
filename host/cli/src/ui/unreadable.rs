//! What the playground says about text that cannot be read: where the mistake is, and what becomes of the gateways.

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_engine::cel::pointing_at;
use pilotage_model::text::some_of;
use pilotage_preview::Finding;
use pilotage_preview::manifests::ReadError;
use serde_json::{Value, json};

use super::Snapshot;

/// Adds the faulty line and a caret to an error. The reader itself quotes nothing, since a file may hold a private
/// key, but this text goes back to the page that sent it.
pub(super) fn with_caret(error: ReadError, lines: &[&str]) -> Finding {
    let (column, mut finding) = (error.column, Finding::from(error));
    let Some(number) = finding.line else { return finding };
    let (number, line, offset) = match number.checked_sub(1).and_then(|index| lines.get(index)) {
        Some(line) => {
            let at_column = |column| line.char_indices().nth(column).map_or(line.len(), |(offset, _)| offset);
            (number, *line, column.map_or(line.len() - line.trim_start().len(), at_column))
        }
        // The reader has run past the end of the text, as it does when a quote is not closed.
        None => {
            let last = lines.last().copied().unwrap_or_default();
            (lines.len().max(1), last, last.len())
        }
    };
    finding.line = Some(number);
    finding.message += &format!("\n{}", pointing_at(&line[..offset], &line[offset..]));
    finding
}

/// Returns the gateways that the edited object concerns.
pub(super) fn concerned(snapshot: &Snapshot, subject: &ObjectId) -> Vec<Key> {
    let catalog = &snapshot.simulation.catalog;
    match catalog.policies().get(subject) {
        Some(policy) => catalog.targets(&policy.item),
        None if subject.kind == Kind::Gateway => vec![subject.key.clone()],
        None => Vec::new(),
    }
}

/// Describes a gateway that stays as it is, in the form of the playground's other results.
pub(super) fn staying(Snapshot { fleet, .. }: &Snapshot, key: &Key) -> Option<Value> {
    let mut clusters: Vec<_> = fleet.row(key)?.cells.values().flatten().map(|at| &fleet.clusters[*at].name).collect();
    clusters.sort();
    let place = if clusters.is_empty() { "no cluster".to_owned() } else { some_of(clusters) };
    let summary = format!("stays on {place}, because this text cannot be applied");
    Some(json!({"id": key.to_string(), "held": false, "summary": summary, "clusters": [], "stages": [], "edits": []}))
}
