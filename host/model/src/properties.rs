//! The properties of a cluster, and the limits on them. The agent keeps to the limits, and the hub enforces them.

use std::collections::BTreeMap;

use crate::label::check_key;

/// Properties by key.
pub type Properties = BTreeMap<String, String>;

/// The most properties in one report.
pub const MAX_PROPERTIES: usize = 32;
/// The most bytes of one report, as JSON.
pub const MAX_REPORT_BYTES: usize = 4096;

/// A Kubernetes version without its vendor's suffix. The suffix in v1.33.4-eks-1 would make it a pre-release, which is
/// less than v1.33.4.
pub fn without_vendor_suffix(version: &str) -> &str {
    version.split_once(['-', '+']).map_or(version, |(release, _)| release)
}

/// Reads an agent's report. An error says what is wrong with it.
pub fn parse_report(json: &str) -> Result<Properties, String> {
    if json.len() > MAX_REPORT_BYTES {
        return Err(format!("they have {} bytes, and can have at most {MAX_REPORT_BYTES}", json.len()));
    }
    let properties: Properties =
        serde_json::from_str(json).map_err(|_| "they are not a JSON object of strings".to_owned())?;
    if properties.len() > MAX_PROPERTIES {
        return Err(format!("there are {}, and there can be at most {MAX_PROPERTIES}", properties.len()));
    }
    properties.keys().try_for_each(|key| check_key(key))?;
    Ok(properties)
}
