//! Chooses the cheapest set of clusters that covers `params.regions`.
//!
//! A cluster costs what its `cost` label says. It covers the region in its `region` label, and those
//! in its comma-separated `regions` annotation. Of two sets that cost the same, the one that adds
//! fewer new clusters wins, and then the smaller.

mod cover;

use pilotage_sdk::{Candidate, Choice, Placement, Result, log};
use serde::Deserialize;

use crate::cover::{Offer, Set};

const MAX_COST: f64 = 1e12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    regions: Regions,
}

/// The regions to cover: sorted, so that a region's position is its bit in a [`Set`].
#[derive(Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Regions(Vec<String>);

impl TryFrom<Vec<String>> for Regions {
    type Error = String;

    fn try_from(mut names: Vec<String>) -> std::result::Result<Self, String> {
        names.sort_unstable();
        names.dedup();
        if names.is_empty() || names.len() > Set::BITS as usize {
            return Err(format!("list from 1 to {} regions, not {}", Set::BITS, names.len()));
        }
        Ok(Self(names))
    }
}

impl Regions {
    fn covered_by(&self, cluster: Candidate<'_>) -> Set {
        let listed = cluster.annotation("regions").into_iter().flat_map(|list| list.split(','));
        let names = cluster.label("region").into_iter().chain(listed.map(str::trim_ascii));
        let bits = names.filter_map(|name| self.0.binary_search_by(|region| region.as_str().cmp(name)).ok());
        bits.fold(0, |set, bit| set | 1 << bit)
    }
}

fn place(input: &Placement<Params>) -> Result<Vec<Choice>> {
    let regions = &input.params.regions;
    let (mut clusters, mut offers) = (Vec::new(), Vec::new());
    for cluster in input.candidates() {
        let covers = regions.covered_by(cluster);
        if covers == 0 {
            cluster.reject("covers none of the regions");
        } else if let Some(cost) = cost(cluster) {
            clusters.push((cluster, cost));
            offers.push(Offer { covers, price: price(cost, cluster.placed()) });
        } else {
            cluster.reject(format_args!("needs a cost label with a number from 0 to {MAX_COST:e}"));
        }
    }

    let cover = cover::cheapest(&offers, regions.0.len()).map_err(|missing| {
        format!("no candidate with a cost label covers region {:?}; add one, or remove the region", regions.0[missing])
    })?;
    if !cover.exact {
        log("too many combinations to try them all: this cover may not be the very cheapest");
    }

    let mut choices = Vec::new();
    for (index, (cluster, cost)) in clusters.into_iter().enumerate() {
        if cover.offers.binary_search(&index).is_ok() {
            choices.push(cluster.choose().with_score(0.0 - cost));
        } else {
            cluster.reject("its regions are covered at no more cost without it");
        }
    }
    Ok(choices)
}

fn cost(cluster: Candidate<'_>) -> Option<f64> {
    cluster.label("cost")?.parse().ok().filter(|cost| (0.0..=MAX_COST).contains(cost))
}

/// Packs the cost and the tie-breakers into one number. The high bits are the cost in millionths, so that 0.1 + 0.2
/// ties with 0.3. Below them, one byte counts new clusters and one counts all clusters. A cover has at most 128
/// clusters, so neither byte overflows.
fn price(cost: f64, placed: bool) -> u128 {
    u128::from((cost * 1e6).round() as u64) << 16 | u128::from(!placed) << 8 | 1
}

pilotage_sdk::export!(placement: place);

#[cfg(test)]
mod tests {
    use pilotage_sdk::Cluster;

    use super::*;

    fn cluster(name: &str, cost: &str, regions: &str) -> Cluster {
        Cluster::new(name).with_label("cost", cost).with_annotation("regions", regions)
    }

    fn input(regions: &str, clusters: impl IntoIterator<Item = Cluster>) -> Placement<Params> {
        let regions = regions.split(',').map(String::from).collect::<Vec<_>>().try_into().unwrap();
        Placement::new(Params { regions }, clusters)
    }

    #[test]
    fn the_best_rate_per_region_is_not_always_in_the_cheapest_set() {
        let fleet = [cluster("rate", "3", "a,b,c"), cluster("ab", "2.5", "a, b"), cluster("cd", "2.5", "c,d")];
        let input = input("a,b,c,d", fleet);
        assert_eq!(input.names(&place(&input).unwrap()), ["ab", "cd"]);
        assert_eq!(input.rejections()["rate"], "its regions are covered at no more cost without it");
    }

    #[test]
    fn placed_clusters_win_a_tie_and_nothing_else() {
        let placed = [cluster("x", "0.1", "a").with_placed(true), cluster("y", "0.2", "b").with_placed(true)];
        for (cost, chosen) in [("0.3", &["x", "y"][..]), ("0.29", &["both"])] {
            let input = input("a,b", placed.iter().cloned().chain([cluster("both", cost, "a,b")]));
            assert_eq!(input.names(&place(&input).unwrap()), chosen);
        }
    }

    #[test]
    fn a_cluster_without_a_usable_cost_is_rejected() {
        for cost in ["", "cheap", "NaN", "inf", "-1", "1e13"] {
            let input = input("a", [cluster("bad", cost, "a"), cluster("good", "9", "").with_label("region", "a")]);
            assert_eq!(input.names(&place(&input).unwrap()), ["good"]);
            assert_eq!(input.rejections()["bad"], "needs a cost label with a number from 0 to 1e12");
        }
    }

    #[test]
    fn a_region_that_nothing_covers_is_named() {
        let error = place(&input("eu,mars", [cluster("a", "1", "eu")])).unwrap_err();
        assert!(error.to_string().contains(r#"covers region "mars""#), "{error}");
    }

    #[test]
    fn from_1_to_128_regions_are_accepted() {
        let regions = |count: usize| Regions::try_from((0..count).map(|n| n.to_string()).collect::<Vec<_>>());
        assert_eq!([0, 1, 128, 129].map(|count| regions(count).is_ok()), [false, true, true, false]);
    }
}
