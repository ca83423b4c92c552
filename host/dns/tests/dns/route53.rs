//! Tests the Route53 provider on the strict mock. Every client here has static credentials and a loopback endpoint.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use async_trait::async_trait;
use aws_sdk_route53::config::{BehaviorVersion, Credentials, Region};
use aws_sdk_route53::types::{Change, ChangeAction, ChangeBatch, ResourceRecord, ResourceRecordSet};
use pilotage_dns::{AddressPolicy, Content, Host, Provider, Route53, Route53Config, State};

use crate::mock_route53::{Mock, creation};
use crate::programs::{Daemon, output};
use crate::shares::Answer;
use crate::suite::{as_test, failure_message, installation_cases, notes, own_cases, shared_cases};
use crate::test_zone::{Record, Settled, SharedTestZone, TestZone, destinations, settle};
use crate::{DOMAIN, LOOPBACK, OWNER, assert_says, content, documented_secret, full, host};

pub(crate) enum Service {
    Mock(Mock),
    Moto(Arc<Daemon>),
}

/// A hosted zone that someone else created, for providers to adopt.
pub(crate) struct Hosted {
    service: Service,
    pub(crate) config: Route53Config,
    pub(crate) sdk: aws_sdk_route53::Client,
    id: String,
}

impl Hosted {
    pub(crate) async fn create(address: SocketAddr, service: Service) -> Result<Self> {
        let config = Route53Config {
            access_key_id: "test-key-id".into(),
            secret_access_key: "test-secret".into(),
            session_token: Some("test-token".into()),
            region: None,
            role: None,
            endpoint: Some(format!("http://{address}")),
        };
        let sdk = aws_sdk_route53::Config::builder()
            .behavior_version(BehaviorVersion::latest())
            .region(Region::new("us-east-1"))
            .credentials_provider(Credentials::new("test-key-id", "test-secret", None, None, "test"))
            .http_client(aws_smithy_http_client::Builder::new().build_http())
            .endpoint_url(format!("http://{address}"));
        let sdk = aws_sdk_route53::Client::from_conf(sdk.build());
        let created =
            sdk.create_hosted_zone().name(DOMAIN).caller_reference(fastrand::u64(..).to_string()).send().await?;
        Ok(Self { service, config, sdk, id: created.hosted_zone.expect("a zone").id })
    }

    pub(crate) async fn on_mock() -> Result<(Self, Mock)> {
        let mock = Mock::start().await?;
        Ok((Self::create(mock.address, Service::Mock(mock.clone())).await?, mock))
    }

    async fn unensured(&self, owner: &str) -> Result<Route53> {
        Ok(Route53::new(DOMAIN, owner, &self.config, LOOPBACK).await?)
    }

    pub(crate) async fn sets(&self, name: &str) -> Result<Vec<ResourceRecordSet>> {
        let page = self.sdk.list_resource_record_sets().hosted_zone_id(&self.id).start_record_name(name).send().await?;
        Ok(page.resource_record_sets.into_iter().filter(|set| Record::new(&set.name, "", "").name == name).collect())
    }

    /// Each record set of a name, as its routing policy and its values. The list is sorted.
    async fn routes(&self, name: &str) -> Result<Vec<(String, String)>> {
        let route = |set: &ResourceRecordSet| {
            let geo = set.geo_location().map(|geo| match geo.continent_code() {
                Some(code) => format!("continent {code}"),
                None => format!("country {}", geo.country_code().unwrap_or_default()),
            });
            let routing = geo.or(set.weight.map(|weight| weight.to_string())).unwrap_or_default();
            (routing, Vec::from_iter(set.resource_records().iter().map(ResourceRecord::value)).join(" "))
        };
        let mut routes = Vec::from_iter(self.sets(name).await?.iter().map(route));
        routes.sort();
        Ok(routes)
    }

    async fn change(&self, action: ChangeAction, set: ResourceRecordSet) -> Result<()> {
        let change = Change::builder().action(action).resource_record_set(set).build()?;
        let batch = ChangeBatch::builder().changes(change).build()?;
        self.sdk.change_resource_record_sets().hosted_zone_id(&self.id).change_batch(batch).send().await?;
        Ok(())
    }
}

#[async_trait]
impl TestZone for Hosted {
    async fn provider(&self, owner: &str) -> Result<Box<dyn Provider>> {
        let provider = self.unensured(owner).await?;
        provider.ensure_zone(Some(&self.id), true).await?;
        Ok(Box::new(provider))
    }

    async fn records(&self, name: &str) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        for set in self.sets(name).await? {
            records.extend(set.resource_records().iter().map(|r| Record::new(name, set.r#type.as_str(), &r.value)));
        }
        Ok(records)
    }

    async fn answers(&self, name: &str) -> Result<Vec<Answer>> {
        let answer = |set: &ResourceRecordSet| {
            let values = set
                .resource_records()
                .iter()
                .map(ResourceRecord::value)
                .chain(set.alias_target().map(|it| it.dns_name()));
            let values = values.map(|value| Record::new("", "", value).value).collect();
            Answer { kind: set.r#type.as_str().to_owned(), weight: set.weight.unwrap_or(1) as f64, values }
        };
        Ok(self.sets(name).await?.iter().map(answer).collect())
    }

    async fn writes(&self) -> Result<u64> {
        let log = match &self.service {
            Service::Mock(mock) => mock.account().log.concat(),
            Service::Moto(moto) => moto.log(),
        };
        Ok(log.matches("POST /").count() as u64)
    }

    fn has_weights(&self) -> bool {
        true
    }

    async fn confirm(&self) -> Result<()> {
        if let Service::Mock(mock) = &self.service {
            let mut account = mock.account();
            account.in_sync = account.changes;
        }
        Ok(())
    }
}

#[async_trait]
impl SharedTestZone for Hosted {
    async fn add(&self, record: &Record) -> Result<()> {
        let set = ResourceRecordSet::builder().name(&record.name).r#type(record.kind.as_str().into()).ttl(60);
        let set = set.resource_records(ResourceRecord::builder().value(&record.value).build()?);
        self.change(ChangeAction::Create, set.build()?).await
    }

    async fn delete(&self, name: &str, kind: &str) -> Result<()> {
        for set in self.sets(name).await?.into_iter().filter(|set| set.r#type.as_str() == kind) {
            self.change(ChangeAction::Delete, set).await?;
        }
        Ok(())
    }
}

own_cases!(as_test, Hosted::on_mock().await?.0);
shared_cases!(as_test, Hosted::on_mock().await?.0);
installation_cases!(as_test, Hosted::on_mock().await?.0);

pub(crate) async fn zones_are_created_once_and_deleted_only_when_ours(theirs: Hosted) -> Result<()> {
    for neighbour in ["team-b", "team-c"] {
        theirs.unensured(neighbour).await?.ensure_zone(None, false).await?;
    }
    let provider = theirs.unensured(OWNER).await?;
    let zone = provider.ensure_zone(None, false).await?;
    assert!(!theirs.id.ends_with(&zone.id) && !zone.name_servers.is_empty());
    // A restarted hub finds the same zone, whether or not it has stored the zone's id.
    assert_eq!(theirs.unensured(OWNER).await?.ensure_zone(None, false).await?, zone);
    assert_eq!(theirs.unensured(OWNER).await?.ensure_zone(Some(&zone.id), false).await?, zone);

    assert_says(provider.ensure_zone(Some(&theirs.id), false).await.expect_err("it is refused"), "adopt it");
    assert_says(provider.delete_zone(&theirs.id).await.expect_err("it is refused"), "was not created");
    assert_says(provider.ensure_zone(Some("Z0/../x y"), true).await.expect_err("it is refused"), "correct the id");
    let elsewhere = Route53::new("other.test", OWNER, &theirs.config, LOOPBACK).await?;
    assert_says(
        elsewhere.ensure_zone(Some(&theirs.id), true).await.expect_err("it is refused"),
        "is not for other.test",
    );

    let ours = Hosted { id: zone.id.clone(), ..theirs };
    provider.sync(&content([host("www", &["192.0.2.1", "lb.example.com"])])).await?;
    ours.add(&Record::new(&full("mail"), "A", "198.51.100.1")).await?;
    assert_says(provider.delete_zone(&zone.id).await.expect_err("it is refused"), "not ours (mail.example.test A)");
    assert_eq!(destinations(&ours, "www").await?.len(), 2);
    ours.delete(&full("mail"), "A").await?;
    provider.delete_zone(&zone.id).await?;
    provider.delete_zone(&zone.id).await?;
    assert_ne!(provider.ensure_zone(Some(&zone.id), false).await?.id, zone.id);
    Ok(())
}

#[tokio::test]
async fn a_zone_has_one_life_at_a_time() -> Result<()> {
    let (theirs, mock) = Hosted::on_mock().await?;
    zones_are_created_once_and_deleted_only_when_ours(theirs).await?;
    assert_eq!(mock.account().zone_count(), 4);
    Ok(())
}

fn pairs<const N: usize>(pairs: [(&str, &str); N]) -> [(String, String); N] {
    pairs.map(|(routing, values)| (routing.into(), values.into()))
}

#[tokio::test]
async fn weights_and_geo_become_routing_policies() -> Result<()> {
    let (test_zone, _) = Hosted::on_mock().await?;
    let targets = ["192.0.2.1 30 eu", "192.0.2.2 10 GEO-EU", "192.0.2.3 5 COUNTRY-NA", "192.0.2.4 5 NA", "192.0.2.5 5"];
    let heavy = host("heavy", &["192.0.2.1 255", "192.0.2.1 255", "192.0.2.2 100"]);
    let wanted = content([host("www", &targets), host("@", &targets), heavy]);
    let report = settle(&test_zone, &*test_zone.provider(OWNER).await?, &wanted).await?;
    assert_says(notes(&report, "www"), "NA is read as a continent");
    assert_says(notes(&report, "@"), "weights cannot be combined");
    assert_eq!(test_zone.routes(&full("heavy")).await?, pairs([("10", "192.0.2.2"), ("51", "192.0.2.1")]));

    let apex = test_zone.routes(DOMAIN).await?;
    let expected = pairs([
        ("continent EU", "192.0.2.1 192.0.2.2"),
        ("continent NA", "192.0.2.4"),
        ("country *", "192.0.2.1 192.0.2.2 192.0.2.3 192.0.2.4 192.0.2.5"),
        ("country NA", "192.0.2.3"),
    ]);
    assert_eq!(apex[2..], expected);
    let www = test_zone.routes(&full("www")).await?;
    assert!(www.iter().map(|route| &route.0).eq(expected.iter().map(|route| &route.0)));
    assert_eq!(test_zone.routes(&www[0].1).await?, pairs([("1", "192.0.2.2"), ("3", "192.0.2.1")]));
    let everywhere = pairs([("2", "192.0.2.2"), ("3", "192.0.2.3 192.0.2.4 192.0.2.5"), ("6", "192.0.2.1")]);
    assert_eq!(test_zone.routes(&www[2].1).await?, everywhere);
    Ok(())
}

#[tokio::test]
async fn changes_and_removals_are_pending_until_in_sync() -> Result<()> {
    let (test_zone, _) = Hosted::on_mock().await?;
    let provider = test_zone.provider(OWNER).await?;
    let ip = ["192.0.2.1"];
    settle(&test_zone, &*provider, &content([host("old", &ip), host("same", &ip)])).await?;
    let wanted = content([host("new", &ip), host("same", &ip)]);
    for _ in 0..2 {
        let report = provider.sync(&wanted).await?;
        assert_eq!(report.hosts[&full("new")].state, State::Pending);
        assert_eq!(report.hosts[&full("same")].state, State::Published);
        assert_eq!(report.removals, [(full("old"), State::Pending)].into());
    }
    test_zone.confirm().await?;
    assert!(provider.sync(&wanted).await?.is_settled());
    Ok(())
}

fn fleet(count: usize) -> Content {
    let targets = ["192.0.2.1 1", "192.0.2.2 2", "192.0.2.3 3", "192.0.2.4 4", "192.0.2.5 5", "192.0.2.6 6"];
    content((0..count).map(|n| host(&format!("h{n}"), &targets)))
}

#[tokio::test]
async fn a_large_zone_is_batched_and_paged_through_throttling() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let provider = test_zone.provider(OWNER).await?;
    mock.account().is_throttling = true;
    mock.account().write_failures.push_back((400, "PriorRequestNotComplete", "wait".into()));
    let report = settle(&test_zone, &*provider, &fleet(160)).await?;
    assert_eq!((report.is_settled(), report.record_count, mock.account().changes), (true, 960, 2));
    assert!(mock.account().throttled > 0);
    assert_eq!(settle(&test_zone, &*provider, &Content::default()).await?.record_count, 0);
    Ok(())
}

#[tokio::test]
async fn a_change_of_health_in_a_large_zone_takes_two_requests_and_stays_safe() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let (provider, mut wanted) = (test_zone.provider(OWNER).await?, fleet(100));
    settle(&test_zone, &*provider, &wanted).await?;
    mock.account().log.clear();
    Arc::make_mut(&mut wanted.hosts[0]).targets.pop();
    provider.sync(&wanted).await?;
    assert_eq!(mock.account().log.len(), 2);
    assert_eq!(destinations(&test_zone, "h0").await?.len(), 5);

    // The provider's cache goes stale twice: first a record is deleted, and then a name gets another owner.
    test_zone.delete(&full("h1"), "A").await?;
    Arc::make_mut(&mut wanted.hosts[1]).targets.pop();
    provider.sync(&wanted).await?;
    assert_eq!(destinations(&test_zone, "h1").await?.len(), 5);
    let theirs = test_zone.provider("team-b").await?.sync(&content([(*wanted.hosts[2]).clone()])).await?;
    test_zone.hand_over(failure_message(&theirs, "h2")).await?;
    Arc::make_mut(&mut wanted.hosts[2]).targets.pop();
    assert_says(failure_message(&provider.sync(&wanted).await?, "h2"), "not ours");
    assert_eq!(destinations(&test_zone, "h2").await?.len(), 6);
    Ok(())
}

#[tokio::test]
async fn a_host_too_large_for_one_batch_is_written_in_steps() -> Result<()> {
    let (test_zone, _) = Hosted::on_mock().await?;
    let provider = test_zone.provider(OWNER).await?;
    let padding = vec!["x".repeat(58); 4].join(".");
    for (prefix, ttl) in [("a", 60), ("a", 30), ("b", 30)] {
        let targets = Vec::from_iter((100..200).map(|n| format!("{prefix}{n}.{padding}.example.com")));
        let report = settle(&test_zone, &*provider, &content([Host { ttl, ..host("www", &targets) }])).await?;
        assert!(report.is_settled(), "{report:?}");
        assert_eq!(destinations(&test_zone, "www").await?, targets);
    }
    Ok(())
}

#[tokio::test]
async fn a_record_that_route53_rejects_costs_only_its_host() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let provider = test_zone.provider(OWNER).await?;
    mock.account().poison = Some(full("h3"));
    let report = provider.sync(&fleet(9)).await?;
    assert_says(failure_message(&report, "h3"), "this record is not allowed");
    assert_eq!(report.record_count, 8 * 6);
    assert_eq!(destinations(&test_zone, "h8").await?.len(), 6);
    Ok(())
}

#[tokio::test]
async fn a_name_taken_between_reading_and_writing_is_not_overwritten() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let (provider, wanted) = (test_zone.provider(OWNER).await?, content([host("www", &["192.0.2.1"])]));
    mock.account().race = Some(creation(&full("www"), "A", "198.51.100.1"));
    assert_says(failure_message(&provider.sync(&wanted).await?, "www"), "already exists");
    assert_says(failure_message(&provider.sync(&wanted).await?, "www"), "hand the name over");
    assert_eq!(destinations(&test_zone, "www").await?, ["198.51.100.1"]);
    Ok(())
}

#[tokio::test]
async fn errors_during_deletion_name_the_fix_and_hold_no_credential() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let provider = test_zone.unensured(OWNER).await?;
    let id = provider.ensure_zone(None, false).await?.id;
    for (status, code, is_transient, fix) in [
        (403, "SignatureDoesNotMatch", false, "check the credentials"),
        (403, "AccessDenied", false, "allow route53:GetHostedZone"),
        (400, "SomethingNew", false, "[hidden]"),
        (400, "Throttling", true, "tried again"),
    ] {
        mock.account().outage = Some((status, code, "test-key-id test-secret test-token".into()));
        let error = provider.delete_zone(&id).await.unwrap_err();
        assert!(error.is_transient() == is_transient && !error.to_string().contains("test-"), "{error:?}");
        assert_says(error, fix);
    }
    mock.account().outage = None;
    provider.delete_zone(&id).await?;
    assert_eq!(mock.account().zone_count(), 1);
    Ok(())
}

#[tokio::test]
async fn an_endpoint_override_passes_the_address_check() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    mock.account().log.clear();
    let port = mock.address.port();
    let with = async |endpoint: String| {
        let config = Route53Config { endpoint: Some(endpoint), ..test_zone.config.clone() };
        Route53::new(DOMAIN, OWNER, &config, AddressPolicy::default()).await
    };
    for literal in ["127.0.0.1", "0x7f.1", "[::ffff:127.0.0.1]"] {
        assert_says(with(format!("http://{literal}:{port}")).await.err().unwrap(), "--allow-loopback");
    }
    assert_says(with(format!("http://user@localhost:{port}/path")).await.err().unwrap(), "AWS_ENDPOINT_URL");
    let error = with(format!("http://localhost:{port}")).await?.ensure_zone(None, false).await.unwrap_err();
    assert!(!error.is_transient());
    assert_says(error, "--allow-loopback");
    assert_eq!(mock.account().log, [""; 0]);
    Ok(())
}

/// The credential chain reads the environment, so this test runs itself again in a process with a clean environment.
#[tokio::test]
async fn ambient_credentials_come_from_the_usual_chain() -> Result<()> {
    const IN_CHILD: &str = "PILOTAGE_TEST_AMBIENT";
    if std::env::var_os(IN_CHILD).is_some() {
        Route53::with_ambient_credentials(DOMAIN, OWNER, &[].into()).await?.ensure_zone(None, false).await?;
        return Ok(());
    }
    let (mock, home) = (Mock::start().await?, tempfile::tempdir()?);
    let mut child = std::process::Command::new(std::env::current_exe()?);
    child.args(["--exact", "route53::ambient_credentials_come_from_the_usual_chain"]).env_clear();
    child.env(IN_CHILD, "1").env("HOME", home.path()).env("AWS_EC2_METADATA_DISABLED", "true");
    child.env("AWS_ACCESS_KEY_ID", "test-key-id").env("AWS_SECRET_ACCESS_KEY", "test-secret");
    child.env("AWS_ENDPOINT_URL", format!("http://{}", mock.address));
    output(child).await?;
    assert_eq!(mock.account().zone_count(), 1);
    Ok(())
}

#[tokio::test]
async fn the_documented_secret_is_read_and_a_missing_key_is_named() -> Result<()> {
    let mut data = documented_secret("AWS_ACCESS_KEY_ID");
    let config = Route53Config { endpoint: Some("http://127.0.0.1:1".into()), ..Route53Config::from_secret(&data)? };
    Route53::new(DOMAIN, OWNER, &config, LOOPBACK).await?;
    let bad_token = Route53Config { session_token: Some("a\nb".into()), ..config };
    assert_says(Route53::new(DOMAIN, OWNER, &bad_token, LOOPBACK).await.err().unwrap(), "AWS_SESSION_TOKEN");
    data.remove("AWS_SECRET_ACCESS_KEY");
    assert_says(Route53Config::from_secret(&data).err().unwrap(), "no AWS_SECRET_ACCESS_KEY");
    Ok(())
}

#[tokio::test]
async fn shares_are_what_clients_get() -> Result<()> {
    let spec = pilotage_crds::ZoneProvider { kind: pilotage_crds::ProviderKind::Route53, ..Default::default() };
    crate::shares::shares_are_what_clients_get(&Hosted::on_mock().await?.0, &spec, 200).await
}

pub(crate) async fn an_apex_is_an_alias_of_its_load_balancers(test_zone: Hosted) -> Result<()> {
    const NETWORK: &str = "a-1.elb.eu-west-1.amazonaws.com";
    const CLASSIC: &str = "b-2.us-east-1.elb.amazonaws.com";
    let provider = test_zone.provider(OWNER).await?;
    for (targets, zones) in [
        (&[NETWORK][..], &["Z2IFOLAFXWLO4F"][..]),
        (&[NETWORK, CLASSIC, "192.0.2.1"], &["Z2IFOLAFXWLO4F", "Z35SXDOTRQ7X7K"]),
        (&["192.0.2.1"], &[]),
        (&[CLASSIC], &["Z35SXDOTRQ7X7K"]),
    ] {
        let report = settle(&test_zone, &*provider, &content([host("@", targets)])).await?;
        assert!(report.is_settled(), "{report:?}");
        let sets = test_zone.sets(DOMAIN).await?;
        let mut aliases = Vec::from_iter(sets.iter().filter_map(|set| Some(set.alias_target()?.hosted_zone_id())));
        aliases.sort_unstable();
        assert_eq!((&aliases[..], test_zone.shares(DOMAIN, "A").await?.len()), (zones, targets.len()));
    }
    assert_eq!(settle(&test_zone, &*provider, &Content::default()).await?.record_count, 0);
    Ok(())
}

#[tokio::test]
async fn an_apex_can_lead_to_load_balancers() -> Result<()> {
    an_apex_is_an_alias_of_its_load_balancers(Hosted::on_mock().await?.0).await
}

#[tokio::test]
async fn a_name_that_iam_denies_costs_only_itself() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    mock.account().denied = Some(full("h3"));
    let report = test_zone.provider(OWNER).await?.sync(&fleet(9)).await?;
    assert_says(failure_message(&report, "h3"), "allow route53:ChangeResourceRecordSets");
    assert_eq!(report.record_count, 8 * 6);
    Ok(())
}

#[tokio::test]
async fn waiting_for_a_change_does_not_list_the_zone_again() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let (provider, wanted) = (test_zone.provider(OWNER).await?, fleet(1));
    provider.sync(&wanted).await?;
    mock.account().log.clear();
    assert!(provider.sync(&wanted).await?.is_pending());
    assert_eq!(mock.account().log, ["GET /2013-04-01/change/C1"]);
    Ok(())
}

#[tokio::test]
async fn a_role_is_assumed_with_the_secrets_key() -> Result<()> {
    let (test_zone, mock) = Hosted::on_mock().await?;
    let mut data = documented_secret("AWS_ACCESS_KEY_ID");
    let endpoint = test_zone.config.endpoint.clone().unwrap();
    let more =
        [("AWS_ROLE_ARN", "arn:aws:iam::1:role/dns"), ("AWS_EXTERNAL_ID", "shop"), ("AWS_ENDPOINT_URL", &endpoint)];
    data.extend(more.map(|(key, value)| (key.to_owned(), value.into())));
    let provider = Route53::new(DOMAIN, OWNER, &Route53Config::from_secret(&data)?, LOOPBACK).await?;
    provider.ensure_zone(Some(&test_zone.id), true).await?;
    assert_says(&mock.account().assumed, "RoleArn=arn%3Aaws%3Aiam%3A%3A1%3Arole%2Fdns");
    assert_says(&mock.account().assumed, "ExternalId=shop");
    assert_says(&mock.account().last_head, "Credential=assumed-key/");
    Ok(())
}

/// The proxy comes from the environment, so this test runs itself again. That process has only loopback, and the proxy
/// forwards nothing.
#[tokio::test]
#[ignore = "needs a network namespace"]
async fn aws_is_reached_through_the_proxy() -> Result<()> {
    let variables = [("HTTPS_PROXY", "http://127.0.0.1:3128"), ("NO_PROXY", "")];
    if !crate::isolated::is_inside("route53::aws_is_reached_through_the_proxy", &variables).await? {
        return Ok(());
    }
    let proxy = tokio::net::TcpListener::bind("127.0.0.1:3128").await?;
    let config = Route53Config::from_secret(&documented_secret("AWS_ACCESS_KEY_ID"))?;
    let provider = Route53::new(DOMAIN, OWNER, &config, AddressPolicy::default()).await?;
    let first_line = async {
        let mut lines = tokio::io::AsyncBufReadExt::lines(tokio::io::BufReader::new(proxy.accept().await?.0));
        lines.next_line().await
    };
    tokio::select! {
        line = first_line => assert_eq!(line?.as_deref(), Some("CONNECT route53.amazonaws.com:443 HTTP/1.1")),
        ended = provider.ensure_zone(None, false) => panic!("the proxy was not asked: {ended:?}"),
    }
    Ok(())
}
