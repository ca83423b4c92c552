//! Tests that run in a network namespace of their own, where port 53 is free and only loopback exists.

use std::net::SocketAddr;

use anyhow::Result;
use pilotage_dns::{AddressPolicy, Probe, Prober, Provider, Server};

use crate::prober::once;
use crate::programs::{Daemon, command, dig, output};
use crate::suite::failure_message;
use crate::{DOMAIN, OWNER, assert_says, content, full, host, until};

/// Returns true inside the network namespace. Outside it, runs the test again in a new namespace and returns false.
pub(crate) async fn is_inside(test: &str, variables: &[(&str, &str)]) -> Result<bool> {
    const INSIDE: &str = "PILOTAGE_TEST_ISOLATED";
    if std::env::var_os(INSIDE).is_some() {
        return Ok(true);
    }
    let mut unshare = command("unshare");
    unshare.args([
        "-rn",
        "sh",
        "-c",
        r#"PATH="$PATH:/usr/sbin" ip link set lo up && exec "$0" --ignored --exact "$1""#,
    ]);
    unshare.arg(std::env::current_exe()?).arg(test).env(INSIDE, "1").envs(variables.iter().copied());
    assert_says(output(unshare).await?, "1 passed");
    Ok(false)
}

#[tokio::test]
#[ignore = "needs a network namespace"]
async fn a_resolver_follows_a_delegation_to_the_embedded_server() -> Result<()> {
    if !is_inside("isolated::a_resolver_follows_a_delegation_to_the_embedded_server", &[]).await? {
        return Ok(());
    }
    let server = Server::bind(([127, 0, 0, 2], 53).into()).await?;
    server.set_ready();
    let zone = server.provider(DOMAIN, OWNER, &[full("ns")], &[server.address().ip()])?;
    zone.ensure_zone(None, false).await?;
    let hosts = [host("www", &["192.0.2.1"]), host("*.apps", &["192.0.2.2"]), host("ns", &["192.0.2.3"])];
    assert_says(failure_message(&zone.sync(&content(hosts)).await?, "ns"), "the zone's name server");

    let dir = tempfile::tempdir()?;
    let parent = "$TTL 60\n@ SOA ns.test. admin.test. 1 60 60 600 60\n@ NS ns.test.\nns A 127.0.0.3\n\
                  example NS ns.example.test.\nns.example A 127.0.0.2\n";
    std::fs::write(dir.path().join("parent.zone"), format!("$ORIGIN test.\n{parent}"))?;
    let config = "server:\n interface: 127.0.0.1\n username: \"\"\n chroot: \"\"\n directory: \"\"\n pidfile: \"\"\n \
                  use-syslog: no\n do-ip6: no\n do-not-query-localhost: no\n module-config: \"iterator\"\n \
                  local-zone: \"test.\" nodefault\n\
                  auth-zone:\n name: \"test.\"\n zonefile: \"parent.zone\"\n for-downstream: no\n for-upstream: yes\n";
    std::fs::write(dir.path().join("unbound.conf"), config)?;
    let mut unbound = command("unbound");
    unbound.args(["-dd", "-c", "unbound.conf"]);
    let _unbound = Daemon::start(unbound, dir, "start of service").await?;

    let resolver = SocketAddr::from(([127, 0, 0, 1], 53));
    // A resolver prefers a zone's own NS records to its parent's glue, so the test asks for those first.
    for (question, answer) in [
        ("example.test NS", "ns.example.test."),
        ("ns.example.test A", "127.0.0.2"),
        ("ns.example.test AAAA", ""),
        ("www.example.test A", "192.0.2.1"),
        ("a.b.apps.example.test A", "192.0.2.2"),
    ] {
        assert_eq!(dig(resolver, &format!("+recurse +short {question}")).await?.trim(), answer, "{question}");
    }
    assert_says(dig(server.address(), "+noall +additional example.test NS").await?, "127.0.0.2");
    Ok(())
}

#[tokio::test]
#[ignore = "needs a network namespace"]
async fn a_hub_without_a_route_or_a_resolver_fails_no_endpoint() -> Result<()> {
    if !is_inside("isolated::a_hub_without_a_route_or_a_resolver_fails_no_endpoint", &[]).await? {
        return Ok(());
    }
    let (prober, _changes) = Prober::new(AddressPolicy::default(), 8);
    let probe = |address: &str| Probe { address: address.into(), ..once("a.test", 80) };
    prober.set("shop", "web", ["2001:db8::1", "192.0.2.1", "lb.example.test"].map(probe).into());
    until("each has been tried", async || prober.stats().unsent + prober.stats().failed == 3).await;
    until("that is known", async || prober.health(&"web").iter().all(|it| it.is_out_of_reach || it.healthy.is_some()))
        .await;
    assert!(prober.health(&"web").iter().all(|health| health.healthy.is_none()), "{:?}", prober.health(&"web"));
    Ok(())
}
