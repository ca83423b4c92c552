//! Creates the objects that each workload cluster starts with.

use std::net::Ipv4Addr;

use kube::api::{Api, ApiResource, DynamicObject, GroupVersionKind};
use serde_json::json;

use crate::{GATEWAY_CLASS, Result, Sandbox, crds, ready, servers};

const KUADRANT: &str = "kuadrant-system";

/// Creates Traefik's IngressClass, a Service that needs no Pod, and the Limitador that the Kuadrant operator would
/// create.
pub(crate) async fn install(sandbox: &Sandbox, cluster: &str, ip: Ipv4Addr) -> Result<()> {
    let class = json!({"controller": "traefik.io/ingress-controller"});
    let ports = json!([{"name": "http", "port": sandbox.network().backend_port()}]);
    let backend = json!({"type": "ExternalName", "externalName": ip, "ports": ports});
    let objects = [
        (("networking.k8s.io", "v1", "IngressClass"), None, GATEWAY_CLASS, class),
        (("", "v1", "Service"), Some("default"), "backend", backend),
        (("", "v1", "Namespace"), None, KUADRANT, json!({})),
        ((crds::LIMITADOR_GROUP, "v1alpha1", "Limitador"), Some(KUADRANT), "limitador", json!({"replicas": 1})),
    ];
    let client = sandbox.client(cluster).await?;
    for ((group, version, kind), namespace, name, spec) in objects {
        let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(group, version, kind));
        let api: Api<DynamicObject> = match namespace {
            Some(namespace) => Api::namespaced_with(client.clone(), namespace, &resource),
            None => Api::all_with(client.clone(), &resource),
        };
        let object =
            json!({"apiVersion": resource.api_version, "kind": kind, "metadata": {"name": name}, "spec": spec});
        ready::until(sandbox.folder(), &servers::api_server_name(cluster), || ready::apply(&api, name, &object))
            .await?;
    }
    Ok(())
}
