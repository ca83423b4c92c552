//! `pilotage manifests` and `pilotage cleanup`.
//!
//! This module builds the same objects as the templates in `host/chart`, so that Helm is optional. The default values,
//! the schema and the roles are read from the chart's own files, and a test compares everything else.

mod cleanup;
mod hub;
mod installed;
mod monitoring;
mod pod;
mod release;
mod roles;
mod values;

use pilotage_crds::names::DEFAULT_HUB_NAMESPACE;
use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::Value;

pub(crate) use self::cleanup::{CleanupArgs, cleanup};
pub(crate) use self::installed::{InstalledHub, leader, leader_leases};
pub(crate) use self::release::Release;
pub(crate) use self::values::ValueFlags;
use crate::output::{Exit, documents, print};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The namespace to install in
    #[arg(short, long, default_value = DEFAULT_HUB_NAMESPACE)]
    namespace: String,
    /// Leave out the Namespace and the CRDs, whose deletion would take users' objects along
    #[arg(long)]
    for_delete: bool,
    #[command(flatten)]
    values: ValueFlags,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let mut objects = vec![namespace(&args.namespace)];
    objects.extend(Release::new(&args.namespace, args.values.layers()?)?.objects());
    if args.for_delete {
        objects.retain(|object| !matches!(Kind::of(object), Some(Kind::Namespace | Kind::CustomResourceDefinition)));
    }
    print(&documents(&objects)).map(|()| Exit::Success)
}

/// Returns the Namespace for a release. It is not part of the release, because a chart cannot create its own namespace.
pub(crate) fn namespace(name: &str) -> Value {
    ObjectId::new(Kind::Namespace, Key::global(name)).manifest()
}
