//! A key that serves a listener is not replaced by one that clients would refuse.

use jiff::Timestamp;
use pilotage_crds::{GoodKey, Kind, ObjectId};

use super::lost::Lost;
use crate::gateway::{Part, Reference, Role, references};
use crate::hold::{Hold, Stop};
use crate::problem::{Blame, Problem};
use crate::{Observed, SecretCopy};

/// What the hub makes of the tenant's own certificates.
#[derive(Default)]
pub(super) struct Keys {
    /// To be stored with the decision.
    pub(super) good: Vec<GoodKey>,
    /// The holds on Secrets whose clusters keep their copy.
    pub(super) stops: Vec<Stop>,
    /// The hold on all that clusters get, since a listener now names an unfit Secret in place of a good one.
    pub(super) block: Option<Stop>,
    pub(super) warnings: Vec<Problem>,
    /// When one of the certificates starts or ends.
    pub(super) expiry: Option<Timestamp>,
}

/// A key that has run out itself is not worth keeping.
fn lasts(key: &GoodKey, now: Timestamp) -> bool {
    key.not_after.parse::<Timestamp>().is_ok_and(|end| end > now)
}

/// Whether a Secret has become unfit for a listener of a held cluster, which the Gateway may no longer have.
pub(super) fn is_spoiled(secret: &SecretCopy, observed: &Observed) -> bool {
    let (name, now) = (secret.key.to_string(), observed.now);
    let earlier = observed.placement.iter().flat_map(|last| &last.spec.keys);
    let mut earlier = earlier.filter(|key| key.secret == name && lasts(key, now));
    secret.source.certificate().is_ok_and(|it| earlier.any(|key| it.flaw(key.hostname.as_deref(), now).is_some()))
}

impl Keys {
    /// `delivered` are the good keys of the last decision that clusters have.
    pub(super) fn check(parts: &[Part], delivered: &[&GoodKey], lost: &Lost<'_>, now: Timestamp) -> Self {
        let mut keys = Self::default();

        let mut earlier: Vec<&GoodKey> = delivered.iter().copied().filter(|key| lasts(key, now)).collect();
        earlier.sort_by_key(|key| &key.listener);
        for part in parts {
            let all = references(part.object.spec(), &part.object.key().namespace);
            for (index, listener) in
                part.object.listeners().iter().enumerate().filter(|(it, _)| part.refusals[*it].is_none())
            {
                let (name, hostname) = (part.name_of(listener), listener["hostname"].as_str().map(str::to_owned));
                let own = earlier[earlier.partition_point(|key| key.listener < name)..].iter().copied();
                let own = own.take_while(|key| key.listener == name).filter(|key| key.hostname == hostname).collect();
                let blank = GoodKey { listener: name.clone(), hostname: hostname.clone(), ..GoodKey::default() };
                let named = all.iter().filter(|reference| reference.role == Role::Listener(index));
                keys.check_listener(part, named, blank, own, lost, now);
            }
        }
        keys
    }

    fn check_listener<'a>(
        &mut self,
        part: &Part,
        named: impl Iterator<Item = &'a Reference>,
        blank: GoodKey,
        earlier: Vec<&GoodKey>,
        lost: &Lost<'_>,
        now: Timestamp,
    ) {
        let lookup = |id: &ObjectId| lost.original(id);
        let (resolver, owner) = (part.resolver(&lookup), &part.object.id);
        let is_gateways = owner.kind == Kind::Gateway;
        let (known, mut replacement) = (self.good.len(), None);
        for reference in named {
            let (id, secret) = (&reference.target, reference.target.key.to_string());
            let before = earlier.iter().copied().find(|key| key.secret == secret);
            let source = resolver.find(reference).ok().filter(|source| !source.is_issued());
            let Some(certificate) = source.as_ref().and_then(|source| source.certificate().ok()) else {
                self.good.extend(before.cloned());
                continue;
            };
            let turns = [certificate.not_before, certificate.not_after].into_iter().filter(|time| *time > now);
            self.expiry = turns.chain(self.expiry).min();
            let Some(flaw) = certificate.flaw(blank.hostname.as_deref(), now) else {
                self.good.push(GoodKey { secret, not_after: certificate.not_after.to_string(), ..blank.clone() });
                continue;
            };
            let what = format!("the certificate in the Secret {secret} {flaw}");
            let held =
                owner.error(reference.field(), format!("{what}, so the clusters keep the last good key; replace it"));
            // A set must not keep another namespace from renewing its Secret.
            match before.filter(|_| is_gateways || id.key.namespace == resolver.namespace) {
                Some(before) => {
                    lost.keep_copy(id, format!("its certificate {flaw}, so the clusters keep the last good key"));
                    self.keep(&[before]);
                    self.stops.extend(is_gateways.then(|| Stop::held(Hold::INVALID_CERTIFICATE, held)));
                }
                None => {
                    replacement = replacement
                        .or(Some((held, owner.warning(reference.field(), format!("{what}; clients will refuse it")))))
                }
            }
        }
        match replacement {
            Some((held, _)) if is_gateways && self.good.len() == known && !earlier.is_empty() => {
                self.keep(&earlier);
                self.block.get_or_insert(Stop::held(Hold::INVALID_CERTIFICATE, held));
            }
            other => self.warnings.extend(other.map(|(_, warning)| warning)),
        }
    }

    fn keep(&mut self, keys: &[&GoodKey]) {
        self.expiry = keys.iter().filter_map(|key| key.not_after.parse().ok()).chain(self.expiry).min();
        self.good.extend(keys.iter().copied().cloned());
    }
}
