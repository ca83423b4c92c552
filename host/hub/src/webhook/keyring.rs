//! The webhook's keys, which all replicas share in one Secret.
//!
//! There are three self-signed certificates: the previous, the current and the next. The API server trusts all three,
//! and each replica accepts the tokens of all three. A rotation shifts them by one, so the API server and a replica
//! still accept each other when either is one rotation ahead.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use pilotage_crds::names;
use pilotage_planner::ObjectData;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use serde_json::{Value, json};

/// A certificate is valid from this long ago, so that an API server whose clock is behind accepts it.
const BACKDATING: Duration = Duration::from_secs(300);

/// This has no `Debug`, so that the keys cannot reach a log.
pub(super) struct Keyring {
    host: String,
    previous: Option<KeyPairEntry>,
    current: KeyPairEntry,
    next: KeyPairEntry,
}

#[derive(Clone)]
struct KeyPairEntry {
    certificate: String,
    key: String,
    signer: Arc<CertifiedKey>,
    not_before: Timestamp,
    not_after: Timestamp,
}

impl KeyPairEntry {
    fn new(host: &str, lifetime: Duration, now: Timestamp) -> Result<Self, rcgen::Error> {
        let mut params = CertificateParams::new([host.to_owned()])?;
        let key = KeyPair::generate()?;
        // Verifiers look up a trusted certificate by its subject, so each certificate needs its own.
        let subject = format!("Pilotage webhook {}", names::digest([key.public_key_raw()]));
        params.distinguished_name.push(DnType::CommonName, subject);
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let start = rcgen::date_time_ymd(1970, 1, 1) + Duration::from_secs(now.as_second().unsigned_abs());
        (params.not_before, params.not_after) = (start - BACKDATING.min(lifetime / 10), start + lifetime);
        Self::read(params.self_signed(&key)?.pem(), key.serialize_pem()).ok_or(rcgen::Error::CouldNotParseCertificate)
    }

    fn read(certificate: String, key: String) -> Option<Self> {
        let der = CertificateDer::from_pem_slice(certificate.as_bytes()).ok()?;
        let validity = x509_parser::parse_x509_certificate(&der).ok()?.1.validity().clone();
        let private = PrivateKeyDer::from_pem_slice(key.as_bytes()).ok()?;
        Some(Self {
            signer: CertifiedKey::from_der(vec![der], private, &super::ring()).ok()?.into(),
            not_before: Timestamp::from_second(validity.not_before.timestamp()).ok()?,
            not_after: Timestamp::from_second(validity.not_after.timestamp()).ok()?,
            certificate,
            key,
        })
    }

    fn has_lived_thirds(&self, thirds: i32, now: Timestamp) -> bool {
        now.duration_since(self.not_before) >= self.not_after.duration_since(self.not_before) * thirds / 3
    }

    fn token(&self) -> String {
        names::digest(["token", &self.key])
    }
}

impl Keyring {
    /// Returns `None` if the Secret is damaged.
    pub(super) fn read(secret: &Value) -> Option<Self> {
        let source = ObjectData::of(secret);
        let text = |entry: &str| String::from_utf8(source.get(entry)?.to_vec()).ok();
        let pair = |age: &str| KeyPairEntry::read(text(&format!("{age}.crt"))?, text(&format!("{age}.key"))?);
        Some(Self { host: text("host")?, previous: pair("previous"), current: pair("current")?, next: pair("next")? })
    }

    /// The `data` of the keyring's Secret. No entry is named as in a TLS Secret, so that no listener can get these keys
    /// delivered to a cluster.
    pub(super) fn data(&self) -> Value {
        let mut data = json!({"host": STANDARD.encode(&self.host)});
        for (age, pair) in self.pairs() {
            data[format!("{age}.crt")] = json!(STANDARD.encode(&pair.certificate));
            data[format!("{age}.key")] = json!(STANDARD.encode(&pair.key));
        }
        data
    }

    /// Returns the keyring that should replace `stored`, or `None` if no rotation is due. The next certificate is
    /// served only once the API server trusts it (`is_trusted`), unless the current one has expired.
    pub(super) fn successor(
        stored: Option<&Self>,
        is_trusted: bool,
        host: &str,
        lifetime: Duration,
        now: Timestamp,
    ) -> Result<Option<Self>, rcgen::Error> {
        let new = || KeyPairEntry::new(host, lifetime, now);
        let (previous, current) = match stored.filter(|stored| stored.host == host && now < stored.next.not_after) {
            Some(Self { current, next, .. }) => {
                let is_due = next.has_lived_thirds(1, now) || current.has_lived_thirds(2, now);
                if now < current.not_after && !(is_due && is_trusted) {
                    return Ok(None);
                }
                (Some(current.clone()), next.clone())
            }
            None => (None, new()?),
        };
        Ok(Some(Self { host: host.to_owned(), previous, current, next: new()? }))
    }

    fn pairs(&self) -> impl Iterator<Item = (&'static str, &KeyPairEntry)> {
        self.previous.iter().map(|pair| ("previous", pair)).chain([("current", &self.current), ("next", &self.next)])
    }

    /// The certificates that the API server has to trust, in base64.
    pub(super) fn ca_bundle(&self) -> String {
        STANDARD.encode(self.pairs().map(|(_, pair)| pair.certificate.as_str()).collect::<String>())
    }

    pub(super) fn signer(&self) -> Arc<CertifiedKey> {
        self.current.signer.clone()
    }

    /// The secret last segment of the webhook's path. By default an API server has no other way to authenticate itself
    /// to a webhook.
    pub(super) fn token(&self) -> String {
        self.current.token()
    }

    pub(super) fn accepts(&self, token: &str) -> bool {
        // This compares digests, so that the time it takes reveals nothing about a token.
        let given = names::digest([token]);
        self.pairs().any(|(_, pair)| names::digest([pair.token()]) == given)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: Duration = Duration::from_secs(24 * 60 * 60);

    fn on_day(day: u32) -> Timestamp {
        Timestamp::from_second(1_800_000_000).unwrap() + DAY * day
    }

    fn successor(stored: Option<&Keyring>, is_trusted: bool, host: &str, day: u32) -> Option<Keyring> {
        let made = Keyring::successor(stored, is_trusted, host, DAY * 90, on_day(day)).unwrap()?;
        Some(Keyring::read(&json!({"kind": "Secret", "data": made.data()})).unwrap())
    }

    /// Whether an API server that was configured from one keyring and a replica that has another accept each other.
    fn agree(api_server: &Keyring, replica: &Keyring) -> bool {
        let bundle = String::from_utf8(STANDARD.decode(api_server.ca_bundle()).unwrap()).unwrap();
        bundle.contains(&replica.current.certificate) && replica.accepts(&api_server.token())
    }

    #[test]
    fn keyrings_one_rotation_apart_agree_and_the_served_certificate_is_always_valid() {
        let (mut random, mut day, mut rotations) = (fastrand::Rng::with_seed(7), 0, 0);
        let mut keyring = successor(None, false, "hub.test", day).unwrap();
        while day < 2000 {
            day += random.u32(1..30);
            if let Some(new) = successor(Some(&keyring), true, "hub.test", day) {
                assert!(agree(&keyring, &new) && agree(&new, &keyring) && new.token() != keyring.token());
                (keyring, rotations) = (new, rotations + 1);
            }
            assert!((keyring.current.not_before..keyring.current.not_after).contains(&on_day(day)), "day {day}");
        }
        assert!((35..=67).contains(&rotations), "{rotations}");
    }

    #[test]
    fn a_rotation_waits_for_trust_and_a_new_host_or_a_long_outage_starts_afresh() {
        let first = successor(None, false, "127.0.0.1", 0).unwrap();
        assert!(successor(Some(&first), false, "127.0.0.1", 89).is_none());
        for (host, day) in [("hub.test", 1), ("127.0.0.1", 91)] {
            let fresh = successor(Some(&first), false, host, day).unwrap();
            assert!(!fresh.accepts(&first.token()) && on_day(day + 89) < fresh.current.not_after);
        }
    }
}
