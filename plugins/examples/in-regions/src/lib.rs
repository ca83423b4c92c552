//! Chooses the clusters in `params.regions`, the earlier region first.

use pilotage_sdk::{Choice, Placement, Result};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    regions: Vec<String>,
}

fn place(input: &Placement<Params>) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    for cluster in input.candidates() {
        let region = cluster.label("region").unwrap_or_default();
        match input.params.regions.iter().position(|wanted| wanted == region) {
            Some(rank) => choices.push(cluster.choose().with_score(0.0 - rank as f64)),
            None => cluster.reject(format_args!("region {region:?} is not wanted")),
        }
    }
    Ok(choices)
}

pilotage_sdk::export!(placement: place);

#[test]
fn other_regions_are_left_out() {
    let cluster = |name, region| pilotage_sdk::Cluster::new(name).with_label("region", region);
    let input = Placement::new(Params { regions: vec!["eu".into()] }, [cluster("a", "us"), cluster("b", "eu")]);
    assert_eq!(input.names(&place(&input).unwrap()), ["b"]);
    assert_eq!(input.rejections()["a"], r#"region "us" is not wanted"#);
}
