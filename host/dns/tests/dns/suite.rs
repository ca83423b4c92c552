//! The cases that every provider must pass. Each call of `settle` also checks that a second pass writes nothing.

use std::collections::BTreeSet;

use anyhow::Result;
use pilotage_dns::{Content, Delegation, Host, Report, State, owner_with_installation};

use crate::test_zone::{Record, Settled, SharedTestZone, TestZone, destinations, settle};
use crate::{OWNER, assert_says, content, full, host};

const NONE: [&str; 0] = [];

/// Calls `$each!(case, $test_zone)` for each case in which only the provider writes to the zone.
macro_rules! own_cases {
    ($each:ident, $test_zone:expr) => {
        $each!(addresses_wildcards_and_the_apex_are_published, $test_zone);
        $each!(records_follow_health_both_ways, $test_zone);
        $each!(old_records_go_even_after_a_restart, $test_zone);
        $each!(good_hosts_are_published_despite_bad_ones, $test_zone);
        $each!(the_longest_names_fit, $test_zone);
        $each!(a_mix_never_gives_a_cname_beside_other_data, $test_zone);
        $each!(what_cannot_be_done_is_noted, $test_zone);
        $each!(kept_names_stay_as_they_are, $test_zone);
        $each!(delegations_come_and_go, $test_zone);
        $each!(any_sequence_of_contents_converges, $test_zone);
    };
}

/// Like [`own_cases`], for the cases in which someone else writes to the zone too.
macro_rules! shared_cases {
    ($each:ident, $test_zone:expr) => {
        $each!(a_deleted_record_comes_back, $test_zone);
        $each!(a_foreign_name_is_untouched_until_handed_over, $test_zone);
        $each!(the_first_owner_keeps_a_name, $test_zone);
        $each!(other_types_at_our_names_are_left_alone, $test_zone);
    };
}

/// Like [`own_cases`], for the providers whose ownership records name the installation.
macro_rules! installation_cases {
    ($each:ident, $test_zone:expr) => {
        $each!(two_installations_leave_each_others_names_alone, $test_zone);
        $each!(an_upgraded_installation_takes_over_the_names_that_it_wants, $test_zone);
    };
}

macro_rules! as_test {
    ($case:ident, $test_zone:expr) => {
        #[tokio::test]
        async fn $case() -> anyhow::Result<()> {
            crate::suite::$case(&$test_zone).await
        }
    };
}

/// Runs a case inside the calling test, for a server that is too slow to start for each case.
macro_rules! as_step {
    ($case:ident, $test_zone:expr) => {
        println!("case {}", stringify!($case));
        crate::suite::$case(&$test_zone).await?;
    };
}

pub(crate) use as_step;
pub(crate) use as_test;
pub(crate) use installation_cases;
pub(crate) use own_cases;
pub(crate) use shared_cases;

/// The message of a host that failed or is in conflict.
#[track_caller]
pub(crate) fn failure_message<'a>(report: &'a Report, name: &str) -> &'a str {
    match &report.hosts[&full(name)].state {
        State::Failed { message } | State::Conflict { message } => message,
        other => panic!("{name} is {other:?}"),
    }
}

pub(crate) fn notes(report: &Report, name: &str) -> String {
    report.hosts[&full(name)].notes.join("; ")
}

pub(crate) fn delegating(name: &str, servers: &[&str]) -> Content {
    let delegation = Delegation { name: full(name), name_servers: servers.iter().map(|s| s.to_string()).collect() };
    Content { delegations: vec![delegation], ..Content::default() }
}

pub(crate) async fn addresses_wildcards_and_the_apex_are_published(test_zone: &impl TestZone) -> Result<()> {
    let wanted = content([
        host("@", &["192.0.2.1"]),
        host("*", &["192.0.2.2"]),
        host("*.apps", &["LB.Example.com."]),
        host("www", &["192.0.2.3", "192.0.2.4", "2001:DB8:0:0::1"]),
    ]);
    let before = test_zone.writes().await?;
    let report = settle(test_zone, &*test_zone.provider(OWNER).await?, &wanted).await?;
    assert_ne!(test_zone.writes().await?, before);
    assert!(report.is_settled(), "{report:?}");
    assert_eq!((report.hosts.len(), report.record_count), (4, 5));
    assert!(report.hosts.values().all(|outcome| outcome.notes.is_empty()));
    assert_eq!(destinations(test_zone, "@").await?, ["192.0.2.1"]);
    assert_eq!(destinations(test_zone, "*").await?, ["192.0.2.2"]);
    assert_eq!(destinations(test_zone, "*.apps").await?, ["lb.example.com"]);
    assert_eq!(destinations(test_zone, "www").await?, ["192.0.2.3", "192.0.2.4", "2001:db8::1"]);
    Ok(())
}

pub(crate) async fn records_follow_health_both_ways(test_zone: &impl TestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    let both = ["192.0.2.1", "192.0.2.2"];
    for healthy in [&both[..], &both[1..], &both, &[], &both] {
        let report = settle(test_zone, &*provider, &content([host("www", healthy), host("zoo", &both)])).await?;
        assert!(report.is_settled(), "{report:?}");
        assert_eq!(destinations(test_zone, "www").await?, healthy);
        assert_eq!(destinations(test_zone, "zoo").await?, both);
    }
    Ok(())
}

pub(crate) async fn old_records_go_even_after_a_restart(test_zone: &impl TestZone) -> Result<()> {
    let old = content([host("old", &["192.0.2.1", "lb.example.com"]), host("*.old", &["192.0.2.1"])]);
    settle(test_zone, &*test_zone.provider(OWNER).await?, &old).await?;
    let report = settle(test_zone, &*test_zone.provider(OWNER).await?, &content([host("new", &["192.0.2.1"])])).await?;
    assert_eq!((report.removals.is_empty(), report.record_count), (true, 1));
    assert_eq!(destinations(test_zone, "old").await?, NONE);
    assert_eq!(destinations(test_zone, "*.old").await?, NONE);
    assert_eq!(destinations(test_zone, "new").await?, ["192.0.2.1"]);

    let report = settle(test_zone, &*test_zone.provider(OWNER).await?, &Content::default()).await?;
    assert_eq!(report, Report::default());
    assert_eq!(destinations(test_zone, "new").await?, NONE);
    Ok(())
}

pub(crate) async fn good_hosts_are_published_despite_bad_ones(test_zone: &impl TestZone) -> Result<()> {
    let ip = ["192.0.2.1"];
    let long = "x".repeat(64);
    let helper = format!("pilotage-{}-ip", "0".repeat(32));
    let bad = [
        (host(&long, &ip), "not a valid name"),
        (host("a.*", &ip), "not a valid name"),
        (host("a\n\"é", &ip), "not a valid name"),
        (host(&helper, &ip), "helper records"),
        (host("many", &["192.0.2.1"; 101]), "at most 100"),
        (Host { ttl: u32::MAX, ..host("slow", &ip) }, "TTL"),
        (host("junk", &["192.0.2.256", "a_b"]), "an IP address or a hostname"),
        (host("loop", &[full("loop")]), "itself"),
        (host("light", &["192.0.2.1 0"]), "above 0"),
        (host("twice", &ip), "twice"),
        (host("twice", &ip), "twice"),
        (Host { name: "notexample.test".into(), ..host("", &ip) }, "not in the zone"),
    ];
    let good = [host("good", &ip), host("partly", &["192.0.2.2", "[junk]"])];
    let wanted = content(bad.iter().map(|(host, _)| host.clone()).chain(good));
    let report = settle(test_zone, &*test_zone.provider(OWNER).await?, &wanted).await?;
    for (host, reason) in bad {
        let state = &report.hosts[&host.name].state;
        assert!(matches!(state, State::Failed { message } if message.contains(reason)), "{host:?}: {state:?}");
    }
    assert_eq!(report.record_count, 2);
    assert_eq!(destinations(test_zone, "good").await?, ip);
    assert_eq!(destinations(test_zone, "partly").await?, ["192.0.2.2"]);
    assert_says(notes(&report, "partly"), "\"[junk]\" of cluster-1");
    Ok(())
}

pub(crate) async fn the_longest_names_fit(test_zone: &impl TestZone) -> Result<()> {
    let label = "a".repeat(63);
    let longest = format!("{label}.{label}.{label}.{}", "b".repeat(48));
    assert_eq!(full(&longest).len(), 253);
    let provider = test_zone.provider(OWNER).await?;
    let wanted = content([host(&label, &["192.0.2.1"]), host(&longest, &["192.0.2.2", "lb.example.com"])]);
    assert!(settle(test_zone, &*provider, &wanted).await?.is_settled());
    assert_eq!(destinations(test_zone, &label).await?, ["192.0.2.1"]);
    assert_eq!(destinations(test_zone, &longest).await?[0], "192.0.2.2");
    assert!(settle(test_zone, &*provider, &Content::default()).await?.is_settled());
    assert_eq!(destinations(test_zone, &longest).await?, NONE);
    Ok(())
}

pub(crate) async fn a_mix_never_gives_a_cname_beside_other_data(test_zone: &impl TestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    let all = ["192.0.2.1", "2001:db8::1", "a.example.com", "b.example.com"];
    for (targets, plain) in [(&all[..1], &all[..1]), (&all, &all[..2]), (&all[2..], &all[2..3]), (&all[..2], &all[..2])]
    {
        let report = settle(test_zone, &*provider, &content([host("www", targets)])).await?;
        assert!(report.is_settled(), "{report:?}");
        let served = if test_zone.has_weights() { targets } else { plain };
        assert_eq!(destinations(test_zone, "www").await?, served);
        for target in targets {
            assert_ne!(served.contains(target), notes(&report, "www").contains(target), "{report:?}");
        }
    }
    Ok(())
}

pub(crate) async fn what_cannot_be_done_is_noted(test_zone: &impl TestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    let weighted = host("www", &["192.0.2.1 200", "192.0.2.2 100"]);
    let wanted = [weighted, host("@", &["192.0.2.1", "lb.example.com"]), host("geo", &["192.0.2.1 1 atlantis"])];
    let report = settle(test_zone, &*provider, &content(wanted)).await?;
    assert!(report.is_settled(), "{report:?}");
    assert_eq!(notes(&report, "www").contains("no weights"), !test_zone.has_weights());
    assert_says(notes(&report, "geo"), "ignored");
    assert_says(notes(&report, "@"), "apex cannot point to a hostname");
    assert_eq!(destinations(test_zone, "www").await?, ["192.0.2.1", "192.0.2.2"]);
    assert_eq!(destinations(test_zone, "@").await?, ["192.0.2.1"]);

    let report = settle(test_zone, &*provider, &content([host("@", &["lb.example.com"])])).await?;
    assert_says(failure_message(&report, "@"), "apex");
    assert_eq!(destinations(test_zone, "@").await?, NONE);
    Ok(())
}

pub(crate) async fn kept_names_stay_as_they_are(test_zone: &impl TestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    let first = content([host("a", &["192.0.2.1", "lb.example.com"]), host("b", &["192.0.2.1"])]);
    let count = settle(test_zone, &*provider, &first).await?.record_count;
    let (before, writes) = (destinations(test_zone, "a").await?, test_zone.writes().await?);
    let kept = Content { keep: [full("a"), full("b")].into(), ..content([host("b", &["192.0.2.9"])]) };
    let report = settle(test_zone, &*provider, &kept).await?;
    assert_eq!((report.record_count, report.removals.is_empty(), test_zone.writes().await?), (count, true, writes));
    assert_eq!(destinations(test_zone, "a").await?, before);
    assert_eq!(destinations(test_zone, "b").await?, ["192.0.2.1"]);
    Ok(())
}

pub(crate) async fn delegations_come_and_go(test_zone: &impl TestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    let servers = async || -> Result<BTreeSet<String>> {
        Ok(test_zone.records(&full("kid")).await?.into_iter().map(|r| format!("{} {}", r.kind, r.value)).collect())
    };
    settle(test_zone, &*provider, &content([host("kid", &["192.0.2.1"])])).await?;
    let mut wanted = delegating("kid", &["NS1.example.net.", "ns2.example.net"]);
    wanted.hosts = content([host("kid", &["192.0.2.1"]), host("www.kid", &["192.0.2.1"])]).hosts;
    let report = settle(test_zone, &*provider, &wanted).await?;
    assert_eq!(report.delegations[&full("kid")].state, State::Published);
    assert_says(failure_message(&report, "kid"), "delegated zone");
    assert_says(failure_message(&report, "www.kid"), "delegated zone");
    assert_eq!(servers().await?, ["NS ns1.example.net".into(), "NS ns2.example.net".into()].into());

    let report = settle(test_zone, &*provider, &delegating("@", &["ns1.example.net"])).await?;
    assert!(matches!(report.delegations[&full("@")].state, State::Failed { .. }));
    assert_eq!(servers().await?, [].into());
    Ok(())
}

pub(crate) async fn any_sequence_of_contents_converges(test_zone: &impl TestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    let mut random = fastrand::Rng::with_seed(4);
    let pool = ["192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8::2", "a.example.com", "b.example.com"];
    for _ in 0..8 {
        let hosts = ["a", "b.a", "*.c"].map(|name| {
            let count = random.usize(..5);
            let target = |_| {
                let geo = ["", " IE", " GEO-AS"][random.usize(..3)];
                format!("{} {}{geo}", pool[random.usize(..pool.len())], random.u8(2..=3))
            };
            (name, Host { ttl: 30 + count as u32, ..host(name, &(0..count).map(target).collect::<Vec<_>>()) })
        });
        let report = settle(test_zone, &*provider, &content(hosts.iter().map(|(_, host)| host.clone()))).await?;
        assert!(report.is_settled(), "{hosts:?} gave {report:?}");
        for (name, host) in hosts {
            let is_served = |address: &String| !notes(&report, name).contains(address);
            let served: BTreeSet<_> = host.targets.into_iter().map(|target| target.address).filter(is_served).collect();
            assert_eq!(destinations(test_zone, name).await?, Vec::from_iter(served));
        }
    }
    Ok(())
}

pub(crate) async fn a_deleted_record_comes_back(test_zone: &impl SharedTestZone) -> Result<()> {
    let (provider, wanted) = (test_zone.provider(OWNER).await?, content([host("www", &["192.0.2.1"])]));
    settle(test_zone, &*provider, &wanted).await?;
    test_zone.delete(&full("www"), "A").await?;
    assert_eq!(destinations(test_zone, "www").await?, NONE);
    provider.sync(&wanted).await?;
    assert_eq!(destinations(test_zone, "www").await?, ["192.0.2.1"]);
    Ok(())
}

pub(crate) async fn a_foreign_name_is_untouched_until_handed_over(test_zone: &impl SharedTestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    test_zone.add(&Record::new(&full("www"), "A", "198.51.100.1")).await?;
    let wanted = content([host("www", &["2001:db8::1"]), host("free", &["192.0.2.1"])]);
    let report = settle(test_zone, &*provider, &wanted).await?;
    assert!(matches!(report.hosts[&full("www")].state, State::Conflict { .. }));
    assert_eq!(report.hosts[&full("free")].state, State::Published);
    settle(test_zone, &*provider, &content([host("www", &NONE), host("free", &["192.0.2.1"])])).await?;
    assert_eq!(destinations(test_zone, "www").await?, ["198.51.100.1"]);

    test_zone.hand_over(failure_message(&report, "www")).await?;
    assert!(settle(test_zone, &*provider, &wanted).await?.is_settled());
    assert_eq!(destinations(test_zone, "www").await?, ["2001:db8::1"]);
    Ok(())
}

pub(crate) async fn the_first_owner_keeps_a_name(test_zone: &impl SharedTestZone) -> Result<()> {
    let (ours, theirs) = (test_zone.provider(OWNER).await?, test_zone.provider("hub-1/team-a2").await?);
    let (our_content, their_content) = (content([host("www", &["192.0.2.1"])]), content([host("www", &["192.0.2.2"])]));
    theirs.sync(&their_content).await?;
    settle(test_zone, &*ours, &Content::default()).await?;
    let report = settle(test_zone, &*ours, &our_content).await?;
    assert_eq!(destinations(test_zone, "www").await?, ["192.0.2.2"]);

    test_zone.hand_over(failure_message(&report, "www")).await?;
    assert!(settle(test_zone, &*ours, &our_content).await?.is_settled());
    assert!(matches!(theirs.sync(&their_content).await?.hosts[&full("www")].state, State::Conflict { .. }));
    theirs.sync(&Content::default()).await?;
    assert_eq!(destinations(test_zone, "www").await?, ["192.0.2.1"]);
    Ok(())
}

pub(crate) async fn two_installations_leave_each_others_names_alone(test_zone: &impl SharedTestZone) -> Result<()> {
    let (one, other) = (
        test_zone.provider(&owner_with_installation(OWNER, "one")).await?,
        test_zone.provider(&owner_with_installation(OWNER, "other")).await?,
    );
    one.sync(&content([host("www", &["192.0.2.1"]), host("api", &["192.0.2.1"])])).await?;
    test_zone.confirm().await?;
    let report = other.sync(&content([host("www", &["192.0.2.2"])])).await?;
    crate::assert_says(failure_message(&report, "www"), "the installation one");
    other.sync(&Content::default()).await?;
    assert_eq!([destinations(test_zone, "www").await?, destinations(test_zone, "api").await?], [["192.0.2.1"]; 2]);
    one.sync(&Content::default()).await?;
    test_zone.confirm().await
}

pub(crate) async fn an_upgraded_installation_takes_over_the_names_that_it_wants(
    test_zone: &impl SharedTestZone,
) -> Result<()> {
    let (www, api) = (|| host("www", &["192.0.2.1"]), || host("api", &["192.0.2.2"]));
    let released = test_zone.provider(OWNER).await?;
    settle(test_zone, &*released, &content([www(), api()])).await?;
    let fresh = test_zone.provider(&owner_with_installation(OWNER, "fresh")).await?;
    assert!(!fresh.sync(&content([www()])).await?.is_settled());

    let upgraded = test_zone.provider(&owner_with_installation(OWNER, "upgraded-1")).await?;
    upgraded.sync(&content([www()])).await?;
    test_zone.confirm().await?;
    assert!(upgraded.sync(&content([www()])).await?.is_settled());
    // The upgraded hub must leave the name that it does not want, which may belong to a hub that is not upgraded yet.
    assert_eq!(
        [destinations(test_zone, "www").await?, destinations(test_zone, "api").await?],
        [["192.0.2.1"], ["192.0.2.2"]]
    );
    released.sync(&Content::default()).await?;
    assert_eq!(destinations(test_zone, "www").await?, ["192.0.2.1"]);
    upgraded.sync(&Content::default()).await?;
    assert_eq!(destinations(test_zone, "www").await?, NONE);
    test_zone.confirm().await
}

pub(crate) async fn other_types_at_our_names_are_left_alone(test_zone: &impl SharedTestZone) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    let foreign = ["mail", "text"].map(|name| Record::new(&full(name), "TXT", "\"v=spf1 -all\""));
    for record in &foreign {
        test_zone.add(record).await?;
    }
    let wanted = content([host("mail", &["192.0.2.1"]), host("text", &["lb.example.com"])]);
    let report = settle(test_zone, &*provider, &wanted).await?;
    assert_eq!(destinations(test_zone, "mail").await?, ["192.0.2.1"]);
    assert_says(failure_message(&report, "text"), "remove");
    settle(test_zone, &*provider, &Content::default()).await?;
    for record in foreign {
        assert_eq!(test_zone.records(&record.name).await?, [record]);
    }
    Ok(())
}
