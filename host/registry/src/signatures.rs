//! Verifies cosign's key signatures, both in the Sigstore bundles of version 3 and in the `.sig` tags of earlier
//! versions.
//!
//! A signature counts only if the signed message names the manifest's digest. No transparency log is consulted.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_planner::PluginError::Unverified;
use serde_json::Value;

use crate::Result;
use crate::keys::PublicKey;
use crate::manifest::{Descriptor, Manifest};
use crate::repository::Repository;

const BUNDLE: &str = "application/vnd.dev.sigstore.bundle";
/// The artifact type that cosign gives a bundle in the fallback index, for registries without the referrers API.
const UNTYPED: &str = "application/vnd.oci.empty.v1+json";
const STATEMENT: &str = "application/vnd.in-toto+json";
/// The predicate of a signature. Any other predicate marks an attestation, such as a scan's findings, which is not an
/// approval.
const SIGNATURE_PREDICATE: &str = "https://sigstore.dev/cosign/sign/v1";
const PAYLOAD_TYPE: &str = "cosign container image signature";
const SIGNATURE_ANNOTATION: &str = "dev.cosignproject.cosign/signature";
/// How many signatures of each format are checked, starting from the last one listed.
const MAX_SIGNATURES: usize = 64;
const MAX_SIGNATURE_BYTES: usize = 256 << 10;

/// A message that names the manifest, and a signature of that message by a key that is not yet known.
struct SignedMessage {
    message: Vec<u8>,
    signature: Vec<u8>,
}

impl Repository {
    /// Checks that one key of each set has signed the manifest with this digest. Each set has a name, for the error
    /// message.
    pub fn verify(&self, digest: &str, sets: &[(&str, &[PublicKey])]) -> Result<()> {
        let mut unmet: Vec<_> = sets.iter().filter(|(_, keys)| !keys.is_empty()).collect();
        let (mut is_signed, mut problem) = (false, None);
        for format in [Self::bundle_signatures, Self::tag_signatures] {
            if unmet.is_empty() {
                break;
            }
            // A failure to read one format matters only if the other format has no valid signature.
            let signatures = match format(self, digest) {
                Ok(signatures) => signatures,
                Err(error) => {
                    problem = Some(error);
                    continue;
                }
            };
            for SignedMessage { message, signature } in signatures {
                is_signed = true;
                unmet.retain(|(_, keys)| !keys.iter().any(|key| key.has_signed(&message, &signature)));
            }
        }
        let Some((set, _)) = unmet.first() else { return Ok(()) };
        let (name, found) = (self.name(), if is_signed { "is signed, but" } else { "has no signature, and so" });
        Err(problem.unwrap_or_else(|| {
            Unverified(format!(
                "{name}@{digest} {found} not by a key of {set}; sign it with `cosign sign --key`, or check the keys"
            ))
        }))
    }

    fn bundle_signatures(&self, digest: &str) -> Result<Vec<SignedMessage>> {
        let may_be_bundle = |referrer: &Descriptor| {
            referrer.artifact_type.starts_with(BUNDLE) || ["", UNTYPED].contains(&&*referrer.artifact_type)
        };
        let mut referrers = self.referrers(digest, may_be_bundle, MAX_SIGNATURES)?;
        if referrers.is_empty() {
            referrers = self.manifest_by_digest_tag(digest, "")?.manifests;
        }
        let mut found = Vec::new();
        for referrer in referrers.into_iter().rev().filter(may_be_bundle).take(MAX_SIGNATURES) {
            let manifest = Manifest::of(&self.manifest(&referrer.digest)?.unwrap_or_default());
            let is_bundle =
                |layer: &&Descriptor| layer.media_type.starts_with(BUNDLE) && layer.size <= MAX_SIGNATURE_BYTES;
            if let Some(layer) = manifest.layers.iter().find(is_bundle) {
                found.extend(read_bundle(&self.blob(layer, None)?, digest));
            }
        }
        Ok(found)
    }

    fn tag_signatures(&self, digest: &str) -> Result<Vec<SignedMessage>> {
        let mut found = Vec::new();
        for layer in self.manifest_by_digest_tag(digest, ".sig")?.layers.iter().rev().take(MAX_SIGNATURES) {
            let signature = layer.annotations.get(SIGNATURE_ANNOTATION).and_then(|text| STANDARD.decode(text).ok());
            let Some(signature) = signature else { continue };
            if layer.size > MAX_SIGNATURE_BYTES {
                continue;
            }
            let message = self.blob(layer, None)?;
            let claim = &serde_json::from_slice::<Value>(&message).unwrap_or_default()["critical"];
            if claim["type"] == PAYLOAD_TYPE && claim["image"]["docker-manifest-digest"] == digest {
                found.push(SignedMessage { message, signature });
            }
        }
        Ok(found)
    }

    fn manifest_by_digest_tag(&self, digest: &str, suffix: &str) -> Result<Manifest> {
        Ok(Manifest::of(
            &self.document(&format!("manifests/{}{suffix}", digest.replace(':', "-")))?.unwrap_or_default(),
        ))
    }
}

fn read_bundle(bundle: &[u8], digest: &str) -> Option<SignedMessage> {
    let decode = |text: &Value| STANDARD.decode(text.as_str()?).ok();
    let envelope = &serde_json::from_slice::<Value>(bundle).ok()?["dsseEnvelope"];
    let payload = decode(&envelope["payload"])?;
    let statement: Value = serde_json::from_slice(&payload).ok()?;
    let is_ours = |subject: &Value| subject["digest"]["sha256"] == digest.trim_start_matches("sha256:");
    if statement["predicateType"] != SIGNATURE_PREDICATE || !statement["subject"].as_array()?.iter().any(is_ours) {
        return None;
    }
    // DSSE's pre-authentication encoding.
    let header = format!("DSSEv1 {} {STATEMENT} {} ", STATEMENT.len(), payload.len());
    Some(SignedMessage {
        message: [header.as_bytes(), &payload].concat(),
        signature: decode(&envelope["signatures"][0]["sig"])?,
    })
}
