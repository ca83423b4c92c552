//! Reads the Secrets that register clusters. Only their metadata is ever read.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, Location, ObjectId, TaintEffect, names};
use pilotage_model::json::json_size;
use pilotage_model::{ManifestExt, Meta};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::fleet::{Absence, Cluster};
use crate::metadata::check_metadata;
use crate::problem::{Problem, ProblemExt, field_path};
use crate::quota;
use crate::settings::Settings;
use crate::taint::Taint;

/// This taint replaces one that cannot be parsed. It keeps new gateways off the cluster, and moves none away.
const UNREADABLE_TAINT: &str = "pilotage.dev/invalid-taint";
const MAX_SNAPSHOT_BYTES: usize = 200 << 10;

/// A cluster's registration, read from a Secret that is labelled as a cluster.
#[derive(Clone, Debug, PartialEq)]
pub struct Registration {
    /// The cluster, unless the Secret was refused.
    pub cluster: Option<Arc<Cluster>>,
    /// What is wrong with the Secret.
    pub problems: Vec<Problem>,
    /// The Secret's UID.
    pub uid: String,
    /// The UID that the mailbox is named after. If this Secret has replaced an earlier one, it is the earlier one's
    /// UID.
    pub(crate) origin: String,
    pub(crate) created: Option<Timestamp>,
}

/// The copy of a cluster Secret's metadata that is kept on its mailbox, in case the Secret vanishes.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    uid: String,
    labels: BTreeMap<String, String>,
    annotations: BTreeMap<String, String>,
}

impl Registration {
    /// Whether a Secret is labelled as a cluster.
    pub(crate) fn is_cluster(secret: &Value) -> bool {
        let labels = secret.labels();
        // An unquoted `true` counts, so that it is refused with an error. Skipping it would lose a cluster in silence.
        labels[names::CLUSTER] == "true"
            || labels[names::CLUSTER] == true
            || labels[names::ARGO_SECRET_TYPE] == "cluster"
    }

    /// Whether a Secret says explicitly that its cluster is removed.
    pub(crate) fn is_removal(secret: &Value) -> bool {
        secret.annotation(names::REMOVED) == Some("true")
            || (secret.label(names::CLUSTER) == Some("false") && !Self::is_cluster(secret))
    }

    /// Reads a Secret. Returns `None` if it does not register a cluster, or no longer does.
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
        // A copy of the Secret carries the annotation too, so the annotation counts only if it names this Secret's UID.
        let origin = inherited
            .filter(|(_, successor)| *successor == meta.uid)
            .map_or(&*meta.uid, |(origin, _)| origin)
            .to_owned();
        meta.annotations.retain(|key, _| !key.starts_with(names::INHERITED_MAILBOX));
        let mut problems = check_metadata(&id, secret.metadata());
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
        if let Some(warning) =
            meta.labels.get(names::GEO).filter(|code| !code.is_empty()).and_then(|code| Location::warning_for(code))
        {
            problems.push(id.warning(field_path("metadata.labels", names::GEO), warning));
        }
        if let Some(Err(mistake)) =
            meta.annotations.get(names::ADDRESSES).map(|list| pilotage_model::address::parse_list(list))
        {
            let message = format!("{mistake}; until this is fixed the cluster keeps the addresses that it has in DNS");
            problems.push(id.error(field_path("metadata.annotations", names::ADDRESSES), message));
        }
        let epoch = meta.annotations.get(names::EPOCH).map(String::as_str);
        let property = |(key, value): (&String, &String)| {
            Some((key.strip_prefix(names::PROPERTY_PREFIX)?.to_owned(), value.clone()))
        };
        let cluster = Cluster {
            properties: meta.annotations.iter().filter_map(property).collect(),
            awaits_properties: false,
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

    /// Whether the cluster is absent in this way.
    pub fn is_absent(&self, absence: Absence) -> bool {
        self.cluster.as_ref().is_some_and(|cluster| cluster.absence == Some(absence))
    }

    /// Returns this registration with the mailbox of the earlier Secret that it replaces.
    pub(crate) fn inheriting(&self, earlier: &Self) -> Self {
        let mut successor = Self { origin: earlier.origin.clone(), ..self.clone() };
        if let Some((cluster, earlier)) = successor.cluster.as_mut().zip(earlier.cluster.as_ref()) {
            let cluster = Arc::make_mut(cluster);
            cluster.mailbox.clone_from(&earlier.mailbox);
            cluster
                .annotations
                .extend(earlier.annotations.get(names::EPOCH).map(|epoch| (names::EPOCH.to_owned(), epoch.clone())));
        }
        successor
    }

    /// The annotation in which a Secret records that it has taken over an earlier Secret's mailbox.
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
        // Annotations have a size limit, and the Secret's own may already be near it.
        if json_size(&json!(snapshot)) > MAX_SNAPSHOT_BYTES {
            snapshot.annotations.retain(|key, _| {
                key.starts_with(names::PROPERTY_PREFIX)
                    || [names::TAINTS, names::EPOCH, names::ADDRESSES].contains(&key.as_str())
            });
        }
        Some(json!(snapshot).to_string()).filter(|text| text.len() <= MAX_SNAPSHOT_BYTES)
    }

    /// Restores the registration that is kept on a mailbox. The mailbox's name has to match it.
    pub fn of_mailbox(mailbox: &Meta, settings: &Settings) -> Option<(Key, Self)> {
        let key = Key::parse(mailbox.annotations.get(names::SOURCE)?)?;
        let Snapshot { uid, labels, annotations } =
            serde_json::from_str(mailbox.annotations.get(names::REGISTRATION)?).ok()?;
        let metadata = json!({"namespace": key.namespace, "name": key.name, "uid": uid, "labels": labels, "annotations": annotations});
        let registration = Self::of(&json!({"metadata": metadata}), settings)?;
        (registration.cluster.as_ref()?.mailbox == mailbox.key.name).then_some((key, registration))
    }
}
