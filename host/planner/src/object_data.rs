//! The data of the Secrets and ConfigMaps that gateways, classes and plugins name.
//!
//! An [`ObjectData`] can contain private keys, so it has no `Debug` and never becomes part of a plan's objects.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use pilotage_model::hostname::{covers, is_within};
use pilotage_model::json::entries;
use pilotage_model::text::{did_you_mean, printable, quote, some_of, truncate};
use rustls::InconsistentKeys;
use rustls::crypto::ring::sign::any_supported_type;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use x509_parser::extensions::GeneralName;
use x509_parser::oid_registry::{OID_KEY_TYPE_EC_PUBLIC_KEY, OID_PKCS1_RSAENCRYPTION, OID_SIG_ED25519};
use x509_parser::time::ASN1Time;

/// The type of a Secret with a key pair.
pub(crate) const TLS_SECRET: &str = "kubernetes.io/tls";
pub(crate) const OPAQUE_SECRET: &str = "Opaque";

const CERTIFICATE: &str = "tls.crt";
const KEY: &str = "tls.key";
pub(crate) const CA_CERTIFICATE: &str = "ca.crt";
/// The memory that an entry takes besides its key and its value.
const ENTRY_BYTES: usize = 100;

/// The field in which a Secret without data says what its data is like. An API server would drop such a field.
pub const SECRET_FACTS: &str = "facts";
/// YAML's aliases may make an entry this many times as large.
const MAX_YAML_GROWTH: usize = 8;

/// Finds a Secret or a ConfigMap; `None` means that it does not exist.
pub type Lookup<'a> = dyn Fn(&ObjectId) -> Option<Arc<ObjectData>> + 'a;

/// The data of a Secret or a ConfigMap.
pub struct ObjectData {
    data: BTreeMap<String, Vec<u8>>,
    certificate: OnceLock<Result<Certificate, String>>,
    /// The entries that have been read as YAML, each as JSON or with what is wrong with it.
    json: Mutex<BTreeMap<String, Result<Arc<str>, String>>>,
    is_offered_as_params: bool,
    is_over_quota: bool,
    is_issued: bool,
    /// Whether this is a placeholder for a key pair that is not sent, so that the clusters keep their copy.
    is_placeholder: bool,
    /// The Secrets by name, if this is the answer for [`ObjectData::all_tls_in`].
    members: BTreeMap<String, ObjectData>,
}

/// The facts that Pilotage reads from an X.509 certificate.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Certificate {
    /// The DNS names that the certificate serves.
    pub dns_names: Vec<String>,
    /// When the certificate becomes valid.
    pub not_before: Timestamp,
    /// When the certificate expires.
    pub not_after: Timestamp,
    /// Some data planes also choose a certificate by its common name.
    pub(crate) common_name: Option<String>,
    pub(crate) issuer: String,
    /// `RSA`, `ECDSA`, `Ed25519` or `Other`.
    pub key_type: String,
    /// Whether the extended key usage excludes servers.
    excludes_servers: bool,
}

/// All that a plan needs to know of a Secret. None of it is secret.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SecretFacts {
    /// The names of its entries.
    keys: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Certificate>,
    /// Why it is no usable key pair.
    #[serde(skip_serializing_if = "String::is_empty")]
    defect: String,
}

impl Certificate {
    /// Why clients would refuse this certificate from a listener with this hostname. For a wildcard hostname, any name
    /// below it is enough.
    pub(crate) fn defect(&self, hostname: Option<&str>, now: Timestamp) -> Option<String> {
        let fits = |name: &String, host: &str| {
            covers(name, host)
                || host.strip_prefix("*.").is_some_and(|domain| name != domain && is_within(name, domain))
        };
        Some(match hostname {
            _ if self.not_after <= now => format!("expired at {}", self.not_after),
            _ if self.not_before > now => format!("is not valid before {}", self.not_before),
            _ if self.excludes_servers => "is not for servers, by its extended key usage".to_owned(),
            Some(host) if !self.dns_names.iter().any(|name| fits(name, host)) => {
                format!("is for [{}], and not for {host}", printable(&some_of(&self.dns_names)))
            }
            _ => return None,
        })
    }

    /// The next time after `now` at which the certificate becomes valid or expires.
    pub(crate) fn next_change(&self, now: Timestamp) -> Option<Timestamp> {
        [self.not_before, self.not_after].into_iter().filter(|time| *time > now).min()
    }

    fn of(der: &[u8]) -> Option<Self> {
        let (_, parsed) = x509_parser::parse_x509_certificate(der).ok()?;
        let names =
            parsed.subject_alternative_name().ok().flatten().into_iter().flat_map(|names| &names.value.general_names);
        let dns_names = names.filter_map(|name| {
            if let GeneralName::DNSName(name) = name { Some(name.to_ascii_lowercase()) } else { None }
        });
        let algorithm = &parsed.public_key().algorithm.algorithm;
        let key_types =
            [(OID_PKCS1_RSAENCRYPTION, "RSA"), (OID_KEY_TYPE_EC_PUBLIC_KEY, "ECDSA"), (OID_SIG_ED25519, "Ed25519")];
        // The year 9999 stands for "never", and ends a day after the last time that a `Timestamp` can hold.
        let time = |time: ASN1Time| Timestamp::from_second(time.timestamp().min(Timestamp::MAX.as_second())).ok();
        Some(Self {
            dns_names: dns_names.collect(),
            common_name: parsed
                .subject()
                .iter_common_name()
                .next()
                .and_then(|name| name.as_str().ok())
                .map(str::to_ascii_lowercase),
            not_before: time(parsed.validity().not_before)?,
            not_after: time(parsed.validity().not_after)?,
            issuer: parsed.issuer().to_string(),
            excludes_servers: parsed
                .extended_key_usage()
                .ok()
                .flatten()
                .is_some_and(|usage| !usage.value.server_auth && !usage.value.any),
            key_type: key_types
                .into_iter()
                .find(|(known, _)| known == algorithm)
                .map_or("Other", |(_, name)| name)
                .to_owned(),
        })
    }
}

impl PartialEq for ObjectData {
    fn eq(&self, other: &Self) -> bool {
        (&self.data, self.is_issued, self.is_offered_as_params, self.is_over_quota, &self.members)
            == (&other.data, other.is_issued, other.is_offered_as_params, other.is_over_quota, &other.members)
    }
}

impl ObjectData {
    /// Reads a Secret or a ConfigMap. An entry that is not valid base64 reads as empty.
    pub fn of(object: &Value) -> Self {
        let (encoded, plain) =
            if object.kind_name() == "Secret" { ("data", "stringData") } else { ("binaryData", "data") };
        let texts = |field: &str| {
            let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            entries(&object[field]).map(move |(key, value)| (key.clone(), text(value)))
        };
        let decode = |text: String| STANDARD.decode(text.replace(['\r', '\n'], "")).unwrap_or_default();
        let decoded = texts(encoded).map(|(key, text)| (key, decode(text)));
        let mut data: BTreeMap<_, _> =
            decoded.chain(texts(plain).map(|(key, text)| (key, text.into_bytes()))).collect();
        let mut certificate = OnceLock::new();
        if let Some(Ok(facts)) = object.get(SECRET_FACTS).map(SecretFacts::deserialize) {
            data.extend(facts.keys.into_iter().map(|key| (key, b"withheld".to_vec())));
            certificate = facts.certificate.ok_or(facts.defect).into();
        }
        Self {
            data,
            certificate,
            json: Mutex::default(),
            is_offered_as_params: object.label(names::PARAMS) == Some("true"),
            is_over_quota: false,
            is_issued: object.label(names::ISSUED).is_some(),
            is_placeholder: false,
            members: BTreeMap::new(),
        }
    }

    /// The value of [`SECRET_FACTS`] for a Secret with this data.
    pub fn facts(&self) -> Value {
        let (certificate, defect) = (self.certificate().ok().cloned(), self.certificate().err().unwrap_or_default());
        json!(SecretFacts { keys: self.data.keys().cloned().collect(), certificate, defect: defect.to_owned() })
    }

    /// Whether the admin lets tenants' policies read this ConfigMap.
    pub(crate) fn is_offered_as_params(&self) -> bool {
        self.is_offered_as_params
    }

    /// Parses one entry as YAML. The caller puts the object's name before the text of an error.
    pub(crate) fn entry_as_json(&self, key: &str) -> Result<Arc<str>, String> {
        let Some(text) = self.get(key) else {
            return Err(match self.is_over_quota {
                true => "is past what its namespace's gateways can name together (--max-tenant-bytes)".to_owned(),
                false => format!("has no entry {}{}", quote(key), did_you_mean(key, self.keys())),
            });
        };
        let parse = || yaml_to_json(text).map_err(|why| format!("has an entry {} that {why}", quote(key)));
        self.json.lock().entry(key.to_owned()).or_insert_with(parse).clone()
    }

    /// A placeholder for a key pair that is gone from the hub. It has no data, so each cluster keeps its copy.
    pub(crate) fn lost() -> Self {
        Self::withheld("it is gone or has no key pair, so the clusters keep the copy that they have".to_owned())
    }

    /// A placeholder for a key pair that exists, but must not be sent for this reason.
    pub(crate) fn withheld(why: String) -> Self {
        Self { is_placeholder: true, certificate: Err(why).into(), ..Self::of(&Value::Null) }
    }

    /// A placeholder for an object that is over its tenant's quota.
    pub fn over_quota() -> Self {
        let why =
            "the Secrets that its namespace's gateways name are too large together (--max-tenant-bytes)".to_owned();
        Self { is_over_quota: true, certificate: Err(why).into(), ..Self::of(&Value::Null) }
    }

    pub(crate) fn is_placeholder(&self) -> bool {
        self.is_placeholder
    }

    /// Roughly how much memory the data takes.
    pub fn bytes(&self) -> usize {
        let own: usize = self.data.iter().map(|(key, value)| ENTRY_BYTES + key.len() + value.len()).sum();
        own + self.members.values().map(Self::bytes).sum::<usize>()
    }

    /// The id under which the planner looks up all the TLS Secrets of a namespace at once.
    pub fn all_tls_in(namespace: &str) -> ObjectId {
        ObjectId::new(Kind::Secret, Key::new(namespace, ""))
    }

    /// Builds the answer for [`Self::all_tls_in`] from those of `secrets` that have the type `kubernetes.io/tls`.
    pub fn of_all_tls<'a>(secrets: impl IntoIterator<Item = &'a Value>) -> Self {
        let members = secrets.into_iter().filter(|secret| secret.secret_type() == Some(TLS_SECRET));
        Self {
            members: members.map(|secret| (Key::of(secret).name, Self::of(secret))).collect(),
            ..Self::of(&Value::Null)
        }
    }

    /// Whether this Secret was issued at the hub's request.
    pub fn is_issued(&self) -> bool {
        self.is_issued
    }

    /// The certificate, or why this is no usable key pair.
    pub fn certificate(&self) -> Result<&Certificate, &str> {
        self.certificate.get_or_init(|| self.read_key_pair()).as_ref().map_err(String::as_str)
    }

    pub(crate) fn members(&self) -> &BTreeMap<String, Self> {
        &self.members
    }

    /// Returns the entries as HTTP headers. An error never quotes a value, since it may be a token.
    pub(crate) fn headers(&self) -> Result<Vec<(String, String)>, String> {
        let header = |(name, value): (&String, &Vec<u8>)| {
            let value = str::from_utf8(value)
                .ok()
                .map(str::trim)
                .filter(|value| value.bytes().all(|byte| (b' '..=b'~').contains(&byte)));
            let is_reserved = ["host", "connection", "content-length", "transfer-encoding"]
                .contains(&name.to_ascii_lowercase().as_str());
            match value {
                _ if is_reserved => {
                    Err(format!("has the entry {name}, a header that the probe sets itself; remove it"))
                }
                Some(value) => Ok((name.clone(), value.to_owned())),
                None => Err(format!("has more than one line of ASCII in its entry {name}")),
            }
        };
        self.data.iter().map(header).collect()
    }

    /// The entries of a TLS Secret that go to clusters, in base64.
    pub(crate) fn tls_data(&self) -> BTreeMap<&'static str, String> {
        [CERTIFICATE, KEY, CA_CERTIFICATE]
            .into_iter()
            .filter_map(|key| Some((key, STANDARD.encode(self.get(key)?))))
            .collect()
    }

    /// Every entry.
    pub fn data(&self) -> &BTreeMap<String, Vec<u8>> {
        &self.data
    }

    /// One entry.
    pub fn get(&self, key: &str) -> Option<&[u8]> {
        self.data.get(key).map(Vec::as_slice)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.data.keys().map(String::as_str)
    }

    /// Whether this has what a gateway needs from an object of this kind: a key pair, or else a CA.
    pub(crate) fn is_deliverable_as(&self, kind: Kind) -> bool {
        if kind == Kind::Secret { self.has_key_pair() } else { self.ca_bundle().is_ok() }
    }

    pub(crate) fn has_key_pair(&self) -> bool {
        self.is_placeholder || (self.get(CERTIFICATE).is_some() && self.get(KEY).is_some())
    }

    /// The names that the certificate serves, or why this is no usable key pair.
    pub(crate) fn dns_names(&self) -> Result<&[String], &str> {
        self.certificate().map(|certificate| &certificate.dns_names[..])
    }

    /// The CA certificates as PEM, or why there are none.
    pub(crate) fn ca_bundle(&self) -> Result<&str, String> {
        self.certificates(CA_CERTIFICATE)?;
        let text = self.get(CA_CERTIFICATE).and_then(|pem| str::from_utf8(pem).ok());
        text.ok_or_else(|| format!("its {CA_CERTIFICATE} is not text"))
    }

    fn certificates(&self, key: &str) -> Result<Vec<CertificateDer<'static>>, String> {
        let pem = self.get(key).ok_or_else(|| format!("it has no {key}"))?;
        let chain = CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>().unwrap_or_default();
        if chain.is_empty() || !chain.iter().all(|der| is_der_sequence(der)) {
            return Err(format!("its {key} is not a certificate in PEM form"));
        }
        Ok(chain)
    }

    fn read_key_pair(&self) -> Result<Certificate, String> {
        let chain = self.certificates(CERTIFICATE)?;
        let key = PrivateKeyDer::from_pem_slice(self.get(KEY).ok_or_else(|| format!("it has no {KEY}"))?)
            .ok()
            .filter(|key| is_der_sequence(key.secret_der()))
            .ok_or_else(|| format!("its {KEY} is not an unencrypted PKCS#1, PKCS#8 or SEC1 key in PEM form"))?;
        let certificate =
            Certificate::of(&chain[0]).ok_or_else(|| format!("its {CERTIFICATE} is not an X.509 certificate"))?;
        // Data planes accept more than ring can read, such as P-521 keys, so only a proven mismatch is refused.
        match any_supported_type(&key).and_then(|key| CertifiedKey::new(chain, key).keys_match()) {
            Err(rustls::Error::InconsistentKeys(InconsistentKeys::KeyMismatch)) => {
                Err(format!("its {KEY} is not the key of its {CERTIFICATE}"))
            }
            _ => Ok(certificate),
        }
    }
}

fn yaml_to_json(text: &[u8]) -> Result<Arc<str>, String> {
    let limit = MAX_YAML_GROWTH * (text.len() + ENTRY_BYTES);
    // Without strict booleans, a country code such as NO would read as false.
    let options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        budget: serde_saphyr::budget! { max_total_scalar_bytes: limit, max_nodes: limit.min(1 << 20), max_events: limit },
    };
    let value: Value = serde_saphyr::from_slice_with_options(text, options)
        .map_err(|error| format!("is not valid YAML: {}", truncate(&printable(&error.to_string()), 200)))?;
    match value.to_string() {
        // A file that was cut short is more likely than a wish for null.
        _ if value.is_null() => Err("is empty; write {} or [] if that is meant".to_owned()),
        json if json.len() > limit => {
            Err(format!("grows more than {MAX_YAML_GROWTH} times by its aliases; write it out"))
        }
        json => Ok(json.into()),
    }
}

/// Whether `der` is one whole ASN.1 SEQUENCE, as every certificate and key is.
fn is_der_sequence(der: &[u8]) -> bool {
    match der {
        [0x30, length @ 0..=0x7f, content @ ..] | [0x30, 0x81, length, content @ ..] => {
            content.len() == usize::from(*length)
        }
        [0x30, 0x82, high, low, content @ ..] => content.len() == usize::from(u16::from_be_bytes([*high, *low])),
        _ => false,
    }
}
