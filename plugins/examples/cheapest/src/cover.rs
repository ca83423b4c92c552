//! Solves weighted set cover: first greedily, and then by a bounded search for the cheapest cover.

use std::collections::BTreeMap;

/// The search gives up after this much work, in units of about one region looked at. It is sized
/// so that the default fuel is enough for 10,000 clusters.
const MAX_WORK: usize = 1_000_000;

/// The work of storing or finding one partial cover.
const LOOKUP_WORK: usize = 16;

/// A set of regions, one bit each.
pub(crate) type Set = u128;

/// A set of regions that can be bought for a price above zero.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub(crate) covers: Set,
    pub(crate) price: u128,
}

pub(crate) struct Cover {
    /// The indices of the offers to take, in order.
    pub(crate) offers: Vec<usize>,
    /// Whether this cover is known to be the cheapest. Otherwise it is within a factor of 1 + ln(regions) of that.
    pub(crate) exact: bool,
}

/// Finds the cheapest offers that cover the first `regions` bits. The error is the first region that no offer covers.
pub(crate) fn cheapest(offers: &[Offer], regions: usize) -> Result<Cover, usize> {
    let all = Set::MAX >> (Set::BITS as usize - regions);
    if let Some(missing) = bits(offers.iter().fold(all, |left, offer| left & !offer.covers)).next() {
        return Err(missing);
    }
    let useful = useful(offers, regions);
    let shortlist: Vec<_> = useful.iter().map(|index| offers[*index]).collect();
    let (taken, exact) = improve(&shortlist, all, greedy(&shortlist, all));
    let mut offers: Vec<_> = taken.into_iter().map(|index| useful[index]).collect();
    offers.sort_unstable();
    Ok(Cover { offers, exact })
}

fn bits(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

/// Returns the indices of the offers worth considering. An offer is dropped if another has the same regions for less,
/// or if its regions cost less when bought separately.
fn useful(offers: &[Offer], regions: usize) -> Vec<usize> {
    let mut lowest = vec![u128::MAX; regions];
    for offer in offers {
        for region in bits(offer.covers) {
            lowest[region] = lowest[region].min(offer.price);
        }
    }
    let mut by_set = BTreeMap::new();
    for (index, offer) in offers.iter().enumerate() {
        if offer.price <= bits(offer.covers).map(|region| lowest[region]).sum() {
            let best = by_set.entry(offer.covers).or_insert(index);
            if offer.price < offers[*best].price {
                *best = index;
            }
        }
    }
    by_set.into_values().collect()
}

/// Takes the offer with the lowest price per new region until all are covered, then drops the redundant ones.
fn greedy(offers: &[Offer], all: Set) -> Vec<usize> {
    let (mut taken, mut left) = (Vec::new(), all);
    while left != 0 {
        let gains = offers.iter().map(|offer| (offer.price, u128::from((offer.covers & left).count_ones())));
        let (best, _) = (gains.enumerate().filter(|(_, (_, gain))| *gain > 0))
            .min_by(|(_, (a, a_gain)), (_, (b, b_gain))| (a * b_gain).cmp(&(b * a_gain)))
            .expect("every region has an offer");
        taken.push(best);
        left &= !offers[best].covers;
    }
    for position in (0..taken.len()).rev() {
        let others = taken.iter().filter(|index| **index != taken[position]);
        if others.fold(0, |set, index| set | offers[*index].covers) == all {
            taken.remove(position);
        }
    }
    taken
}

/// Gives each region a share of the price, such that no offer costs less than the shares of its regions. The sum of all
/// shares is then a lower bound for any cover. Also returns by how much each offer exceeds its shares.
fn shares(offers: &[Offer], offers_for: &[Vec<usize>]) -> (Vec<u128>, Vec<u128>) {
    let even: Vec<_> = offers.iter().map(|offer| offer.price / u128::from(offer.covers.count_ones())).collect();
    let mut share = vec![0; offers_for.len()];
    let mut excess: Vec<_> = offers.iter().map(|offer| offer.price).collect();
    // The first pass gives each region its cheapest even split of an offer. The second adds as much as every offer can
    // still bear.
    for first in [true, false] {
        for (region, indices) in offers_for.iter().enumerate() {
            let rise = indices.iter().map(|index| if first { even[*index] } else { excess[*index] }).min().unwrap_or(0);
            share[region] += rise;
            for index in indices {
                excess[*index] -= rise;
            }
        }
    }
    (share, excess)
}

/// The cheapest known way to cover some set, which is one offer added to a smaller set.
#[derive(Clone, Copy, Default)]
struct Step {
    /// How much this costs above the shares of the set's regions.
    waste: u128,
    from: Set,
    offer: usize,
}

/// Looks for a cover that is cheaper than `known`, and says whether the search was complete.
///
/// Every cover must include an offer for the first uncovered region, so only those offers are tried. Adding an offer
/// only makes a set larger, so in numeric order each set is visited once, at its final price.
fn improve(offers: &[Offer], all: Set, known: Vec<usize>) -> (Vec<usize>, bool) {
    let mut offers_for = vec![Vec::new(); all.count_ones() as usize];
    for (index, offer) in offers.iter().enumerate() {
        for region in bits(offer.covers) {
            offers_for[region].push(index);
        }
    }
    let (share, excess) = shares(offers, &offers_for);
    let floor = |set| bits(set).map(|region| share[region]).sum::<u128>();
    let mut gap = known.iter().map(|index| offers[*index].price).sum::<u128>() - floor(all);
    for indices in &mut offers_for {
        indices.retain(|index| excess[*index] < gap);
        indices.sort_by_key(|index| excess[*index]);
    }

    let mut steps = BTreeMap::from([(0, Step::default())]);
    let (mut next, mut work) = (0, 0);
    while let Some((&covered, &Step { waste, .. })) = steps.range(next..all).next() {
        if work > MAX_WORK {
            break;
        }
        work += LOOKUP_WORK;
        for &offer in &offers_for[covered.trailing_ones() as usize] {
            if waste + excess[offer] >= gap {
                break;
            }
            let (twice, reached) = (covered & offers[offer].covers, covered | offers[offer].covers);
            let step = Step { waste: waste + excess[offer] + floor(twice), from: covered, offer };
            work += 1 + twice.count_ones() as usize;
            if step.waste < gap {
                work += LOOKUP_WORK;
                let best = steps.entry(reached).or_insert(step);
                if step.waste < best.waste {
                    *best = step;
                }
                if reached == all {
                    gap = step.waste;
                }
            }
        }
        next = covered + 1;
    }
    let complete = steps.range(next..all).next().is_none();
    let path = std::iter::successors(steps.get(&all), |step| (step.from != 0).then(|| &steps[&step.from]));
    let found: Vec<_> = path.map(|step| step.offer).collect();
    (if found.is_empty() { known } else { found }, complete)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_offers(random: &mut fastrand::Rng, count: usize, regions: usize, widest: usize) -> Vec<Offer> {
        let mut offer = || Offer {
            covers: (0..random.usize(1..=widest)).fold(0, |set, _| set | 1 << random.usize(..regions)),
            price: random.u128(1..40),
        };
        (0..count).map(|_| offer()).collect()
    }

    fn total(offers: &[Offer], taken: impl IntoIterator<Item = usize>) -> (Set, u128) {
        taken.into_iter().fold((0, 0), |(set, price), index| (set | offers[index].covers, price + offers[index].price))
    }

    #[test]
    fn the_cover_costs_what_trying_every_subset_finds() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let regions = random.usize(1..9);
            let offers = random_offers(&mut random, 10, regions, 4);
            let subsets = (0..1 << offers.len()).map(|subset| total(&offers, bits(subset)));
            let best = subsets.filter(|(set, _)| set.count_ones() as usize == regions).min();
            let cover = cheapest(&offers, regions).ok();
            assert!(cover.as_ref().is_none_or(|cover| cover.exact));
            assert_eq!(cover.map(|cover| total(&offers, cover.offers)), best);
        }
    }

    #[test]
    fn a_thousand_clusters_over_twenty_regions_are_solved_exactly() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..10 {
            assert!(cheapest(&random_offers(&mut random, 1000, 20, 4), 20).unwrap().exact);
        }
    }

    #[test]
    fn a_search_that_gives_up_still_covers_every_region() {
        let offers = random_offers(&mut fastrand::Rng::with_seed(3), 2000, 128, 8);
        let cover = cheapest(&offers, 128).unwrap();
        assert!(!cover.exact);
        assert_eq!(total(&offers, cover.offers).0, Set::MAX);
    }
}
