//! Tests the embedded name server with `dig`, and with a plain socket where a test needs many queries.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;
use async_trait::async_trait;
use hickory_proto::op::{Message, Query, ResponseCode};
use hickory_proto::rr::{Name, RData, RecordType};
use pilotage_dns::{Content, Host, Provider, Server};
use tokio::net::{TcpStream, UdpSocket};

use crate::programs::dig;
use crate::suite::{as_test, delegating, own_cases};
use crate::test_zone::{Record, TestZone};
use crate::{DOMAIN, OWNER, assert_says, content, full, host};

struct Hub(Server);

impl Hub {
    async fn start() -> Result<Self> {
        let server = Server::bind(([127, 0, 0, 1], 0).into()).await?;
        server.set_ready();
        Ok(Self(server))
    }

    async fn serving(content: &Content) -> Result<Self> {
        let hub = Self::start().await?;
        hub.zone(DOMAIN, OWNER).await?.sync(content).await?;
        Ok(hub)
    }

    async fn zone(&self, domain: &str, owner: &str) -> Result<Box<dyn Provider>> {
        let provider = self.0.provider(domain, owner, &["NS1.example.net.".into()], &[])?;
        assert_eq!(provider.ensure_zone(None, false).await?.name_servers, ["ns1.example.net"]);
        Ok(Box::new(provider))
    }

    async fn socket(&self) -> Result<UdpSocket> {
        let socket = UdpSocket::bind("127.0.0.1:0").await?;
        socket.connect(self.0.address()).await?;
        Ok(socket)
    }

    async fn ask(&self, name: &str, kind: RecordType) -> Result<Message> {
        let (socket, mut buffer) = (self.socket().await?, [0; 512]);
        socket.send(&question(name, kind)?).await?;
        let length = tokio::time::timeout(Duration::from_secs(30), socket.recv(&mut buffer)).await??;
        Ok(Message::from_vec(&buffer[..length])?)
    }

    /// Runs `dig`, and returns a summary: the status, the flags `aa` and `tc` if they are set, and each record's type
    /// and first field.
    async fn dig(&self, arguments: &str) -> Result<String> {
        let text = dig(self.0.address(), arguments).await?;
        let between = |start: &str, end: char| text.split(start).nth(1).and_then(|rest| rest.split(end).next());
        let mut words = Vec::from_iter(between("status: ", ',').map(str::to_owned));
        let flags = between("flags: ", ';').unwrap_or_default().split(' ');
        words.extend(flags.filter(|flag| ["aa", "tc", "ra"].contains(flag)).map(str::to_owned));
        for record in Record::parse_all(&text) {
            words.push(format!("{}={}", record.kind, record.value.split(". ").next().unwrap_or_default()));
        }
        Ok(words.join(" "))
    }
}

fn question(name: &str, kind: RecordType) -> Result<Vec<u8>> {
    Ok(Message::query().add_query(Query::query(Name::from_ascii(format!("{name}."))?, kind)).to_vec()?)
}

#[async_trait]
impl TestZone for Hub {
    async fn provider(&self, owner: &str) -> Result<Box<dyn Provider>> {
        self.zone(DOMAIN, owner).await
    }

    /// The server draws its answers at random, so this asks often enough to see every alternative.
    async fn records(&self, name: &str) -> Result<Vec<Record>> {
        fastrand::seed(1);
        let mut found = BTreeSet::new();
        for kind in [RecordType::A, RecordType::AAAA].repeat(50) {
            let response = self.ask(name, kind).await?;
            for record in response.all_sections().filter(|record| record.record_type() != RecordType::SOA) {
                found.insert(Record::new(
                    &record.name.to_ascii(),
                    record.record_type().into(),
                    &record.data.to_string(),
                ));
            }
        }
        Ok(found.into_iter().filter(|record| record.name == name).collect())
    }

    /// The server shows its weights only through its random draws. With this many queries, four standard deviations of
    /// a share are within one percentage point.
    async fn shares(&self, name: &str, kind: &str) -> Result<BTreeMap<String, f64>> {
        const QUERIES: u32 = 40_000;
        // The server runs on this thread, so this seeds its draws too.
        fastrand::seed(1);
        let (socket, question, mut buffer) = (self.socket().await?, question(name, kind.parse()?)?, [0; 512]);
        let (mut counts, mut asked) = (BTreeMap::<BTreeSet<String>, f64>::new(), 0);
        // If the first thousand answers are all the same, any other answer has a share of less than one percentage
        // point.
        while asked < QUERIES && (asked < 1_000 || counts.len() > 1) {
            socket.send(&question).await?;
            let length = tokio::time::timeout(Duration::from_secs(30), socket.recv(&mut buffer)).await??;
            let answers = Message::from_vec(&buffer[..length])?.answers;
            let values = answers.iter().map(|record| Record::new("", "", &record.data.to_string()).value);
            *counts.entry(values.filter(|value| !value.ends_with(DOMAIN)).collect()).or_default() += 1.0;
            asked += 1;
        }
        let mut shares = BTreeMap::new();
        for (values, count) in &counts {
            for value in values {
                *shares.entry(value.clone()).or_default() += count / f64::from(asked) / values.len() as f64;
            }
        }
        Ok(shares)
    }

    async fn writes(&self) -> Result<u64> {
        match self.ask(DOMAIN, RecordType::SOA).await?.answers.first().map(|record| &record.data) {
            Some(RData::SOA(soa)) => Ok(soa.serial.into()),
            _ => Ok(0),
        }
    }

    fn has_weights(&self) -> bool {
        true
    }
}

own_cases!(as_test, Hub::start().await?);

#[tokio::test]
async fn everything_is_servfail_until_ready() -> Result<()> {
    let hub = Hub(Server::bind(([127, 0, 0, 1], 0).into()).await?);
    hub.provider(OWNER).await?.sync(&content([host("www", &["192.0.2.1"])])).await?;
    assert_eq!(hub.dig("www.example.test").await?, "SERVFAIL");
    assert_eq!(hub.dig("+tcp other.test").await?, "SERVFAIL");
    hub.0.set_ready();
    assert_eq!(hub.dig("www.example.test").await?, "NOERROR aa A=192.0.2.1");
    Ok(())
}

#[tokio::test]
async fn dig_gets_the_answers_that_the_rfcs_ask_for() -> Result<()> {
    const NO_DATA: &str = "NOERROR aa SOA=ns1.example.net";
    const NO_NAME: &str = "NXDOMAIN aa SOA=ns1.example.net";
    let hosts = vec![
        host("www", &["192.0.2.1", "2001:db8::1"]),
        host("*.apps", &["192.0.2.2"]),
        host("leaf.empty.apps", &["192.0.2.3"]),
        host("out", &["lb.example.com"]),
        host("in", &[full("www")]),
        host("dangling", &[full("nowhere")]),
        host("ping", &[full("pong")]),
        host("pong", &[full("ping")]),
    ];
    let hub = Hub::serving(&Content { hosts: content(hosts).hosts, ..delegating("away", &["ns.example.org"]) }).await?;
    for (question, answer) in [
        ("www.example.test A", "NOERROR aa A=192.0.2.1"),
        ("+tcp www.example.test AAAA", "NOERROR aa AAAA=2001:db8::1"),
        ("www.example.test ANY", "NOERROR aa A=192.0.2.1"),
        ("www.example.test MX", NO_DATA),
        ("example.test SOA", "NOERROR aa SOA=ns1.example.net"),
        ("example.test NS", "NOERROR aa NS=ns1.example.net"),
        ("example.test A", NO_DATA),
        ("nope.example.test", NO_NAME),
        ("below.www.example.test", NO_NAME),
        ("apps.example.test", NO_DATA),
        ("a.b.apps.example.test", "NOERROR aa A=192.0.2.2"),
        ("a.apps.example.test AAAA", NO_DATA),
        ("empty.apps.example.test", NO_DATA),
        ("other.empty.apps.example.test", NO_NAME),
        ("out.example.test AAAA", "NOERROR aa CNAME=lb.example.com"),
        ("in.example.test", "NOERROR aa CNAME=www.example.test A=192.0.2.1"),
        ("in.example.test CNAME", "NOERROR aa CNAME=www.example.test"),
        ("dangling.example.test", "NXDOMAIN aa CNAME=nowhere.example.test SOA=ns1.example.net"),
        ("ping.example.test", "NOERROR aa CNAME=pong.example.test CNAME=ping.example.test"),
        ("away.example.test NS", "NOERROR NS=ns.example.org"),
        ("deep.www.away.example.test", "NOERROR NS=ns.example.org"),
        ("away.example.test DS", NO_DATA),
        ("notexample.test", "REFUSED"),
        ("www\\.example.test", "REFUSED"),
        (". NS", "REFUSED"),
        ("www.example.test CH TXT", "REFUSED"),
        ("+opcode=update example.test SOA", "NOTIMP"),
        ("+edns=1 +noednsnegotiation www.example.test", "BADVERS"),
        ("+header-only", "FORMERR"),
    ] {
        assert_eq!(hub.dig(question).await?, answer, "{question}");
    }
    assert_says(dig(hub.0.address(), "example.test AXFR").await?, "Transfer failed");
    let mixed_case = dig(hub.0.address(), "+noall +answer X.aPPs.Example.TEST").await?;
    assert_eq!(Vec::from_iter(mixed_case.split_whitespace()), ["X.aPPs.Example.TEST.", "60", "IN", "A", "192.0.2.2"]);
    Ok(())
}

#[tokio::test]
async fn large_answers_are_truncated_on_udp_and_whole_on_tcp() -> Result<()> {
    let many = |name, count| host(name, &Vec::from_iter((0..count).map(|n| format!("192.0.2.{n}"))));
    let hub = Hub::serving(&content([many("fifty", 50), many("hundred", 100)])).await?;
    assert_eq!(hub.dig("+noedns +ignore fifty.example.test").await?, "NOERROR aa tc");
    assert_eq!(hub.dig("+bufsize=1232 +ignore fifty.example.test").await?.matches("A=").count(), 50);
    assert_eq!(hub.dig("+bufsize=4096 +ignore hundred.example.test").await?, "NOERROR aa tc");
    assert_eq!(hub.dig("hundred.example.test").await?.matches("A=").count(), 100);
    Ok(())
}

#[tokio::test]
async fn the_longest_suffix_wins_and_a_zone_has_one_owner() -> Result<()> {
    let hub = Hub::serving(&content([host("www.kid", &["192.0.2.1"])])).await?;
    let child = hub.zone(&full("kid"), "team-b").await?;
    assert_eq!(hub.dig("www.kid.example.test").await?, "NOERROR aa A=192.0.2.1");
    child.sync(&content([Host { ttl: 5, ..host("www.kid", &["192.0.2.2"]) }])).await?;
    assert_eq!(hub.dig("www.kid.example.test").await?, "NOERROR aa A=192.0.2.2");

    let competitor = hub.0.provider(&full("kid"), "team-c", &["ns1.example.net".into()], &[])?;
    assert_says(competitor.ensure_zone(None, false).await.unwrap_err(), "another owner");
    assert!(competitor.sync(&Content::default()).await.is_err());
    competitor.delete_zone("").await?;
    assert_eq!(hub.dig("www.kid.example.test").await?, "NOERROR aa A=192.0.2.2");

    child.delete_zone(&full("kid")).await?;
    assert_eq!(hub.dig("www.kid.example.test").await?, "NOERROR aa A=192.0.2.1");
    hub.zone(DOMAIN, OWNER).await?.delete_zone(DOMAIN).await?;
    assert_eq!(hub.dig("www.kid.example.test").await?, "REFUSED");
    Ok(())
}

#[tokio::test]
async fn shares_are_what_clients_get() -> Result<()> {
    crate::shares::shares_are_what_clients_get(&Hub::start().await?, &pilotage_crds::ZoneProvider::default(), 3).await
}

/// Each host takes up to 40,000 queries, because the server draws its answers at random.
#[tokio::test]
#[ignore = "needs ./dev test --all"]
async fn shares_are_what_clients_get_for_more_hosts() -> Result<()> {
    crate::shares::shares_are_what_clients_get(&Hub::start().await?, &pilotage_crds::ZoneProvider::default(), 8).await
}

#[tokio::test]
async fn shares_of_answers_follow_the_weights() -> Result<()> {
    let hub = Hub::serving(&content([
        host("even", &["192.0.2.1", "192.0.2.2"]),
        host("shared", &["192.0.2.1 200", "192.0.2.1 200", "192.0.2.2 100"]),
        host("mix", &["192.0.2.1 10", "192.0.2.2 30", "lb.example.com 60"]),
    ]))
    .await?;
    assert_eq!(hub.ask(&full("even"), RecordType::A).await?.answers.len(), 2);
    for (name, expected) in [("even", &[50.0, 50.0][..]), ("shared", &[80.0, 20.0]), ("mix", &[10.0, 30.0, 60.0])] {
        let shares = hub.shares(&full(name), "A").await?;
        assert_eq!(shares.len(), expected.len());
        assert!(
            shares.values().zip(expected).all(|(share, expected)| (share * 100.0 - expected).abs() < 1.0),
            "{shares:?}"
        );
    }
    Ok(())
}

#[tokio::test]
async fn garbage_and_idle_connections_do_not_stop_the_server() -> Result<()> {
    let hub = Hub::serving(&content([host("*", &["192.0.2.1"])])).await?;
    let (socket, mut random) = (hub.socket().await?, fastrand::Rng::with_seed(2));
    for _ in 0..1_000 {
        let mut bytes = question("www.example.test", RecordType::A)?;
        for _ in 0..3 {
            let index = random.usize(..bytes.len());
            bytes[index] = random.u8(..);
        }
        socket.send(&bytes[..random.usize(..bytes.len() * 4).min(bytes.len())]).await?;
        assert_eq!(hub.ask("www.example.test", RecordType::A).await?.response_code, ResponseCode::NoError);
    }
    let mut idle = Vec::new();
    for _ in 0..300 {
        idle.push(TcpStream::connect(hub.0.address()).await?);
    }
    assert_eq!(hub.dig("+tcp www.example.test").await?, "NOERROR aa A=192.0.2.1");
    Ok(())
}
