//! Tests Route53's own health checks.

use anyhow::Result;
use aws_sdk_route53::types::{HealthCheck, TagResourceType};
use pilotage_crds::DNSRecordSpec;
use pilotage_dns::{Content, Host, Provider, Report};
use serde_json::{Value, json};

use crate::route53::Hosted;
use crate::suite::notes;
use crate::test_zone::TestZone;
use crate::{OWNER, assert_says, content, full};

/// A host `www` with these published addresses, and standbys of rising rank.
fn checked(published: &[&str], standbys: &[&str], mut check: Value) -> Content {
    let probe = json!({"port": 443, "https": true});
    let published = published.iter().map(|it| json!({"cluster": it, "address": it, "weight": 100, "probe": probe}));
    let standbys = (1..).zip(standbys).map(|(rank, it)| {
        json!({"cluster": it, "address": it, "weight": 0, "probe": probe, "standby": {"rank": rank, "weight": 100}})
    });
    check["providerChecks"] = json!(true);
    let endpoints = Value::from_iter(published.chain(standbys));
    let record =
        json!({"host": full("www"), "zone": "", "gateway": "", "ttl": 60, "check": check, "endpoints": endpoints});
    content([Host::from(&serde_json::from_value::<DNSRecordSpec>(record).expect("it is a record"))])
}

async fn finish(test_zone: &Hosted, provider: &dyn Provider, content: &Content) -> Result<Report> {
    for _ in 0..10 {
        let report = provider.sync(content).await?;
        if !report.is_pending() {
            return Ok(report);
        }
        test_zone.confirm().await?;
    }
    anyhow::bail!("the provider does not finish")
}

async fn checks(test_zone: &Hosted) -> Result<Vec<HealthCheck>> {
    Ok(test_zone.sdk.list_health_checks().into_paginator().items().send().try_collect().await?)
}

/// Each set of `www` as its value, its weight and its check's settings.
async fn sets(test_zone: &Hosted) -> Result<Vec<String>> {
    let (checks, mut described) = (checks(test_zone).await?, Vec::new());
    for set in test_zone.sets(&full("www")).await? {
        let config =
            checks.iter().find(|it| Some(it.id()) == set.health_check_id()).and_then(|it| it.health_check_config());
        let check = config.map_or("unchecked".into(), |it| {
            let names = [it.ip_address(), it.fully_qualified_domain_name(), it.resource_path()];
            format!("{} {}", it.r#type(), Vec::from_iter(names.into_iter().flatten()).join(" "))
        });
        described.push(format!("{} {} {check}", set.resource_records()[0].value(), set.weight().unwrap_or(-1)));
    }
    described.sort();
    Ok(described)
}

pub(crate) async fn checks_come_and_go_with_their_records(test_zone: Hosted) -> Result<()> {
    let (provider, path) = (test_zone.provider(OWNER).await?, json!({"path": "/up"}));
    let wanted = checked(&["192.0.2.1", "192.0.2.2"], &["192.0.2.3", "192.0.2.4"], path.clone());
    finish(&test_zone, &*provider, &wanted).await?;
    let set = |n: u8, weight: u8| format!("192.0.2.{n} {weight} HTTPS 192.0.2.{n} www.example.test /up");
    assert_eq!(sets(&test_zone).await?, [set(1, 1), set(2, 1), set(3, 0)]);
    let first = checks(&test_zone).await?;
    let tags =
        test_zone.sdk.list_tags_for_resource().resource_type(TagResourceType::Healthcheck).resource_id(first[0].id());
    assert_says(format!("{:?}", tags.send().await?), OWNER);

    // Neither a restart nor a failover makes a check anew, and another owner leaves them all alone.
    let provider = test_zone.provider(OWNER).await?;
    finish(&test_zone, &*provider, &checked(&["192.0.2.3"], &["192.0.2.1"], path.clone())).await?;
    finish(&test_zone, &*test_zone.provider("team-b").await?, &Content::default()).await?;
    assert_eq!(sets(&test_zone).await?, [set(1, 0), set(3, 1)]);
    let left = checks(&test_zone).await?;
    assert!(left.len() == 2 && left.iter().all(|check| first.contains(check)), "{left:?}");

    finish(&test_zone, &*provider, &checked(&["a.example.com", "b.example.com"], &[], path)).await?;
    assert_eq!(sets(&test_zone).await?, ["a.example.com 1 TCP a.example.com", "b.example.com 1 TCP b.example.com"]);
    // This hub dies after it has removed the records, and the next removes the checks.
    provider.sync(&Content::default()).await?;
    finish(&test_zone, &*test_zone.provider(OWNER).await?, &Content::default()).await?;
    assert_eq!(checks(&test_zone).await?, []);
    Ok(())
}

#[tokio::test]
async fn checks_come_and_go_on_the_mock() -> Result<()> {
    checks_come_and_go_with_their_records(Hosted::on_mock().await?.0).await
}

#[tokio::test]
async fn a_check_that_cannot_be_made_costs_no_record() -> Result<()> {
    let (test_zone, _) = Hosted::on_mock().await?;
    let addresses = ["10.0.0.1", "192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.4", "192.0.2.5"];
    let wanted = checked(&addresses, &[], json!({"path": "/up", "expectedStatus": [401]}));
    let report = finish(&test_zone, &*test_zone.provider(OWNER).await?, &wanted).await?;
    assert_says(notes(&report, "www"), "10.0.0.1 has no health check at Route53");
    let sets = sets(&test_zone).await?;
    assert_eq!((sets.len(), &*sets[0], &*sets[5]), (6, "10.0.0.1 1 unchecked", "192.0.2.5 1 TCP 192.0.2.5"));
    Ok(())
}

#[tokio::test]
async fn checks_that_cannot_be_listed_stay_on_their_records() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let wanted = checked(&["192.0.2.1", "192.0.2.2"], &[], json!({"path": "/up"}));
    finish(&test_zone, &*test_zone.provider(OWNER).await?, &wanted).await?;
    let before = sets(&test_zone).await?;

    mock.account().hides_checks = true;
    let after_restart = test_zone.provider(OWNER).await?.sync(&wanted).await;
    assert!(after_restart.is_err_and(|error| error.is_transient()));
    mock.account().hides_checks = false;
    assert_eq!(sets(&test_zone).await?, before);
    Ok(())
}
