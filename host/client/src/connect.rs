//! The client, and the ways to find an API server and the credentials for it.

use std::path::Path;
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Error, Fence};

/// The number of objects in a page of a list. It is small, because an object can have 1.5 MiB and a whole page is in
/// memory more than once while it is parsed.
const PAGE_SIZE: u32 = 16;

/// A connection to one API server. Clones share the connection.
#[derive(Clone)]
pub struct Client {
    pub(crate) kube: kube::Client,
    pub(crate) field_manager: Arc<str>,
    pub(crate) fence: Option<Fence>,
    pub(crate) bounds_parsing: bool,
    pub(crate) page_size: u32,
    endpoint: Arc<ApiServerAddress>,
}

/// The URL of an API server, and what is needed to verify its certificate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ApiServerAddress {
    /// The server's URL.
    pub server: String,
    /// The CA certificates to trust, as PEM. Without them, the system's are used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ca: Option<String>,
    /// The name on the server's certificate, if it differs from the host in the URL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tls_server_name: Option<String>,
}

impl ApiServerAddress {
    /// A kubeconfig that reaches this server with a bearer token.
    pub fn kubeconfig(&self, token: &str) -> Value {
        let mut cluster = json!({"server": self.server});
        if let Some(ca) = &self.ca {
            cluster["certificate-authority-data"] = json!(STANDARD.encode(ca));
        }
        if let Some(name) = &self.tls_server_name {
            cluster["tls-server-name"] = json!(name);
        }
        json!({
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "pilotage", "cluster": cluster}],
            "users": [{"name": "pilotage", "user": {"token": token}}],
            "contexts": [{"name": "pilotage", "context": {"cluster": "pilotage", "user": "pilotage"}}],
            "current-context": "pilotage",
        })
    }
}

impl Client {
    /// Connects as kubectl would, or from inside a Pod if there is no kubeconfig.
    pub async fn connect(kubeconfig: Option<&Path>, context: Option<&str>) -> Result<Self, Error> {
        const STEP: &str = "read the kubeconfig";
        let options = KubeConfigOptions { context: context.map(str::to_owned), ..KubeConfigOptions::default() };
        let config = match (kubeconfig, context) {
            (Some(path), _) => {
                let file = Kubeconfig::read_from(path).map_err(|error| Error::new(STEP, error))?;
                Config::from_custom_kubeconfig(file, &options).await.map_err(|error| Error::new(STEP, error))
            }
            (None, Some(_)) => Config::from_kubeconfig(&options).await.map_err(|error| Error::new(STEP, error)),
            (None, None) => Config::infer()
                .await
                .map_err(|_| Error::new(STEP, "none was found; pass --kubeconfig, or set KUBECONFIG")),
        };
        Self::new(config?)
    }

    /// Connects with a bearer token.
    pub async fn with_token(endpoint: &ApiServerAddress, token: &str) -> Result<Self, Error> {
        const STEP: &str = "use the token";
        let file = Kubeconfig::deserialize(endpoint.kubeconfig(token)).map_err(|error| Error::new(STEP, error))?;
        let config = Config::from_custom_kubeconfig(file, &KubeConfigOptions::default()).await;
        Self::new(config.map_err(|error| Error::new(STEP, error))?)
    }

    fn new(mut config: Config) -> Result<Self, Error> {
        // As in kubectl, a proxy from the environment is not used for loopback, but one from the kubeconfig is.
        let from_environment = ["HTTPS_PROXY", "https_proxy"].map(|name| std::env::var(name).ok()?.parse().ok());
        if config.cluster_url.host().is_some_and(is_loopback) && from_environment.contains(&config.proxy_url) {
            config.proxy_url = None;
        }
        let pem = |der: &Vec<u8>| {
            let encoded = STANDARD.encode(der);
            let lines: Vec<_> = encoded.as_bytes().chunks(64).map(String::from_utf8_lossy).collect();
            format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", lines.join("\n"))
        };
        let endpoint = ApiServerAddress {
            server: config.cluster_url.to_string().trim_end_matches('/').to_owned(),
            ca: config.root_cert.as_ref().map(|certificates| certificates.iter().map(pem).collect()),
            tls_server_name: config.tls_server_name.clone(),
        };
        let kube = kube::Client::try_from(config).map_err(|error| Error::from_kube("set up the connection", &error))?;
        Ok(Self {
            kube,
            field_manager: "pilotage".into(),
            fence: None,
            bounds_parsing: false,
            page_size: PAGE_SIZE,
            endpoint: Arc::new(endpoint),
        })
    }

    /// Returns a clone that writes under this field manager.
    pub fn managed_by(&self, field_manager: &str) -> Self {
        Self { field_manager: field_manager.into(), ..self.clone() }
    }

    /// Returns a clone that lists in very small pages. That saves memory and needs many requests, so use it only for a
    /// nearby server.
    pub fn with_small_pages(&self) -> Self {
        Self { page_size: 3, ..self.clone() }
    }

    /// Returns a clone that writes only while this fence is open.
    pub fn with_fence(&self, fence: &Fence) -> Self {
        Self { fence: Some(fence.clone()), ..self.clone() }
    }

    /// Returns a clone that parses objects with [`parse_bounded`](crate::parse_bounded), to bound their memory.
    pub fn with_bounded_parsing(&self) -> Self {
        Self { bounds_parsing: true, ..self.clone() }
    }

    /// The address of the API server.
    pub fn endpoint(&self) -> &ApiServerAddress {
        &self.endpoint
    }

    /// The namespace of the kubeconfig's context, or of the Pod.
    pub fn default_namespace(&self) -> &str {
        self.kube.default_namespace()
    }
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse::<std::net::IpAddr>().is_ok_and(|ip| ip.is_loopback())
}
