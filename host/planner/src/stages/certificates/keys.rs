//! Keeps a key that serves a listener from being replaced by one that clients would refuse.

use std::collections::HashMap;

use jiff::Timestamp;
use pilotage_crds::{GoodKey, Key, Kind, ObjectId};
use pilotage_model::{DataReference, Listener, ReferenceRole};

use crate::catalog::Observed;
use crate::hold::{Blocker, Hold};
use crate::object_data::ObjectData;
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Context;
use crate::stages::sources::ListenerSource;

/// The result of checking the tenant's own certificates against their listeners.
#[derive(Default)]
pub(crate) struct KeyChecks {
    /// The keys that fit their listeners. They are stored with the decision.
    pub(crate) good: Vec<GoodKey>,
    /// One hold for each unfit Secret whose earlier copy stays in the clusters.
    pub(crate) blockers: Vec<Blocker>,
    /// The hold on every Delivery, when a listener names an unfit Secret in place of a good one.
    pub(crate) delivery_blocker: Option<Blocker>,
    pub(crate) warnings: Vec<Problem>,
    /// The next time at which one of the certificates becomes valid or expires.
    pub(super) expiry: Option<Timestamp>,
}

/// A key that has expired is not worth keeping.
fn is_unexpired(key: &GoodKey, now: Timestamp) -> bool {
    key.not_after.parse::<Timestamp>().is_ok_and(|end| end > now)
}

/// Whether a Secret has become unfit for a listener that a held cluster serves. The Gateway itself may no longer have
/// that listener.
pub(crate) fn has_become_unfit(secret: &Key, data: &ObjectData, observed: &Observed) -> bool {
    let Ok(certificate) = data.certificate() else { return false };
    let (name, now) = (secret.to_string(), observed.now);
    let earlier = observed.placement.iter().flat_map(|last| &last.spec.keys);
    let mut earlier = earlier.filter(|key| key.secret == name && is_unexpired(key, now));
    earlier.any(|key| certificate.defect(key.hostname.as_deref(), now).is_some())
}

impl KeyChecks {
    /// Checks the certificates of every accepted listener.
    pub(super) fn run(context: &Context<'_>, sources: &[ListenerSource]) -> Self {
        let Context { last, observed, .. } = context;
        let mut delivered: HashMap<(&str, Option<&str>), Vec<&GoodKey>> = HashMap::new();
        for key in &last.keys {
            if last.secrets.binary_search(&key.secret).is_ok() && is_unexpired(key, observed.now) {
                delivered.entry((&key.listener, key.hostname.as_deref())).or_default().push(key);
            }
        }
        let mut checks = Self::default();
        for source in sources {
            let references = source.object.references();
            for (index, listener) in source.accepted() {
                let name = source.object.qualified_name(listener);
                let earlier = delivered.get(&(name.as_str(), listener.hostname())).cloned().unwrap_or_default();
                let own = references.iter().filter(|reference| reference.role == ReferenceRole::Listener(index));
                checks.check_listener(context, source, listener, own, &earlier);
            }
        }
        checks
    }

    /// `earlier` are the good keys that the clusters have for this listener.
    fn check_listener<'a>(
        &mut self,
        context: &Context<'_>,
        source: &ListenerSource,
        listener: Listener<'_>,
        references: impl Iterator<Item = &'a DataReference>,
        earlier: &[&GoodKey],
    ) {
        let (now, owner) = (context.observed.now, &source.object.id);
        let lookup = |id: &ObjectId| context.fallback.original(id);
        let is_gateway = owner.kind == Kind::Gateway;
        let good_before = self.good.len();
        let mut first_new_unfit = None;
        for reference in references {
            let (id, secret) = (&reference.target, reference.target.key.to_string());
            let before = earlier.iter().copied().find(|key| key.secret == secret);
            let data = source.resolver(&lookup).find(reference).ok().filter(|data| !data.is_issued());
            let Some(certificate) = data.as_ref().and_then(|data| data.certificate().ok()) else {
                self.good.extend(before.cloned());
                continue;
            };
            self.expiry = certificate.next_change(now).into_iter().chain(self.expiry).min();
            let Some(defect) = certificate.defect(listener.hostname(), now) else {
                self.good.push(GoodKey {
                    listener: source.object.qualified_name(listener),
                    hostname: listener.hostname().map(str::to_owned),
                    secret,
                    not_after: certificate.not_after.to_string(),
                });
                continue;
            };
            let what = format!("the certificate in the Secret {secret} {defect}");
            let error =
                owner.error(reference.field(), format!("{what}, so the clusters keep the last good key; replace it"));
            let blocker = Blocker::held(Hold::INVALID_CERTIFICATE, error);
            match before {
                // A ListenerSet must not be able to stop another namespace from renewing a Secret.
                Some(before) if is_gateway || id.key.namespace == owner.key.namespace => {
                    context
                        .fallback
                        .withhold(id, format!("its certificate {defect}, so the clusters keep the last good key"));
                    self.keep(&[before]);
                    if is_gateway {
                        self.blockers.push(blocker);
                    }
                }
                _ => {
                    let warning = owner.warning(reference.field(), format!("{what}; clients will refuse it"));
                    first_new_unfit.get_or_insert((blocker, warning));
                }
            }
        }
        let Some((blocker, warning)) = first_new_unfit else { return };
        let replaces_every_good_key = self.good.len() == good_before && !earlier.is_empty();
        if is_gateway && replaces_every_good_key {
            self.keep(earlier);
            self.delivery_blocker.get_or_insert(blocker);
        } else {
            self.warnings.push(warning);
        }
    }

    fn keep(&mut self, keys: &[&GoodKey]) {
        self.expiry = keys.iter().filter_map(|key| key.not_after.parse().ok()).chain(self.expiry).min();
        self.good.extend(keys.iter().copied().cloned());
    }
}
