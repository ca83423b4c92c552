//! What a name server answers for a host when it goes by its own probes. This module does no I/O.

use std::collections::HashMap;
use std::net::Ipv6Addr;

use pilotage_crds::{DNSRecordSpec, HealthCheck, ProbeSocket};
use serde::{Deserialize, Serialize};

use crate::{Probe, Target};

/// A name server's own verdicts on one host's addresses.
pub(crate) type Verdicts = HashMap<String, bool>;

/// The health check of a host, and its addresses in the order that the hub has worked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failover {
    pub(crate) check: HealthCheck,
    pub(crate) endpoints: Vec<RankedTarget>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RankedTarget {
    pub(crate) target: Target,
    /// 0 if the hub publishes it, and otherwise its rank as a standby.
    pub(crate) rank: u8,
    pub(crate) probe: Option<ProbeSocket>,
    /// The hub's verdict.
    pub(crate) healthy: Option<bool>,
}

impl Failover {
    /// Returns `None` if no probe could change the host's answers.
    pub(crate) fn of(record: &DNSRecordSpec) -> Option<Self> {
        let endpoints = record.endpoints.iter().filter_map(|endpoint| {
            let rank = if endpoint.weight > 0 { 0 } else { endpoint.standby?.rank };
            Some(RankedTarget { target: endpoint.into(), rank, probe: endpoint.probe, healthy: endpoint.healthy })
        });
        let endpoints = Vec::from_iter(endpoints);
        let has_choice = endpoints.len() > 1 || endpoints.iter().any(|endpoint| endpoint.rank > 0);
        let mut check = record.check.clone().unwrap_or_default();
        // The headers stay on the hub, and a request without them could fail on a healthy address.
        if check.headers_secret_ref.take().is_some() {
            check.path = None;
        }
        (has_choice && endpoints.iter().any(|endpoint| endpoint.probe.is_some())).then_some(Self { check, endpoints })
    }

    /// The probe of each address that has one, starting from the hub's verdict.
    pub(crate) fn probes<'a>(&'a self, host: &'a str) -> impl Iterator<Item = Probe> + 'a {
        self.endpoints.iter().filter_map(move |endpoint| {
            let probe = Probe::of(&self.check, host, &endpoint.target.address, endpoint.probe?)?;
            Some(Probe { initial: endpoint.healthy, ..probe })
        })
    }

    /// The targets to answer with, or `None` for the hub's. The hub's stay while the verdicts agree with it, and also
    /// when nothing is healthy, since it may be this name server that is cut off.
    pub(crate) fn targets(&self, verdicts: &Verdicts) -> Option<Vec<Target>> {
        let by_hub = |endpoint: &RankedTarget| endpoint.healthy.unwrap_or(true);
        let is_healthy =
            |endpoint: &RankedTarget| verdicts.get(&endpoint.target.address).copied().unwrap_or(by_hub(endpoint));
        if self.endpoints.iter().all(|endpoint| is_healthy(endpoint) == by_hub(endpoint)) {
            return None;
        }
        let best_of = |group: Vec<&RankedTarget>| {
            let healthy = || group.iter().filter(|endpoint| is_healthy(endpoint));
            let best = healthy().map(|endpoint| endpoint.rank).min();
            Vec::from_iter(healthy().filter(|it| Some(it.rank) == best).map(|endpoint| endpoint.target.clone()))
        };
        // Each address family that the hub publishes fails over by itself, since a client may have only one.
        let (v6, others): (Vec<_>, Vec<_>) =
            self.endpoints.iter().partition(|endpoint| endpoint.target.address.parse::<Ipv6Addr>().is_ok());
        let published = [others, v6].into_iter().filter(|family| family.iter().any(|endpoint| endpoint.rank == 0));
        let mut targets = Vec::from_iter(published.flat_map(best_of));
        if targets.is_empty() {
            targets = best_of(self.endpoints.iter().collect());
        }
        (!targets.is_empty()).then_some(targets)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failover(endpoints: &[(&str, u8, Option<bool>)]) -> Failover {
        let ranked = |&(address, rank, healthy): &(&str, u8, Option<bool>)| {
            let target = Target { cluster: String::new(), address: address.into(), weight: 1, geo: None };
            RankedTarget { target, rank, probe: None, healthy }
        };
        Failover { check: HealthCheck::default(), endpoints: endpoints.iter().map(ranked).collect() }
    }

    fn answer(failover: &Failover, verdicts: &[(&str, bool)]) -> String {
        let targets = failover.targets(&verdicts.iter().map(|(address, is)| ((*address).to_owned(), *is)).collect());
        targets.map_or("the hub's".into(), |all| Vec::from_iter(all.into_iter().map(|it| it.address)).join(" "))
    }

    #[test]
    fn the_best_rank_with_a_healthy_address_answers() {
        let (up, down) = (Some(true), Some(false));
        let host = failover(&[("a", 0, up), ("b", 0, up), ("c", 1, down), ("d", 2, up)]);
        assert_eq!(answer(&host, &[("a", true), ("c", false)]), "the hub's");
        assert_eq!(answer(&host, &[("a", false)]), "b");
        assert_eq!(answer(&host, &[("a", false), ("b", false)]), "d");
        assert_eq!(answer(&host, &[("a", false), ("b", false), ("c", true)]), "c");
        assert_eq!(answer(&host, &[("a", false), ("b", false), ("d", false)]), "the hub's");
    }

    #[test]
    fn a_family_fails_over_by_itself_and_only_if_it_was_published() {
        let dual = failover(&[("a", 0, None), ("::a", 0, None), ("b", 1, None), ("::b", 1, None)]);
        assert_eq!(answer(&dual, &[("a", false)]), "b ::a");
        let single = failover(&[("a", 0, None), ("b", 0, None), ("::c", 1, None)]);
        assert_eq!(answer(&single, &[("a", false)]), "b");
        assert_eq!(answer(&single, &[("a", false), ("b", false)]), "::c");
    }

    #[test]
    fn no_verdicts_empty_an_answer_or_add_a_failing_address() {
        let mut random = fastrand::Rng::with_seed(22);
        let addresses = ["a", "b", "c", "::a", "::b"];
        for _ in 0..2000 {
            let ranked = addresses.map(|it| (it, random.u8(..3), random.bool().then(|| random.bool())));
            let verdicts: Verdicts =
                addresses[random.usize(..5)..].iter().map(|it| ((*it).into(), random.bool())).collect();
            if let Some(targets) = failover(&ranked).targets(&verdicts) {
                assert!(!targets.is_empty() && targets.iter().all(|it| verdicts.get(&it.address) != Some(&false)));
            }
        }
    }
}
