//! Fuzzes the result of the certificate hook.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use pilotage_crds::ObjectId;
use pilotage_planner::{ObjectData, Plan};
use serde_json::{Value, json};

use super::{FakePlugin, assert_held, perhaps_damaged, plugin_policy, tls_secret};
use crate::fixture::{PlanFixture, cluster, gateway, ours, policy};
use crate::rounds::{fuzz, pick};

const HOST: &str = "x.a.b.com";
const COVERING: [&str; 2] = [HOST, "*.a.b.com"];
const NAMES: [&str; 16] = [
    "X.A.b.com.",
    " y.b.com",
    "b.com",
    "*.b.com",
    "*.x.a.b.com",
    "*.com",
    "*",
    "*.*.b.com",
    "x*.a.b.com",
    "ab.com",
    "b.com.evil.org",
    "-.b.com",
    "é.b.com",
    "..b.com",
    "192.0.2.1",
    "",
];

fn random_answer(random: &mut Rng) -> String {
    let name = |random: &mut Rng| if random.bool() { pick(random, &COVERING) } else { pick(random, &NAMES) };
    let answer = match random.u8(..12) {
        0 | 1 => json!({"use": "fits"}),
        2 => json!({"use": pick(random, &["misfit", "foreign", "other/foreign", "absent", ""])}),
        3 => json!({"use": "fits", "issue": [HOST]}),
        4 => {
            json!({"issue": (0..random.usize(98..102)).map(|n| format!("{n}.b.com")).chain([HOST.to_owned()]).collect::<Value>()})
        }
        _ => json!({"issue": (0..random.usize(..4)).map(|_| name(random)).collect::<Value>()}),
    };
    perhaps_damaged(random, answer)
}

/// A second implementation of the rules for a valid answer. Returns the names to issue, which are empty if the answer
/// is the one Secret that may be used, or `None` if the answer is invalid.
fn valid_names(text: &str) -> Option<BTreeSet<String>> {
    let answer =
        serde_json::from_str::<Value>(text).ok().filter(|it| it.as_object().is_some_and(|it| it.len() == 1))?;
    if answer["use"] == "fits" {
        return Some(BTreeSet::new());
    }
    let is_label = |label: &str| {
        (1..64).contains(&label.len())
            && label.trim_matches('-') == label
            && label.chars().all(|it| it.is_ascii_alphanumeric() || it == '-')
    };
    let in_zone = |name: &Value| {
        let name = name.as_str()?.trim().trim_end_matches('.').to_ascii_lowercase();
        let labels: Vec<_> = name.strip_prefix("*.").unwrap_or(&name).split('.').collect();
        (labels.ends_with(&["b", "com"]) && labels.into_iter().all(is_label)).then_some(name)
    };
    let mut names: BTreeSet<String> = answer["issue"].as_array()?.iter().map(in_zone).collect::<Option<_>>()?;
    for wildcard in names.clone() {
        let parent = wildcard.strip_prefix("*.");
        names.retain(|name| *name == wildcard || parent.is_none() || name.split_once('.').map(|it| it.1) != parent);
    }
    (names.len() <= 100 && COVERING.iter().any(|name| names.contains(*name))).then_some(names)
}

/// The names that are to be issued, and the Secrets whose keys go to the cluster.
fn outcome(plan: &Plan) -> (BTreeSet<String>, Vec<String>) {
    let keys = plan.targets.chosen.iter().flat_map(|target| &target.rendered).flat_map(|rendered| &rendered.secrets);
    (
        plan.certificates.issuances.values().flat_map(|it| it.dns_names.clone()).collect(),
        keys.map(|it| it.key.to_string()).collect(),
    )
}

#[test]
fn only_a_certificate_of_the_tenants_that_covers_the_host_is_issued_or_used() {
    let tls = json!({"certificateRefs": [{"name": "absent"}]});
    let mut fixture = PlanFixture::new([
        cluster("a", json!({})),
        gateway(json!({"name": "https", "protocol": "HTTPS", "port": 443, "hostname": HOST, "tls": tls})),
        policy("PlacementPolicy", json!({})),
        ours("ManagedZone", "zone", json!({"domainName": "b.com", "issuerRef": {"kind": "Embedded"}})),
        plugin_policy("CertificatePolicy", json!({})),
    ]);
    let secrets = [("shop", "fits", "*.a.b.com"), ("shop", "misfit", "*.b.com"), ("other", "foreign", HOST)]
        .map(|(namespace, name, host)| tls_secret(namespace, name, host));
    fixture
        .sources
        .extend(secrets.iter().map(|secret| (ObjectId::of(secret).unwrap(), Arc::new(ObjectData::of(secret)))));
    fixture.sources.push((ObjectData::all_tls_in("shop"), Arc::new(ObjectData::of_all_tls(&secrets[..2]))));
    FakePlugin::returning(json!({"issue": [HOST, "last.b.com"]})).install(&mut fixture);
    let before = outcome(&fixture.settle());

    let tally = fuzz(300, random_answer, |text, tally| {
        FakePlugin::returning(text).install(&mut fixture);
        let plan = fixture.plan();
        let Some(names) = valid_names(text) else {
            assert_held(&plan.diagnostics.holds);
            assert_eq!(outcome(&plan), before);
            return tally.note("held");
        };
        tally.note(if names.is_empty() { "used" } else { "issued" });
        let keys = Vec::from_iter(names.is_empty().then(|| "shop/fits".to_owned()));
        assert_eq!((outcome(&plan), plan.diagnostics.holds), ((names, keys), Vec::new()));
    });
    tally.expect(&["held", "used", "issued"]);
}
