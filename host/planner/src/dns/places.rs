//! Chooses the addresses that get a place in a record which cannot hold them all. Only those are probed.

use std::cmp::Ordering;

use pilotage_crds::Withheld;

use super::endpoints::Candidate;
use super::probes::Probing;
use crate::progress::Progress;

/// Cuts the candidates down to what a record can hold.
pub(super) fn keep_best(progress: &Progress<'_>, candidates: &mut Vec<Candidate<'_>>, probing: Probing<'_>) {
    let limit = progress.plan.settings.max_endpoints;
    if candidates.len() <= limit {
        return;
    }
    // The sorts are stable, so names break ties.
    let standing = |candidate: &Candidate<'_>| (candidate.published() > 0, candidate.stored.is_some());
    candidates.sort_by(|a, b| by_preference(a, b).then(standing(b).cmp(&standing(a))));
    // Addresses on trial get at most half of the places while others could serve, so that an edit of the scores, a move
    // or a rollout never leaves the host without a proven one.
    let mut places_for_trials = (limit / 2).max(1);
    let mut prospect = |candidate: &Candidate<'_>| {
        let is_on_trial = match candidate.exclusion {
            _ if candidate.portion == 0.0 => return Prospect::Excluded,
            _ if candidate.target.cluster.is_drained() && !candidate.is_irreplaceable => return Prospect::Excluded,
            // Where probes only connect, a failing address that lost its place would come back as a healthy one.
            None => probing.requests() && !candidate.is_healthy(),
            Some(Withheld::Unprobed | Withheld::Settling) => true,
            // One of these that lost its place would be tried again as unprobed, and so on for ever.
            Some(Withheld::Rollout | Withheld::NoRoute) if candidate.stored.is_some() => true,
            Some(_) => return Prospect::Excluded,
        };
        if !candidate.target.cluster.ready && candidate.health.healthy != Some(true) {
            return Prospect::Dead;
        }
        if is_on_trial {
            let Some(left) = places_for_trials.checked_sub(1) else { return Prospect::Waiting };
            places_for_trials = left;
        }
        Prospect::Good
    };
    let mut ranked: Vec<_> = candidates.drain(..).map(|candidate| (prospect(&candidate), candidate)).collect();
    ranked.sort_by_key(|(prospect, _)| *prospect);
    let can_serve = |(prospect, candidate): &Ranked<'_>| {
        *prospect == Prospect::Good && candidate.exclusion.is_none() && candidate.is_healthy()
    };
    if probing.requests() && !ranked.iter().any(can_serve) {
        let [start, end] = [Prospect::Waiting, Prospect::Dead].map(|from| ranked.partition_point(|it| it.0 < from));
        take_turns(progress, &mut ranked[start..end]);
    }
    candidates.extend(ranked.into_iter().take(limit).map(|(_, candidate)| candidate));
    if candidates.iter().all(|candidate| candidate.exclusion.is_some()) {
        for candidate in candidates {
            candidate.exclusion.take_if(|exclusion| matches!(exclusion, Withheld::Unprobed | Withheld::Settling));
            candidate.settling_since = None;
        }
    }
}

fn by_preference(a: &Candidate<'_>, b: &Candidate<'_>) -> Ordering {
    a.is_draining.cmp(&b.is_draining).then(b.target.score.total_cmp(&a.target.score))
}

/// While no address of the record passes, an address that has failed gives its place to one that is outside the record.
/// Those follow on from the last that has a place, so every address gets its turn although the record forgets a failure.
fn take_turns(progress: &Progress<'_>, waiting: &mut [Ranked<'_>]) {
    waiting.sort_by(|(_, a), (_, b)| {
        by_preference(a, b).then((&a.target.cluster.name, &a.address).cmp(&(&b.target.cluster.name, &b.address)))
    });
    if let Some(last) = waiting.iter().rposition(|(_, candidate)| candidate.stored.is_some()) {
        waiting.rotate_left(last + 1);
    }
    waiting.sort_by_key(|(_, candidate)| {
        // A rollout that is probing a cluster has to see its failure.
        let has_failed = candidate.health.healthy == Some(false) && progress.probe_start(candidate.target).is_none();
        (has_failed, candidate.stored.is_none())
    });
}

type Ranked<'a> = (Prospect, Candidate<'a>);

/// An address's claim to a place in a full record, from the strongest to the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Good,
    /// The address is on trial, and others have the places for that.
    Waiting,
    /// The cluster's agent is silent, and no probe shows that it serves.
    Dead,
    Excluded,
}
