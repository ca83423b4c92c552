//! Groups the clusters that an expression cannot tell apart, so that it is evaluated once for each group.

use std::collections::HashMap;

use pilotage_planner::fleet::{Field, FleetView};

/// Up to this many possible combinations index a table directly. More are first renumbered through a hash map.
const MAX_TABLE: u64 = 1 << 14;

/// Clusters, grouped by the combination of their field values.
pub(super) struct Groups {
    /// The first cluster of each group.
    pub(super) representatives: Vec<u32>,
    /// For each cluster, its index in `representatives`.
    pub(super) of_cluster: Vec<u32>,
}

impl Groups {
    /// Puts each cluster in a group of its own.
    pub(super) fn singletons(clusters: &[u32]) -> Self {
        Self { representatives: clusters.to_vec(), of_cluster: (0..clusters.len() as u32).collect() }
    }

    /// Groups the clusters that have the same value in every one of `fields`.
    pub(super) fn by(fields: &[Field<'_>], fleet: &FleetView, clusters: &[u32]) -> Self {
        // A combination is a number with one digit for each field, and is less than `bound`.
        let mut combinations = vec![0_u64; clusters.len()];
        let mut bound = 1_u64;
        for field in fields {
            let column = fleet.column(*field);
            let base = column.values.len() as u64 + 1;
            if bound.checked_mul(base).is_none() {
                bound = renumber(&mut combinations);
            }
            bound *= base;
            for (combination, cluster) in combinations.iter_mut().zip(clusters) {
                *combination = *combination * base + u64::from(column.codes[*cluster as usize]);
            }
        }
        if bound > MAX_TABLE {
            bound = renumber(&mut combinations);
        }
        let mut group_of = vec![u32::MAX; bound as usize];
        let mut representatives = Vec::new();
        let of_cluster = combinations.iter().zip(clusters).map(|(combination, cluster)| {
            let group = &mut group_of[*combination as usize];
            if *group == u32::MAX {
                *group = representatives.len() as u32;
                representatives.push(*cluster);
            }
            *group
        });
        Self { of_cluster: of_cluster.collect(), representatives }
    }
}

/// Numbers the distinct combinations from 0, and returns how many there are.
fn renumber(combinations: &mut [u64]) -> u64 {
    let mut numbers = HashMap::new();
    for combination in combinations {
        let next = numbers.len() as u64;
        *combination = *numbers.entry(*combination).or_insert(next);
    }
    numbers.len() as u64
}
