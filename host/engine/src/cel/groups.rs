//! Sorts clusters into groups that an expression cannot tell apart.

use std::collections::HashMap;

use pilotage_planner::fleet::{Field, FleetView};

/// Up to this many combinations are looked up in a table, not hashed.
const MAX_TABLE: u64 = 1 << 14;

/// Clusters by the combination of their values.
pub(super) struct Groups {
    /// The first cluster of each group.
    pub(super) firsts: Vec<u32>,
    /// For each cluster, its index in `firsts`.
    pub(super) of_cluster: Vec<u32>,
}

impl Groups {
    /// Each cluster by itself.
    pub(super) fn singles(clusters: &[u32]) -> Self {
        Self { firsts: clusters.to_vec(), of_cluster: (0..clusters.len() as u32).collect() }
    }

    /// The clusters that agree on all of `fields` together.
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
        let mut firsts = Vec::new();
        let of_cluster = combinations.iter().zip(clusters).map(|(combination, cluster)| {
            let group = &mut group_of[*combination as usize];
            if *group == u32::MAX {
                *group = firsts.len() as u32;
                firsts.push(*cluster);
            }
            *group
        });
        Self { of_cluster: of_cluster.collect(), firsts }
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
