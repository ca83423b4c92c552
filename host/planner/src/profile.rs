//! What a ClusterProfile of SIG Multicluster adds to the cluster of the same namespace and name.

use std::collections::BTreeMap;

use pilotage_crds::names;
use pilotage_model::json::items;
use pilotage_model::properties::{MAX_PROPERTIES, MAX_REPORT_BYTES, Properties, without_vendor_suffix};
use pilotage_model::{ManifestExt, Meta};
use serde_json::Value;

use crate::fleet::Cluster;

#[derive(PartialEq)]
pub(crate) struct Profile {
    pub(crate) labels: BTreeMap<String, String>,
    pub(crate) properties: Properties,
    /// How many properties are left out, because an agent's limits apply to a profile too.
    pub(crate) omitted: usize,
}

impl Profile {
    pub(crate) fn of(object: &Value) -> Self {
        let mut labels = Meta::of(object).labels;
        labels.retain(|key, _| key != names::ARGO_SECRET_TYPE && !key.starts_with("pilotage.dev/"));
        let listed = items(&object.status()["properties"]).iter();
        let version = object.status()["version"]["kubernetes"].as_str().map(without_vendor_suffix);
        let version = version.map(|version| ("kubernetes-version", version));
        let all = version.into_iter().chain(listed.filter_map(|it| it["name"].as_str().zip(it["value"].as_str())));
        let (mut profile, mut bytes) = (Self { labels, properties: Properties::new(), omitted: 0 }, 0);
        for (key, value) in all {
            if profile.properties.len() < MAX_PROPERTIES && bytes + key.len() + value.len() <= MAX_REPORT_BYTES {
                bytes += key.len() + value.len();
                profile.properties.insert(key.to_owned(), value.to_owned());
            } else {
                profile.omitted += 1;
            }
        }
        profile
    }

    /// Adds what the cluster's Secret and its agent do not say.
    pub(crate) fn add_to(&self, cluster: &mut Cluster) {
        for (own, added) in [(&mut cluster.labels, &self.labels), (&mut cluster.properties, &self.properties)] {
            for (key, value) in added {
                own.entry(key.clone()).or_insert_with(|| value.clone());
            }
        }
    }
}
