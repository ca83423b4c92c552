//! A test zone at any provider, which the tests can read without going through the code under test.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use async_trait::async_trait;
use pilotage_dns::{Content, Provider, Report};

use crate::full;
use crate::shares::{Answer, by_records};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Record {
    pub(crate) name: String,
    pub(crate) kind: String,
    pub(crate) value: String,
}

impl Record {
    pub(crate) fn new(name: &str, kind: &str, value: &str) -> Self {
        let bare = |text: &str| text.trim_end_matches('.').replace("\\052", "*");
        Self { name: bare(name), kind: kind.into(), value: bare(value) }
    }

    /// The lines of a zone file, as `dig` prints them.
    pub(crate) fn parse_all(text: &str) -> Vec<Self> {
        let lines = text.lines().filter(|line| !line.starts_with(';'));
        let fields = lines.map(|line| line.split_whitespace().collect::<Vec<_>>()).filter(|fields| fields.len() > 4);
        fields.map(|fields| Self::new(fields[0], fields[3], &fields[4..].join(" "))).collect()
    }
}

#[async_trait]
pub(crate) trait TestZone: Send + Sync {
    /// Creates a new provider for the zone and ensures that the zone exists, as the hub does after a restart.
    async fn provider(&self, owner: &str) -> Result<Box<dyn Provider>>;
    /// The records of one name.
    async fn records(&self, name: &str) -> Result<Vec<Record>>;
    /// The records of one name as record sets, with their weights.
    async fn answers(&self, name: &str) -> Result<Vec<Answer>> {
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for record in self.records(name).await? {
            by_kind.entry(record.kind).or_default().push(record.value);
        }
        Ok(by_kind.into_iter().map(|(kind, values)| Answer { kind, weight: 1.0, values }).collect())
    }

    /// For each address or outside hostname, the share of the queries for this name and type that end there.
    async fn shares(&self, name: &str, kind: &str) -> Result<BTreeMap<String, f64>> {
        by_records(self, name, kind).await
    }

    /// A number that changes with each write.
    async fn writes(&self) -> Result<u64>;
    fn has_weights(&self) -> bool;
    /// Makes the provider finish the changes that it has accepted.
    async fn confirm(&self) -> Result<()> {
        Ok(())
    }
}

/// A zone that others can write to as well.
#[async_trait]
pub(crate) trait SharedTestZone: TestZone {
    async fn add(&self, record: &Record) -> Result<()>;
    async fn delete(&self, name: &str, kind: &str) -> Result<()>;
    /// Hands a name over in the way that a conflict's message describes.
    async fn hand_over(&self, message: &str) -> Result<()> {
        let (_, line) = message.split_once("this record: ").expect("the message gives a record");
        let mark = &Record::parse_all(line)[0];
        self.delete(&mark.name, "TXT").await?;
        self.add(mark).await
    }
}

pub(crate) trait Settled {
    /// Whether every name is published and every removal confirmed.
    fn is_settled(&self) -> bool;
}

impl Settled for Report {
    fn is_settled(&self) -> bool {
        let mut outcomes = self.hosts.values().chain(self.delegations.values());
        self.removals.is_empty() && outcomes.all(|outcome| outcome.state == pilotage_dns::State::Published)
    }
}

/// Syncs until the provider has confirmed, and checks that another pass, even after a restart, writes nothing.
pub(crate) async fn settle(test_zone: &dyn TestZone, provider: &dyn Provider, content: &Content) -> Result<Report> {
    provider.sync(content).await?;
    test_zone.confirm().await?;
    let report = provider.sync(content).await?;
    let writes = test_zone.writes().await?;
    assert_eq!(provider.sync(content).await?, report);
    assert_eq!(test_zone.provider(crate::OWNER).await?.sync(content).await?, report);
    assert_eq!(test_zone.writes().await?, writes, "a second pass wrote");
    Ok(report)
}

/// All addresses and outside hostnames that `name` can lead to, sorted. Also checks that no CNAME stands beside other
/// data.
pub(crate) async fn destinations(test_zone: &dyn TestZone, name: &str) -> Result<Vec<String>> {
    let (mut found, mut names) = (BTreeSet::new(), vec![full(name)]);
    while let Some(name) = names.pop() {
        let records = test_zone.records(&name).await?;
        let aliases = records.iter().filter(|record| record.kind == "CNAME").count();
        assert!(aliases == 0 || aliases == records.len(), "a CNAME stands beside other data: {records:?}");
        assert!(aliases <= 1 || test_zone.has_weights(), "{records:?}");
        for Record { kind, value, .. } in records {
            if kind == "CNAME" && value.ends_with(crate::DOMAIN) {
                names.push(value);
            } else if ["A", "AAAA", "CNAME"].contains(&kind.as_str()) {
                found.insert(value);
            }
        }
    }
    Ok(found.into_iter().collect())
}
