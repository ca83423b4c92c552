//! Cluster Secrets. Only their metadata is ever read.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, Location, ObjectId, TaintEffect, names};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::catalog::Settings;
use crate::dns::read_addresses;
use crate::fleet::{Absence, Cluster};
use crate::meta::{self, Meta, json_size};
use crate::problem::{Blame, Problem, field_path};
use crate::quota;
use crate::taint::Taint;

/// Stands in for a taint that cannot be read: it keeps new gateways off, and moves none.
const UNREADABLE_TAINT: &str = "pilotage.dev/invalid-taint";
const MAX_SNAPSHOT_BYTES: usize = 200 << 10;

/// A Secret that is labelled as a cluster.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Registration {
    /// The cluster, unless the Secret was refused.
    pub cluster: Option<Arc<Cluster>>,
    /// What is wrong with the Secret.
    pub problems: Vec<Problem>,
    /// The Secret's UID.
    pub uid: String,
    /// The UID that its mailbox is named after: an earlier Secret's, if this one has taken that one's place.
    pub(crate) origin: String,
    pub(crate) created: Option<Timestamp>,
}

/// What a mailbox remembers of its cluster's Secret.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    uid: String,
    labels: BTreeMap<String, String>,
    annotations: BTreeMap<String, String>,
}

impl Registration {
    /// Whether a Secret is labelled as a cluster.
    pub(crate) fn is_cluster(secret: &Value) -> bool {
        let labels = &secret["metadata"]["labels"];
        // An unquoted `true` is refused when it is read; passing over it would lose a cluster in silence.
        labels[names::CLUSTER] == "true"
            || labels[names::CLUSTER] == true
            || labels[names::ARGO_SECRET_TYPE] == "cluster"
    }

    /// Whether a Secret says outright that its cluster is removed.
    pub(crate) fn is_removal(secret: &Value) -> bool {
        let metadata = &secret["metadata"];
        metadata["annotations"][names::REMOVED] == "true"
            || (metadata["labels"][names::CLUSTER] == "false" && !Self::is_cluster(secret))
    }

    /// Reads a Secret. `None` if it is no cluster, or no longer one.
    pub fn of(secret: &Value, settings: &Settings) -> Option<Self> {
        let id = ObjectId::new(Kind::Secret, Key::of(secret));
        if let Some(problem) = quota::refusal(&id, secret) {
            let uid = Meta::of(secret).uid;
            return Some(Self { cluster: None, problems: vec![problem], origin: uid.clone(), uid, created: None });
        }
        if !Self::is_cluster(secret) || Self::is_removal(secret) {
            return None;
        }
        let mut meta = Some(Meta::of(secret)).filter(|meta| !meta.deleting)?;
        let inherited = meta.annotations.get(&Self::inheritance_key(settings)).and_then(|text| text.split_once('/'));
        // A copy of the Secret has the annotation too, and inherits nothing by it.
        let origin =
            inherited.filter(|(_, heir)| *heir == meta.uid).map_or(&*meta.uid, |(origin, _)| origin).to_owned();
        meta.annotations.retain(|key, _| !key.starts_with(names::INHERITED_MAILBOX));
        let mut problems = meta::check(&id, &secret["metadata"]);
        if meta.key.name.len() > settings.max_cluster_name {
            let limit = settings.max_cluster_name;
            let message = format!("a cluster's name can have at most {limit} characters (--max-cluster-name)");
            problems.push(id.error("metadata.name", message));
        }
        let shared = meta.key.namespace == settings.shared_cluster_namespace();
        if !shared && !settings.tenant_clusters {
            let message =
                "this hub takes no clusters of tenants' own (--no-tenant-clusters); ask its admin to share one";
            problems.push(id.error("metadata.namespace", message));
        }
        if !problems.is_empty() {
            return Some(Self { cluster: None, problems, uid: meta.uid, origin, created: meta.created });
        }

        let taints = Taint::parse_list(meta.annotations.get(names::TAINTS).map_or("", String::as_str))
            .map(|taint| {
                taint.unwrap_or_else(|mistake| {
                    let message = format!("{mistake}; until this is fixed the cluster takes no new gateways");
                    problems.push(id.error(field_path("metadata.annotations", names::TAINTS), message));
                    Taint::new(UNREADABLE_TAINT, TaintEffect::NoSchedule)
                })
            })
            .collect();
        if let Some(doubt) =
            meta.labels.get(names::GEO).filter(|code| !code.is_empty()).and_then(|it| Location::doubt(it))
        {
            problems.push(id.warning(field_path("metadata.labels", names::GEO), doubt));
        }
        if let Some(Err(mistake)) = meta.annotations.get(names::ADDRESSES).map(|list| read_addresses(list)) {
            let message = format!("{mistake}; until this is fixed the cluster keeps the addresses that it has in DNS");
            problems.push(id.error(field_path("metadata.annotations", names::ADDRESSES), message));
        }
        let epoch = meta.annotations.get(names::EPOCH).map(String::as_str);
        let cluster = Cluster {
            mailbox: settings.instance().mailbox(&meta.key, &origin, epoch),
            absence: None,
            shared,
            name: meta.key.name,
            labels: meta.labels,
            annotations: meta.annotations,
            ready: true,
            taints,
        };
        Some(Self { cluster: Some(Arc::new(cluster)), problems, uid: meta.uid, origin, created: meta.created })
    }

    /// Whether its cluster has this lack.
    pub fn is_absent(&self, absence: Absence) -> bool {
        self.cluster.as_ref().is_some_and(|cluster| cluster.absence == Some(absence))
    }

    /// The same, with the mailbox of an earlier Secret.
    pub(crate) fn inheriting(&self, earlier: &Self) -> Self {
        let mut heir = Self { origin: earlier.origin.clone(), ..self.clone() };
        if let Some((cluster, earlier)) = heir.cluster.as_mut().zip(earlier.cluster.as_ref()) {
            let cluster = Arc::make_mut(cluster);
            cluster.mailbox.clone_from(&earlier.mailbox);
            cluster
                .annotations
                .extend(earlier.annotations.get(names::EPOCH).map(|epoch| (names::EPOCH.to_owned(), epoch.clone())));
        }
        heir
    }

    /// The annotation by which a Secret says which earlier one's mailbox it has.
    pub(crate) fn inheritance_key(settings: &Settings) -> String {
        format!("{}{}", names::INHERITED_MAILBOX, settings.instance().id())
    }

    /// The value of a mailbox's annotation [`names::REGISTRATION`].
    pub(crate) fn snapshot(&self) -> Option<String> {
        let cluster = self.cluster.as_ref()?;
        let mut snapshot = Snapshot {
            uid: self.origin.clone(),
            labels: cluster.labels.clone(),
            annotations: cluster.annotations.clone(),
        };
        // An object's annotations have a limit, which the Secret's own may have reached.
        if json_size(&json!(snapshot)) > MAX_SNAPSHOT_BYTES {
            snapshot
                .annotations
                .retain(|key, _| [names::TAINTS, names::EPOCH, names::ADDRESSES].contains(&key.as_str()));
        }
        Some(json!(snapshot).to_string()).filter(|text| text.len() <= MAX_SNAPSHOT_BYTES)
    }

    /// The registration that a mailbox remembers, if the mailbox's name bears it out.
    pub fn of_mailbox(mailbox: &Meta, settings: &Settings) -> Option<(Key, Self)> {
        let key = Key::parse(mailbox.annotations.get(names::SOURCE)?)?;
        let Snapshot { uid, labels, annotations } =
            serde_json::from_str(mailbox.annotations.get(names::REGISTRATION)?).ok()?;
        let metadata = json!({"namespace": key.namespace, "name": key.name, "uid": uid, "labels": labels, "annotations": annotations});
        let registration = Self::of(&json!({"metadata": metadata}), settings)?;
        (registration.cluster.as_ref()?.mailbox == mailbox.key.name).then_some((key, registration))
    }
}
