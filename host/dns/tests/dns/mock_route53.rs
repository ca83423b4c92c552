//! A stand-in for Route53 that enforces its documented rules: batch limits, paging and throttling.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::{Mutex, MutexGuard};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

/// A zone's record sets as XML, by reversed name, type and identifier. That is the order in which Route53 lists them.
type Sets = BTreeMap<(String, String, String), String>;
/// An HTTP status, a code and a message.
type Refusal = (u16, &'static str, String);

#[derive(Default)]
pub(crate) struct Account {
    zones: BTreeMap<String, Zone>,
    references: BTreeSet<String>,
    recent: VecDeque<Instant>,
    /// Each health check's XML, and the XML of its tags, by its id.
    checks: BTreeMap<String, (String, String)>,
    /// The body of the last request to assume a role.
    pub(crate) assumed: String,
    /// The head of the last request.
    pub(crate) last_head: String,
    /// Each request's method and path.
    pub(crate) log: Vec<String>,
    pub(crate) changes: usize,
    /// The changes up to this number have the status INSYNC.
    pub(crate) in_sync: usize,
    pub(crate) is_throttling: bool,
    pub(crate) throttled: usize,
    /// The errors with which the mock answers the next writes.
    pub(crate) write_failures: VecDeque<Refusal>,
    /// An error with which the mock answers every request.
    pub(crate) outage: Option<Refusal>,
    /// Whether the mock fails to list the health checks, and answers all else.
    pub(crate) hides_checks: bool,
    /// The mock refuses any batch that contains this text.
    pub(crate) poison: Option<String>,
    /// The mock answers that IAM denies any batch that contains this text.
    pub(crate) denied: Option<String>,
    /// Another writer's batch, which the mock applies just before the next batch.
    pub(crate) race: Option<String>,
}

struct Zone {
    name: String,
    reference: String,
    sets: Sets,
}

#[derive(Clone)]
pub(crate) struct Mock {
    pub(crate) address: SocketAddr,
    account: Arc<Mutex<Account>>,
}

impl Mock {
    pub(crate) async fn start() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let mock = Self { address: listener.local_addr()?, account: Arc::default() };
        let served = mock.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(served.clone().serve(stream));
            }
        });
        Ok(mock)
    }

    pub(crate) fn account(&self) -> MutexGuard<'_, Account> {
        self.account.lock()
    }

    async fn serve(self, mut stream: TcpStream) -> Result<()> {
        let mut bytes = Vec::new();
        while stream.read_buf(&mut bytes).await? > 0 {
            let text = std::str::from_utf8(&bytes)?;
            let Some((head, body)) = text.split_once("\r\n\r\n") else { continue };
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap_or("0");
            if body.len() < length.parse()? {
                continue;
            }
            let words: Vec<_> = head.splitn(3, ' ').collect();
            let url = url::Url::parse(&format!("http://mock{}", words[1]))?;
            self.account().last_head = head.to_owned();
            let answer = self.account().handle(words[0], &url, &body.replace("&quot;", "\""));
            let (status, xml) = answer.map(|xml| (200, xml)).unwrap_or_else(|(status, code, message)| {
                (status, wrap("ErrorResponse", wrap("Error", wrap("Code", code) + &wrap("Message", message))))
            });
            let response = format!("HTTP/1.1 {status} X\r\nLocation: /\r\nContent-Length: {}\r\n\r\n{xml}", xml.len());
            stream.write_all(response.as_bytes()).await?;
            bytes.clear();
        }
        Ok(())
    }
}

impl Account {
    pub(crate) fn zone_count(&self) -> usize {
        self.zones.len()
    }

    fn handle(&mut self, method: &str, url: &url::Url, body: &str) -> Result<String, Refusal> {
        self.log.push(format!("{method} {}", url.path()));
        self.recent.retain(|time| time.elapsed() < Duration::from_secs(1));
        if self.is_throttling && self.recent.len() >= 5 {
            self.throttled += 1;
            return Err((400, "Throttling", "Rate exceeded".into()));
        }
        self.recent.push_back(Instant::now());
        if let Some(refusal) = self.outage.clone().or_else(|| self.write_failures.pop_front_if(|_| method == "POST")) {
            return Err(refusal);
        }
        if self.hides_checks && method == "GET" && url.path().ends_with("/healthcheck") {
            return Err((503, "ServiceUnavailable", "try again".into()));
        }
        let query = |key: &str| url.query_pairs().find(|(name, _)| name == key).unwrap_or_default().1.into_owned();
        let path: Vec<_> = url.path().split('/').filter(|part| !part.is_empty()).skip(1).collect();
        if matches!(path[..], ["hostedzone", id, ..] if !self.zones.contains_key(id)) {
            return Err((404, "NoSuchHostedZone", "no such zone".into()));
        }
        Ok(match (method, &path[..]) {
            ("POST", ["hostedzone"]) => wrap("CreateHostedZoneResponse", self.create(body)?),
            ("GET", ["hostedzone", id]) => {
                let servers = wrap("DelegationSet", wrap("NameServers", wrap("NameServer", "ns-1.example.net")));
                wrap("GetHostedZoneResponse", self.describe(id) + &servers)
            }
            ("DELETE", ["hostedzone", id]) if self.zones[*id].sets.len() > 2 => {
                return Err((400, "HostedZoneNotEmpty", "it has records".into()));
            }
            ("DELETE", ["hostedzone", id]) => {
                self.zones.remove(*id);
                wrap("DeleteHostedZoneResponse", self.change_info(self.changes))
            }
            ("GET", ["hostedzonesbyname"]) => {
                wrap("ListHostedZonesByNameResponse", self.zones_from(&query("hostedzoneid")))
            }
            ("GET", ["hostedzone", id, "rrset"]) => {
                let start = (reversed(&query("name")), query("type"), query("identifier"));
                let size = query("maxitems").parse().unwrap_or(300).min(300);
                wrap("ListResourceRecordSetsResponse", page(&self.zones[*id].sets, start, size))
            }
            ("POST", ["hostedzone", _, "rrset"]) if self.denied.as_ref().is_some_and(|name| body.contains(name)) => {
                return Err((403, "AccessDenied", "no identity-based policy allows this".into()));
            }
            ("POST", ["hostedzone", id, "rrset"]) => {
                let zone = self.zones.get_mut(*id).expect("it was just found");
                let poisoned = self.poison.as_ref().is_some_and(|poison| body.contains(poison));
                let batches = self.race.take().into_iter().chain([body.to_owned()]);
                for batch in batches {
                    let sets = if poisoned { Err("this record is not allowed".into()) } else { zone.after(&batch) };
                    zone.sets = sets.map_err(|message| (400, "InvalidChangeBatch", message))?;
                }
                self.changes += 1;
                wrap("ChangeResourceRecordSetsResponse", self.change_info(self.changes))
            }
            (_, ["healthcheck", ..] | ["tags", "healthcheck", _]) => {
                self.handle_check(method, &path, &query("marker"), body)?
            }
            ("POST", []) if body.starts_with("Action=AssumeRole") => {
                self.assumed = body.to_owned();
                let keys =
                    ["AccessKeyId", "SecretAccessKey", "SessionToken"].map(|tag| wrap(tag, "assumed-key")).concat();
                let credentials = wrap("Credentials", keys + &wrap("Expiration", "2999-01-01T00:00:00Z"));
                wrap("AssumeRoleResponse", wrap("AssumeRoleResult", credentials))
            }
            ("GET", ["change", id]) => wrap("GetChangeResponse", self.change_info(id[1..].parse().expect("our id"))),
            _ => return Err((400, "InvalidAction", url.to_string())),
        })
    }

    /// Lists only two checks to a page. Like Route53, this refuses to check a private address.
    fn handle_check(&mut self, method: &str, path: &[&str], marker: &str, body: &str) -> Result<String, Refusal> {
        Ok(match (method, path) {
            ("GET", ["healthcheck"]) => {
                let mut rest = self.checks.range(marker.to_owned()..);
                let listed: String = rest.by_ref().take(2).map(|(_, (check, _))| check.as_str()).collect();
                let next = rest.next().map(|(id, _)| wrap("NextMarker", id));
                let page =
                    wrap("HealthChecks", listed) + &wrap("IsTruncated", next.is_some()) + &next.unwrap_or_default();
                wrap("ListHealthChecksResponse", page)
            }
            ("POST", ["healthcheck"]) => {
                let (reference, config) = (field(body, "CallerReference"), field(body, "HealthCheckConfig"));
                if reference.len() > 64 || !self.references.insert(reference.to_owned()) {
                    return Err((409, "HealthCheckAlreadyExists", "that reference cannot be used".into()));
                }
                if field(config, "IPAddress").starts_with("10.") {
                    return Err((400, "InvalidInput", "the address is forbidden".into()));
                }
                let id = format!("H{:03}", self.references.len());
                let check = wrap("Id", &id) + &wrap("CallerReference", reference) + &wrap("HealthCheckConfig", config);
                self.checks.insert(id, (wrap("HealthCheck", &check), String::new()));
                wrap("CreateHealthCheckResponse", wrap("HealthCheck", check))
            }
            (_, [.., id]) if !self.checks.contains_key(*id) => return Err((404, "NoSuchHealthCheck", "none".into())),
            ("DELETE", [_, id])
                if self.zones.values().flat_map(|zone| zone.sets.values()).any(|set| set.contains(id)) =>
            {
                return Err((400, "HealthCheckInUse", "a record names it".into()));
            }
            ("DELETE", [_, id]) => {
                self.checks.remove(*id);
                wrap("DeleteHealthCheckResponse", "")
            }
            ("POST", [.., id]) => {
                self.checks.entry((*id).to_owned()).or_default().1 = field(body, "AddTags").to_owned();
                wrap("ChangeTagsForResourceResponse", "")
            }
            (_, path) => {
                let tags = wrap("Tags", &self.checks[path[path.len() - 1]].1);
                wrap("ListTagsForResourceResponse", wrap("ResourceTagSet", tags))
            }
        })
    }

    fn create(&mut self, body: &str) -> Result<String, Refusal> {
        let (name, reference) = (listed(field(body, "Name")), field(body, "CallerReference").to_owned());
        if reference.len() > 128 || !self.references.insert(reference.clone()) {
            return Err((409, "HostedZoneAlreadyExists", "that reference cannot be used".into()));
        }
        let apex = |kind: &str| {
            let xml = set_xml(&name, kind, "ns-1.example.net.");
            ((reversed(&name), kind.to_owned(), String::new()), xml)
        };
        let id = format!("Z{:03}", self.references.len());
        let sets = [apex("SOA"), apex("NS")].into();
        self.zones.insert(id.clone(), Zone { name, reference, sets });
        Ok(self.describe(&id))
    }

    fn describe(&self, id: &str) -> String {
        let Zone { name, reference, .. } = &self.zones[id];
        wrap(
            "HostedZone",
            wrap("Id", format!("/hostedzone/{id}")) + &wrap("Name", name) + &wrap("CallerReference", reference),
        )
    }

    /// Lists only two zones to a page, so that callers have to follow the pages.
    fn zones_from(&self, id: &str) -> String {
        let mut zones = self.zones.range(id.to_owned()..);
        let listed: String = zones.by_ref().take(2).map(|(id, _)| self.describe(id)).collect();
        let next = zones.next().map(|(id, zone)| wrap("NextDNSName", &zone.name) + &wrap("NextHostedZoneId", id));
        wrap("HostedZones", listed) + &wrap("IsTruncated", next.is_some()) + &next.unwrap_or_default()
    }

    fn change_info(&self, number: usize) -> String {
        let status = if number <= self.in_sync { "INSYNC" } else { "PENDING" };
        wrap("ChangeInfo", wrap("Id", format!("/change/C{number}")) + &wrap("Status", status))
    }
}

impl Zone {
    /// The record sets after a batch. A batch applies completely or not at all.
    fn after(&self, batch: &str) -> Result<Sets, String> {
        let (mut sets, mut values, mut characters) = (self.sets.clone(), 0, 0);
        for change in fields(batch, "Change") {
            let (action, set) = (field(change, "Action"), field(change, "ResourceRecordSet"));
            let name = listed(field(set, "Name"));
            let set = set.replacen(field(set, "Name"), &name, 1);
            let key = (reversed(&name), field(&set, "Type").to_owned(), field(&set, "SetIdentifier").to_owned());
            for value in fields(&set, "Value") {
                let times = if action == "UPSERT" { 2 } else { 1 };
                (values, characters) = (values + times, characters + times * value.len());
                let is_text = value.starts_with('"') && value.split('"').all(|string| string.len() <= 255);
                check(key.1 != "TXT" || is_text, "TXT strings are quoted, and have at most 255 characters")?;
            }
            if set.contains("<AliasTarget>") {
                values += 1;
                check(!set.contains("<TTL>") && !set.contains("<Value>"), "an alias has no TTL and no values")?;
            }
            check(name.ends_with(&self.name) && name.split('.').all(|label| label.len() < 64), "bad name")?;
            check(key.2.len() <= 128 && field(&set, "Weight").parse().unwrap_or(0) <= 255, "bad routing")?;
            match action {
                "DELETE" => check(sets.remove(&key) == Some(set), "DELETE must repeat the stored values")?,
                _ => check(sets.insert(key, set).is_none() || action == "UPSERT", "it already exists")?,
            }
        }
        check(values > 0 && values <= 1_000 && characters <= 32_000, "the batch is empty or too large")?;

        let mut names = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for ((name, kind, _), set) in &sets {
            names.entry(name).or_default().entry(kind.as_str()).or_default().push(set);
        }
        for kinds in names.values() {
            check(kinds.len() == 1 || !kinds.contains_key("CNAME"), "a CNAME stands beside other data")?;
            for (kind, sets) in kinds {
                let ttls = BTreeSet::from_iter(sets.iter().flat_map(|set| fields(set, "TTL")));
                let style = |set: &str| (set.contains("<Weight>"), set.contains("<GeoL"));
                check(sets.len() <= 100, "more than 100 sets have one name")?;
                check(
                    ttls.len() <= 1 && sets.iter().all(|set| style(set) == style(sets[0])),
                    "TTLs or routing types are mixed",
                )?;
                check(
                    *kind != "CNAME" || sets.iter().all(|set| fields(set, "Value").count() == 1),
                    "a CNAME has one value",
                )?;
            }
        }
        Ok(sets)
    }
}

fn page(sets: &Sets, start: (String, String, String), size: usize) -> String {
    let mut rest = sets.range(start..);
    let listed: String = rest.by_ref().take(size).map(|(_, set)| wrap("ResourceRecordSet", set)).collect();
    let next = rest.next().map(|((_, kind, id), set)| {
        let id = if id.is_empty() { String::new() } else { wrap("NextRecordIdentifier", id) };
        wrap("NextRecordName", field(set, "Name")) + &wrap("NextRecordType", kind) + &id
    });
    wrap("ResourceRecordSets", listed) + &wrap("IsTruncated", next.is_some()) + &next.unwrap_or_default()
}

fn set_xml(name: &str, kind: &str, value: &str) -> String {
    let records = wrap("ResourceRecords", wrap("ResourceRecord", wrap("Value", value)));
    wrap("Name", name) + &wrap("Type", kind) + &wrap("TTL", 60) + &records
}

/// A batch that creates one record.
pub(crate) fn creation(name: &str, kind: &str, value: &str) -> String {
    wrap("Change", wrap("Action", "CREATE") + &wrap("ResourceRecordSet", set_xml(name, kind, value)))
}

fn check(is_true: bool, message: &str) -> Result<(), String> {
    is_true.then_some(()).ok_or_else(|| message.into())
}

/// A name as Route53 lists it.
fn listed(name: &str) -> String {
    format!("{}.", name.trim_end_matches('.').replace('*', "\\052"))
}

fn reversed(name: &str) -> String {
    listed(name).rsplit('.').collect::<Vec<_>>().join(".")
}

fn wrap(tag: &str, inner: impl std::fmt::Display) -> String {
    format!("<{tag}>{inner}</{tag}>")
}

fn fields<'a>(xml: &'a str, tag: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let (open, close) = (format!("<{tag}>"), format!("</{tag}>"));
    let found: Vec<_> = xml.split(&open).skip(1).filter_map(|rest| rest.split(&close).next()).collect();
    found.into_iter()
}

fn field<'a>(xml: &'a str, tag: &str) -> &'a str {
    fields(xml, tag).next().unwrap_or_default()
}
