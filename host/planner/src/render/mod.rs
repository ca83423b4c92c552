//! The form in which each cluster gets a gateway: the built-in step, the tenant's transforms, the
//! shared ones, and then the objects that the result names.

mod built_in;
mod cargo;
mod checks;
mod companions;
mod luggage;
mod parcel;
mod screen;
mod transform;

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{Delegation, Key, Kind, ObjectId, PackedObject};
use serde_json::Value;

pub use self::built_in::HubJobs;
use self::built_in::mark;
pub(crate) use self::cargo::Cargo;
use self::companions::Companions;
use self::luggage::{Luggage, counters, followers, pack};
pub(crate) use self::parcel::{Delivered, TLS};
pub use self::parcel::{Parcel, SecretCopy};
pub(crate) use self::screen::Screen;
use self::transform::Transformer;
use crate::class::Parameters;
use crate::dns::Hosts;
use crate::evaluator::Meter;
use crate::fleet::FleetView;
use crate::gateway::refusals;
use crate::hold::{Hold, Stop};
use crate::plan::{Context, Detail};
use crate::policy::Policy;
use crate::problem::{Blame, Problem};

/// What one step of the transform hook did to one object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The policy; `None` for the built-in step.
    pub policy: Option<ObjectId>,
    /// The object before.
    pub before: Value,
    /// The object after.
    pub after: Value,
}

/// Gives a cluster's last Delivery as a parcel.
type LastGood<'a> = dyn Fn() -> Option<Arc<Parcel>> + 'a;

pub(crate) struct Renderer<'a> {
    context: &'a Context<'a>,
    view: &'a FleetView,
    cargo: &'a Cargo<'a>,
    parameters: &'a Parameters,
    companions: Companions<'a>,
    transformers: Vec<Transformer<'a>>,
    /// The Gateway after the built-in step.
    base: Value,
    delegation: Option<Delegation>,
    /// What every cluster gets that no transform selects: a tenant's own, and a shared one.
    untransformed: [Option<Arc<Parcel>>; 2],
    /// What goes with a Gateway whose transforms leave its listeners and its TLS alone, as most do.
    usual: Option<Luggage>,
    /// The sets and the attached policies, for clusters whose transforms leave those alone.
    usual_followers: Option<Luggage>,
    meter: Meter,
    pub(crate) warnings: BTreeSet<Problem>,
}

fn has_same_references(one: &Value, other: &Value) -> bool {
    ["listeners", "tls"].iter().all(|field| one["spec"][field] == other["spec"][field])
}

/// The transforms of one cluster as they run.
struct Pass<'a, 'b> {
    transformers: Vec<&'a Transformer<'b>>,
    cluster: Value,
    meter: &'a mut Meter,
    /// `None` unless the plan is to be explained.
    steps: Option<&'a mut Vec<Step>>,
}

impl Pass<'_, '_> {
    fn covers(&self, kind: Kind) -> bool {
        self.transformers.iter().any(|transformer| transformer.covers(kind))
    }

    fn run(
        &mut self,
        kind: Kind,
        mut object: Value,
        check: impl Fn(&Value) -> Result<(), String>,
    ) -> Result<Value, Stop> {
        let id = ObjectId::new(kind, Key::of(&object));
        for transformer in self.transformers.iter().filter(|transformer| transformer.covers(kind)) {
            let before = self.steps.is_some().then(|| object.clone());
            transformer.run(&id, &mut object, &self.cluster, self.meter)?;
            check(&object).map_err(|why| transformer.invalid("spec", why))?;
            if let (Some(steps), Some(before)) = (&mut self.steps, before) {
                steps.push(Step { policy: Some(transformer.policy.id.clone()), before, after: object.clone() });
            }
        }
        Ok(object)
    }
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        cargo: &'a Cargo<'a>,
        view: &'a FleetView,
        parameters: &'a Parameters,
        policies: &[&'a Policy],
        hosts: &Hosts,
        jobs: HubJobs,
    ) -> Self {
        let gateway = &*cargo.gateway;
        let mut transformers: Vec<_> = policies.iter().map(|policy| Transformer::new(policy, context)).collect();
        transformers.sort_by_key(Transformer::position);
        Self {
            context,
            view,
            cargo,
            parameters,
            companions: Companions::new(gateway, parameters, cargo.resolver(context.lookup)),
            transformers,
            base: built_in::gateway(gateway, parameters, jobs),
            delegation: parameters.ingress_class.clone().map(|ingress_class| Delegation {
                gateway_class: gateway.class_name().to_owned(),
                ingress_class,
                managed_hosts: hosts
                    .ours()
                    .map(|(host, _)| host.clone())
                    .filter(|host| host.starts_with("*."))
                    .collect(),
            }),
            untransformed: [None, None],
            usual_followers: None,
            usual: None,
            meter: Meter::default(),
            warnings: BTreeSet::new(),
        }
    }

    pub(crate) fn render(
        &mut self,
        cluster: u32,
        steps: &mut Vec<Step>,
        last_good: &LastGood<'_>,
    ) -> Result<Arc<Parcel>, Stop> {
        let gateway = &self.context.inputs.gateway;
        let explain = self.context.detail == Detail::Explain;
        if explain {
            steps.push(Step { policy: None, before: gateway.variable.clone(), after: self.base.clone() });
        }
        let row = self.view.fleet().cluster(cluster);
        let transformers: Vec<_> =
            self.transformers.iter().filter(|transformer| transformer.selects(self.view, cluster)).collect();
        if let Some(parcel) = self.untransformed[usize::from(row.shared)].as_ref().filter(|_| transformers.is_empty()) {
            return Ok(parcel.clone());
        }
        let transformed_by: Vec<_> =
            transformers.iter().map(|transformer| transformer.policy.id.key.to_string()).collect();
        // Only the last transform can be blamed for what is wrong with the whole.
        let culprit = transformers.last().map_or(&gateway.id, |transformer| &transformer.policy.id);
        let mut pass = Pass {
            cluster: if transformers.iter().any(|it| it.is_code()) { self.view.variable(cluster) } else { Value::Null },
            transformers,
            meter: &mut self.meter,
            steps: explain.then_some(steps),
        };

        let is_usual = |object: &Value| has_same_references(object, &self.base);
        let check = |object: &Value| if is_usual(object) { Ok(()) } else { self.companions.check_reach(object) };
        let mut object = pass.run(Kind::Gateway, self.base.clone(), check)?;
        let may_share = is_usual(&object) && !pass.covers(Kind::ConfigMap);
        let luggage = match self.usual.clone().filter(|_| may_share) {
            Some(usual) => usual,
            None => {
                drop_refused_listeners(&mut object).map_err(|why| {
                    if refusals(&self.base["spec"]).iter().all(Option::is_some) {
                        Stop::held(Hold::INVALID_GATEWAY, gateway.id.error("spec", why))
                    } else {
                        Stop::held(Hold::INVALID_RESULT, culprit.error("spec", why))
                    }
                })?;
                let luggage =
                    pack(self.companions.gather(&mut object, &mut self.warnings), &self.companions, &mut pass)?;
                // Unless the two steps above have edited the Gateway, as they would have to for each cluster.
                if may_share && is_usual(&object) {
                    self.usual = Some(luggage.clone());
                }
                luggage
            }
        };

        let may_share = self.cargo.kept.is_empty()
            && !pass.covers(Kind::ListenerSet)
            && !self.cargo.attached.iter().any(|it| pass.covers(it.id.kind));
        let followers = match self.usual_followers.clone().filter(|_| may_share) {
            Some(usual) => usual,
            None => followers(self.context, self.cargo, self.parameters, &mut pass, last_good, &mut self.warnings)?,
        };
        if may_share && self.usual_followers.is_none() {
            self.usual_followers = Some(followers.clone());
        }
        let luggage = luggage.join([followers, counters(self.context, self.cargo, row, &mut self.warnings)]);

        let objects: Vec<_> =
            [PackedObject::of(&mark(object, gateway.key()))].into_iter().chain(luggage.objects).collect();
        checks::check_size(&objects, self.context.inputs.settings.max_delivery_bytes)
            .map_err(|why| Stop::held(Hold::LIMIT_EXCEEDED, culprit.error("spec", why)))?;
        let parcel = Arc::new(Parcel {
            objects,
            secrets: luggage.secrets,
            generation: gateway.generation,
            transformed_by,
            delegation: self.delegation.clone(),
            held: luggage.held,
            delivered_secrets_only: row.shared && !self.parameters.local_secrets,
            ..Parcel::default()
        });
        if parcel.transformed_by.is_empty() && self.cargo.kept.is_empty() {
            self.untransformed[usize::from(row.shared)] = Some(parcel.clone());
        }
        Ok(parcel)
    }
}

/// Some data planes, and for conflicts the API server, refuse a whole Gateway over one such listener.
fn drop_refused_listeners(object: &mut Value) -> Result<(), String> {
    let refusals = refusals(&object["spec"]);
    if let Some(Some(first)) = refusals.first().filter(|_| refusals.iter().all(Option::is_some)) {
        return Err(format!("no listener can be served: {}: {}", first.field, first.message));
    }
    if let Some(listeners) = object["spec"]["listeners"].as_array_mut() {
        let mut refusals = refusals.iter();
        listeners.retain(|_| refusals.next().is_some_and(Option::is_none));
    }
    Ok(())
}
