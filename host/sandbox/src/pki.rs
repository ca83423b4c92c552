//! Keys and certificates. Each server has its own certificate authority, so no credential works on two servers.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair,
    KeyUsagePurpose,
};
use serde_json::json;

use crate::Result;
use crate::error::StepContext;
use crate::folder::{create_private_dir, write_private};

pub(crate) struct Authority(CertifiedIssuer<'static, KeyPair>);

/// A certificate and its key, as PEM.
struct Credential {
    certificate: String,
    key: String,
}

impl Authority {
    /// Writes `ca.crt`, and `tls.crt` and `tls.key` for a server on 127.0.0.1, into a new folder.
    pub(crate) fn create(dir: &Path, name: &str) -> Result<Self> {
        let mut params = CertificateParams::default();
        params.distinguished_name.push(DnType::CommonName, format!("pilotage-sandbox-{name}-ca"));
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::DigitalSignature];
        let authority = Self(CertifiedIssuer::self_signed(params, new_key()?).during("make a certificate authority")?);
        let server = authority.issue(name, None)?;
        create_private_dir(dir)?;
        write_private(&dir.join("ca.crt"), &authority.0.pem())?;
        write_private(&dir.join("tls.crt"), &server.certificate)?;
        write_private(&dir.join("tls.key"), &server.key)?;
        Ok(authority)
    }

    fn issue(&self, name: &str, group: Option<&str>) -> Result<Credential> {
        let key = new_key()?;
        let mut params =
            CertificateParams::new(["127.0.0.1".into(), "localhost".into()]).during("name a certificate")?;
        params.distinguished_name.push(DnType::CommonName, name);
        if let Some(group) = group {
            params.distinguished_name.push(DnType::OrganizationName, group);
        }
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth, ExtendedKeyUsagePurpose::ClientAuth];
        params.use_authority_key_identifier_extension = true;
        let certificate = params.signed_by(&key, &self.0).during("sign a certificate")?.pem();
        Ok(Credential { certificate, key: key.serialize_pem() })
    }

    /// A self-contained kubeconfig with full rights on this authority's API server.
    pub(crate) fn admin_kubeconfig(&self, name: &str, port: u16) -> Result<String> {
        let admin = self.issue("admin", Some("system:masters"))?;
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": name,
            "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
            "clusters": [{"name": name, "cluster": {
                "server": format!("https://127.0.0.1:{port}"),
                "certificate-authority-data": BASE64_STANDARD.encode(self.0.pem()),
            }}],
            "users": [{"name": name, "user": {
                "client-certificate-data": BASE64_STANDARD.encode(admin.certificate),
                "client-key-data": BASE64_STANDARD.encode(admin.key),
            }}],
        });
        Ok(format!("{config:#}\n"))
    }
}

/// Writes `tokens.key` and `tokens.pub`, which sign and check ServiceAccount tokens.
pub(crate) fn write_token_keys(dir: &Path) -> Result<()> {
    let key = new_key()?;
    write_private(&dir.join("tokens.key"), &key.serialize_pem())?;
    write_private(&dir.join("tokens.pub"), &key.public_key_pem())
}

fn new_key() -> Result<KeyPair> {
    KeyPair::generate().during("make a key")
}
