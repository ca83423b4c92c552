//! Tests the RFC 2136 provider on BIND 9.

use std::net::SocketAddr;

use anyhow::Result;
use async_trait::async_trait;
use pilotage_dns::{AddressPolicy, Content, Error, Provider, Rfc2136, Rfc2136Config, State};

use crate::programs::{Daemon, command, dig, free_address, output};
use crate::suite::{as_test, delegating, failure_message, installation_cases, own_cases, shared_cases};
use crate::test_zone::{Record, Settled, SharedTestZone, TestZone, destinations, settle};
use crate::{DOMAIN, LOOPBACK, OWNER, assert_says, content, documented_secret, full, host};

const SECRET: &str = "YSBrZXkgdGhhdCBvbmx5IHRoZXNlIHRlc3RzIGV2ZXIgdXNl";

struct Bind {
    daemon: Daemon,
    address: SocketAddr,
}

impl Bind {
    async fn start() -> Result<Self> {
        Self::with_records("").await
    }

    async fn with_records(records: &str) -> Result<Self> {
        let (dir, address) = (tempfile::tempdir()?, free_address());
        let config = format!(
            r#"options {{
                directory "{dir}"; pid-file none; session-keyfile none;
                listen-on port {port} {{ 127.0.0.1; }}; listen-on-v6 {{ none; }};
                recursion no; dnssec-validation no; notify no; blackhole {{ !127.0.0.1; any; }};
            }};
            controls {{ }};
            key main {{ algorithm hmac-sha256; secret "{SECRET}"; }};
            key strong {{ algorithm hmac-sha512; secret "{SECRET}"; }};
            key blind {{ algorithm hmac-sha256; secret "{SECRET}"; }};
            zone "{DOMAIN}" {{
                type primary; file "zone"; allow-transfer {{ key main; key strong; }};
                update-policy {{ deny strong name locked.{DOMAIN} ANY; grant * zonesub ANY; }};
            }};"#,
            dir = dir.path().display(),
            port = address.port(),
        );
        std::fs::write(dir.path().join("named.conf"), config)?;
        let apex = "$TTL 60\n@ SOA ns.example.net. admin.example.net. 1 60 60 600 60\n@ NS NS.example.net.\n";
        std::fs::write(dir.path().join("zone"), format!("{apex}{records}"))?;
        let mut named = command("named");
        named.args(["-g", "-4", "-n", "1", "-c"]).arg(dir.path().join("named.conf"));
        Ok(Self { daemon: Daemon::start(named, dir, " running\n").await?, address })
    }

    fn config(&self) -> Rfc2136Config {
        let (server, algorithm) = (self.address.to_string(), "hmac-sha256".into());
        Rfc2136Config { server, key_name: "main".into(), algorithm, secret: SECRET.into() }
    }

    async fn zone(&self) -> Result<Vec<Record>> {
        let text = dig(self.address, &format!("-y hmac-sha256:main:{SECRET} +noall +answer {DOMAIN} AXFR")).await?;
        Ok(Record::parse_all(&text))
    }

    async fn update(&self, line: &str) -> Result<()> {
        let script = self.daemon.dir.path().join("update");
        let port = self.address.port();
        std::fs::write(&script, format!("server 127.0.0.1 {port}\nzone {DOMAIN}\nupdate {line}\nsend\n"))?;
        let mut nsupdate = command("nsupdate");
        nsupdate.args(["-y", &format!("hmac-sha256:main:{SECRET}")]).arg(script);
        output(nsupdate).await.map(drop)
    }
}

#[async_trait]
impl TestZone for Bind {
    async fn provider(&self, owner: &str) -> Result<Box<dyn Provider>> {
        let provider = Rfc2136::new(DOMAIN, owner, &self.config(), LOOPBACK)?;
        assert_eq!(provider.ensure_zone(None, false).await?.name_servers, ["ns.example.net"]);
        Ok(Box::new(provider))
    }

    async fn records(&self, name: &str) -> Result<Vec<Record>> {
        Ok(self.zone().await?.into_iter().filter(|record| record.name == name).collect())
    }

    /// BIND's log has every update, even one that does not change the serial.
    async fn writes(&self) -> Result<u64> {
        Ok(self.daemon.log().matches("updating zone").count() as u64)
    }

    fn has_weights(&self) -> bool {
        false
    }
}

#[async_trait]
impl SharedTestZone for Bind {
    async fn add(&self, record: &Record) -> Result<()> {
        self.update(&format!("add {} 60 {} {}", record.name, record.kind, record.value)).await
    }

    async fn delete(&self, name: &str, kind: &str) -> Result<()> {
        self.update(&format!("delete {name} {kind}")).await
    }
}

own_cases!(as_test, Bind::start().await?);
shared_cases!(as_test, Bind::start().await?);
installation_cases!(as_test, Bind::start().await?);

#[tokio::test]
async fn the_ownership_record_has_its_stored_format_and_goes_with_its_name() -> Result<()> {
    let bind = Bind::with_records("theirs A 198.51.100.1\n").await?;
    let others = async || Result::<Vec<_>>::Ok(bind.zone().await?.into_iter().filter(|r| r.kind != "SOA").collect());
    let (before, provider) = (others().await?, bind.provider(OWNER).await?);
    provider.sync(&content([host("www", &["192.0.2.1"])])).await?;
    let mark = Record::new(
        &full("_pilotage-76e18694734a2ef668bef1cd0ac982b1"),
        "TXT",
        "\"pilotage/v1 owner=hub-1/team-a host=www.example.test\"",
    );
    assert_eq!(bind.records(&mark.name).await?, [mark]);
    provider.delete_zone(DOMAIN).await?;
    assert_eq!(others().await?, before);
    Ok(())
}

#[tokio::test]
async fn a_large_zone_is_transferred_only_when_someone_else_changed_it() -> Result<()> {
    let records: String = (0..5_000).map(|n| format!("name-{n} A 198.51.100.1\n")).collect();
    let bind = Bind::with_records(&(records + "@ MX 10 mail.example.net.\nodd\\.one TYPE65000 \\# 1 00\n")).await?;
    let provider = bind.provider(OWNER).await?;
    let transfers = || bind.daemon.log().matches("AXFR started").count();
    for address in ["192.0.2.1", "192.0.2.2", "192.0.2.2"] {
        let report = provider.sync(&content([host("www", &[address]), host("name-999", &[address])])).await?;
        assert_says(failure_message(&report, "name-999"), "in the way");
    }
    assert_eq!(transfers(), 1);
    bind.delete(&full("name-999"), "A").await?;
    assert!(provider.sync(&content([host("name-999", &["192.0.2.1"])])).await?.is_settled());
    assert_eq!(transfers(), 2);
    Ok(())
}

#[tokio::test]
async fn foreign_delegations_and_what_ours_would_hide_are_respected() -> Result<()> {
    let bind = Bind::with_records("away NS ns.example.net.\nmail.kid A 198.51.100.1\n").await?;
    let wanted =
        Content { hosts: vec![host("www.away", &["192.0.2.1"]).into()], ..delegating("kid", &["ns.example.net"]) };
    let report = settle(&bind, &*bind.provider(OWNER).await?, &wanted).await?;
    assert_says(failure_message(&report, "www.away"), "away.example.test is delegated");
    assert!(
        matches!(&report.delegations[&full("kid")].state, State::Conflict { message } if message.contains("mail.kid"))
    );
    assert_eq!(bind.writes().await?, 0);
    Ok(())
}

#[tokio::test]
async fn a_refused_update_costs_one_name_and_blocks_deletion_by_name() -> Result<()> {
    let bind = Bind::start().await?;
    let config = Rfc2136Config { key_name: "Strong.".into(), algorithm: "HMAC-SHA512".into(), ..bind.config() };
    let provider = Rfc2136::new(DOMAIN, OWNER, &config, LOOPBACK)?;
    let wanted = content([host("locked", &["192.0.2.1"]), host("open", &["192.0.2.1"])]);
    assert_says(failure_message(&provider.sync(&wanted).await?, "locked"), "update-policy");
    assert_eq!(destinations(&bind, "open").await?, ["192.0.2.1"]);

    bind.provider(OWNER).await?.sync(&wanted).await?;
    assert!(!provider.sync(&Content::default()).await?.removals.is_empty());
    assert_says(provider.delete_zone(DOMAIN).await.unwrap_err(), "cannot remove locked.example.test");
    Ok(())
}

#[tokio::test]
async fn errors_name_the_fix_and_hold_no_key() -> Result<()> {
    let bind = Bind::start().await?;
    let good = bind.config();
    let attempt = async |domain, config, policy| -> Result<_, Error> {
        Rfc2136::new(domain, OWNER, &config, policy)?.ensure_zone(None, false).await
    };
    let cases = [
        (DOMAIN, Rfc2136Config { secret: "d3Jvbmc=".into(), ..good.clone() }, "check the key"),
        (DOMAIN, Rfc2136Config { secret: format!("{SECRET}!"), ..good.clone() }, "base64"),
        (DOMAIN, Rfc2136Config { key_name: "other".into(), ..good.clone() }, "does not know the TSIG key"),
        (DOMAIN, Rfc2136Config { key_name: "blind".into(), ..good.clone() }, "allow-transfer"),
        (DOMAIN, Rfc2136Config { algorithm: "hmac-md5".into(), ..good.clone() }, "hmac-sha256"),
        (DOMAIN, Rfc2136Config { server: "dns://x".into(), ..good.clone() }, "RFC2136_SERVER"),
        ("other.test", good.clone(), "create it there"),
        ("kid.example.test", good.clone(), "create it there"),
    ];
    for (domain, config, fix) in cases {
        let error = attempt(domain, config, LOOPBACK).await.unwrap_err();
        assert!(!error.is_transient() && !error.to_string().contains(SECRET), "{error:?}");
        assert_says(error, fix);
    }
    assert_says(attempt(DOMAIN, good.clone(), AddressPolicy::default()).await.unwrap_err(), "--allow-loopback");
    drop(bind);
    assert!(attempt(DOMAIN, good, LOOPBACK).await.unwrap_err().is_transient());
    Ok(())
}

#[test]
fn the_documented_secret_is_read_and_a_missing_key_is_named() -> Result<()> {
    let mut data = documented_secret("RFC2136_SERVER");
    data.insert("RFC2136_TSIG_SECRET".into(), format!("{SECRET}\n").into());
    Rfc2136::new(DOMAIN, OWNER, &Rfc2136Config::from_secret(&data)?, AddressPolicy::default())?;
    data.remove("RFC2136_TSIG_KEY_NAME");
    assert_says(Rfc2136Config::from_secret(&data).err().unwrap(), "no RFC2136_TSIG_KEY_NAME");
    Ok(())
}

#[tokio::test]
async fn shares_are_what_clients_get() -> Result<()> {
    let spec = pilotage_crds::ZoneProvider { kind: pilotage_crds::ProviderKind::RFC2136, ..Default::default() };
    crate::shares::shares_are_what_clients_get(&Bind::start().await?, &spec, 60).await
}
