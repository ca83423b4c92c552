//! Works out beforehand which addresses take over when the published ones fail, for name servers that have lost the hub.
//!
//! Name servers run no tenant code. So the hub asks the rule what it would do if the published addresses failed, and
//! then what it would do if those failed too.

use pilotage_crds::{HealthCheck, Standby, Withheld};

use super::endpoints::Candidate;
use super::strategy::weigh;
use crate::address::ZonedHost;

/// Each rank costs one more call of a strategy, so the addresses that are left after these share the next rank.
const ASKED_RANKS: u8 = 3;

/// Gives a rank to each candidate that is not published and could be. `strategy` weighs supposed candidates for a rank.
pub(super) fn rank(
    candidates: &mut [Candidate<'_>],
    check: &HealthCheck,
    zoned: ZonedHost<'_>,
    strategy: impl Fn(u8, &[Candidate<'_>]) -> Option<Vec<u8>>,
) {
    let mut rank = 1;
    while rank <= ASKED_RANKS && candidates.iter().any(awaits_rank) {
        let mut supposed = candidates.to_vec();
        // An address that is unhealthy now gets a rank too, since it may have recovered by then.
        for candidate in &mut supposed {
            candidate.health.healthy = Some(awaits_rank(candidate));
        }
        let chosen = strategy(rank, &supposed);
        weigh(&mut supposed, chosen, check, zoned);
        let mut has_new = false;
        for (candidate, supposed) in candidates.iter_mut().zip(&supposed) {
            if awaits_rank(candidate) && supposed.weight > 0 {
                (candidate.standby, has_new) = (Some(Standby { rank, weight: supposed.weight }), true);
            }
        }
        if !has_new {
            break;
        }
        rank += 1;
    }
    for candidate in candidates.iter_mut().filter(|candidate| candidate.portion > 0.0) {
        let weight = candidate.usual_weight();
        if rank > ASKED_RANKS && awaits_rank(candidate) {
            candidate.standby = Some(Standby { rank, weight });
        } else if matches!(candidate.exclusion, Some(Withheld::Drained | Withheld::Rollout | Withheld::Settling)) {
            candidate.standby = Some(Standby { rank: Standby::LAST_RESORT, weight });
        }
    }
}

/// A cluster without routes would pass a probe that only connects, and is never a standby.
fn awaits_rank(candidate: &Candidate<'_>) -> bool {
    candidate.weight == 0
        && candidate.standby.is_none()
        && candidate.exclusion.is_none()
        && candidate.withheld != Withheld::NoRoute
}
