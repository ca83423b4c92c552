//! The example plugins, as built.

use pilotage_planner::evaluator::{FailureKind, Hook};
use pilotage_planner::fleet::Cluster;
use pilotage_tests::guests::{self, built};
use serde_json::{Value, json};

use crate::{assert_says, chosen, cluster, load, place, transform_input, view};

fn offer(name: &str, cost: &str, region: &str, regions: &str) -> Cluster {
    let annotations = [("regions".to_owned(), regions.to_owned())].into();
    Cluster { annotations, ..cluster(name, &[("cost", cost), ("region", region)]) }
}

#[test]
fn cheapest_covers_the_regions_and_keeps_placed_clusters_on_a_tie() {
    let plugin = load(&built("cheapest"));
    let fleet =
        [offer("a", "5", "eu", "us"), offer("b", "2", "eu", ""), offer("c", "3", "us", ""), offer("d", "1", "ap", "")];
    let params = json!({"regions": ["us", "eu"]});

    let fresh = place(&*plugin, &view(fleet.clone(), &[]), params.clone()).result.unwrap();
    assert_eq!(chosen(&fresh), [0]);
    assert_eq!(fresh.rejections[2], (3, "covers none of the regions".to_owned()));
    assert_eq!(chosen(&place(&*plugin, &view(fleet.clone(), &[1, 2]), params).result.unwrap()), [1, 2]);

    let failure = place(&*plugin, &view(fleet, &[]), json!({"regions": ["eu", "mars"]})).result.unwrap_err();
    assert_eq!(failure.kind, FailureKind::Error);
    assert_says(failure, r#"covers region "mars""#);
}

#[test]
fn cheapest_stays_within_the_default_limits_on_the_largest_fleet() {
    let plugin = load(&built("cheapest"));
    let mut random = fastrand::Rng::with_seed(1);
    for (regions, most_listed, costs, exact) in
        [(12, 3, 1..100, true), (128, 8, 1..100, false), (128, 8, 50..60, false)]
    {
        let fleet = (0..10_000).map(|index| {
            let listed: Vec<_> =
                (0..random.usize(..=most_listed)).map(|_| format!("r{}", random.u32(..regions))).collect();
            let (cost, region) = (random.u32(costs.clone()).to_string(), format!("r{}", random.u32(..regions)));
            offer(&format!("c{index}"), &cost, &region, &listed.join(","))
        });
        let wanted: Vec<_> = (0..regions).map(|region| format!("r{region}")).collect();
        let fleet = view(fleet, &[]);
        let called = place(&*plugin, &fleet, json!({"regions": wanted}));
        let chosen = chosen(&called.result.unwrap());
        assert_eq!(called.logs.is_empty(), exact, "{:?}", called.logs);
        assert!(called.fuel < guests::limits().fuel / 10 * 9, "{}", called.fuel);
        for region in wanted {
            let mut clusters = chosen.iter().map(|index| &fleet.fleet().clusters()[*index as usize]);
            assert!(
                clusters
                    .any(|c| c.labels["region"] == region || c.annotations["regions"].split(',').any(|r| r == region))
            );
        }
    }
}

#[test]
fn in_regions_scores_by_the_order_of_the_regions() {
    let fleet = ["us", "ap", "eu"].map(|region| cluster(region, &[("region", region)]));
    let placed =
        place(&*load(&built("in-regions")), &view(fleet, &[]), json!({"regions": ["us", "eu"]})).result.unwrap();
    let scores: Vec<_> = placed.choices.iter().map(|choice| (choice.cluster, choice.score)).collect();
    assert_eq!(scores, [(1, -1.0), (2, 0.0)]);
}

#[test]
fn remap_ports_moves_every_listener_on_a_port() {
    let object = json!({"spec": {"listeners": [{"port": 443}, {"port": 80}, {"port": 443}]}});
    let input = transform_input(&object, json!({"ports": {"443": 8443}}));
    let output = load(&built("remap-ports")).call(Hook::Transform, &input).result.unwrap();
    let moved = |index| json!({"op": "replace", "path": format!("/spec/listeners/{index}/port"), "value": 8443});
    assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), json!({"jsonPatch": [moved(0), moved(2)]}));
}

#[test]
fn every_example_fits_a_config_map_with_room_to_spare() {
    for name in ["cheapest", "in-regions", "n-plus-one", "remap-ports"] {
        assert!(built(name).len() < 512 << 10, "{name}");
    }
}

#[test]
fn n_plus_one_survives_any_loss_within_the_default_limits_on_the_largest_fleet() {
    let mut random = fastrand::Rng::with_seed(1);
    let cores = Vec::from_iter((0..10_000).map(|_| random.u32(1..400)));
    let sized = |(index, cores): (usize, &u32)| Cluster {
        properties: [("allocatable-cpu".to_owned(), cores.to_string())].into(),
        ..cluster(&format!("c{index:05}"), &[("cost", &random.u32(1..100).to_string())])
    };
    let fleet = view(cores.iter().enumerate().map(sized), &[]);
    let placed = place(&*load(&built("n-plus-one")), &fleet, json!({"cpu": 2000})).result.unwrap();
    let sizes = Vec::from_iter(chosen(&placed).into_iter().map(|index| cores[index as usize]));
    assert!(sizes.iter().sum::<u32>() - sizes.iter().max().unwrap() >= 2000 && sizes.len() < 20, "{sizes:?}");
}
