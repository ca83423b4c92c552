//! Gateway API's and Kuadrant's CRDs: read from a folder, or generated.

mod generated;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use futures::future::try_join_all;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Api, ApiResource, DynamicObject};
use serde_json::Value;

use crate::error::StepContext;
use crate::{Error, GATEWAY_GROUP, Result, Sandbox, ready, servers};

const POLICY_GROUP: &str = "kuadrant.io";
pub(crate) const LIMITADOR_GROUP: &str = "limitador.kuadrant.io";

/// Lists the files in a folder that contain Gateway API's and Kuadrant's CRDs.
pub(crate) fn files_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let is_of = |file: &Path, group: &str| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&format!("{group}_")) && name.ends_with(".yaml")
    };
    let all = std::fs::read_dir(dir).on("list the CRDs in", dir)?.flatten().map(|entry| entry.path());
    let mut files: Vec<_> = all
        .filter(|file| [GATEWAY_GROUP, POLICY_GROUP, LIMITADOR_GROUP].iter().any(|group| is_of(file, group)))
        .collect();
    if !files.iter().any(|file| is_of(file, GATEWAY_GROUP)) {
        return Err(Error::Invalid(format!(
            "{} has no file {GATEWAY_GROUP}_*.yaml; name a copy of Gateway API's config/crd/standard, or no folder",
            dir.display()
        )));
    }
    files.sort();
    Ok(files)
}

/// Reads the CRDs in these files, and adds a generated one for each kind that they lack. Traefik serves nothing until
/// it can list every kind.
pub(crate) fn load(files: &[PathBuf]) -> Result<Vec<Value>> {
    let mut crds = Vec::new();
    for file in files {
        let text = std::fs::read_to_string(file).on("read", file)?;
        let documents: Vec<Value> = serde_saphyr::from_multiple(&text).on("parse", file)?;
        crds.extend(documents.into_iter().filter(|document| document["kind"] == "CustomResourceDefinition"));
    }
    for generated in generated::all() {
        if crds.iter().all(|crd| name(crd) != name(&generated)) {
            crds.push(generated);
        }
    }
    Ok(crds)
}

fn name(crd: &Value) -> &str {
    crd["metadata"]["name"].as_str().unwrap_or_default()
}

/// Applies CRDs to the hub or a cluster, and waits until they are served.
pub(crate) async fn install(sandbox: &Sandbox, member: &str, crds: &[Value]) -> Result<()> {
    let resource = ApiResource::erase::<CustomResourceDefinition>(&());
    let api = &Api::<DynamicObject>::all_with(sandbox.client(member).await?, &resource);
    let server = &servers::api_server_name(member);
    let is_wanted = |crd: &&Value| sandbox.address(member).is_some() || crd["spec"]["group"] != LIMITADOR_GROUP;
    let installs = crds.iter().filter(is_wanted).map(|crd| async move {
        ready::apply(api, name(crd), crd).await.map_err(|error| Error::Failed {
            action: format!("install the CRD {} on {member}", name(crd)),
            source: error.into(),
        })?;
        ready::until(sandbox.folder(), server, || async {
            let served = ready::is_true(&api.get(name(crd)).await?.data, "Established");
            ensure!(served, "the CRD {} is not established", name(crd));
            Ok(())
        })
        .await
    });
    try_join_all(installs).await.map(drop)
}
