//! What a gateway gains and loses from one plan to another. Nothing here holds the data of a Secret.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::{DNSRecordSpec, Key, PackedObject};
use serde::Serialize;
use serde_json::{Value, json};

use crate::dns::Routing;
use crate::plan::{Plan, Target};
use crate::render::SecretCopy;
use crate::text::{counted, printable, some_of, truncate};

const MAX_SUMMARY_BYTES: usize = 1000;
/// So that one long list leaves room for the other parts of a summary.
const MAX_NAMES_BYTES: usize = 200;

type Items = BTreeMap<String, PackedObject>;

/// What a plan comes to, without its reasons. The default is that of no gateway at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    clusters: BTreeMap<String, Share>,
    certificates: Items,
    /// The Secrets of which the clusters keep whichever copy they have.
    kept: BTreeSet<String>,
    records: Items,
    /// Nothing is known of the listeners of a Gateway that is refused, and the hub keeps what they had.
    is_refused: bool,
}

/// What one cluster has of a gateway.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Share {
    weight: u8,
    objects: Items,
}

impl Outline {
    /// Without a routing, a record is only its host, zone and TTL. Give one for both sides of a comparison, or for neither.
    pub fn of(plan: &Plan, routing: Option<&Routing>) -> Self {
        let routed: HashMap<&String, &DNSRecordSpec> =
            routing.iter().flat_map(|routing| routing.records.values()).map(|record| (&record.host, record)).collect();
        let records = plan.hosts.ours().map(|(host, zone)| {
            let mut record = json!({"zone": zone.domain(), "ttl": zone.spec.ttl});
            routed.get(host).into_iter().for_each(|spec| add_routing(&mut record, spec));
            (host.clone(), PackedObject::of(&record))
        });
        Self {
            clusters: plan.chosen.iter().map(|target| (target.cluster.name.clone(), Share::of(target))).collect(),
            certificates: certificates(plan),
            kept: copies(plan).filter(|copy| !copy.has_data()).map(|copy| copy.key.to_string()).collect(),
            records: records.collect(),
            is_refused: plan.gateway.refusal().is_some(),
        }
    }
}

impl Share {
    fn of(target: &Target) -> Self {
        let named = |object: &PackedObject| {
            (object.id().map(|id| format!("{}/{}", id.kind, id.key)).unwrap_or_default(), object.clone())
        };
        Self { weight: target.weight, objects: target.parcel.iter().flat_map(|it| &it.objects).map(named).collect() }
    }
}

/// Addresses are left out: they are the clusters' to choose, and unknown for one that is yet to be added.
fn add_routing(record: &mut Value, spec: &DNSRecordSpec) {
    for (cluster, weight) in spec.weights() {
        record["targets"][cluster] = json!(weight);
    }
    for endpoint in spec.endpoints.iter().filter(|endpoint| endpoint.weight > 0) {
        if let Some(geo) = &endpoint.geo {
            record["geo"][&endpoint.cluster] = json!(geo);
        }
    }
    if let Some(check) = &spec.check {
        record["check"] = json!(check);
    }
}

fn copies(plan: &Plan) -> impl Iterator<Item = &SecretCopy> {
    plan.chosen.iter().flat_map(|target| &target.parcel).flat_map(|parcel| &parcel.secrets)
}

/// Those that are to be issued, and the tenant's own that reach a cluster, by the key of their Secret.
fn certificates(plan: &Plan) -> Items {
    let mut certificates = BTreeMap::new();
    for (secret, issuance) in &plan.issuances {
        let key = Key::new(&plan.gateway.key().namespace, secret);
        certificates.insert(key, json!({"dnsNames": issuance.dns_names, "issuerRef": issuance.issuer}));
    }
    for copy in copies(plan) {
        if let Ok(certificate) = copy.source.certificate()
            && !certificates.contains_key(&copy.key)
        {
            let facts = json!({"dnsNames": certificate.dns_names, "notAfter": certificate.not_after});
            certificates.insert(copy.key.clone(), facts);
        }
    }
    certificates.into_iter().map(|(key, facts)| (key.to_string(), PackedObject::of(&facts))).collect()
}

/// How one outline differs from another. It is also the JSON of `pilotage diff`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The clusters that are chosen only afterwards, by name.
    pub gained: Vec<String>,
    /// The clusters that are chosen only before, by name.
    pub lost: Vec<String>,
    /// The placement weights of the clusters that stay, each under the cluster's name.
    pub weights: Vec<Change>,
    /// The delivered objects, as `Kind/namespace/name`. Clusters with the same change share an entry.
    pub objects: Vec<Change>,
    /// The certificates, under the `namespace/name` of their Secret.
    pub certificates: Vec<Change>,
    /// The DNS records, by host.
    pub records: Vec<Change>,
}

/// One thing that is gained, lost or changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Which thing.
    pub name: String,
    /// For an object, the clusters in which this happens.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<String>,
    /// `None` if it is gained.
    pub before: Option<PackedObject>,
    /// `None` if it is lost.
    pub after: Option<PackedObject>,
}

impl Change {
    fn new(name: &str, before: Option<PackedObject>, after: Option<PackedObject>) -> Self {
        Self { name: name.to_owned(), clusters: Vec::new(), before, after }
    }
}

/// Every name of either map, in order, with what each has under it.
fn paired<'a, T>(
    before: &'a BTreeMap<String, T>,
    after: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = (&'a String, Option<&'a T>, Option<&'a T>)> {
    let names: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    names.into_iter().map(|name| (name, before.get(name), after.get(name)))
}

fn changes(before: &Items, after: &Items) -> Vec<Change> {
    let changed = paired(before, after).filter(|(_, before, after)| before != after);
    changed.map(|(name, before, after)| Change::new(name, before.cloned(), after.cloned())).collect()
}

impl Difference {
    /// What it takes to get from `before` to `after`.
    pub fn between(before: &Outline, after: &Outline) -> Self {
        let (mut difference, nothing) = (Self::default(), Items::new());
        let mut clusters_of: HashMap<Change, Vec<String>> = HashMap::new();
        for (cluster, old, new) in paired(&before.clusters, &after.clusters) {
            match (old, new) {
                (None, _) => difference.gained.push(cluster.clone()),
                (_, None) => difference.lost.push(cluster.clone()),
                (Some(old), Some(new)) if old.weight != new.weight => {
                    let [old, new] = [old, new].map(|share| Some(PackedObject::of(&json!(share.weight))));
                    difference.weights.push(Change::new(cluster, old, new));
                }
                _ => {}
            }
            let [old, new] = [old, new].map(|share| share.map_or(&nothing, |share| &share.objects));
            for change in changes(old, new) {
                clusters_of.entry(change).or_default().push(cluster.clone());
            }
        }
        difference.objects = clusters_of.into_iter().map(|(change, clusters)| Change { clusters, ..change }).collect();
        difference.objects.sort_by(|a, b| (&a.name, &a.clusters).cmp(&(&b.name, &b.clusters)));
        if !after.is_refused {
            difference.certificates = changes(&before.certificates, &after.certificates);
            difference.certificates.retain(|change| change.after.is_some() || !after.kept.contains(&change.name));
            difference.records = changes(&before.records, &after.records);
        }
        difference
    }

    /// Whether nothing changes.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether this cluster is gained or lost, which says all about its objects.
    pub fn moves(&self, cluster: &String) -> bool {
        self.gained.binary_search(cluster).is_ok() || self.lost.binary_search(cluster).is_ok()
    }

    /// One line of at most 1,000 bytes, such as `gains 1 cluster (eu-2); changes 1 record (a.example.com)`, or `no change`.
    pub fn summary(&self) -> String {
        let mut parts = Vec::new();
        let mut say = |verb: &str, noun: &str, names: Vec<&String>| {
            if !names.is_empty() {
                let count = counted(names.len(), noun);
                parts.push(format!("{verb} {count} ({})", truncate(&printable(&some_of(names)), MAX_NAMES_BYTES)));
            }
        };
        say("gains", "cluster", self.gained.iter().collect());
        say("loses", "cluster", self.lost.iter().collect());
        say("changes the weight of", "cluster", self.weights.iter().map(|change| &change.name).collect());
        let edited: BTreeSet<&String> = self.objects.iter().flat_map(|change| &change.clusters).collect();
        say("changes objects in", "cluster", edited.into_iter().filter(|cluster| !self.moves(cluster)).collect());
        for (noun, changes) in [("certificate", &self.certificates), ("record", &self.records)] {
            for (verb, sides) in [("gains", (false, true)), ("loses", (true, false)), ("changes", (true, true))] {
                let alike = changes.iter().filter(|it| (it.before.is_some(), it.after.is_some()) == sides);
                say(verb, noun, alike.map(|change| &change.name).collect());
            }
        }
        if parts.is_empty() { "no change".to_owned() } else { truncate(&parts.join("; "), MAX_SUMMARY_BYTES) }
    }
}
