//! Describes the values that a term has read, as in `cluster.labels.cost is "90" and params.maxCost is 50`.

use std::collections::BTreeSet;

use pilotage_model::text::{printable, quote, truncate};
use pilotage_planner::evaluator::Variables;
use pilotage_planner::fleet::{Field, FleetView};
use serde_json::{Value, json};

use super::meter;
use super::paths::{Path, Step};

const MAX_VALUES: usize = 5;
const MAX_VALUE_BYTES: usize = 60;
/// The cost of describing one value, and that of each byte of its JSON.
const VALUE_COST: u64 = 1_000;
const BYTE_COST: u64 = 10;

/// The first few values that a term reads. Its functions charge the meter, so they have to run in a session.
pub(super) struct ShownValues {
    of_cluster: Vec<Path>,
    /// The descriptions of the values that are the same for every cluster.
    common: Vec<String>,
}

impl ShownValues {
    pub(super) fn new(paths: &BTreeSet<Path>, variables: &Variables<'_>) -> Self {
        let root = |path: &Path| variables.iter().find(|(name, _)| *name == path.variable).map(|(_, value)| *value);
        // The source does not show which element a computed index picks, and what `in` looks for in a list is no key. In
        // both cases the whole list or map is shown.
        let known_part = |path: &Path| {
            let (mut steps, mut value) = (Vec::new(), root(path));
            for step in &path.steps {
                let is_gateways =
                    path.variable == "cluster" && steps.len() == 1 && path.field() == Some(Field::Gateways);
                match step {
                    Step::Key(key) if !is_gateways && !value.is_some_and(Value::is_array) => {
                        value = value.and_then(|value| value.get(&**key));
                        steps.push(step.clone());
                    }
                    _ => break,
                }
            }
            Path { variable: path.variable.clone(), steps }
        };
        meter::spend_each(paths.len(), VALUE_COST);
        let paths: BTreeSet<Path> = paths.iter().map(known_part).collect();
        let (of_cluster, others): (Vec<_>, Vec<_>) =
            paths.into_iter().take(MAX_VALUES).partition(|path| path.variable == "cluster");
        let describe_common = |path: &Path| describe(path, keys(path).fold(root(path), |value, key| value?.get(key)));
        Self { of_cluster, common: others.iter().map(describe_common).collect() }
    }

    /// Describes the values as they are for this cluster. The text is empty if the term reads nothing.
    pub(super) fn for_cluster(&self, fleet: &FleetView, cluster: u32) -> String {
        meter::spend(VALUE_COST);
        let own = self.of_cluster.iter().map(|path| describe(path, cluster_value(path, fleet, cluster).as_ref()));
        let mut parts: Vec<String> = own.chain(self.common.iter().cloned()).collect();
        let last = parts.pop().unwrap_or_default();
        if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
    }
}

fn keys(path: &Path) -> impl Iterator<Item = &str> {
    path.steps.iter().filter_map(|step| if let Step::Key(key) = step { Some(&**key) } else { None })
}

fn cluster_value(path: &Path, fleet: &FleetView, cluster: u32) -> Option<Value> {
    let row = &fleet.fleet().clusters()[cluster as usize];
    match (path.field(), keys(path).next()) {
        (Some(flag @ (Field::Shared | Field::Placed | Field::Ready)), _) => {
            Some(json!(fleet.value(cluster, flag)? == "true"))
        }
        (Some(Field::Gateways), _) => Some(json!(fleet.neighbours(cluster).collect::<Vec<_>>())),
        (Some(field), _) => Some(json!(fleet.value(cluster, field)?)),
        (None, Some("labels")) => Some(json!(row.labels)),
        (None, Some("annotations")) => Some(json!(row.annotations)),
        (None, Some("properties")) => Some(json!(fleet.properties(cluster))),
        (None, _) => Some(fleet.variable(cluster)),
    }
}

fn describe(path: &Path, value: Option<&Value>) -> String {
    let mut name = path.variable.clone();
    for key in keys(path) {
        let is_identifier = key.starts_with(|first: char| !first.is_ascii_digit())
            && key.len() <= MAX_VALUE_BYTES
            && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        name += &if is_identifier { format!(".{key}") } else { format!("[{}]", quote(key)) };
    }
    let text = value.map_or_else(|| "not set".to_owned(), Value::to_string);
    meter::spend(VALUE_COST);
    meter::spend_each(name.len() + text.len(), BYTE_COST);
    format!("{name} is {}", printable(&truncate(&text, MAX_VALUE_BYTES)))
}
