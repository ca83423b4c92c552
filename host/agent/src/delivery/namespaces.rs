//! Creates the namespaces of delivered objects, and says whose they are.
//!
//! A route exposes the Services of the namespace that it is in. On a shared cluster, a tenant must not get at another
//! team's by having a namespace of the same name on the hub.

use pilotage_client::Error;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;

use crate::cluster_api::ClusterApi;
use crate::manifest::ObjectExt;

/// Creates a namespace for the objects of the hub's namespace `tenant`, unless it exists. The agent never deletes it,
/// because users keep their applications in it.
pub(super) async fn create(cluster: &impl ClusterApi, name: &str, tenant: &str) -> Result<(), Error> {
    let mut namespace = ObjectId::new(Kind::Namespace, Key::global(name)).manifest();
    namespace.set_annotation(names::ADOPT, tenant);
    match cluster.create(&namespace).await {
        Err(error) if !error.is_conflict() => Err(error),
        _ => Ok(()),
    }
}

/// Whether a namespace is open to the routes of the hub's namespace `tenant`. One that is missing is made for it.
pub(super) async fn is_open_to(cluster: &impl ClusterApi, name: &str, tenant: &str) -> Result<bool, Error> {
    let id = ObjectId::new(Kind::Namespace, Key::global(name));
    let mut namespace = cluster.get(&id).await?;
    if namespace.is_none() {
        create(cluster, name, tenant).await?;
        namespace = cluster.get(&id).await?;
    }
    let tenants = namespace.as_ref().and_then(|namespace| namespace.annotation(names::ADOPT));
    Ok(tenants.is_some_and(|tenants| tenants.split(',').any(|listed| listed.trim() == tenant)))
}
