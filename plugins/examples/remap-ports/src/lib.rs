//! Moves listeners to the ports that a data plane can bind, as in `params: {ports: {"443": 8443}}`.
//!
//! A plain patch addresses listeners by position, so it cannot say "whichever are on port 443".

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use pilotage_sdk::{Patch, Result, Transform, json};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    ports: BTreeMap<u64, NonZeroU16>,
}

fn transform(input: &Transform<Params>) -> Result<Patch> {
    let listeners = input.object()["spec"]["listeners"].as_array().ok_or("the object has no spec.listeners")?;
    let moves = listeners.iter().enumerate().filter_map(|(index, listener)| {
        let port = input.params.ports.get(&listener["port"].as_u64()?)?;
        Some(json!({"op": "replace", "path": format!("/spec/listeners/{index}/port"), "value": port}))
    });
    Ok(Patch::Json(moves.collect()))
}

pilotage_sdk::export!(transform: transform);

#[test]
fn only_the_listeners_on_a_mapped_port_move() {
    let params = Params { ports: [(443, NonZeroU16::new(8443).unwrap())].into() };
    let object = json!({"spec": {"listeners": [{"port": 80}, {"port": 443}]}});
    let patch = transform(&Transform::new(params, pilotage_sdk::Cluster::new("a"), object)).unwrap();
    assert_eq!(patch, Patch::Json(vec![json!({"op": "replace", "path": "/spec/listeners/1/port", "value": 8443})]));
}
