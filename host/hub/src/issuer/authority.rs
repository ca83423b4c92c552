//! The embedded CA: makes its own key pair, and signs certificates for gateways.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_planner::ObjectData;
use rcgen::{
    BasicConstraints, CertificateParams, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair,
    KeyUsagePurpose,
};

const CA_LIFETIME: Duration = Duration::from_secs(20 * 365 * 24 * 60 * 60);

/// A certificate is valid from this long ago, so that clients whose clocks are behind accept it.
const BACKDATING: Duration = Duration::from_secs(300);

/// A certificate and its key, as PEM. This has no `Debug`, so that the key cannot reach a log.
pub(super) struct KeyPairPem {
    pub(super) certificate: String,
    pub(super) key: String,
}

fn params(common_name: &str, dns_names: &[String], lifetime: Duration) -> Result<CertificateParams, rcgen::Error> {
    let mut params = CertificateParams::new(dns_names)?;
    params.distinguished_name = DistinguishedName::new();
    params.distinguished_name.push(DnType::CommonName, common_name);
    let now = rcgen::date_time_ymd(1970, 1, 1) + Duration::from_secs(Timestamp::now().as_second().unsigned_abs());
    (params.not_before, params.not_after) = (now - BACKDATING.min(lifetime / 10), now + lifetime);
    Ok(params)
}

/// The curve is named, so that it does not change with the library's default.
fn new_key() -> Result<KeyPair, rcgen::Error> {
    KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)
}

pub(super) fn new_authority() -> Result<KeyPairPem, rcgen::Error> {
    let mut params = params("Pilotage CA", &[], CA_LIFETIME)?;
    params.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
    params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
    let key = new_key()?;
    Ok(KeyPairPem { certificate: params.self_signed(&key)?.pem(), key: key.serialize_pem() })
}

/// Issues a server certificate with a new key.
pub(super) fn issue(
    authority: &ObjectData,
    dns_names: &[String],
    lifetime: Duration,
) -> Result<KeyPairPem, rcgen::Error> {
    let pem = |entry| String::from_utf8_lossy(authority.get(entry).unwrap_or_default());
    let issuer = Issuer::from_ca_cert_pem(&pem("tls.crt"), KeyPair::from_pem(&pem("tls.key"))?)?;
    let mut params = params("Pilotage gateway", dns_names, lifetime)?;
    params.is_ca = IsCa::ExplicitNoCa;
    params.key_usages = vec![KeyUsagePurpose::DigitalSignature];
    params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
    params.use_authority_key_identifier_extension = true;
    let key = new_key()?;
    Ok(KeyPairPem { certificate: params.signed_by(&key, &issuer)?.pem(), key: key.serialize_pem() })
}

/// The time at which two thirds of a certificate's life have passed. Returns `None` if the certificate has to be
/// replaced at once, because it is unreadable, is for other names or comes from another CA.
pub(super) fn renewal_time(secret: &ObjectData, authority: &ObjectData, dns_names: &[String]) -> Option<Timestamp> {
    let certificate = secret.certificate().ok().filter(|certificate| certificate.dns_names == dns_names)?;
    let life = certificate.not_after.duration_since(certificate.not_before);
    (secret.get("ca.crt") == authority.get("tls.crt")).then(|| certificate.not_after - life / 3)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn keys_are_on_the_curve_p256() {
        let made = new_authority().unwrap();
        let authority = json!({"kind": "Secret", "stringData": {"tls.crt": made.certificate, "tls.key": made.key}});
        let issued = issue(&ObjectData::of(&authority), &["a.test".to_owned()], Duration::from_secs(3600)).unwrap();
        for key in [made.key, issued.key] {
            assert!(KeyPair::from_pem(&key).unwrap().is_compatible(&rcgen::PKCS_ECDSA_P256_SHA256));
        }
    }
}
