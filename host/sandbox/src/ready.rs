//! Waits until a server is ready, and fails at once if the server dies.

use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::ensure;
use k8s_openapi::api::core::v1::{ConfigMap, Namespace};
use kube::api::{Api, ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams};
use kube::core::Request;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::processes::ReadinessProbe;
use crate::{Error, GATEWAY_CLASS, GATEWAY_GROUP, HUB, Result, Sandbox, processes, servers};

/// The limit is generous, because many API servers may be starting on a few busy cores.
const DEADLINE: Duration = Duration::from_secs(300);
const ATTEMPT_DEADLINE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(100);

impl ReadinessProbe {
    pub(crate) async fn wait(&self, sandbox: &Sandbox, process: &str) -> Result<()> {
        let folder = sandbox.folder();
        match self {
            Self::Listening(address) => until(folder, process, || async { connect(address) }).await,
            Self::ApiServer { member, listens } => {
                let client = sandbox.client(member).await?;
                let namespaces = Api::<Namespace>::all(client.clone());
                until(folder, process, || async {
                    // Try a plain connection first, because kube's client logs every refused connection as an error.
                    connect(listens)?;
                    client.request_text(Request::new("/readyz").list(&Default::default())?).await?;
                    Ok(namespaces.get("default").await.map(drop)?)
                })
                .await
            }
            Self::GarbageCollector => {
                let name = "sandbox-orphan";
                let orphan = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name, "ownerReferences": [
                    {"apiVersion": "v1", "kind": "ConfigMap", "name": "sandbox-nobody", "uid": "sandbox-nobody"},
                ]}});
                let maps = Api::<ConfigMap>::namespaced(sandbox.client(HUB).await?, "kube-system");
                until(folder, process, || apply(&maps, name, &orphan)).await?;
                until(folder, process, || async {
                    ensure!(maps.get_opt(name).await?.is_none(), "it collects no garbage");
                    Ok(())
                })
                .await
            }
            Self::DataPlane { cluster, listens } => {
                let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(GATEWAY_GROUP, "v1", "GatewayClass"));
                let classes = Api::<DynamicObject>::all_with(sandbox.client(cluster).await?, &resource);
                let class = json!({
                    "apiVersion": resource.api_version,
                    "kind": resource.kind,
                    "metadata": {"name": GATEWAY_CLASS},
                    "spec": {"controllerName": "traefik.io/gateway-controller"},
                });
                until(folder, process, || apply(&classes, GATEWAY_CLASS, &class)).await?;
                until(folder, process, || async {
                    connect(listens)?;
                    let class = classes.get(GATEWAY_CLASS).await?;
                    ensure!(is_true(&class.data, "Accepted"), "it has not accepted the GatewayClass {GATEWAY_CLASS}");
                    Ok(())
                })
                .await
            }
        }
    }
}

fn connect(address: &SocketAddr) -> anyhow::Result<()> {
    Ok(TcpStream::connect_timeout(address, Duration::from_secs(1)).map(drop)?)
}

/// Writes an object by server-side apply. That also avoids the two seconds for which a create waits while its CRD is
/// new.
pub(crate) async fn apply<K>(api: &Api<K>, name: &str, object: &Value) -> anyhow::Result<()>
where
    K: Clone + std::fmt::Debug + serde::de::DeserializeOwned,
{
    api.patch(name, &PatchParams::apply("pilotage-sandbox").force(), &Patch::Apply(object)).await?;
    Ok(())
}

pub(crate) fn is_true(object: &Value, condition: &str) -> bool {
    let mut conditions = object["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|found| found["type"] == condition && found["status"] == "True")
}

/// Repeats `attempt` until it succeeds, while `process` and etcd are alive.
pub(crate) async fn until<F>(folder: &Folder, process: &str, attempt: impl Fn() -> F) -> Result<()>
where
    F: Future<Output = anyhow::Result<()>>,
{
    let begun = Instant::now();
    loop {
        processes::require_watchdog(folder)?;
        processes::check(folder, servers::ETCD)?;
        processes::check(folder, process)?;
        let reason = match tokio::time::timeout(ATTEMPT_DEADLINE, attempt()).await {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(error)) => format!("{error:#}"),
            Err(_) => "a request got no answer".into(),
        };
        if begun.elapsed() > DEADLINE {
            let (log, tail) = (folder.log(process), folder.log_tail(process));
            return Err(Error::NotReady { name: process.into(), seconds: DEADLINE.as_secs(), reason, log, tail });
        }
        tokio::time::sleep(POLL).await;
    }
}
