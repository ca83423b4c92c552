//! Checks that a proposed policy gives the planner the same inputs as storing that policy does.

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::{Catalog, Policy, Settings};
use serde_json::{Value, json};

const NAMESPACES: [&str; 3] = ["shop", "shop-2", names::DEFAULT_HUB_NAMESPACE];
const NAMES: [&str; 3] = ["a", "b", "c"];

fn pick<T: Clone>(random: &mut fastrand::Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

fn any_policy(random: &mut fastrand::Rng) -> ObjectId {
    ObjectId::new(pick(random, &Kind::POLICIES[..2]), Key::new(pick(random, &NAMESPACES), pick(random, &NAMES)))
}

fn any_spec(random: &mut fastrand::Rng) -> Value {
    let name = pick(random, &NAMES);
    let targets = [
        json!({"targetRefs": [{"name": name}]}),
        json!({"targetSelector": {"matchLabels": {"name": name}}}),
        json!({"targetSelector": {}}),
        json!({}),
    ];
    let mut spec = pick(random, &targets);
    if random.bool() {
        spec["plugin"] = json!({"name": "rule", "shared": random.bool()});
    }
    spec
}

#[test]
fn a_proposal_gives_the_inputs_that_storing_it_gives_and_touches_every_gateway_that_changes() {
    let (mut random, mut catalog) = (fastrand::Rng::with_seed(5), Catalog::new(Settings::default()));
    let mut store = |id: ObjectId, object: Value| {
        catalog.set(&id, Some(&object));
    };
    let class = ObjectId::new(Kind::GatewayClass, Key::global("ours"));
    store(class.clone(), class.manifest_with(json!({"spec": {"controllerName": names::DEFAULT_CONTROLLER}})));
    let keys: Vec<Key> = NAMESPACES.iter().flat_map(|namespace| NAMES.map(|name| Key::new(*namespace, name))).collect();
    for key in &keys {
        let (id, required) = (ObjectId::new(Kind::Gateway, key.clone()), any_policy(&mut random));
        let mut gateway = id.manifest_with(json!({"spec": {"gatewayClassName": "ours"}}));
        gateway["metadata"]["labels"] = json!({"name": key.name});
        gateway["metadata"]["annotations"] =
            json!({names::REQUIRES: format!("{}/{}", required.kind, required.key.name)});
        store(id, gateway);
        let plugin = ObjectId::new(Kind::Plugin, Key::new(&key.namespace, "rule"));
        store(plugin.clone(), plugin.manifest());
    }

    let mut changes = 0;
    for step in 0..400 {
        let id = any_policy(&mut random);
        let object = random.bool().then(|| id.manifest_with(json!({"spec": any_spec(&mut random)})));
        let proposed =
            object.as_ref().map(|object| Policy::proposed(id.kind.policy().unwrap(), object, catalog.settings()));
        let touched = catalog.touched_by(&id, proposed.as_deref());
        let predicted: Vec<_> =
            keys.iter().map(|key| (catalog.inputs(key), catalog.inputs_with(key, &id, proposed.as_ref()))).collect();
        catalog.set(&id, object.as_ref());
        for (key, (before, after)) in keys.iter().zip(predicted) {
            assert!(after.is_some() && after == catalog.inputs(key), "step {step}: {id} on {key}");
            assert!(before == after || touched.contains(key), "step {step}: {id} changes {key}");
            changes += usize::from(before != after);
        }
    }
    assert!(changes > 200, "{changes}");
}
