//! Tests the RFC 2136 provider on Knot, which refuses an update differently from BIND.

use anyhow::Result;
use pilotage_dns::{Provider, Rfc2136, Rfc2136Config};

use crate::programs::{Daemon, command, dig, free_address};
use crate::suite::failure_message;
use crate::{DOMAIN, LOOPBACK, OWNER, assert_says, content, full, host};

const SECRET: &str = "dGhlIGtleSB0aGF0IEtub3QgaGFzIGluIHRoaXMgdGVzdA==";

#[tokio::test]
async fn a_name_that_the_acl_denies_costs_only_itself() -> Result<()> {
    let (dir, address) = (tempfile::tempdir()?, free_address());
    let records = "$TTL 60\n@ SOA ns.example.net. admin.example.net. 1 60 60 600 60\n@ NS ns.example.net.\n";
    std::fs::write(dir.path().join("zone"), records)?;
    let config = format!(
        "server:\n  rundir: {folder}\n  listen: 127.0.0.1@{port}\n\
         log:\n  - target: stderr\n    any: info\n\
         database:\n  storage: {folder}\n\
         key:\n  - id: hub\n    algorithm: hmac-sha256\n    secret: {SECRET}\n\
         acl:\n  - id: write\n    key: hub\n    action: update\n    update-type: [A, TXT]\n\
         \x20 - id: read\n    key: hub\n    action: transfer\n\
         zone:\n  - domain: {DOMAIN}\n    storage: {folder}\n    file: zone\n    acl: [write, read]\n",
        folder = dir.path().display(),
        port = address.port(),
    );
    std::fs::write(dir.path().join("knot.conf"), config)?;
    let mut knotd = command("knotd");
    knotd.args(["-c", "knot.conf"]);
    let knot = Daemon::start(knotd, dir, "server started").await?;
    crate::until("the zone is loaded", async || knot.log().contains("loaded, serial")).await;

    let (server, key_name, algorithm) = (address.to_string(), "hub".into(), "hmac-sha256".into());
    let provider =
        Rfc2136::new(DOMAIN, OWNER, &Rfc2136Config { server, key_name, algorithm, secret: SECRET.into() }, LOOPBACK)?;
    let report = provider.sync(&content([host("locked", &["2001:db8::1"]), host("open", &["192.0.2.1"])])).await?;
    assert_says(failure_message(&report, "locked"), "refuses the update");
    assert_eq!(dig(address, &format!("+short {}", full("open"))).await?.trim(), "192.0.2.1");
    Ok(())
}
