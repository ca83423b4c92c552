//! Makes the key pairs that cases ask for. They come from fixed seeds, so none is committed and every run has the same.

use pilotage_crds::Kind;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair, date_time_ymd};
use serde::Deserialize;
use serde_json::{Value, json};

/// The PKCS#8 encoding of an Ed25519 key, up to its 32-byte seed.
const ED25519_HEADER: [u8; 16] = *b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";

/// The field `certificate` of a Secret or a ConfigMap in a case.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Certificate {
    pub(crate) names: Vec<String>,
    pub(crate) common_name: String,
    /// Each version has its own key.
    pub(crate) version: u8,
    /// The version whose private key goes into the Secret, if that is not the certificate's own.
    pub(crate) key_version: Option<u8>,
    /// The years on whose first day the certificate starts and ends.
    pub(crate) valid: (i32, i32),
    pub(crate) client_only: bool,
}

impl Default for Certificate {
    fn default() -> Self {
        let common_name = "golden".to_owned();
        Self { names: Vec::new(), common_name, version: 1, key_version: None, valid: (2029, 2035), client_only: false }
    }
}

impl Certificate {
    /// The fields of a TLS Secret with this certificate, or of a ConfigMap with it as its CA.
    pub(crate) fn fields_for(&self, kind: Kind) -> anyhow::Result<Value> {
        let mut params = CertificateParams::new(self.names.clone())?;
        params.distinguished_name.push(DnType::CommonName, &self.common_name);
        params.not_before = date_time_ymd(self.valid.0, 1, 1);
        params.not_after = date_time_ymd(self.valid.1, 1, 1);
        if self.client_only {
            params.extended_key_usages.push(ExtendedKeyUsagePurpose::ClientAuth);
        }
        // PEM readers skip this first line. The output quotes it, to show which certificate a cluster has.
        let caption = format!("version {} for {}", self.version, self.names.join(" "));
        let certificate = format!("{caption}\n{}", params.self_signed(&key_pair(self.version)?)?.pem());
        if kind == Kind::ConfigMap {
            return Ok(json!({"data": {"ca.crt": certificate}}));
        }
        let key = key_pair(self.key_version.unwrap_or(self.version))?.serialize_pem();
        Ok(json!({"type": "kubernetes.io/tls", "stringData": {"tls.crt": certificate, "tls.key": key}}))
    }
}

fn key_pair(version: u8) -> Result<KeyPair, rcgen::Error> {
    KeyPair::try_from([&ED25519_HEADER[..], &[version; 32]].concat())
}
