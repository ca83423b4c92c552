//! Says why a gateway moves: which edits lie between its last plan and this one, and what they did to the choice.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{Edit, PolicyKind, names};
use pilotage_model::text::printable;
use serde_json::{Value, json};

use crate::catalog::Inputs;
use crate::edit::{MAX_EDITS, compare, describe, edit, spoken};
use crate::fleet::Cluster;
use crate::plan::Plan;
use crate::policy::Policy;
use crate::problem::field_path;
use crate::stages::context::Context;

/// Edits, each with the words for it.
#[derive(Default)]
struct Causes {
    phrases: Vec<String>,
    edits: Vec<Edit>,
}

/// Returns the cause in words, and the edits that it names. Both are empty for a gateway's first placement.
pub(crate) fn of_move(context: &Context<'_>, plan: &Plan) -> (String, Vec<Edit>) {
    let moves = &plan.placement.moves;
    let is_first = context.observed.placement.is_none();
    if is_first || (moves.added.is_empty() && moves.removed.is_empty()) {
        return Default::default();
    }
    let mut causes = Causes::default();
    if let Some(earlier) = &context.observed.earlier_inputs {
        causes.compare_rules(earlier, context.inputs);
        for name in moves.removed.iter().take(MAX_EDITS).chain(moves.added.iter().take(MAX_EDITS)) {
            causes.compare_cluster(name, earlier, context);
        }
    }
    causes.compare_other_inputs(context, plan);
    let edited = causes.phrases.join(" and ");
    let text = match effect(context, plan, &causes) {
        Some(effect) if edited.is_empty() => effect,
        Some(effect) => format!("{edited}, so {effect}"),
        None => edited,
    };
    (text, causes.edits)
}

/// Says why the first removed cluster is left out.
fn effect(context: &Context<'_>, plan: &Plan, causes: &Causes) -> Option<String> {
    let left_out = plan.placement.first_removed.as_ref()?;
    let (name, added) = (&left_out.name, &plan.placement.moves.added);
    let winners = plan.targets.chosen.iter().filter(|target| added.binary_search(&target.cluster.name).is_ok());
    let winner = winners.min_by(|a, b| a.score.total_cmp(&b.score));
    let old_score = context.last.clusters.iter().find(|cluster| cluster.name == *name).map(|cluster| cluster.score);
    Some(match (left_out.score, winner) {
        (Some(score), Some(winner)) if score < winner.score && old_score.is_some_and(|old| score < old) => {
            let is_subject = matches!(&causes.edits[..], [edit] if edit.object == cluster_object(name));
            let whose = if is_subject { "its".to_owned() } else { format!("{name}'s") };
            format!("{whose} score fell below {}'s", winner.cluster.name)
        }
        (Some(score), Some(winner)) if score < winner.score => {
            format!("{}'s score is above {name}'s", winner.cluster.name)
        }
        _ => format!("{name} is left out: {}", left_out.why),
    })
}

fn cluster_object(name: &str) -> String {
    format!("Cluster/{name}")
}

fn placement_policies(inputs: &Inputs) -> BTreeMap<String, &Policy> {
    let policies = inputs.policies.iter().filter(|policy| policy.kind == PolicyKind::Placement && !policy.shadow);
    policies.map(|policy| (policy.id.to_string(), &**policy)).collect()
}

impl Causes {
    fn add(&mut self, subject: &str, edit: Edit) {
        let phrase = format!("{subject} {}", describe(&edit));
        self.push(phrase, edit);
    }

    /// Adds something that happened to an object as a whole.
    fn add_event(&mut self, object: &str, phrase: String) {
        self.push(phrase, Edit { object: object.to_owned(), ..Edit::default() });
    }

    fn push(&mut self, phrase: String, edit: Edit) {
        if self.edits.len() < MAX_EDITS {
            self.phrases.push(phrase);
            self.edits.push(edit);
        }
    }

    /// Compares the Gateway's annotation, its PlacementPolicies and their plugins.
    fn compare_rules(&mut self, earlier: &Inputs, inputs: &Inputs) {
        let [old, new] = [earlier, inputs].map(|inputs| json!(inputs.gateway.selector()));
        if old != new {
            let field = field_path("metadata.annotations", names::PLACEMENT);
            self.add("the Gateway's selector", edit(&inputs.gateway.id.to_string(), &field, &old, &new));
        }
        let [old, new] = [earlier, inputs].map(placement_policies);
        for object in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let name = spoken(object);
            match (old.get(object), new.get(object)) {
                (Some(old), Some(new)) if old.digest != new.digest => self.compare_policy(object, old, new),
                (Some(_), Some(policy)) => {
                    if let Some(plugin) = policy.plugin()
                        && earlier.plugins.get(plugin) != inputs.plugins.get(plugin)
                    {
                        self.add_event(&format!("Plugin/{plugin}"), format!("Plugin {plugin} loaded a version"));
                    }
                }
                (None, _) => self.add_event(object, format!("{name} began to apply")),
                (_, None) => self.add_event(object, format!("{name} was deleted or stopped applying")),
            }
        }
    }

    fn compare_policy(&mut self, object: &str, old: &Policy, new: &Policy) {
        let Some((old, new)) = old.spec.as_ref().zip(new.spec.as_ref()) else {
            return self.add_event(object, format!("{} was edited", spoken(object)));
        };
        let mut edits = Vec::new();
        compare(object, "spec", &old.unpack(), &new.unpack(), &mut edits);
        for edit in edits {
            self.add(&format!("{} of {}", edit.field, spoken(object)), edit);
        }
    }

    /// Adds what else the placement hook has read and may have changed. The time, the states and the neighbours change
    /// often, so they are named only for a move that has no other cause.
    fn compare_other_inputs(&mut self, context: &Context<'_>, plan: &Plan) {
        let (Some(old), Some(new)) = (&context.last.decided_by, &plan.placement.decided_by) else { return };
        let policies = placement_policies(context.inputs);
        let Some(policy) = policies.values().find(|policy| !policy.shared && policy.id.key.name == new.policy) else {
            return;
        };
        if (&old.policy, old.generation) != (&new.policy, new.generation) {
            return;
        }
        if old.params_digest != new.params_digest {
            let config_maps: BTreeSet<String> = policy.config_maps().map(ToString::to_string).collect();
            let names = Vec::from_iter(config_maps.iter().map(|object| spoken(object))).join(" or ");
            self.add_event(config_maps.first().map_or("", String::as_str), format!("{names} was edited"));
        }
        if !self.phrases.is_empty() {
            return;
        }
        let now = context.hooks.now_of(policy).map(|now| now.to_string());
        let earlier = context.observed.earlier_inputs.as_ref();
        if plan.reads.standings && earlier.is_some_and(|earlier| earlier.standings != context.inputs.standings) {
            self.phrases.push("the gateway's state in a cluster changed".to_owned());
        } else if let Some(now) = now.filter(|now| Some(now) > context.last.now.as_ref()) {
            self.phrases.push(format!("the time reached {now}"));
        } else if plan.reads.neighbours.is_some() && earlier.is_some() {
            self.phrases.push("an earlier gateway came, moved or went".to_owned());
        }
    }

    /// Compares what the plan has read of one cluster.
    fn compare_cluster(&mut self, name: &str, earlier: &Inputs, context: &Context<'_>) {
        let find = |inputs: &Inputs| inputs.fleet.index_of(name).map(|index| inputs.fleet.cluster(index).clone());
        let object = cluster_object(name);
        let (old, new) = match (find(earlier), find(context.inputs)) {
            (Some(old), Some(new)) => (old, new),
            (None, Some(_)) => return self.add_event(&object, format!("{name} was registered")),
            (Some(_), None) => return self.add_event(&object, format!("{name} was removed")),
            (None, None) => return,
        };
        let sections = [("label", &old.labels, &new.labels), ("annotation", &old.annotations, &new.annotations)];
        for (noun, old, new) in sections {
            for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                let is_read = key == names::TAINTS || context.view.reads().has_key(key);
                let [old, new]: [Value; 2] = [old, new].map(|map| json!(map.get(key)));
                if old != new && is_read {
                    let field = field_path(&format!("metadata.{noun}s"), key);
                    self.add(&format!("{name}'s {noun} {}", printable(key)), edit(&object, &field, &old, &new));
                }
            }
        }
        let index = context.inputs.fleet.index_of(name).unwrap_or_default();
        for key in old.properties.keys().chain(new.properties.keys()).collect::<BTreeSet<_>>() {
            let [old, new]: [Value; 2] = [&old, &new].map(|cluster| json!(cluster.properties.get(key)));
            if old != new && context.view.reads().has_property(index, key) {
                let subject = format!("{name}'s property {}", printable(key));
                self.add(&subject, edit(&object, &field_path("properties", key), &old, &new));
            }
        }
        let is_alive = |cluster: &Cluster| cluster.ready && cluster.absence.is_none();
        if is_alive(&old) != is_alive(&new) {
            let what = if is_alive(&new) { "called" } else { "fell silent" };
            self.add_event(&object, format!("{name}'s agent {what}"));
        }
    }
}
