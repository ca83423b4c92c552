//! Applies the objects of all Deliveries, kind by kind, each once what it depends on is there.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use futures::future::join_all;
use pilotage_client::Update;
use pilotage_crds::{Key, Kind, ObjectId, ObjectState};

use crate::apply::Applier;
use crate::live::Live;
use crate::outcome::Outcome;
use crate::ownership::Marks;
use crate::parcel::Parcel;
use crate::references::named_by;
use crate::view::{Feed, View};
use crate::wanted::{Claim, Claims, claims};
use crate::{AT_ONCE, CORE_KINDS};

/// For each Delivery that is not virtual, by name: what became of each of its objects.
pub(crate) type Outcomes = BTreeMap<String, Vec<Outcome>>;

struct Dispatch<'a> {
    view: &'a View,
    marks: &'a Marks,
    claims: &'a Claims<'a>,
    /// The Secrets for a Limitador that is not there. A cluster that cannot use Redis gets no password for it.
    unused: BTreeSet<ObjectId>,
    /// The Gateways that have AuthPolicies, and are yet to be made.
    unborn: BTreeSet<&'a ObjectId>,
    done: HashMap<&'a ObjectId, Outcome>,
}

/// Objects that weigh more than this are written one at a time, since each is then parsed several times over.
const LARGE_BYTES: usize = 64 << 10;

/// The places of the AuthPolicies that a Delivery's Gateway must not be made without: those of its own namespace.
fn guards(parcel: &Parcel) -> impl Iterator<Item = usize> {
    let is_own = |source: &Key| source.namespace == parcel.delivery.spec.gateway.namespace;
    let objects = parcel.objects().iter().enumerate();
    objects.filter(move |(_, it)| it.is(Kind::AuthPolicy) && it.source().is_some_and(is_own)).map(|(index, _)| index)
}

pub(crate) async fn dispatch(view: &mut View, applier: &mut Applier<'_>, marks: &Marks) -> Outcomes {
    let claims = claims(view);
    applier.retain(|id| claims.contains_key(id));
    let absent = claims.iter().filter(|(id, _)| id.kind == Kind::Limitador && !view.objects.contains_key(id));
    let unused = absent.flat_map(|(_, claims)| named_by(&claims[0].object.unpack())).collect();
    let (mut unborn, mut done) = (BTreeSet::new(), HashMap::new());
    for (id, claims) in claims.iter().filter(|(id, _)| id.kind == Kind::Gateway && !view.objects.contains_key(id)) {
        if claims[0].parcel.objects().iter().any(|it| it.is(Kind::AuthPolicy)) {
            match applier.is_vacant(id).await {
                Ok(is_vacant) => unborn.extend(is_vacant.then_some(*id)),
                Err(error) => drop(done.insert(*id, Outcome::refused(id.kind, error.to_string()))),
            }
        }
    }
    let mut dispatch = Dispatch { view, marks, claims: &claims, unused, unborn, done };
    let mut written = Vec::new();
    for kind in &view.kinds {
        let mut ready = Vec::new();
        for (id, claims) in claims.iter().filter(|(id, _)| id.kind == *kind) {
            match dispatch.hindrance(id, claims) {
                Some(outcome) => drop(dispatch.done.insert(id, outcome)),
                None => ready.push((*id, claims)),
            }
        }
        let (large, small): (Vec<_>, Vec<_>) =
            ready.into_iter().partition(|(_, claims)| claims[0].object.weight() > LARGE_BYTES);
        for chunk in small.chunks(AT_ONCE).chain(large.chunks(1)) {
            let attempts = chunk.iter().map(|(id, claims)| applier.attempt(id, claims, view.objects.get(id), marks));
            for (attempt, (id, _)) in join_all(attempts).await.into_iter().zip(chunk) {
                let (outcome, object) = applier.record(id, attempt);
                dispatch.done.insert(id, outcome);
                written.extend(object.map(|object| (*kind, object)));
            }
        }
    }
    let of_parcel = |parcel: &Parcel| (0..parcel.items.len()).map(|index| dispatch.outcome(parcel, index)).collect();
    let real = view.parcels.iter().filter(|(_, parcel)| !parcel.is_virtual());
    let outcomes = real.map(|(name, parcel)| (name.clone(), of_parcel(parcel))).collect();
    for (kind, object) in written {
        view.observe(Feed::Cluster(kind), Update::Written(object.unpack()));
    }
    outcomes
}

/// The object in the cluster that stands for one of a Delivery's, if it is ours.
pub(crate) fn counterpart<'a>(view: &'a View, marks: &Marks, parcel: &Parcel, index: usize) -> Option<&'a Live> {
    let live = view.objects.get(parcel.items.get(index)?.id.as_ref()?)?;
    (marks.own(&live.head) && live.source().as_ref() == parcel.objects()[index].source()).then_some(live)
}

impl Dispatch<'_> {
    fn outcome(&self, parcel: &Parcel, index: usize) -> Outcome {
        let Some(id) = &parcel.items[index].id else {
            let message = "this agent does not apply that kind; register the cluster again, with --attached-kind";
            return Outcome::blocking(ObjectState::Failed, message);
        };
        if !self.claims[id][0].provides(&parcel.objects()[index]) {
            return Outcome::rival();
        }
        self.done.get(id).cloned().unwrap_or_else(|| Outcome::blocking(ObjectState::Pending, "its turn has not come"))
    }

    /// Why an object is not even tried.
    fn hindrance(&self, id: &ObjectId, claims: &[Claim<'_>]) -> Option<Outcome> {
        let Claim { parcel, index, .. } = claims[0];
        let waits_for = |index: usize| {
            let needed = parcel.items[index].id.as_ref()?;
            Some(Outcome::blocking(ObjectState::Pending, format!("it waits for {needed}")))
        };
        let is_limitador = id.kind == Kind::Limitador;
        if is_limitador && !self.view.objects.contains_key(id) {
            let message =
                "the agent finds no such Limitador; install Kuadrant, or name its Limitador with the hub's --limitador";
            return Some(Outcome::blocking(ObjectState::Failed, message));
        }
        if self.unused.contains(id) {
            return Some(Outcome::blocking(ObjectState::Pending, "it waits for its Limitador"));
        }
        if let Some(outcome) = self.done.get(id) {
            return Some(outcome.clone());
        }
        // What attaches to a Gateway by name would otherwise attach to someone else's.
        let has_gateway = |claim: &Claim<'_>| {
            let is_next = |gateway: &ObjectId| {
                self.unborn.contains(gateway) && std::ptr::eq(self.claims[gateway][0].parcel, claim.parcel)
            };
            (id.kind == Kind::AuthPolicy && claim.parcel.items[0].id.as_ref().is_some_and(is_next))
                || self.outcome(claim.parcel, 0).is_applied()
                || counterpart(self.view, self.marks, claim.parcel, 0).is_some()
        };
        let attaches = !is_limitador && !CORE_KINDS.contains(&id.kind);
        if attaches && !claims.iter().filter(|claim| claims[0].provides(claim.object)).any(has_gateway) {
            return waits_for(0);
        }
        if self.unborn.contains(id) {
            let mut outcomes = guards(parcel).map(|index| (&parcel.items[index].key, self.outcome(parcel, index)));
            if let Some((policy, outcome)) = outcomes.find(|(_, outcome)| !outcome.is_applied()) {
                let message = format!("it is not made without its AuthPolicy {policy}: {}", outcome.message);
                return Some(Outcome::blocking(outcome.state, message));
            }
        }
        let is_missing = |needed: &usize| {
            let outcome = self.outcome(parcel, *needed);
            outcome.blocks || (is_limitador && !outcome.is_applied())
        };
        parcel.items[index].needs.iter().copied().find(is_missing).and_then(waits_for)
    }
}
