//! Measures the webhook's review of a shared policy that changes every gateway.

use std::time::Instant;

use pilotage_crds::{Kind, names};
use pilotage_tests::bench::{Target, print_figure};
use serde_json::{Value, json};

use crate::fleet::Fleet;

/// A shared TransformPolicy that gives every Gateway a label.
pub(crate) fn shared_transform(fleet: &Fleet) -> Value {
    let spec = json!({"targetSelector": {}, "mergePatch": {"metadata": {"labels": {"billing": "shared"}}}});
    fleet.home.manifest(Kind::TransformPolicy, "billing", json!({"spec": spec}))
}

pub(crate) fn measure(fleet: &Fleet) {
    let home = &fleet.home;
    home.label(Kind::Namespace, &home.namespace, names::ADMISSION, Value::Null);
    let policy = shared_transform(fleet).to_string();
    // The API server learns of the label a moment later, and calls no webhook until then.
    let (took, warnings) = std::iter::repeat_with(|| {
        let started = Instant::now();
        let output = home.kubectl("create --dry-run=server --validate=false -f -", &policy);
        assert_eq!(output.code, Some(0), "{}", output.err);
        (started.elapsed(), output.err)
    })
    .take(20)
    .find(|(_, warnings)| !warnings.is_empty())
    .expect("the webhook warns");
    home.label(Kind::Namespace, &home.namespace, names::ADMISSION, "skip");

    let after_verb = warnings.split_once("would change ").map_or("", |(_, rest)| rest);
    let checked = after_verb.split(' ').find_map(|word| word.replace(',', "").parse().ok()).unwrap_or(0.0);
    let name = format!("gateways that the webhook checks for a shared policy, in a kubectl call of {took:.2?}");
    print_figure(&name, checked, Target::AtLeast(fleet.scale_gateways.len() as f64));
}
