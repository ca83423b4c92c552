//! What of a parcel may go to a shared cluster, where all tenants' listeners and keys end up in one data plane.
//!
//! It looks at the objects as the cluster would get them, so no transform can get round it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{DeliverySpec, Key, Kind, ObjectId, PackedObject};
use serde_json::Value;

use super::{Delivered, Parcel, SecretCopy};
use crate::gateway::Fault;
use crate::hostnames::{Denial, Question};
use crate::meta::items;
use crate::problem::Blame;
use crate::render::{Context, Stop, TLS};
use crate::{Hold, Inputs, Issuance, Listener};

/// How much room the names of one Delivery have. A certificate can have thousands.
const MAX_NAMES_BYTES: usize = 128 << 10;

pub(crate) struct Screen<'a> {
    context: &'a Context<'a>,
    /// The namespaces of the sets that have each hostname on the hub.
    guests: HashMap<&'a str, BTreeSet<&'a String>>,
    issuances: &'a BTreeMap<String, Issuance>,
    answers: BTreeMap<Question, Option<Denial>>,
    /// The listeners that lose something, by name.
    barred: BTreeMap<String, Fault>,
    /// The last parcel whose result owed nothing to what its cluster had, and that result.
    last: Option<(Arc<Parcel>, Arc<Parcel>)>,
}

/// One parcel on its way through.
struct Passage<'a> {
    parcel: &'a Parcel,
    stored: Option<&'a DeliverySpec>,
    /// The parcel's key pairs, by their place in the cluster.
    keys: HashMap<&'a ObjectId, &'a SecretCopy>,
    names: BTreeSet<String>,
    names_bytes: usize,
    /// The keys that some listener still names.
    used: HashSet<ObjectId>,
    /// The Secrets on the hub whose new key must not replace the cluster's copy.
    frozen: HashSet<Key>,
    depends_on_stored: bool,
}

impl Passage<'_> {
    fn claim(&mut self, name: String) {
        let bytes = name.len();
        self.names_bytes += if self.names.insert(name) { bytes } else { 0 };
    }
}

impl<'a> Screen<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        listeners: &'a [Listener],
        issuances: &'a BTreeMap<String, Issuance>,
    ) -> Self {
        let mut guests: HashMap<_, BTreeSet<_>> = HashMap::new();
        for listener in listeners.iter().filter(|it| it.is_from_set() && it.is_accepted()) {
            guests
                .entry(listener.hostname.as_deref().unwrap_or_default())
                .or_default()
                .insert(&listener.origin.key.namespace);
        }
        Self { context, guests, issuances, answers: BTreeMap::new(), barred: BTreeMap::new(), last: None }
    }

    /// The answers that it went by, and why each listener that lost something did.
    pub(crate) fn finish(self) -> (BTreeMap<Question, Option<Denial>>, BTreeMap<String, Fault>) {
        (self.answers, self.barred)
    }

    /// The parcel less what is not the tenant's to serve, unless that leaves its Gateway no listener.
    pub(crate) fn pass(&mut self, parcel: Arc<Parcel>, stored: Option<&DeliverySpec>) -> Result<Arc<Parcel>, Stop> {
        if let Some((_, result)) = self.last.as_ref().filter(|(last, _)| Arc::ptr_eq(last, &parcel)) {
            return Ok(result.clone());
        }
        let pairs: HashMap<&Key, &SecretCopy> =
            parcel.secrets.iter().filter(|it| it.kind == TLS).map(|it| (&it.key, it)).collect();
        let secrets = parcel.objects.iter().filter(|object| object.is(Kind::Secret));
        let mut passage = Passage {
            keys: secrets.filter_map(|object| Some((object.id()?, *pairs.get(object.source()?)?))).collect(),
            parcel: &parcel,
            stored,
            names: BTreeSet::new(),
            names_bytes: 0,
            used: HashSet::new(),
            frozen: HashSet::new(),
            depends_on_stored: stored.is_some_and(|stored| stored.names.is_none()),
        };
        let mut objects = Vec::new();
        for object in &parcel.objects {
            if !object.is(Kind::Gateway) && !object.is(Kind::ListenerSet) {
                objects.push(object.clone());
            } else if let Some(screened) = self.screen(object, &mut passage) {
                objects.push(screened);
            } else if object.is(Kind::Gateway) {
                let why = self.barred.values().next().map_or("", |fault| &fault.message);
                let problem = self.context.inputs.gateway.id.error("spec.listeners", format!("none is left: {why}"));
                return Err(Stop::held(Hold::NOT_PERMITTED, problem));
            }
        }
        let Passage { keys, used, frozen, names, depends_on_stored, .. } = passage;
        let unused: HashMap<&ObjectId, &Key> =
            keys.iter().filter(|(id, _)| !used.contains(id)).map(|(id, it)| (*id, &it.key)).collect();
        if !unused.is_empty() {
            objects.retain(|object| {
                !object.id().is_some_and(|id| unused.contains_key(id)) && !opens_only(object, &unused)
            });
        }
        let unused: HashSet<&Key> = unused.into_values().collect();
        let mut secrets: Vec<SecretCopy> =
            parcel.secrets.iter().filter(|it| !unused.contains(&it.key)).cloned().collect();
        secrets.iter_mut().filter(|secret| frozen.contains(&secret.key)).for_each(SecretCopy::freeze);
        let result = Arc::new(parcel.with(objects, secrets, names.into_iter().collect()));
        self.last = (!depends_on_stored).then(|| (parcel.clone(), result.clone()));
        Ok(result)
    }

    /// A Gateway or a set less what it may not have; `None` if no listener is left.
    fn screen(&mut self, packed: &PackedObject, passage: &mut Passage<'_>) -> Option<PackedObject> {
        let mut object = packed.unpack();
        let namespace = Key::of(&object).namespace;
        let mut names = Delivered::all_of(&object).into_iter().map(|(_, listener)| listener.name);
        if let Some(backend) = object.pointer_mut("/spec/tls/backend").and_then(Value::as_object_mut) {
            // A client's key serves no name, so only whose it is matters.
            let key = backend.get("clientCertificateRef").map(|reference| secret_of(reference, &namespace));
            if key.as_ref().is_some_and(|key| !passage.keys.contains_key(key) && passage.parcel.delivered_secrets_only)
            {
                backend.remove("clientCertificateRef");
            }
            passage.used.extend(key);
        }
        let listeners = object.pointer_mut("/spec/listeners")?.as_array_mut()?;
        listeners.retain_mut(|listener| {
            let (name, mut fault) = (names.next().unwrap_or_default(), None);
            let stays = self.admit(listener, &name, &namespace, passage, &mut fault);
            self.barred.extend(fault.map(|fault| (name, fault)));
            stays
        });
        (!listeners.is_empty()).then(|| PackedObject::of(&object))
    }

    /// Whether a listener stays. It may lose some of its keys.
    fn admit(
        &mut self,
        listener: &mut Value,
        name: &str,
        namespace: &str,
        passage: &mut Passage<'_>,
        fault: &mut Option<Fault>,
    ) -> bool {
        let host = listener["hostname"].as_str().map(str::to_owned);
        let refusal = match &host {
            Some(host) => {
                let guests =
                    self.guests.get(host.as_str()).into_iter().flatten().map(|guest| (*guest).clone()).collect();
                self.deny(host, guests, false)
            }
            // On a Gateway, any listener with a hostname takes precedence over this one. Among Ingresses none does.
            None if passage.parcel.delegation.is_some() && !self.may_serve_any_host(name, passage) => {
                Some("a virtual gateway's listener without a hostname covers every tenant's".to_owned())
            }
            None => None,
        };
        if let Some(why) = refusal {
            *fault = Some(not_permitted("hostname", &why));
            return false;
        }
        let terminates = listener["tls"]["mode"] != "Passthrough";
        if let Some(references) = listener
            .pointer_mut("/tls/certificateRefs")
            .and_then(Value::as_array_mut)
            .filter(|it| terminates && !it.is_empty())
        {
            references.retain(|reference| self.admit_key(secret_of(reference, namespace), passage, fault));
            if references.is_empty() {
                return false;
            }
        }
        host.into_iter().for_each(|host| passage.claim(host));
        true
    }

    fn may_serve_any_host(&self, listener: &str, passage: &mut Passage<'_>) -> bool {
        let Inputs { gateway, settings, .. } = self.context.inputs;
        passage.depends_on_stored = true;
        let mut served = passage.stored.iter().flat_map(|stored| &stored.objects).flat_map(Delivered::all_in);
        gateway.key().namespace == settings.hub_namespace
            || served.any(|(host, it)| host.is_empty() && it.name == listener)
    }

    /// Whether a listener may go on naming the Secret with this place in the cluster.
    fn admit_key(&mut self, id: ObjectId, passage: &mut Passage<'_>, fault: &mut Option<Fault>) -> bool {
        let Some(secret) = passage.keys.get(&id).copied() else {
            let may_stay = !passage.parcel.delivered_secrets_only || self.issuances.contains_key(&id.key.name);
            let message = format!(
                "is not delivered to shared clusters, where the Secret {} could be another team's; create it on the \
                 hub, or have the admin give the class localSecrets: \"true\"",
                id.key.name
            );
            *fault = (!may_stay).then(|| Fault::new("InvalidCertificateRef", "tls", message)).or(fault.take());
            return may_stay;
        };
        let had_it = |stored: &&DeliverySpec| {
            stored.objects.iter().any(|it| it.id() == Some(&id) && it.source() == Some(&secret.key))
        };
        let is_served = passage.stored.filter(|stored| stored.names.is_none()).filter(had_it).is_some();
        let owner = || BTreeSet::from([secret.key.namespace.clone()]);
        let is_admins = secret.key.namespace == self.context.inputs.settings.hub_namespace;
        let names: Vec<String> = secret.names().filter(|_| !is_admins).collect();
        let refusal = if passage.names_bytes + names.iter().map(String::len).sum::<usize>() > MAX_NAMES_BYTES {
            Some(format!("a gateway's names can have {MAX_NAMES_BYTES} bytes together"))
        } else {
            names.iter().find_map(|name| self.deny(name, owner(), is_served))
        };
        if let Some(why) = &refusal {
            *fault =
                Some(not_permitted("tls", &format!("on the certificate in the Secret {}, {why}", secret.key.name)));
        }
        if refusal.is_none() && secret.is_sound() {
            names.into_iter().for_each(|name| passage.claim(name));
        } else {
            // The cluster keeps the key that it has, for as long as all the names that it has are the tenant's.
            passage.depends_on_stored = true;
            let stored = passage.stored.filter(had_it);
            let had = stored.and_then(|stored| stored.names.as_deref()).unwrap_or_default();
            let may_keep =
                stored.is_some() && !is_served && had.iter().all(|name| self.deny(name, owner(), false).is_none());
            if refusal.is_some() && !may_keep {
                return false;
            }
            had.iter().filter(|_| may_keep).for_each(|name| passage.claim(name.clone()));
            passage.frozen.extend(refusal.map(|_| secret.key.clone()));
        }
        passage.used.insert(id);
        true
    }

    /// Why the gateway may not have a name that these other namespaces have brought it.
    fn deny(&mut self, name: &str, mut namespaces: BTreeSet<String>, is_served: bool) -> Option<String> {
        let Inputs { gateway, commons, .. } = self.context.inputs;
        namespaces.insert(gateway.key().namespace.clone());
        let question = Question { name: name.to_owned(), namespaces, is_served };
        let denial = self.answers.entry(question).or_insert_with_key(|question| commons.deny(gateway.key(), question));
        denial.map(|denial| denial.describe(name))
    }
}

fn not_permitted(field: &str, why: &str) -> Fault {
    Fault::new(
        Fault::HOSTNAME_NOT_PERMITTED,
        field,
        format!("is not delivered to shared clusters: {why}; use a name of your own"),
    )
}

/// The Secret that a reference in a delivered object of `namespace` leads to.
fn secret_of(reference: &Value, namespace: &str) -> ObjectId {
    let field = |name: &str| reference[name].as_str();
    ObjectId::new(Kind::Secret, Key::new(field("namespace").unwrap_or(namespace), field("name").unwrap_or_default()))
}

/// Whether an object is a ReferenceGrant for nothing but these Secrets.
fn opens_only(object: &PackedObject, secrets: &HashMap<&ObjectId, &Key>) -> bool {
    let Some(id) = object.id().filter(|id| id.kind == Kind::ReferenceGrant) else { return false };
    let grant = object.unpack();
    items(&grant["spec"]["to"])
        .iter()
        .all(|to| to["kind"] == "Secret" && secrets.contains_key(&secret_of(to, &id.key.namespace)))
}
