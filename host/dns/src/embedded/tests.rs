//! Checks that a sync which lays out only the changed names serves what a sync of every name would.

use fastrand::Rng;

use super::tree::Tree;
use super::*;
use crate::{Delegation, Host, Target};

const DOMAIN: &str = "example.com";
/// These include the apex, both name servers, an invalid name, and names above and below the delegation.
const NAMES: [&str; 10] = ["", "a.", "b.a.", "c.b.a.", "*.a.", "kid.", "www.kid.", "ns.", "peer.", "not valid."];

async fn provider() -> Embedded {
    let zone = Zone::new(DOMAIN, "owner").unwrap();
    let name_servers = vec![NameServer { name: format!("ns.{DOMAIN}"), addresses: vec![[192, 0, 2, 53].into()] }];
    let provider = Embedded { served: Arc::default(), zone, name_servers };
    provider.ensure_zone(None, false).await.unwrap();
    provider
}

fn host(name: String, random: &mut Rng) -> Arc<Host> {
    let target = |number: u8| Target {
        cluster: format!("cluster-{number}"),
        address: if number == 3 { "lb.example.net".to_owned() } else { format!("192.0.2.{number}") },
        weight: u32::from(100 - number % 2),
        geo: None,
    };
    let targets = (1..=3).filter(|_| random.bool()).map(target).collect();
    Arc::new(Host { name, ttl: 60, targets, failover: None })
}

fn edit(content: &mut Content, random: &mut Rng) {
    let name = format!("{}{DOMAIN}", NAMES[random.usize(..NAMES.len())]);
    match random.u8(..12) {
        0 => content.keep = [name].into(),
        1 => content.partial = [(name, ["192.0.2.1".to_owned()].into())].into(),
        2 => (content.keep, content.partial) = Default::default(),
        3 => {
            let child = Delegation { name: format!("kid.{DOMAIN}"), name_servers: vec!["ns.example.net".to_owned()] };
            content.delegations = Vec::from_iter(content.delegations.is_empty().then_some(child));
        }
        4 => {
            let peer = NameServer { name: format!("peer.{DOMAIN}"), addresses: vec![[192, 0, 2, 54].into()] };
            content.peers = Vec::from_iter(content.peers.is_empty().then_some(peer));
        }
        5 => content.hosts.push(host(name, random)),
        6 | 7 => content.hosts.retain(|host| host.name != name),
        _ => {
            content.hosts.retain(|host| host.name != name);
            content.hosts.insert(random.usize(..=content.hosts.len()), host(name, random));
        }
    }
}

/// Makes every host of the last sync look changed to the next.
fn outdate(entry: &mut Entry) {
    for host in &mut entry.asked.hosts {
        Arc::make_mut(host).ttl = 0;
    }
}

#[tokio::test]
async fn after_random_edits_the_zone_is_as_if_every_name_had_been_laid_out_each_time() {
    for seed in 0..40 {
        let (mut random, mut content) = (Rng::with_seed(seed), Content::default());
        let (partly, wholly) = (provider().await, provider().await);
        for step in 0..60 {
            edit(&mut content, &mut random);
            wholly.with_entry(outdate).unwrap();
            let at = format!("seed {seed}, step {step}");
            assert_eq!(partly.sync(&content).await.unwrap(), wholly.sync(&content).await.unwrap(), "{at}");
            assert_eq!(partly.content().unwrap(), wholly.content().unwrap(), "{at}");

            let (trees, others) = (partly.served.trees.read(), wholly.served.trees.read());
            let (tree, mut fresh) = (&trees[DOMAIN], Tree::new(others[DOMAIN].name_servers.clone()));
            fresh.update(fresh.name_servers.clone(), others[DOMAIN].sets.clone());
            assert_eq!(tree.sets, fresh.sets, "{at}");
            // The order of the apex's sets depends on when its NS records last changed, and does not matter.
            let below_apex = |(name, _): &(&String, _)| *name != DOMAIN;
            assert_eq!(tree.nodes.len(), fresh.nodes.len(), "{at}");
            assert!(
                tree.nodes.iter().filter(below_apex).all(|(name, node)| fresh.nodes.get(name) == Some(node)),
                "{at}"
            );
        }
    }
}

#[tokio::test]
async fn a_change_of_one_host_lays_out_no_other_and_raises_the_serial_once() {
    let mut random = Rng::with_seed(1);
    let hosts = (0..100).map(|index| host(format!("h{index}.{DOMAIN}"), &mut random)).collect();
    let before = Content { hosts, ..Content::default() };
    let mut after = before.clone();
    let target = Target { cluster: "new".to_owned(), address: "192.0.2.9".to_owned(), weight: 100, geo: None };
    Arc::make_mut(&mut after.hosts[7]).targets = vec![target];
    assert_eq!(after.changed_since(&before), [format!("h7.{DOMAIN}")].into());

    let (provider, mut serials) = (provider().await, Vec::new());
    for content in [&before, &after, &after] {
        assert_eq!(provider.sync(content).await.unwrap().hosts.len(), 100);
        serials.push(provider.served.trees.read()[DOMAIN].serial);
    }
    assert_eq!(serials[1..], [serials[0].wrapping_add(1); 2]);
}
