//! Follows every write that concerns one gateway, and checks how far its wrong revisions get.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use pilotage_crds::RolloutStep;
use pilotage_tests::world::{Write, condition, items, text};
use serde_json::Value;

use super::revision::{CLUSTERS, Revision, TENANT, main_host};
use super::script::Moment;

/// One gateway's objects as etcd has them, and what its past means for later writes.
#[derive(Default)]
pub(super) struct History {
    name: String,
    gateway: Value,
    placement: Value,
    /// The DNSRecord of the main listener's host, which every cluster serves.
    record: Value,
    /// The Deliveries, by cluster.
    deliveries: BTreeMap<String, Value>,
    /// Whether every cluster has served the gateway. Before that, a revision may go to all of them at once.
    is_proven: bool,
    /// The revision that the last edit has asked for.
    wanted: Revision,
    /// The revision of the last completed rollout, and the good ones that have been asked for since.
    good: BTreeSet<Revision>,
    /// The cluster that has tried each wrong revision.
    tried_on: BTreeMap<Revision, String>,
    /// The clusters that have got a wrong and disruptive revision, and have not served a good one since.
    disrupted: BTreeSet<String>,
    /// For each cluster that has left the answers, until when resolvers may have it.
    cached_until: BTreeMap<String, Timestamp>,
    /// The name of the rollout that was the latest at the last edit.
    earlier_rollout: Value,
    /// The moments that later rollouts have passed.
    moments: Vec<Moment>,
    /// How many times a cluster has got a wrong and disruptive revision.
    pub(super) disruptive_trials: usize,
}

impl History {
    pub(super) fn new(gateway: &str) -> Self {
        Self { name: gateway.to_owned(), ..Self::default() }
    }

    /// Records an edit.
    pub(super) fn expect(&mut self, revision: Revision) {
        self.wanted = revision;
        if !revision.is_wrong() {
            self.good.insert(revision);
        }
        self.earlier_rollout = self.rollout()["name"].clone();
        self.moments.clear();
    }

    /// Records that nothing is [`unfinished`](Self::unfinished).
    pub(super) fn finish(&mut self) {
        self.is_proven = true;
        self.good = self.deliveries.values().map(Revision::delivered).collect();
    }

    /// Stores a write if it concerns this gateway, and returns the rules that it breaks. `now` is a time after the
    /// write.
    pub(super) fn observe(&mut self, key: &str, object: &Value, now: Timestamp) -> Vec<String> {
        let ([resource, namespace, name], spec) = (Write::split_key(key), &object["spec"]);
        let is_ours = namespace == TENANT && name == self.name;
        match resource {
            "gateways" if is_ours => self.gateway = object.clone(),
            "gatewayplacements" if is_ours => {
                self.placement = object.clone();
                self.moments.extend(self.moment().filter(|_| self.rollout()["name"] != self.earlier_rollout));
            }
            "dnsrecords" if spec["host"] == main_host(&self.name) => return self.observe_record(object),
            "deliveries" if spec["gateway"]["name"] == self.name => {
                return self.observe_delivery(object, now);
            }
            _ => {}
        }
        Vec::new()
    }

    fn observe_record(&mut self, record: &Value) -> Vec<String> {
        self.record = record.clone();
        for withdrawal in items(&record["status"]["withdrawn"]) {
            let until = text(&withdrawal["cachedUntil"]).parse().expect("it is a time");
            self.cached_until.insert(text(&withdrawal["cluster"]).to_owned(), until);
        }
        let early = self.disrupted.iter().filter(|cluster| self.is_in_dns(cluster));
        let mut violations = Vec::from_iter(early.map(|it| format!("{it} is in DNS before it serves a good revision")));
        if self.is_proven && !CLUSTERS.iter().any(|cluster| self.has_weight(cluster)) {
            violations.push("no cluster is left in DNS".to_owned());
        }
        violations
    }

    fn observe_delivery(&mut self, delivery: &Value, now: Timestamp) -> Vec<String> {
        let (cluster, revision) = (text(&delivery["spec"]["cluster"]), Revision::delivered(delivery));
        let before = self.deliveries.insert(cluster.to_owned(), delivery.clone()).as_ref().map(Revision::delivered);
        if !revision.is_wrong() && is_served(delivery) {
            self.disrupted.remove(cluster);
        }
        let mut violations = Vec::new();
        if !self.is_proven || !revision.is_wrong() || before == Some(revision) {
            return violations;
        }

        // The first stage of the default rollout is one cluster.
        match self.tried_on.insert(revision, cluster.to_owned()) {
            Some(first) if first == cluster => violations.push(format!("{cluster} gets the wrong {revision:?} again")),
            Some(first) => violations.push(format!("the wrong {revision:?} has reached both {first} and {cluster}")),
            None => {}
        }
        let with_wrong = Vec::from_iter(self.with_wrong_revision());
        if with_wrong.len() > 1 {
            violations.push(format!("{with_wrong:?} have wrong revisions at the same time"));
        }
        if before.is_some_and(|before| revision.disrupts(before)) {
            self.disruptive_trials += 1;
            self.disrupted.insert(cluster.to_owned());
            if self.is_in_dns(cluster) {
                violations.push(format!("{cluster} gets the wrong {revision:?} while it is in DNS"));
            } else if self.cached_until.get(cluster).is_some_and(|until| *until > now) {
                violations.push(format!("{cluster} gets the wrong {revision:?} while resolvers may lead to it"));
            }
        }
        violations
    }

    fn with_wrong_revision(&self) -> impl Iterator<Item = &String> {
        let wrong = self.deliveries.iter().filter(|(_, delivery)| Revision::delivered(delivery).is_wrong());
        wrong.map(|(cluster, _)| cluster)
    }

    fn endpoint(&self, cluster: &str) -> &Value {
        let mut endpoints = items(&self.record["spec"]["endpoints"]).iter();
        endpoints.find(|endpoint| endpoint["cluster"] == cluster).unwrap_or(&Value::Null)
    }

    fn has_weight(&self, cluster: &str) -> bool {
        self.endpoint(cluster)["weight"].as_u64().is_some_and(|weight| weight > 0)
    }

    fn is_published(&self, cluster: &str) -> bool {
        items(&self.record["status"]["published"]).iter().any(|published| published == cluster)
    }

    /// Whether the provider's answers lead to a cluster, or are about to.
    fn is_in_dns(&self, cluster: &str) -> bool {
        self.has_weight(cluster) || self.is_published(cluster)
    }

    fn rollout(&self) -> &Value {
        &self.placement["spec"]["rollout"]
    }

    fn moment(&self) -> Option<Moment> {
        let step = serde_json::from_value(self.rollout()["step"].clone()).ok()?;
        Some(Moment { step, stage: self.rollout()["stage"].as_u64().unwrap_or_default() })
    }

    /// Whether the rollout of the last edit has reached a moment.
    pub(super) fn has_passed(&self, moment: Moment) -> bool {
        self.moments.iter().any(|passed| passed.step == moment.step && passed.stage >= moment.stage)
    }

    /// The step of the rollout that is under way. A failed rollout is under way until its cluster is back in DNS.
    pub(super) fn step_under_way(&self) -> Option<RolloutStep> {
        self.moment().map(|moment| moment.step).filter(|step| match step {
            RolloutStep::Complete => false,
            RolloutStep::Failed => {
                self.with_wrong_revision().next().is_some() || !CLUSTERS.iter().all(|it| self.is_published(it))
            }
            _ => true,
        })
    }

    /// Says why the last edit has not ended as it must. A good revision must be on every cluster. A wrong one must have
    /// been tried and taken back. Either way, every cluster serves, passes its probes and is in DNS.
    pub(super) fn unfinished(&self) -> Option<String> {
        let (is_wrong, step) = (self.wanted.is_wrong(), self.moment().map(|moment| moment.step));
        if is_wrong && !self.tried_on.contains_key(&self.wanted) {
            return Some("no cluster has tried the wrong revision".to_owned());
        }
        let (held, rolled_out) = (self.gateway_condition("Held"), self.gateway_condition("RolledOut"));
        let has_ended = if is_wrong {
            step == Some(RolloutStep::Failed) && held["reason"] == "RolloutFailed" && rolled_out["status"] == "False"
        } else {
            matches!(step, None | Some(RolloutStep::Complete))
                && held["status"] != "True"
                && rolled_out["status"] == "True"
        };
        if !has_ended {
            return Some(format!("the rollout is {}, and the Gateway says {held} and {rolled_out}", self.rollout()));
        }
        CLUSTERS.into_iter().find_map(|cluster| {
            let Some(delivery) = self.deliveries.get(cluster) else { return Some(format!("{cluster} has nothing")) };
            let revision = Revision::delivered(delivery);
            if is_wrong && !self.good.contains(&revision) {
                Some(format!("{cluster} has {revision:?}, and not its last good revision"))
            } else if !is_wrong && revision != self.wanted {
                Some(format!("{cluster} has {revision:?}, and not the latest revision"))
            } else if !is_served(delivery) {
                Some(format!("{cluster} does not serve its revision"))
            } else if !self.has_weight(cluster)
                || !self.is_published(cluster)
                || self.endpoint(cluster)["healthy"] != true
            {
                Some(format!("{cluster} is not healthy and in DNS: {}", self.endpoint(cluster)))
            } else {
                None
            }
        })
    }

    /// A condition of the Gateway's present generation, or null.
    fn gateway_condition(&self, kind: &str) -> &Value {
        let found = condition(&self.gateway["status"], kind);
        if found["observedGeneration"] == self.gateway["metadata"]["generation"] { found } else { &Value::Null }
    }
}

fn is_served(delivery: &Value) -> bool {
    delivery["status"]["observedGeneration"] == delivery["metadata"]["generation"]
        && condition(&delivery["status"], "Programmed")["status"] == "True"
}

#[cfg(test)]
mod tests;
