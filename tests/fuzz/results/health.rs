//! Fuzzes the result of the health hook.

use fastrand::Rng;
use pilotage_planner::Effect;
use serde_json::{Value, json};

use super::{FakePlugin, assert_held, perhaps_damaged, plugin_policy};
use crate::fixture::{PlanFixture, cluster, gateway, http, ours, policy};
use crate::rounds::{fuzz, pick};

const BUILT_IN: [u8; 3] = [100; 3];

fn random_answer(random: &mut Rng) -> String {
    let weights = [json!(0), json!(0), json!(1), json!(7.0), json!(-0.0), json!(255), json!(random.i16(-9..300))];
    let weights: Value = (0..pick(random, &[3, 3, 3, 3, 0, 2, 4])).map(|_| pick(random, &weights)).collect();
    perhaps_damaged(random, json!({"weights": weights}))
}

fn valid_weights(text: &str) -> Option<[u8; 3]> {
    let answer: Value = serde_json::from_str(text).ok()?;
    let whole = |weight: &Value| (0..=u8::MAX).find(|whole| weight.as_f64() == Some(f64::from(*whole)));
    answer.get("weights")?.as_array()?.iter().map(whole).collect::<Option<Vec<_>>>()?.try_into().ok()
}

#[test]
fn only_a_whole_weight_for_each_endpoint_reaches_dns() {
    let mut fixture = PlanFixture::new(["a", "b", "c"].map(|name| cluster(name, json!({}))).into_iter().chain([
        gateway(http()),
        policy("PlacementPolicy", json!({})),
        ours("ManagedZone", "zone", json!({"domainName": "b.com"})),
        plugin_policy("DNSHealthCheck", json!({})),
    ]));
    FakePlugin::default().install(&mut fixture);
    fixture.settle();

    let tally = fuzz(300, random_answer, |text, tally| {
        FakePlugin::returning(text).install(&mut fixture);
        let routing = fixture.route();
        let published: Vec<u8> = routing.records.values().flat_map(|it| &it.endpoints).map(|it| it.weight).collect();
        match (valid_weights(text), routing.effect.unwrap().1) {
            (None, Effect::FellBack(hold)) => {
                assert_held(&[hold]);
                assert_eq!(published, BUILT_IN);
                tally.note("fell back");
            }
            (Some(weights), Effect::Enforced) => {
                // `minRecords` keeps one endpoint in DNS when every weight is 0.
                assert_eq!(published, if weights == [0; 3] { [1, 0, 0] } else { weights });
                tally.note("published");
            }
            (weights, effect) => panic!("{weights:?} led to {effect:?}"),
        }
    });
    tally.expect(&["fell back", "published"]);
}
