//! Chooses the cheapest set of clusters that still has `params.cpu` cores if any one of them fails.
//!
//! A cluster's cores are its property `allocatable-cpu`, and it costs what its `cost` label says. This is a knapsack
//! problem, which no score for each cluster can solve. Of two sets that cost the same, the one that adds fewer new
//! clusters wins.

use std::num::NonZeroU32;

use pilotage_sdk::{Candidate, Choice, Placement, Result};
use serde::Deserialize;

/// Capacity is counted in at most this many steps, and rounded down. The result is thus always enough, and is the very
/// cheapest for up to this many cores.
const MAX_STEPS: u32 = 256;
const MAX_COST: f64 = 1e6;
/// The price of a capacity that no set of clusters has.
const OUT_OF_REACH: u64 = u64::MAX / 2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    cpu: NonZeroU32,
}

struct Offer<'a> {
    cluster: Candidate<'a>,
    steps: usize,
    /// The cost in thousandths, and below that 1 for a cluster that lacks the gateway.
    price: u64,
}

fn place(input: &Placement<Params>) -> Result<Vec<Choice>> {
    let cores = input.params.cpu.get();
    let needed = cores.min(MAX_STEPS);
    let mut offers = Vec::new();
    for cluster in input.candidates() {
        let number = |text: Option<&str>| text?.parse::<f64>().ok().filter(|number| (0.0..=MAX_COST).contains(number));
        match number(cluster.property("allocatable-cpu")).zip(number(cluster.label("cost"))) {
            Some((cpu, cost)) => offers.push(Offer {
                cluster,
                steps: (cpu * f64::from(needed) / f64::from(cores)) as usize,
                price: ((cost * 1e3).round() as u64) << 16 | u64::from(!cluster.placed()),
            }),
            None => cluster.reject("needs the property allocatable-cpu and a cost label, both numbers"),
        }
    }
    offers.sort_by_key(|offer| offer.steps);
    let chosen = cheapest(&offers, needed as usize)
        .ok_or_else(|| format!("no set of the candidates has {cores} cores without its largest; add clusters"))?;
    let mut choices = Vec::new();
    for (offer, is_chosen) in offers.iter().zip(chosen) {
        if is_chosen {
            choices.push(offer.cluster.choose());
        } else {
            offer.cluster.reject("the cores are there at no more cost without it");
        }
    }
    Ok(choices)
}

/// Says of each offer whether it is chosen. The offers are sorted by size.
///
/// The worst loss is that of the largest cluster. So each offer is tried as the largest, with the cheapest set of those
/// before it that is enough alone.
fn cheapest(offers: &[Offer<'_>], needed: usize) -> Option<Vec<bool>> {
    // For each capacity, the least price at which the offers so far have it, and which offers have lowered that.
    let mut prices = vec![OUT_OF_REACH; needed + 1];
    prices[0] = 0;
    let mut is_taken = vec![false; offers.len() * prices.len()];
    let (mut best_price, mut largest) = (OUT_OF_REACH, None);
    for (index, (offer, is_taken)) in offers.iter().zip(is_taken.chunks_mut(needed + 1)).enumerate() {
        if prices[needed] + offer.price < best_price {
            (best_price, largest) = (prices[needed] + offer.price, Some(index));
        }
        for capacity in (1..=needed).rev() {
            let price = prices[capacity.saturating_sub(offer.steps)] + offer.price;
            if price < prices[capacity] {
                (prices[capacity], is_taken[capacity]) = (price, true);
            }
        }
    }
    let (largest, mut chosen, mut left) = (largest?, vec![false; offers.len()], needed);
    chosen[largest] = true;
    for index in (0..largest).rev() {
        if is_taken[index * (needed + 1) + left] {
            (chosen[index], left) = (true, left.saturating_sub(offers[index].steps));
        }
    }
    Some(chosen)
}

pilotage_sdk::export!(placement: place);

#[cfg(test)]
mod tests {
    use pilotage_sdk::Cluster;

    use super::*;

    fn input(cpu: u32, clusters: &[(u32, u32)]) -> Placement<Params> {
        let cluster = |(index, (cpu, cost)): (usize, &(u32, u32))| {
            Cluster::new(index.to_string())
                .with_property("allocatable-cpu", cpu.to_string())
                .with_label("cost", cost.to_string())
        };
        Placement::new(Params { cpu: cpu.try_into().unwrap() }, clusters.iter().enumerate().map(cluster))
    }

    #[test]
    fn three_small_clusters_can_beat_two_large_ones() {
        let input = input(32, &[(32, 10), (32, 10), (16, 6), (16, 6), (16, 6)]);
        assert_eq!(input.names(&place(&input).unwrap()), ["2", "3", "4"]);
        assert_eq!(input.rejections()["0"], "the cores are there at no more cost without it");
    }

    #[test]
    fn the_result_is_the_cheapest_of_all_sets_that_are_enough() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let clusters: Vec<(u32, u32)> = (0..7).map(|_| (random.u32(..40), random.u32(..20))).collect();
            let (cpu, members) = (random.u32(1..120), |set: u32| (0..7).filter(move |index| set >> index & 1 == 1));
            let cost_if_enough = |set: u32| {
                let cores = || members(set).map(|index| clusters[index].0);
                (cores().sum::<u32>() - cores().max()? >= cpu)
                    .then(|| members(set).map(|index| clusters[index].1).sum::<u32>())
            };
            let input = input(cpu, &clusters);
            let chosen = place(&input)
                .ok()
                .map(|choices| input.names(&choices).iter().map(|name| 1 << name.parse::<u32>().unwrap()).sum());
            assert_eq!(
                chosen.map(cost_if_enough),
                (0..128).filter_map(cost_if_enough).min().map(Some),
                "{cpu} of {clusters:?}"
            );
        }
    }
}
