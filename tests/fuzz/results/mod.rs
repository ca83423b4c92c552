//! Whatever a plugin returns, the planner acts on it only if it is valid, and otherwise changes nothing.

mod certificate;
mod health;
mod placement;
mod transform;

use std::sync::Arc;

use fastrand::Rng;
use pilotage_crds::Key;
use pilotage_planner::evaluator::{Called, Choice, Hook, Placed, Plugin, PluginState};
use pilotage_planner::fleet::FleetView;
use pilotage_planner::{Hold, Problem};
use serde_json::{Value, json};

use crate::fixture::{PlanFixture, policy};
use crate::rounds::{mutate, pick};

/// A fake plugin that always gives the same answer. The `plugins` suite tests the engine that runs real plugins.
#[derive(Debug, Default)]
struct FakePlugin {
    text: String,
    choices: Vec<Choice>,
    rejections: Vec<(u32, String)>,
}

impl FakePlugin {
    fn returning(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    fn install(self, fixture: &mut PlanFixture) {
        fixture.catalog.set_plugin_state(&Key::new("shop", "plugin"), PluginState::Pending);
        fixture.catalog.set_plugin_state(&Key::new("shop", "plugin"), PluginState::Ready(Arc::new(self)));
    }
}

fn returned<T>(value: T) -> Called<T> {
    Called { result: Ok(value), logs: Vec::new(), fuel: 0 }
}

impl Plugin for FakePlugin {
    fn digest(&self) -> &str {
        "sha256:0"
    }

    fn exports(&self, _: Hook) -> bool {
        true
    }

    fn check_params(&self, _: &str) -> Called<()> {
        returned(())
    }

    fn place(&self, _: &str, _: &FleetView, _: &[u32]) -> Called<Placed> {
        returned(Placed { choices: self.choices.clone(), rejections: self.rejections.clone() })
    }

    fn call(&self, _: Hook, _: &str) -> Called<String> {
        returned(self.text.clone())
    }
}

fn plugin_policy(kind: &str, mut spec: Value) -> Value {
    spec["plugin"] = json!({"name": "plugin"});
    policy(kind, spec)
}

fn tls_secret(namespace: &str, name: &str, host: &str) -> Value {
    let pair = rcgen::generate_simple_self_signed([host.to_owned()]).expect("a key can be made");
    json!({
        "apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/tls",
        "metadata": {"namespace": namespace, "name": name},
        "stringData": {"tls.crt": pair.cert.pem(), "tls.key": pair.signing_key.serialize_pem()},
    })
}

/// A value of an unexpected type or size.
fn odd_value(random: &mut Rng) -> Value {
    match random.u8(..10) {
        0 => json!("\u{1b}[2J\né".repeat(pick(random, &[1, 5_000]))),
        1 => (0..pick(random, &[2, 99, 126, 200])).fold(json!(1), |inner, _| json!([inner])),
        2 => json!({"\u{1b}[2J": odd_value(random)}),
        _ => pick(
            random,
            json!([null, true, -1, 0, 1.5, 256, 65536, u64::MAX, "", "1", [], [null], {}]).as_array().expect("a list"),
        ),
    }
}

/// Replaces a random part of `value` with an [`odd_value`].
fn damage(random: &mut Rng, value: &mut Value) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(map) => map.values_mut().collect(),
        _ => Vec::new(),
    };
    if children.is_empty() || random.u8(..8) == 0 {
        *value = odd_value(random);
    } else {
        let child = children.swap_remove(random.usize(..children.len()));
        damage(random, child);
    }
}

/// The JSON text of `answer`. Half of the time, its structure or its syntax is damaged.
fn perhaps_damaged(random: &mut Rng, mut answer: Value) -> String {
    const TOKENS: [&str; 16] =
        ["{", "}", "[", "]", ",", ":", "\"", "\\ud800", "\\u001b", "-", "0", ".", "e999", "*", "/", "\"x\":1,"];
    match random.u8(..4) {
        0 => return mutate(random, &answer.to_string(), &TOKENS),
        1 => damage(random, &mut answer),
        _ => {}
    }
    answer.to_string()
}

/// Asserts that the problem names the policy, is short enough for a status, and has no control characters.
#[track_caller]
fn assert_blames_the_policy(problem: &Problem) {
    let text = problem.to_string();
    assert!(text.contains("/shop/rule") && text.len() < 2_000 && !text.contains(char::is_control), "{text:?}");
}

#[track_caller]
fn assert_held(holds: &[Hold]) {
    assert!(!holds.is_empty() && !holds.iter().any(Hold::is_transient), "{holds:?}");
    for hold in holds.iter() {
        assert_blames_the_policy(&hold.problem);
    }
}
