//! Plants histories that break each rule.

use serde_json::json;

use super::super::revision::{Choice, Setting};
use super::*;

/// The time at which every write is read.
const NOW: &str = "2030-01-01T00:00:10Z";
const EARLIER: &str = "2030-01-01T00:00:09Z";
const LATER: &str = "2030-01-01T00:00:11Z";

fn wrong(setting: Setting) -> Revision {
    Revision::default().with(setting, Choice::Wrong)
}

/// Each method plants a write, and returns the violations.
impl History {
    fn plant(&mut self, resource: &str, namespace: &str, object: Value) -> String {
        self.observe(&format!("/hub/group/{resource}/{namespace}/web"), &object, NOW.parse().unwrap()).join("; ")
    }

    fn deliver(&mut self, cluster: &str, revision: Revision, is_served: bool) -> String {
        let spec = json!({"gateway": {"name": "web"}, "cluster": cluster, "objects": [revision.rendered("web")]});
        let programmed = json!({"type": "Programmed", "status": if is_served { "True" } else { "False" }});
        self.plant("deliveries", cluster, json!({"spec": spec, "status": {"conditions": [programmed]}}))
    }

    /// `weighted` and `published` have a letter for each cluster. `cached_until` is for the cluster `a`.
    fn publish(&mut self, weighted: &str, published: &str, cached_until: &str) -> String {
        let endpoints =
            CLUSTERS.map(|it| json!({"cluster": it, "weight": u8::from(weighted.contains(it)), "healthy": true}));
        let status = json!({
            "published": Vec::from_iter(published.chars()),
            "withdrawn": [{"cluster": "a", "cachedUntil": cached_until}],
        });
        let spec = json!({"host": main_host("web"), "endpoints": endpoints});
        self.plant("dnsrecords", TENANT, json!({"spec": spec, "status": status}))
    }

    fn end_rollout(&mut self, step: &str) {
        let conditions = match step {
            "Failed" => json!([
                {"type": "Held", "status": "True", "reason": "RolloutFailed"},
                {"type": "RolledOut", "status": "False"},
            ]),
            _ => json!([{"type": "RolledOut", "status": "True"}]),
        };
        self.plant("gateways", TENANT, json!({"status": {"conditions": conditions}}));
        self.plant("gatewayplacements", TENANT, json!({"spec": {"rollout": {"step": step}}}));
    }

    #[track_caller]
    fn assert_unfinished(&self, words: &str) {
        assert!(self.unfinished().is_some_and(|why| why.contains(words)), "{:?}", self.unfinished());
    }
}

/// A gateway that every cluster serves.
fn proven() -> History {
    let mut history = History::new("web");
    for cluster in CLUSTERS {
        history.deliver(cluster, Revision::default(), true);
    }
    history.publish("abcd", "abcd", EARLIER);
    history.end_rollout("Complete");
    assert_eq!(history.unfinished(), None);
    history.finish();
    history
}

#[test]
fn a_wrong_revision_beyond_the_first_stage_is_found() {
    let (good, bad) = (Revision::default(), wrong(Setting::Annotation));
    for (is_taken_back, cluster, revision, words) in [
        (false, "b", bad, "has reached both a and b"),
        (true, "b", bad, "has reached both a and b"),
        (true, "a", bad, "again"),
        (false, "b", wrong(Setting::ExtraListener), "at the same time"),
        (true, "b", wrong(Setting::ExtraListener), ""),
    ] {
        let mut history = proven();
        assert_eq!(history.deliver("a", bad, false) + &history.deliver("a", bad, true), "");
        if is_taken_back {
            history.deliver("a", good, true);
        }
        let found = history.deliver(cluster, revision, false);
        assert!(found.contains(words) && found.is_empty() == words.is_empty(), "{words}: {found}");
    }
}

#[test]
fn a_disruptive_revision_on_a_cluster_that_clients_can_reach_is_found() {
    for (weighted, published, cached_until, words) in [
        ("abcd", "bcd", EARLIER, "while it is in DNS"),
        ("bcd", "abcd", EARLIER, "while it is in DNS"),
        ("bcd", "bcd", LATER, "while resolvers may lead to it"),
        ("bcd", "bcd", EARLIER, ""),
    ] {
        let mut history = proven();
        history.publish(weighted, published, cached_until);
        let found = history.deliver("a", wrong(Setting::Port), false);
        assert!(found.contains(words) && found.is_empty() == words.is_empty(), "{words}: {found}");
    }
}

#[test]
fn an_early_return_to_dns_and_an_empty_record_are_found() {
    let mut history = proven();
    assert_eq!(history.publish("", "abcd", EARLIER), "no cluster is left in DNS");
    history.publish("bcd", "bcd", EARLIER);
    history.deliver("a", wrong(Setting::Hostname), true);
    history.deliver("a", Revision::default(), false);
    assert_eq!(history.publish("abcd", "bcd", EARLIER), "a is in DNS before it serves a good revision");
    history.deliver("a", Revision::default(), true);
    assert_eq!(history.publish("abcd", "abcd", EARLIER), "");
}

#[test]
fn a_wrong_edit_is_unfinished_until_every_cluster_is_back_on_its_last_good_revision() {
    let (mut history, good) = (proven(), Revision::default().with(Setting::Port, Choice::Second));
    for cluster in CLUSTERS {
        history.deliver(cluster, good, true);
    }
    history.finish();
    let bad = good.with(Setting::Class, Choice::Wrong);
    history.expect(bad);
    history.assert_unfinished("no cluster has tried");
    history.publish("bcd", "bcd", EARLIER);
    history.deliver("a", bad, false);
    history.assert_unfinished("Complete");
    history.end_rollout("Failed");
    history.assert_unfinished("not its last good revision");
    history.deliver("a", Revision::default(), true);
    history.assert_unfinished("not its last good revision");
    history.deliver("a", good, false);
    history.assert_unfinished("a does not serve");
    history.deliver("a", good, true);
    history.assert_unfinished("a is not healthy and in DNS");
    assert_eq!(history.step_under_way(), Some(RolloutStep::Failed));
    history.publish("abcd", "abcd", EARLIER);
    assert_eq!((history.unfinished(), history.step_under_way()), (None, None));
}

#[test]
fn a_good_edit_is_unfinished_until_its_rollout_has_reached_every_cluster() {
    let (mut history, mended) = (proven(), Revision::default().with(Setting::Port, Choice::Second));
    history.end_rollout("Failed");
    history.expect(mended);
    history.assert_unfinished("RolloutFailed");
    history.end_rollout("Complete");
    for cluster in CLUSTERS {
        history.assert_unfinished(&format!("{cluster} has {{}}, and not the latest revision"));
        history.deliver(cluster, mended, true);
    }
    assert_eq!(history.unfinished(), None);
}
