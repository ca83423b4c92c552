//! Writes a DNSEndpoint for each name, and leaves the rest to ExternalDNS.

mod witnesses;

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use async_trait::async_trait;
use futures::{FutureExt, StreamExt, stream};
use parking_lot::Mutex;
use pilotage_client::{Client, Query};
use pilotage_crds::names::digest;
use pilotage_crds::{Key, Kind, ObjectId, ZoneProvider};
use serde_json::{Value, json};
use tokio::time::timeout;

use self::witnesses::Witnesses;
use crate::desired::{Desired, Wanted};
use crate::ownership::Zone;
use crate::record::{RecordSet, Role, Routing, Type};
use crate::{AddressPolicy, Content, Error, Provider, Report, Result, State, ZoneInfo, name};

/// Label with the digest of the owner and the domain.
const OWNER: &str = "pilotage.dev/dns-owner";
/// Annotation with the name that an object is for, which outlasts its endpoints.
const NAME: &str = "pilotage.dev/dns-name";

/// How long one pass asks the name servers, and about how many names at once. The next pass asks about the rest.
const CONFIRMATION_TIME: Duration = Duration::from_secs(10);
const CONFIRMATIONS_AT_ONCE: usize = 16;

/// A zone that ExternalDNS writes to.
pub struct ExternalDns {
    zone: Zone,
    client: Client,
    namespace: String,
    label: String,
    spec: ZoneProvider,
    policy: AddressPolicy,
    /// What the name servers have been seen to give, by name.
    confirmed: Mutex<HashMap<String, Vec<RecordSet>>>,
}

impl ExternalDns {
    /// Its DNSEndpoints go in `namespace`.
    pub fn new(
        domain: &str,
        owner: &str,
        client: Client,
        namespace: &str,
        spec: &ZoneProvider,
        policy: AddressPolicy,
    ) -> Result<Self> {
        let (zone, namespace, spec) = (Zone::new(domain, owner)?, namespace.to_owned(), spec.clone());
        Ok(Self { label: zone.digest(), zone, client, namespace, spec, policy, confirmed: Mutex::default() })
    }

    /// Sets back each host that ExternalDNS has read, and that the name servers do not give yet.
    async fn confirm(&self, desired: &Desired, report: &mut Report) {
        self.confirmed.lock().retain(|name, sets| desired.names.get(name).is_some_and(|it| it.sets == *sets));
        let is_due = |(name, wanted): &(&String, &Wanted)| {
            wanted.role == Role::Host
                && !wanted.sets.is_empty()
                && report.hosts[*name].state == State::Published
                && !self.confirmed.lock().contains_key(*name)
        };
        let mut due: Vec<_> = desired.names.iter().filter(is_due).collect();
        if due.is_empty() {
            return;
        }
        // Names that are never confirmed must not use up the time of every pass.
        fastrand::shuffle(&mut due);
        let mut failures: HashMap<&String, Error> = HashMap::new();
        let ask_all = async {
            let witnesses = &Witnesses::of(&self.zone.domain, self.spec.name_servers.as_deref(), self.policy).await?;
            let questions = due.iter().map(|&(name, wanted)| {
                witnesses.confirm(name, wanted).map(move |answer| (name, wanted, answer)).boxed()
            });
            let mut answers = stream::iter(questions.collect::<Vec<_>>()).buffer_unordered(CONFIRMATIONS_AT_ONCE);
            while let Some((name, wanted, answer)) = answers.next().await {
                match answer {
                    Ok(()) => drop(self.confirmed.lock().insert(name.clone(), wanted.sets.clone())),
                    Err(error) => drop(failures.insert(name, error)),
                }
            }
            Ok::<_, Error>(())
        };
        let common = timeout(CONFIRMATION_TIME, ask_all).await.ok().and_then(Result::err);
        for (name, _) in due.iter().filter(|(name, _)| !self.confirmed.lock().contains_key(*name)) {
            report.set_back(name, State::Pending);
            if let Some((outcome, why)) = report.hosts.get_mut(*name).zip(failures.get(name).or(common.as_ref())) {
                let fix = "if that lasts, see its log and flags, and the zone's provider.nameServers";
                outcome.notes.push(format!("ExternalDNS has read it, but {why}; {fix}"));
            }
        }
    }

    /// Ours, and the others.
    async fn list(&self) -> Result<(Vec<Value>, Vec<Value>), pilotage_client::Error> {
        let objects = self.client.list(&Query::all(Kind::DNSEndpoint).within(Some(&self.namespace))).await?;
        Ok(objects.into_iter().partition(|object| object["metadata"]["labels"][OWNER] == self.label.as_str()))
    }

    fn conflict(&self, other: &Value) -> State {
        let message = format!(
            "the DNSEndpoint {} has this name; remove the name from it or, if it has no other, hand it over with \
             the label {OWNER}={}",
            Key::of(other),
            self.label
        );
        State::Conflict { message }
    }

    /// Makes an object hold `sets`, and returns it as stored.
    async fn write(
        &self,
        name: &str,
        old: Option<&Value>,
        sets: &[RecordSet],
    ) -> Result<Value, pilotage_client::Error> {
        // The name's own sets come before its helpers', since the first says what an object is for.
        let (own, helpers): (Vec<_>, Vec<_>) = sets.iter().partition(|set| set.key.name == name);
        let wanted: Vec<_> = own.into_iter().chain(helpers).map(endpoint).collect();
        if let Some(old) = old.filter(|old| endpoints(old) == wanted) {
            return Ok(old.clone());
        }
        let object_name = format!("pilotage-{}", digest([&self.label, name]));
        let new = || ObjectId::new(Kind::DNSEndpoint, Key::new(&self.namespace, object_name)).manifest();
        let mut object = old.cloned().unwrap_or_else(new);
        object["metadata"]["labels"][OWNER] = json!(self.label);
        object["metadata"]["annotations"][NAME] = json!(name);
        object["spec"] = json!({"endpoints": wanted});
        match old {
            Some(_) => self.client.replace(&object).await,
            None => self.client.create(&object).await,
        }
    }

    /// ExternalDNS confirms no deletion, so an object is emptied first. Returns whether it is gone.
    async fn retire(&self, name: &str, object: &Value) -> Result<bool, pilotage_client::Error> {
        let emptied = self.write(name, Some(object), &[]).await?;
        if is_observed(&emptied) {
            self.delete(&emptied).await?;
        }
        Ok(is_observed(&emptied))
    }

    async fn delete(&self, object: &Value) -> Result<(), pilotage_client::Error> {
        let id = ObjectId::new(Kind::DNSEndpoint, Key::of(object));
        self.client.delete(&id, object["metadata"]["resourceVersion"].as_str()).await
    }
}

#[async_trait]
impl Provider for ExternalDns {
    async fn ensure_zone(&self, known_id: Option<&str>, adopt: bool) -> Result<ZoneInfo> {
        self.zone.check_id(known_id.filter(|_| adopt))?;
        self.list().await.map_err(explain)?;
        Ok(ZoneInfo { id: self.zone.domain.clone(), name_servers: Vec::new() })
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        let desired = Desired::of(&self.zone, content, self.spec.abilities());
        let (names, keep, mut report) = (&desired.names, &desired.keep, desired.report.clone());
        let (ours, others) = self.list().await.map_err(explain)?;
        let mut foreign = HashMap::<_, Vec<_>>::new();
        for (object, endpoint) in others.iter().flat_map(|object| endpoints(object).iter().map(move |e| (object, e))) {
            let kind = Type::parse(endpoint["recordType"].as_str().unwrap_or_default());
            foreign.entry(dns_name(endpoint)).or_default().push((kind, object));
        }
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for object in &ours {
            let name = endpoints(object).first().map(dns_name);
            let name = name.or_else(|| object["metadata"]["annotations"][NAME].as_str().map(str::to_owned));
            by_name.entry(name.unwrap_or_default()).or_default().push(object);
        }

        for (name, wanted) in names {
            let stored = by_name.get(name).into_iter().flatten().flat_map(|object| endpoints(object));
            let targets =
                stored.filter_map(|endpoint| endpoint["targets"].as_array()).flatten().filter_map(Value::as_str);
            if desired.spares(&self.zone, name, targets) {
                by_name.remove(name);
                report.set_back(name, State::Pending);
                continue;
            }
            if wanted.sets.is_empty() {
                continue;
            }
            let old = by_name.get_mut(name).and_then(Vec::pop);
            // Once a name is ours, a latecomer must not stop its failover.
            let rival = foreign.get(name).into_iter().flatten().find(|(kind, _)| clashes(kind, wanted));
            if let (None, Some((_, other))) = (old, rival) {
                report.set_back(name, self.conflict(other));
                continue;
            }
            match self.write(name, old, &wanted.sets).await {
                Ok(stored) => {
                    report.record_count += wanted.sets.len();
                    if !is_observed(&stored) {
                        report.set_back(name, State::Pending);
                    }
                }
                Err(error) => report.set_back(name, setback(error)?),
            }
        }
        for (name, objects) in &by_name {
            for object in objects {
                if keep.contains(name) {
                    report.record_count += endpoints(object).len();
                    continue;
                }
                match self.retire(name, object).await {
                    Ok(true) => {}
                    Ok(false) => report.set_back(name, State::Pending),
                    Err(error) => report.set_back(name, setback(error)?),
                }
            }
        }
        self.confirm(&desired, &mut report).await;
        Ok(report)
    }

    async fn delete_zone(&self, _id: &str) -> Result<()> {
        let ours = match self.list().await {
            Err(error) if error.is_not_found() => return Ok(()),
            listed => listed.map_err(explain)?.0,
        };
        for object in &ours {
            self.delete(object).await.map_err(explain)?;
        }
        Ok(())
    }
}

fn endpoint(set: &RecordSet) -> Value {
    let mut endpoint = json!({"dnsName": set.key.name, "recordType": set.key.kind.as_str(), "recordTTL": set.ttl, "targets": set.values});
    if let Routing::Weighted(weight) = set.routing {
        endpoint["setIdentifier"] = json!(set.key.id);
        endpoint["providerSpecific"] = json!([{"name": "aws/weight", "value": weight.to_string()}]);
    }
    endpoint
}

fn endpoints(object: &Value) -> &[Value] {
    object["spec"]["endpoints"].as_array().map_or(&[], Vec::as_slice)
}

fn dns_name(endpoint: &Value) -> String {
    name::normal(endpoint["dnsName"].as_str().unwrap_or_default())
}

fn clashes(kind: &Type, wanted: &Wanted) -> bool {
    *kind == Type::Cname
        || wanted.role.types().contains(kind)
        || wanted.sets.iter().any(|set| set.key.kind == Type::Cname)
}

fn is_observed(object: &Value) -> bool {
    object["status"]["observedGeneration"].as_i64() >= object["metadata"]["generation"].as_i64()
}

/// A refusal concerns one object; without an API server there is no going on.
fn setback(error: pilotage_client::Error) -> Result<State> {
    if error.is_unreachable() { Err(explain(error)) } else { Ok(State::Failed { message: error.to_string() }) }
}

fn explain(error: pilotage_client::Error) -> Error {
    if error.is_not_found() {
        Error::Permanent(format!("{error}; install ExternalDNS with its DNSEndpoint CRD, or choose another provider"))
    } else if error.is_denied() {
        Error::Permanent(format!("{error}; let the hub list, create, update and delete DNSEndpoints"))
    } else {
        Error::Transient(error.to_string())
    }
}
