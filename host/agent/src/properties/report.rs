//! Turns what is known of the cluster into the properties that the agent reports.

use std::collections::BTreeSet;

use pilotage_model::label::check_key;
use pilotage_model::properties::{MAX_PROPERTIES, MAX_REPORT_BYTES, Properties, without_vendor_suffix};
use serde_json::json;

const VERSION: &str = "kubernetes-version";
const NODES: &str = "nodes";
const CPU: &str = "allocatable-cpu";
const MEMORY: &str = "allocatable-memory";
const REGION: &str = "region";
const CLASSES: &str = "gateway-classes";
const BUILT_IN: [&str; 6] = [VERSION, NODES, CPU, MEMORY, REGION, CLASSES];

/// What is known of the cluster. A part is `None` while it cannot be read.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Facts {
    pub(super) version: Option<String>,
    pub(super) nodes: Option<NodeTotals>,
    pub(super) classes: Option<BTreeSet<String>>,
    /// The entries of the ConfigMap.
    pub(super) custom: Option<Properties>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct NodeTotals {
    pub(super) count: u32,
    pub(super) millicores: i64,
    pub(super) bytes: i64,
    /// The region of the most Nodes.
    pub(super) region: Option<String>,
}

pub(crate) struct Report {
    pub(crate) properties: Properties,
    /// The keys that are invalid, or for which there was no room.
    pub(crate) left_out: Vec<String>,
}

impl Facts {
    /// What to report, given the last report. Whatever cannot be read now stays as it was.
    pub(crate) fn report(&self, last: &Properties) -> Report {
        let mut wanted = last.clone();
        let mut set = |key: &str, value: Option<String>| match value {
            Some(value) => wanted.insert(key.to_owned(), value),
            None => wanted.remove(key),
        };
        if let Some(version) = &self.version {
            set(VERSION, Some(without_vendor_suffix(version).to_owned()));
        }
        if let Some(nodes) = &self.nodes {
            set(NODES, Some(rounded(nodes.count.into(), "", last.get(NODES))));
            set(CPU, Some(rounded(nodes.millicores as f64 / 1000.0, "", last.get(CPU))));
            set(MEMORY, Some(rounded(nodes.bytes as f64 / f64::from(1 << 30), "Gi", last.get(MEMORY))));
            set(REGION, nodes.region.clone());
        }
        if let Some(classes) = &self.classes {
            set(CLASSES, Some(Vec::from_iter(classes.iter().map(String::as_str)).join(",")));
        }
        if let Some(custom) = &self.custom {
            wanted.retain(|key, _| BUILT_IN.contains(&key.as_str()));
            wanted.extend(custom.clone());
        }
        within_limits(wanted, last)
    }
}

/// Keeps as many properties as fit: the built-in ones, then those reported before, then the rest by name. A new entry
/// thus cannot push out one that policies rely on.
fn within_limits(wanted: Properties, last: &Properties) -> Report {
    let mut wanted = Vec::from_iter(wanted);
    wanted.sort_by_key(|(key, _)| (!BUILT_IN.contains(&key.as_str()), !last.contains_key(key)));
    let (mut report, mut bytes) = (Report { properties: Properties::new(), left_out: Vec::new() }, "{}".len());
    for (key, value) in wanted {
        let size = json!([key, value]).to_string().len();
        if check_key(&key).is_ok() && report.properties.len() < MAX_PROPERTIES && bytes + size <= MAX_REPORT_BYTES {
            bytes += size;
            report.properties.insert(key, value);
        } else {
            report.left_out.push(key);
        }
    }
    report
}

/// Rounds to two significant digits. The last value stays until the amount is three quarters of a step from it, so that
/// an amount on the edge between two values does not flap.
fn rounded(amount: f64, unit: &str, last: Option<&String>) -> String {
    let two_digits = |number: f64| format!("{number:.1e}").parse::<f64>().unwrap_or(0.0);
    let step = 10_f64.powf(amount.log10().floor() - 1.0);
    let last = last.and_then(|text| text.strip_suffix(unit)?.parse::<f64>().ok());
    let kept = last.filter(|last| two_digits(*last) == *last && (amount - last).abs() < 0.75 * step);
    format!("{}{unit}", kept.unwrap_or_else(|| two_digits(amount)))
}

#[cfg(test)]
mod tests {
    use pilotage_model::properties::parse_report;

    use super::*;

    #[test]
    fn amounts_have_two_digits_and_do_not_flap_on_an_edge() {
        let mut last = None;
        let seen = [0.0, 3.92, 30.0, 31.0, 104.9, 105.1, 107.0, 108.0, 104.9, 102.0, 1234.0]
            .map(|amount| last.insert(rounded(amount, "Gi", last.as_ref())).trim_end_matches("Gi").to_owned());
        assert_eq!(seen, ["0", "3.9", "30", "31", "100", "100", "100", "110", "110", "100", "1200"]);
    }

    #[test]
    fn what_cannot_be_read_stays_and_the_config_map_overrides() {
        let last: Properties =
            [(NODES, "3"), (REGION, "eu"), ("tier", "gold")].map(|(k, v)| (k.into(), v.into())).into();
        assert_eq!(Facts::default().report(&last).properties, last);

        let facts = Facts {
            version: Some("v1.33.4-eks-1".into()),
            custom: Some([(REGION.into(), "us".into()), ("_bad".into(), "x".into())].into()),
            ..Facts::default()
        };
        let Report { properties, left_out } = facts.report(&last);
        assert_eq!(json!(properties), json!({VERSION: "v1.33.4", NODES: "3", REGION: "us"}));
        assert_eq!(left_out, ["_bad"]);
    }

    #[test]
    fn every_report_is_within_the_hubs_limits_and_is_made_only_once() {
        let (mut random, mut last) = (fastrand::Rng::with_seed(19), Properties::new());
        for _ in 0..500 {
            let entries = random.usize(..60);
            let custom =
                (0..entries).map(|_| (format!("k{}", random.u8(..80)), "\"é".repeat(random.usize(..100)))).collect();
            let nodes = NodeTotals {
                count: random.u32(..3000),
                millicores: random.i64(0..1 << 24),
                bytes: random.i64(0..1 << 44),
                region: None,
            };
            let facts = Facts { nodes: Some(nodes), custom: Some(custom), ..Facts::default() };
            last = facts.report(&last).properties;
            assert_eq!(parse_report(&json!(last).to_string()).as_ref(), Ok(&last));
            assert_eq!(facts.report(&last).properties, last);
        }
    }
}
