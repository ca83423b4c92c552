//! Compares the shares that the planner promises with those that each provider's records give.

use std::collections::BTreeMap;
use std::net::IpAddr;

use anyhow::Result;
use fastrand::Rng;
use pilotage_crds::{Abilities, DNSRecordSpec, Key, Kind, ObjectId, Withheld, ZoneProvider, names};
use pilotage_dns::Host;
use pilotage_engine::cel::{Cel, Limits};
use pilotage_planner::{Catalog, Detail, ProbeResult, Progress, Settings, plan, route};
use serde_json::{Value, json};

use crate::test_zone::{Settled, TestZone};
use crate::{DOMAIN, OWNER, content, full};

/// One record set of a name. A server draws one of a name's sets by weight.
pub(crate) struct Answer {
    pub(crate) kind: String,
    pub(crate) weight: f64,
    pub(crate) values: Vec<String>,
}

/// Computes [`TestZone::shares`] from the zone's record sets and their weights.
pub(crate) async fn by_records(
    test_zone: &(impl TestZone + ?Sized),
    name: &str,
    kind: &str,
) -> Result<BTreeMap<String, f64>> {
    let (mut shares, mut names) = (BTreeMap::new(), vec![(name.to_owned(), 1.0)]);
    while let Some((name, part)) = names.pop() {
        let mut answers = test_zone.answers(&name).await?;
        answers.retain(|answer| answer.kind == kind || answer.kind == "CNAME");
        let total: f64 = answers.iter().map(|answer| answer.weight).sum();
        for answer in answers {
            let each = part * answer.weight / total / answer.values.len() as f64;
            for value in answer.values {
                if value.ends_with(DOMAIN) {
                    names.push((value, each));
                } else {
                    *shares.entry(value).or_default() += each;
                }
            }
        }
    }
    Ok(shares)
}

struct Cluster {
    weight: u8,
    addresses: Vec<String>,
    is_healthy: bool,
}

fn random_cluster(random: &mut Rng, index: usize) -> Cluster {
    let v4 = (0..random.usize(1..5)).map(|n| format!("192.0.{index}.{n}"));
    let v6 = (0..random.usize(1..4)).map(|n| format!("2001:db8::{}:{n}", index + 1));
    let addresses = match random.u8(..10) {
        0 => vec![format!("lb-{index}.example.com")],
        1 | 2 => vec![format!("lb-{index}.elb.eu-west-1.amazonaws.com")],
        3 => v6.collect(),
        4..=6 => v4.chain(v6).collect(),
        _ => v4.collect(),
    };
    let weight = [1, 4, 99, 100, 100, 255, random.u8(1..)][random.usize(..7)];
    Cluster { weight, addresses, is_healthy: random.u8(..4) > 0 }
}

fn planned(provider: &ZoneProvider, host: &str, clusters: &[Cluster], min_records: u8) -> DNSRecordSpec {
    let object = |version: &str, kind: &str, name: &str, spec: Value| json!({"apiVersion": version, "kind": kind, "metadata": {"namespace": "shop", "name": name}, "spec": spec});
    let ours = |kind: &str, spec: Value| object("pilotage.dev/v1alpha1", kind, "rule", spec);
    let listener = json!({"name": "http", "protocol": "HTTP", "port": 80, "hostname": host});
    let mut objects = vec![
        object(
            "gateway.networking.k8s.io/v1",
            "Gateway",
            "web",
            json!({"gatewayClassName": "pilotage", "listeners": [listener]}),
        ),
        ours("ManagedZone", json!({"domainName": DOMAIN, "provider": provider})),
        ours("PlacementPolicy", json!({"targetSelector": {}, "cel": {"weight": "int(cluster.labels.weight)"}})),
        ours("DNSHealthCheck", json!({"targetSelector": {}, "path": "/", "minRecords": min_records})),
    ];
    objects[1]["spec"]["provider"]["secretRef"] = json!({"name": "credentials"});
    for (index, cluster) in clusters.iter().enumerate() {
        let labels = json!({names::CLUSTER: "true", "weight": cluster.weight.to_string()});
        objects.push(json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"namespace": "shop", "name": index.to_string(), "labels": labels}}));
    }
    let class = ObjectId::new(Kind::GatewayClass, Key::global("pilotage"));
    objects.push(class.manifest_with(json!({"spec": {"controllerName": names::DEFAULT_CONTROLLER}})));
    let (mut catalog, web, cel) =
        (Catalog::new(Settings::default()), Key::new("shop", "web"), Cel::new(Limits::default()));
    for object in &objects {
        catalog.set(&ObjectId::of(object).expect("the kind is known"), Some(object));
    }
    let mut observed = catalog.observed(&web);
    let plan = plan(&catalog.inputs(&web).expect("it is ours"), &observed, &|_| None, &cel, Detail::Brief);
    let serving = clusters.iter().enumerate().map(|(index, cluster)| (index.to_string(), cluster.addresses.clone()));
    observed.suppose_serving(&plan, &serving.collect());
    let verdict = |_: &str, name: &str, _: &str| {
        Some(if clusters[name.parse::<usize>().ok()?].is_healthy {
            ProbeResult::Passes(None)
        } else {
            ProbeResult::Fails(String::new())
        })
    };
    route(&Progress::new(&plan, &observed), &verdict, &cel).records.into_values().next().expect("the host has a record")
}

/// Generates `draws` random hosts, has the provider publish the plan for each, and compares the shares.
pub(crate) async fn shares_are_what_clients_get(
    test_zone: &dyn TestZone,
    spec: &ZoneProvider,
    draws: u64,
) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    for seed in 0..draws {
        let mut random = Rng::with_seed(seed);
        let clusters: Vec<_> = (0..random.usize(2..7)).map(|index| random_cluster(&mut random, index)).collect();
        let host = full(if seed % 3 == 0 { "@" } else { "www" });
        let record = planned(spec, &host, &clusters, [1, 1, 3, 20][random.usize(..4)]);
        let wanted = content([Host::from(&record)]);
        provider.sync(&wanted).await?;
        test_zone.confirm().await?;
        let report = provider.sync(&wanted).await?;
        assert!(report.is_settled() && report.hosts[&host].notes.is_empty(), "seed {seed}: {report:?}");

        let mut answered = BTreeMap::new();
        for kind in ["A", "AAAA"] {
            let given = test_zone.shares(&host, kind).await?;
            for endpoint in &record.endpoints {
                let is_v6 = endpoint.address.parse().is_ok_and(|ip: IpAddr| ip.is_ipv6());
                let (promised, got) = (endpoint.share.unwrap_or_default(), given.get(&endpoint.address));
                if is_v6 == (kind == "AAAA") {
                    assert!((promised - got.unwrap_or(&0.0)).abs() <= 0.01, "seed {seed}: {given:?} for {record:#?}");
                }
            }
            let total: f64 = given.values().sum();
            assert!(given.is_empty() || kind == "AAAA" || (total - 1.0).abs() < 1e-6, "seed {seed}: {given:?}");
            answered.extend(given);
        }
        let can_publish = |address: &String| {
            host != DOMAIN
                || address.parse::<IpAddr>().is_ok()
                || (spec.abilities() == Abilities::Full && address.contains(".elb."))
        };
        let healthy =
            || clusters.iter().filter(|it| it.is_healthy).flat_map(|it| &it.addresses).filter(|it| can_publish(it));
        assert!(healthy().count() == 0 || healthy().any(|it| answered.contains_key(it)), "seed {seed}: {record:#?}");
        assert!(
            record
                .endpoints
                .iter()
                .all(|it| (it.withheld == Some(Withheld::Unpublishable)) != can_publish(&it.address))
        );
    }
    Ok(())
}
