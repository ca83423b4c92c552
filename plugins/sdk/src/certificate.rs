//! The certificate hook: which certificate serves a listener.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::Result;
use crate::input::{Clock, Document, NoParams, clock_methods, parse};

/// The input of a certificate hook, which is a `fn(&CertificateRequest<P>) -> Result<Selection>`.
pub struct CertificateRequest<P = NoParams> {
    /// The policy's `params`.
    pub params: P,
    /// The listener's hostname, which may start with `*.`.
    pub host: String,
    /// The domain of the host's zone.
    pub zone: String,
    /// The tenant's own valid TLS Secrets, by name.
    pub certificates: Vec<Certificate>,
    listener: Document,
    gateway: Document,
    clock: Clock,
}

clock_methods!(CertificateRequest);

/// A TLS Secret of the tenant's. Its key never reaches a plugin.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Certificate {
    /// The Secret's name.
    pub name: String,
    /// The names on the certificate.
    pub dns_names: Vec<String>,
    /// When the certificate becomes valid.
    pub not_before: String,
    /// When the certificate expires, as in `2030-01-31T12:00:00Z`. Later times sort later.
    pub not_after: String,
    /// The issuer's distinguished name.
    pub issuer: String,
    /// `RSA`, `ECDSA`, `Ed25519` or `Other`.
    pub key_type: String,
}

/// The certificate that serves the listener.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// The hub should have a certificate issued for these names.
    Issue(Vec<String>),
    /// The listener uses the entry of [`CertificateRequest::certificates`] with this name.
    Use(String),
    /// Like [`Self::Issue`], by this issuer in place of the policy's.
    IssueBy(Vec<String>, IssuerRef),
}

/// An issuer of certificates, as in a policy's `issuerRef`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IssuerRef {
    /// Its API group. Empty is `cert-manager.io`.
    pub group: String,
    /// `Embedded`, `Issuer`, `ClusterIssuer`, or a kind of another group.
    pub kind: String,
    /// Its name. `Embedded` has none.
    pub name: String,
}

impl Certificate {
    /// A certificate for a test.
    pub fn new(name: &str, dns_names: &[&str], not_after: &str) -> Self {
        let dns_names = dns_names.iter().map(|name| (*name).to_owned()).collect();
        Self { name: name.into(), dns_names, not_after: not_after.into(), ..Self::default() }
    }

    /// Whether the certificate is valid for this host. A `*` in its names stands for exactly one label.
    pub fn covers(&self, host: &str) -> bool {
        let parent = host.split_once('.').map(|(_, parent)| parent);
        self.dns_names
            .iter()
            .any(|name| name == host || name.strip_prefix("*.").is_some_and(|domain| Some(domain) == parent))
    }
}

impl<P> CertificateRequest<P> {
    /// The listener's spec.
    pub fn listener(&self) -> &Value {
        self.listener.value()
    }

    /// The Gateway as its owner wrote it, without its status. It is parsed on first use.
    pub fn gateway(&self) -> &Value {
        self.gateway.value()
    }

    /// An input for a test, with no certificates and an empty Gateway.
    pub fn new(params: P, host: &str, zone: &str) -> Self {
        let (listener, gateway) = (json!({"hostname": host}).into(), json!({}).into());
        Self {
            params,
            host: host.into(),
            zone: zone.into(),
            certificates: Vec::new(),
            listener,
            gateway,
            clock: Clock::default(),
        }
    }

    pub(crate) fn from_host(input: &str) -> Result<Self>
    where
        P: DeserializeOwned,
    {
        #[derive(Deserialize)]
        struct Input<'a> {
            host: String,
            zone: String,
            certificates: Vec<Certificate>,
            listener: Document,
            gateway: Document,
            #[serde(borrow)]
            params: &'a RawValue,
        }
        let Input { host, zone, certificates, listener, gateway, params } = serde_json::from_str(input)?;
        Ok(Self {
            params: parse("params", params.get())?,
            host,
            zone,
            certificates,
            listener,
            gateway,
            clock: Clock::within(&input.into()),
        })
    }
}

impl Selection {
    pub(crate) fn into_json(self) -> Result<String> {
        Ok(serde_json::to_string(&match self {
            Self::Issue(names) => json!({"issue": names}),
            Self::IssueBy(names, IssuerRef { group, kind, name }) => {
                json!({"issue": names, "issuerRef": {"group": group, "kind": kind, "name": name}})
            }
            Self::Use(name) => json!({"use": name}),
        })?)
    }
}
