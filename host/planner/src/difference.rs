//! Compares two plans of one gateway, for `pilotage diff`, the webhook and shadow mode. Nothing here contains the data
//! of a Secret.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pilotage_crds::{DNSRecordSpec, Key, PackedObject};
use pilotage_model::text::{counted, printable, some_of, truncate};
use serde::Serialize;
use serde_json::{Value, json};

use crate::dns::Routing;
use crate::plan::Plan;
use crate::progress::PlannedStage;
use crate::stages::render::SecretCopy;
use crate::stages::targets::Target;

const MAX_SUMMARY_BYTES: usize = 1000;
/// Each list of names is cut to this size, so that one long list leaves room for the rest of a summary.
const MAX_NAMES_BYTES: usize = 200;

type Items = BTreeMap<String, PackedObject>;

/// The result of a plan, without its reasons. The default value stands for a gateway that does not exist.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    clusters: BTreeMap<String, ClusterOutline>,
    certificates: Items,
    /// The Secrets that are not sent, so that each cluster keeps the copy that it has.
    kept: BTreeSet<String>,
    records: Items,
    /// Whether the Gateway is invalid. Its listeners are then unknown, so the hub keeps their certificates and records.
    is_refused: bool,
}

/// What one cluster has of a gateway.
#[derive(Clone, Debug, PartialEq, Eq)]
struct ClusterOutline {
    weight: u8,
    objects: Items,
}

impl Outline {
    /// Summarises a plan. Without `routing`, a record shows only its host, zone and TTL, so pass it for both sides of a
    /// comparison or for neither.
    pub fn of(plan: &Plan, routing: Option<&Routing>) -> Self {
        let routed: HashMap<&String, &DNSRecordSpec> =
            routing.iter().flat_map(|routing| routing.records.values()).map(|record| (&record.host, record)).collect();
        let records = plan.hosts.ours().map(|(host, zone)| {
            let mut record = json!({"zone": zone.domain(), "ttl": zone.spec.ttl});
            if let Some(spec) = routed.get(host) {
                add_routing(&mut record, spec);
            }
            (host.clone(), PackedObject::of(&record))
        });
        Self {
            clusters: plan
                .targets
                .chosen
                .iter()
                .map(|target| (target.cluster.name.clone(), ClusterOutline::of(target)))
                .collect(),
            certificates: certificates(plan),
            kept: copies(plan).filter(|copy| !copy.has_data()).map(|copy| copy.key.to_string()).collect(),
            records: records.collect(),
            is_refused: plan.gateway.refusal().is_some(),
        }
    }
}

impl ClusterOutline {
    fn of(target: &Target) -> Self {
        let named = |object: &PackedObject| {
            (object.id().map(|id| format!("{}/{}", id.kind, id.key)).unwrap_or_default(), object.clone())
        };
        Self {
            weight: target.weight,
            objects: target.rendered.iter().flat_map(|rendered| &rendered.objects).map(named).collect(),
        }
    }
}

/// Addresses are left out, because clusters choose them and a cluster that is yet to be added has none.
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
    plan.targets.chosen.iter().flat_map(|target| &target.rendered).flat_map(|rendered| &rendered.secrets)
}

/// The certificates to issue and the tenant's own that reach a cluster, by the key of their Secret.
fn certificates(plan: &Plan) -> Items {
    let mut certificates = BTreeMap::new();
    for (secret, issuance) in &plan.certificates.issuances {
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

/// How one outline differs from another. This is also the JSON that `pilotage diff` prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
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
    /// The stages in which the clusters that stay get their new objects. [`Self::between`] leaves this to its caller,
    /// since it depends on what the clusters report.
    pub stages: Vec<PlannedStage>,
}

/// One thing that is gained, lost or changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Change {
    /// The name of the thing.
    pub name: String,
    /// For an object, the clusters in which this happens.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<String>,
    /// The earlier value, or `None` if the thing is gained.
    pub before: Option<PackedObject>,
    /// The later value, or `None` if the thing is lost.
    pub after: Option<PackedObject>,
}

impl Change {
    fn new(name: &str, before: Option<PackedObject>, after: Option<PackedObject>) -> Self {
        Self { name: name.to_owned(), clusters: Vec::new(), before, after }
    }
}

/// Returns every key of either map in order, with the value that each map has for it.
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
    /// Compares `before` with `after`.
    pub fn between(before: &Outline, after: &Outline) -> Self {
        let (mut difference, nothing) = (Self::default(), Items::new());
        let mut clusters_of: HashMap<Change, Vec<String>> = HashMap::new();
        for (cluster, old, new) in paired(&before.clusters, &after.clusters) {
            match (old, new) {
                (None, _) => difference.gained.push(cluster.clone()),
                (_, None) => difference.lost.push(cluster.clone()),
                (Some(old), Some(new)) if old.weight != new.weight => {
                    let [old, new] =
                        [old, new].map(|cluster_outline| Some(PackedObject::of(&json!(cluster_outline.weight))));
                    difference.weights.push(Change::new(cluster, old, new));
                }
                _ => {}
            }
            let [old, new] = [old, new]
                .map(|cluster_outline| cluster_outline.map_or(&nothing, |cluster_outline| &cluster_outline.objects));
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

    /// Whether this cluster is gained or lost. If so, its objects need no mention of their own.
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
                let alike = changes.iter().filter(|change| (change.before.is_some(), change.after.is_some()) == sides);
                say(verb, noun, alike.map(|change| &change.name).collect());
            }
        }
        if parts.is_empty() { "no change".to_owned() } else { truncate(&parts.join("; "), MAX_SUMMARY_BYTES) }
    }
}
