//! Providers and the prober, against real servers on loopback and a strict stand-in for Route53.

mod bind;
mod embedded;
mod endpoint;
mod external_dns;
mod isolated;
mod knot;
mod mock_route53;
mod moto;
mod prober;
mod programs;
mod provider_checks;
mod route53;
mod shares;
mod suite;
mod test_zone;

use std::time::{Duration, Instant};

use pilotage_dns::{AddressPolicy, Content, Host, Target};

const DOMAIN: &str = "example.test";
const OWNER: &str = "hub-1/team-a";
const LOOPBACK: AddressPolicy = AddressPolicy::LOOPBACK;

/// The full name of a label in the zone. `@` stands for the apex.
fn full(name: &str) -> String {
    if name == "@" { DOMAIN.into() } else { format!("{name}.{DOMAIN}") }
}

/// Each target is `address`, `address weight` or `address weight geo`.
fn host(name: &str, targets: &[impl AsRef<str>]) -> Host {
    let target = |(index, text): (usize, &str)| {
        let mut words = text.split(' ').map(str::to_owned);
        Target {
            cluster: format!("cluster-{index}"),
            address: words.next().unwrap_or_default(),
            weight: words.next().map_or(100, |weight| weight.parse().expect("a weight")),
            geo: words.next(),
        }
    };
    Host {
        name: full(name),
        ttl: 60,
        targets: targets.iter().map(AsRef::as_ref).enumerate().map(target).collect(),
        failover: None,
    }
}

fn content(hosts: impl IntoIterator<Item = Host>) -> Content {
    Content { hosts: hosts.into_iter().map(Into::into).collect(), ..Content::default() }
}

async fn until(what: &str, mut is_true: impl AsyncFnMut() -> bool) {
    let begun = Instant::now();
    while !is_true().await {
        assert!(begun.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

#[track_caller]
fn assert_says(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{text:?} does not say {part:?}");
}

/// The data of the Secret template in the manual that has `key`.
fn documented_secret(key: &str) -> std::collections::BTreeMap<String, Vec<u8>> {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/dns.md"));
    let manual = manual.expect("the manual is there");
    let yaml = manual.split("```").filter_map(|block| block.strip_prefix("yaml")).find(|yaml| yaml.contains(key));
    let secret: serde_json::Value = serde_saphyr::from_str(yaml.expect("a template")).expect("it is YAML");
    let data = secret["stringData"].as_object().expect("it has data");
    data.iter().map(|(key, value)| (key.clone(), value.as_str().expect("a string").into())).collect()
}
