//! The public keys that verify cosign's signatures.

use ring::signature::{self, UnparsedPublicKey, VerificationAlgorithm};
use rustls::pki_types::SubjectPublicKeyInfoDer;
use rustls::pki_types::pem::PemObject;
use x509_parser::oid_registry::{OID_KEY_TYPE_EC_PUBLIC_KEY, OID_PKCS1_RSAENCRYPTION};
use x509_parser::prelude::FromDer;
use x509_parser::x509::SubjectPublicKeyInfo;

/// The length of an uncompressed point on each curve.
const P256_BYTES: usize = 65;
const P384_BYTES: usize = 97;

/// A key that signatures are checked against.
#[derive(Clone)]
pub struct PublicKey {
    pub(crate) bytes: Vec<u8>,
    algorithms: Vec<&'static dyn VerificationAlgorithm>,
}

impl PublicKey {
    /// Parses every key in a PEM text. The error never quotes the text, which may be a private key.
    pub fn all_in(pem: &[u8]) -> Result<Vec<Self>, &'static str> {
        let blocks = SubjectPublicKeyInfoDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>().unwrap_or_default();
        if blocks.is_empty() {
            return Err("is not a public key in PEM form; give the content of cosign.pub");
        }
        let keys: Option<Vec<_>> = blocks.iter().map(|der| Self::of(der)).collect();
        keys.ok_or("is not an ECDSA P-256, ECDSA P-384 or RSA key; make one with `cosign generate-key-pair`")
    }

    fn of(der: &[u8]) -> Option<Self> {
        let (_, key) = SubjectPublicKeyInfo::from_der(der).ok()?;
        let (kind, bytes) = (&key.algorithm.algorithm, key.subject_public_key.data.to_vec());
        let is_ecdsa = *kind == OID_KEY_TYPE_EC_PUBLIC_KEY;
        let algorithms: Vec<&'static dyn VerificationAlgorithm> = match bytes.len() {
            P256_BYTES if is_ecdsa => vec![&signature::ECDSA_P256_SHA256_ASN1],
            // Sigstore allows either hash with this curve.
            P384_BYTES if is_ecdsa => vec![&signature::ECDSA_P384_SHA256_ASN1, &signature::ECDSA_P384_SHA384_ASN1],
            _ if *kind == OID_PKCS1_RSAENCRYPTION => vec![&signature::RSA_PKCS1_2048_8192_SHA256],
            // cosign 3's Ed25519 signatures do not verify as plain Ed25519, the only form that ring has.
            _ => return None,
        };
        Some(Self { bytes, algorithms })
    }

    pub(crate) fn has_signed(&self, message: &[u8], signature: &[u8]) -> bool {
        self.algorithms
            .iter()
            .any(|algorithm| UnparsedPublicKey::new(*algorithm, &self.bytes).verify(message, signature).is_ok())
    }
}
