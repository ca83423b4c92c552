//! The ExternalDNS provider. It writes one DNSEndpoint for each name, and ExternalDNS publishes the records.

mod name_servers;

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

use self::name_servers::NameServers;
use crate::desired::{Desired, DesiredName};
use crate::ownership::Zone;
use crate::record::{RecordSet, Role, Routing, Type};
use crate::{AddressPolicy, Content, Error, Provider, Report, Result, State, ZoneInfo, name};

/// The label that marks a DNSEndpoint as ours. Its value is the digest of the owner and the domain.
const OWNER_LABEL: &str = "pilotage.dev/dns-owner";
/// The annotation with the DNS name that a DNSEndpoint is for. It identifies an object that has been emptied.
const NAME_ANNOTATION: &str = "pilotage.dev/dns-name";

/// How long one sync may spend asking the name servers. The next sync asks about the remaining names.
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
    /// The record sets that the name servers have been seen to serve, by name.
    confirmed: Mutex<HashMap<String, Vec<RecordSet>>>,
}

impl ExternalDns {
    /// Creates a provider that writes its DNSEndpoints in `namespace`.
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

    /// Marks a host as pending if ExternalDNS has read its DNSEndpoint but the name servers do not serve it yet.
    async fn confirm(&self, desired: &Desired, report: &mut Report) {
        self.confirmed.lock().retain(|name, sets| desired.names.get(name).is_some_and(|wanted| wanted.sets == *sets));
        let is_unconfirmed = |(name, wanted): &(&String, &DesiredName)| {
            wanted.role == Role::Host
                && !wanted.sets.is_empty()
                && report.hosts[*name].state == State::Published
                && !self.confirmed.lock().contains_key(*name)
        };
        let mut unconfirmed: Vec<_> = desired.names.iter().filter(is_unconfirmed).collect();
        if unconfirmed.is_empty() {
            return;
        }
        // Shuffle, so that names that are never confirmed cannot use up the time of every sync.
        fastrand::shuffle(&mut unconfirmed);
        let mut failures: HashMap<&String, Error> = HashMap::new();
        let ask_all = async {
            let name_servers =
                &NameServers::of(&self.zone.domain, self.spec.name_servers.as_deref(), self.policy).await?;
            let questions = unconfirmed.iter().map(|&(name, wanted)| {
                name_servers.confirm(name, wanted).map(move |answer| (name, wanted, answer)).boxed()
            });
            let mut answers = stream::iter(questions.collect::<Vec<_>>()).buffer_unordered(CONFIRMATIONS_AT_ONCE);
            while let Some((name, wanted, answer)) = answers.next().await {
                match answer {
                    Ok(()) => {
                        self.confirmed.lock().insert(name.clone(), wanted.sets.clone());
                    }
                    Err(error) => {
                        failures.insert(name, error);
                    }
                }
            }
            Ok::<_, Error>(())
        };
        let zone_error = timeout(CONFIRMATION_TIME, ask_all).await.ok().and_then(Result::err);
        for (name, _) in unconfirmed.iter().filter(|(name, _)| !self.confirmed.lock().contains_key(*name)) {
            report.downgrade(name, State::Pending);
            if let Some(status) = report.hosts.get_mut(*name)
                && let Some(why) = failures.get(name).or(zone_error.as_ref())
            {
                let fix = "if that lasts, see its log and flags, and the zone's provider.nameServers";
                status.notes.push(format!("ExternalDNS has read it, but {why}; {fix}"));
            }
        }
    }

    /// Lists the DNSEndpoints in the namespace, and returns ours and the others separately.
    async fn list(&self) -> Result<(Vec<Value>, Vec<Value>), pilotage_client::Error> {
        let objects = self.client.list(&Query::all(Kind::DNSEndpoint).within(Some(&self.namespace))).await?;
        Ok(objects.into_iter().partition(|object| object["metadata"]["labels"][OWNER_LABEL] == self.label.as_str()))
    }

    fn conflict(&self, other: &Value) -> State {
        let message = format!(
            "the DNSEndpoint {} has this name; remove the name from it or, if it has no other, hand it over with \
             the label {OWNER_LABEL}={}",
            Key::of(other),
            self.label
        );
        State::Conflict { message }
    }

    /// Creates or updates the DNSEndpoint for `name` so that it contains `sets`, and returns it as stored.
    async fn write(
        &self,
        name: &str,
        old: Option<&Value>,
        sets: &[RecordSet],
    ) -> Result<Value, pilotage_client::Error> {
        // The name's own record sets go before those of its helpers, because `sync` takes the first endpoint for the
        // name that the object is for.
        let (own, helpers): (Vec<_>, Vec<_>) = sets.iter().partition(|set| set.key.name == name);
        let wanted: Vec<_> = own.into_iter().chain(helpers).map(to_endpoint).collect();
        if let Some(old) = old.filter(|old| endpoints(old) == wanted) {
            return Ok(old.clone());
        }
        let object_name = format!("pilotage-{}", digest([&self.label, name]));
        let new = || ObjectId::new(Kind::DNSEndpoint, Key::new(&self.namespace, object_name)).manifest();
        let mut object = old.cloned().unwrap_or_else(new);
        object["metadata"]["labels"][OWNER_LABEL] = json!(self.label);
        object["metadata"]["annotations"][NAME_ANNOTATION] = json!(name);
        object["spec"] = json!({"endpoints": wanted});
        match old {
            Some(_) => self.client.replace(&object).await,
            None => self.client.create(&object).await,
        }
    }

    /// Empties a DNSEndpoint, and deletes it once ExternalDNS has seen it empty. ExternalDNS cannot confirm a deletion
    /// in any other way. Returns whether the object is gone.
    async fn empty_then_delete(&self, name: &str, object: &Value) -> Result<bool, pilotage_client::Error> {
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
        if adopt {
            self.zone.check_id(known_id)?;
        }
        self.list().await.map_err(to_provider_error)?;
        Ok(ZoneInfo { id: self.zone.domain.clone(), name_servers: Vec::new() })
    }

    async fn sync(&self, content: &Content) -> Result<Report> {
        let desired = Desired::of(&self.zone, content, self.spec.abilities());
        let (names, keep, mut report) = (&desired.names, &desired.keep, desired.report.clone());
        let (ours, others) = self.list().await.map_err(to_provider_error)?;
        let foreign = records_by_name(&others);
        // The loop below takes out the object of each name that stays. The objects that are left are deleted.
        let mut by_name = objects_by_name(&ours);

        for (name, wanted) in names {
            let stored = by_name.get(name).into_iter().flatten().flat_map(|object| endpoints(object));
            let targets =
                stored.filter_map(|endpoint| endpoint["targets"].as_array()).flatten().filter_map(Value::as_str);
            if desired.must_leave_unchanged(&self.zone, name, targets) {
                by_name.remove(name);
                report.downgrade(name, State::Pending);
                continue;
            }
            if wanted.sets.is_empty() {
                continue;
            }
            let old = by_name.get_mut(name).and_then(Vec::pop);
            // Only a new name can conflict. Once a name is ours, a later DNSEndpoint must not stop its failover.
            let conflicting = foreign.get(name).into_iter().flatten().find(|(kind, _)| clashes(kind, wanted));
            if let (None, Some((_, other))) = (old, conflicting) {
                report.downgrade(name, self.conflict(other));
                continue;
            }
            match self.write(name, old, &wanted.sets).await {
                Ok(stored) => {
                    report.record_count += wanted.sets.len();
                    if !is_observed(&stored) {
                        report.downgrade(name, State::Pending);
                    }
                }
                Err(error) => report.downgrade(name, failed_state(error)?),
            }
        }
        for (name, objects) in &by_name {
            for object in objects {
                if keep.contains(name) {
                    report.record_count += endpoints(object).len();
                    continue;
                }
                match self.empty_then_delete(name, object).await {
                    Ok(true) => {}
                    Ok(false) => report.downgrade(name, State::Pending),
                    Err(error) => report.downgrade(name, failed_state(error)?),
                }
            }
        }
        self.confirm(&desired, &mut report).await;
        Ok(report)
    }

    async fn delete_zone(&self, _id: &str) -> Result<()> {
        let ours = match self.list().await {
            Err(error) if error.is_not_found() => return Ok(()),
            listed => listed.map_err(to_provider_error)?.0,
        };
        for object in &ours {
            self.delete(object).await.map_err(to_provider_error)?;
        }
        Ok(())
    }
}

/// The type of each endpoint in these DNSEndpoints and the object that contains it, by DNS name.
fn records_by_name(objects: &[Value]) -> HashMap<String, Vec<(Type, &Value)>> {
    let mut records = HashMap::<_, Vec<_>>::new();
    for object in objects {
        for endpoint in endpoints(object) {
            let kind = Type::parse(endpoint["recordType"].as_str().unwrap_or_default());
            records.entry(dns_name(endpoint)).or_default().push((kind, object));
        }
    }
    records
}

/// Groups our DNSEndpoints by the DNS name that each is for.
fn objects_by_name(objects: &[Value]) -> BTreeMap<String, Vec<&Value>> {
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for object in objects {
        let name = match endpoints(object).first() {
            Some(endpoint) => dns_name(endpoint),
            None => object["metadata"]["annotations"][NAME_ANNOTATION].as_str().unwrap_or_default().to_owned(),
        };
        by_name.entry(name).or_default().push(object);
    }
    by_name
}

fn to_endpoint(set: &RecordSet) -> Value {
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

fn clashes(kind: &Type, wanted: &DesiredName) -> bool {
    *kind == Type::Cname
        || wanted.role.types().contains(kind)
        || wanted.sets.iter().any(|set| set.key.kind == Type::Cname)
}

/// Whether ExternalDNS has read the object's current generation.
fn is_observed(object: &Value) -> bool {
    object["status"]["observedGeneration"].as_i64() >= object["metadata"]["generation"].as_i64()
}

/// Turns a failed write into the state of that one name. If the API server is unreachable, the whole sync fails
/// instead.
fn failed_state(error: pilotage_client::Error) -> Result<State> {
    if error.is_unreachable() {
        Err(to_provider_error(error))
    } else {
        Ok(State::Failed { message: error.to_string() })
    }
}

fn to_provider_error(error: pilotage_client::Error) -> Error {
    if error.is_not_found() {
        Error::Permanent(format!("{error}; install ExternalDNS with its DNSEndpoint CRD, or choose another provider"))
    } else if error.is_denied() {
        Error::Permanent(format!("{error}; let the hub list, create, update and delete DNSEndpoints"))
    } else {
        Error::Transient(error.to_string())
    }
}
