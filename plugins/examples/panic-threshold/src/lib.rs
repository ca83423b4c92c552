//! Ignores health once less than `params.percent` of the weight is healthy: the few that are left
//! would be overrun, and it is more likely the check that is broken.

use pilotage_sdk::{Endpoint, Health, Result};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    percent: u8,
}

fn weigh(input: &Health<Params>) -> Result<Vec<u8>> {
    let weight = |endpoint: &Endpoint| u32::from(endpoint.weight);
    let all: u32 = input.endpoints.iter().map(weight).sum();
    let healthy: u32 = input.endpoints.iter().filter(|endpoint| endpoint.healthy).map(weight).sum();
    let panics = healthy * 100 < all * u32::from(input.params.percent);
    Ok(input.endpoints.iter().map(|endpoint| if endpoint.healthy || panics { endpoint.weight } else { 0 }).collect())
}

pilotage_sdk::export!(health: weigh);

#[test]
fn health_counts_until_too_little_is_left() {
    let weights = |healthy: [bool; 3]| {
        let endpoints = healthy.map(|healthy| Endpoint::new(pilotage_sdk::Cluster::new("a"), healthy));
        weigh(&Health::new(Params { percent: 50 }, "shop.example.com", endpoints)).unwrap()
    };
    assert_eq!(weights([true, true, false]), [100, 100, 0]);
    assert_eq!(weights([true, false, false]), [100, 100, 100]);
}
