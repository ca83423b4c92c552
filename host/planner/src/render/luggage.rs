//! What goes to a cluster with a Gateway: what it names, its sets, its attached policies, and their counters.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use pilotage_crds::{Key, Kind, ObjectId, PackedObject};
use serde_json::{Value, json};

use super::built_in::{self, HubJobs, bare, mark};
use super::companions::Companions;
use super::parcel::{OPAQUE, REDIS_URL, TLS};
use super::{Cargo, LastGood, Parcel, Pass, SecretCopy, checks, drop_refused_listeners};
use crate::class::Parameters;
use crate::fleet::Cluster;
use crate::gateway::{Resolver, references};
use crate::hold::Stop;
use crate::plan::Context;
use crate::problem::{Blame, Problem};
use crate::source::{CA_CERTIFICATE, Source};

#[derive(Clone, Default)]
pub(super) struct Luggage {
    pub(super) objects: Vec<PackedObject>,
    pub(super) secrets: Vec<SecretCopy>,

    /// See [`Parcel::held`].
    pub(super) held: Vec<ObjectId>,
}

impl Luggage {
    fn add(&mut self, object: &Value) {
        self.objects.push(PackedObject::of(object));
    }

    fn with(mut self, object: &Value) -> Self {
        self.add(object);
        self
    }

    /// A set or a policy as `last` has it, with its Secrets and grants.
    fn kept(id: &ObjectId, last: Option<&Parcel>) -> Self {
        let mut luggage = Self { held: vec![id.clone()], ..Self::default() };
        let Some((last, copy)) = last.and_then(|last| Some((last, last.copy_of(id)?))) else { return luggage };
        let copy = copy.unpack();
        let named = references(&copy["spec"], &Key::of(&copy).namespace);
        for object in &last.objects {
            let is_named = id.kind == Kind::ListenerSet && named.iter().any(|it| Some(&it.target) == object.id());
            let is_grant = object.is(Kind::ReferenceGrant)
                && object.source() == Some(&id.key)
                && object.unpack()["spec"]["from"][0]["kind"] == id.kind.name();
            if is_named || is_grant || object.is_copy_of(id) {
                luggage
                    .secrets
                    .extend(last.secrets.iter().filter(|it| is_named && Some(&it.key) == object.source()).cloned());
                luggage.objects.push(object.clone());
            }
        }
        luggage
    }

    /// Sets can share a Secret with each other and with the Gateway, which is sent once.
    pub(super) fn join(mut self, others: impl IntoIterator<Item = Self>) -> Self {
        let mut others =
            others.into_iter().filter(|other| !other.objects.is_empty() || !other.held.is_empty()).peekable();
        if others.peek().is_none() {
            return self;
        }
        let identity = |object: &PackedObject| (object.id().cloned(), object.source().cloned());
        let mut seen: HashSet<_> = self.objects.iter().map(identity).collect();
        let mut copied: HashSet<_> = self.secrets.iter().map(|secret| secret.key.clone()).collect();
        for other in others {
            self.objects.extend(other.objects.into_iter().filter(|it| seen.insert(identity(it))));
            self.held.extend(other.held);
            self.secrets.extend(other.secrets.into_iter().filter(|secret| copied.insert(secret.key.clone())));
        }
        self
    }
}

pub(super) fn pack(
    gathered: BTreeMap<ObjectId, Arc<Source>>,
    companions: &Companions<'_>,
    pass: &mut Pass<'_, '_>,
) -> Result<Luggage, Stop> {
    let mut luggage = Luggage::default();
    for (id, source) in &gathered {
        let mut object = bare(id.kind, &companions.downstream(&id.key));
        if id.kind == Kind::Secret {
            object["type"] = json!(TLS);
            luggage.secrets.push(SecretCopy::new(id.key.clone(), source.clone(), TLS));
        } else {
            object["data"] = json!({CA_CERTIFICATE: source.ca_bundle().unwrap_or_default()});
            object = pass.run(id.kind, object, |_| Ok(()))?;
        }
        luggage.add(&mark(object, &id.key));
    }
    companions.grants(gathered.keys()).iter().for_each(|grant| luggage.add(grant));
    Ok(luggage)
}

/// The sets, with what they name, and the attached policies.
pub(super) fn followers(
    context: &Context<'_>,
    cargo: &Cargo<'_>,
    parameters: &Parameters,
    pass: &mut Pass<'_, '_>,
    last_good: &LastGood<'_>,
    warnings: &mut BTreeSet<Problem>,
) -> Result<Luggage, Stop> {
    let mut results = Vec::new();
    for policy in &cargo.attached {
        let base = built_in::copy(&policy.object, parameters, HubJobs::ALL);
        let object = pass.run(policy.id.kind, base.clone(), |object| checks::check_targets(object, &base));
        results.push((&policy.id, object.map(|object| Luggage::default().with(&mark(object, &policy.id.key)))));
    }
    for (set, grants) in &cargo.sets {
        let companions = Companions::new(set, parameters, Resolver::new(&set.id, grants, context.lookup));
        let base = built_in::listener_set(set, parameters);
        let check = |object: &Value| checks::check_targets(object, &base).and_then(|()| companions.check_reach(object));
        let luggage = pass.run(Kind::ListenerSet, base.clone(), check).and_then(|mut object| {
            if drop_refused_listeners(&mut object).is_err() {
                return Ok(Luggage::default());
            }
            Ok(pack(companions.gather(&mut object, warnings), &companions, pass)?.with(&mark(object, set.key())))
        });
        results.push((&set.id, luggage));
    }
    // What another namespace writes must not hold the cluster for everyone.
    let last = OnceCell::new();
    let settled = results.into_iter().map(|(id, result)| match result {
        Err(Stop::Held(hold)) if id.key.namespace != cargo.gateway.key().namespace && !hold.is_transient() => {
            let Problem { object, field, message, .. } = hold.problem;
            warnings.insert(object.warning(field, format!("{message} (on {id}, which stays as it was)")));
            Ok(Luggage::kept(id, last.get_or_init(last_good).as_deref()))
        }
        result => result,
    });
    let settled = settled.collect::<Result<Vec<_>, _>>()?;
    let kept = cargo.kept.iter().map(|id| Luggage::kept(id, last.get_or_init(last_good).as_deref()));
    Ok(Luggage::default().join(settled.into_iter().chain(kept)))
}

/// What points a cluster's Limitador at the shared Redis, if the gateway has a rate limit and there is one.
pub(super) fn counters(
    context: &Context<'_>,
    cargo: &Cargo<'_>,
    cluster: &Cluster,
    warnings: &mut BTreeSet<Problem>,
) -> Luggage {
    let mut luggage = Luggage::default();
    if !cargo.attached.iter().any(|policy| policy.id.kind == Kind::RateLimitPolicy) {
        return luggage;
    }
    let (redis, limitador) = (context.redis_of(cluster), &context.inputs.settings.limitador);
    let Some(source) = (context.lookup)(&redis) else { return luggage };
    if source.get(REDIS_URL).is_none_or(<[u8]>::is_empty) {
        warnings
            .insert(redis.warning("data", format!("has no {REDIS_URL}, so each cluster counts for itself; add it")));
        return luggage;
    }
    let mut secret = bare(Kind::Secret, &Key::new(&limitador.namespace, &redis.key.name));
    secret["type"] = json!(OPAQUE);
    let mut storage = bare(Kind::Limitador, limitador);
    storage["spec"] = json!({"storage": {"redis": {"configSecretRef": {"name": redis.key.name}}}});
    [secret, storage].into_iter().for_each(|object| luggage.add(&mark(object, &redis.key)));
    luggage.secrets.push(SecretCopy::new(redis.key, source, OPAQUE));
    luggage
}
