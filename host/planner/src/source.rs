//! The Secrets and ConfigMaps that gateways, classes and plugins name.
//!
//! A [`Source`] holds key material, so it has no `Debug` and never enters a plan's objects.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::ObjectId;
use rustls::InconsistentKeys;
use rustls::crypto::ring::sign::any_supported_type;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use serde_json::Value;

const CERTIFICATE: &str = "tls.crt";
const KEY: &str = "tls.key";
pub(crate) const CA_CERTIFICATE: &str = "ca.crt";

/// Finds a Secret or a ConfigMap; `None` means that it does not exist.
pub type Lookup<'a> = dyn Fn(&ObjectId) -> Option<Arc<Source>> + 'a;

/// The data of a Secret or a ConfigMap.
pub struct Source {
    data: BTreeMap<String, Vec<u8>>,
    dns_names: OnceLock<Result<Vec<String>, String>>,
}

impl Source {
    /// Reads a Secret or a ConfigMap. An entry that is not valid base64 reads as empty.
    pub fn of(object: &Value) -> Self {
        let (encoded, plain) = if object["kind"] == "Secret" { ("data", "stringData") } else { ("binaryData", "data") };
        let entries = |field: &str| {
            let entries = object[field].as_object().into_iter().flatten();
            entries.map(|(key, value)| (key.clone(), value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
        };
        let decoded = entries(encoded)
            .map(|(key, text)| (key, STANDARD.decode(text.replace(['\r', '\n'], "")).unwrap_or_default()));
        let data = decoded.chain(entries(plain).map(|(key, text)| (key, text.into_bytes()))).collect();
        Self { data, dns_names: OnceLock::new() }
    }

    /// The entries of a TLS Secret that go to clusters, in base64. No other entry ever leaves the hub.
    pub fn tls_data(&self) -> BTreeMap<&'static str, String> {
        [CERTIFICATE, KEY, CA_CERTIFICATE]
            .into_iter()
            .filter_map(|key| Some((key, STANDARD.encode(self.get(key)?))))
            .collect()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&[u8]> {
        self.data.get(key).map(Vec::as_slice)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.data.keys().map(String::as_str)
    }

    pub(crate) fn has_key_pair(&self) -> bool {
        self.get(CERTIFICATE).is_some() && self.get(KEY).is_some()
    }

    /// The names that the certificate serves, or why this is no usable key pair.
    pub(crate) fn dns_names(&self) -> Result<&[String], &str> {
        self.dns_names.get_or_init(|| self.read_key_pair()).as_deref().map_err(String::as_str)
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

    fn read_key_pair(&self) -> Result<Vec<String>, String> {
        let chain = self.certificates(CERTIFICATE)?;
        let key = PrivateKeyDer::from_pem_slice(self.get(KEY).ok_or_else(|| format!("it has no {KEY}"))?)
            .ok()
            .filter(|key| is_der_sequence(key.secret_der()))
            .ok_or_else(|| format!("its {KEY} is not an unencrypted PKCS#1, PKCS#8 or SEC1 key in PEM form"))?;
        let names = webpki::EndEntityCert::try_from(&chain[0])
            .map(|leaf| leaf.valid_dns_names().map(str::to_owned).collect())
            .unwrap_or_default();
        // Data planes accept more than ring can read, such as P-521 keys, so only a proven mismatch is refused.
        match any_supported_type(&key).and_then(|key| CertifiedKey::new(chain, key).keys_match()) {
            Err(rustls::Error::InconsistentKeys(InconsistentKeys::KeyMismatch)) => {
                Err(format!("its {KEY} is not the key of its {CERTIFICATE}"))
            }
            _ => Ok(names),
        }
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
