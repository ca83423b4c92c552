//! Formats the output of `pilotage explain`: one gateway's plan with every reason.

use std::collections::VecDeque;

use pilotage_crds::Key;
use pilotage_model::text::some_of;
use pilotage_planner::{Plan, Step};
use pilotage_preview::Preview;
use pilotage_preview::manifests::to_yaml;
use similar::TextDiff;

use super::table::{host_rows, hosts, rows};
use crate::output::{indented, table};

/// How many distinct steps a step is compared with. A transform that reads the cluster's name makes thousands.
const MAX_COMPARED_STEPS: usize = 100;

pub(super) fn render(preview: &Preview) -> String {
    let plan = &preview.plan;
    let mut heading = format!("Gateway {}\n", indented(&plan.gateway.key().to_string(), ""));
    if let Some(selector) = plan.gateway.selector() {
        heading += &format!("Annotation: {}\n", indented(selector, "  "));
    }
    for hold in &plan.diagnostics.holds {
        heading += &format!("Held ({}): {}\n", hold.reason, indented(&hold.to_string(), "  "));
    }
    let mut sections = vec![heading];
    if !plan.diagnostics.effects.is_empty() {
        let rows =
            plan.diagnostics.effects.iter().map(|(policy, (_, effect))| [policy.to_string(), effect.to_string()]);
        sections.push(table(["POLICY", "EFFECT"], rows));
    }
    sections.push(table(["CLUSTER", "RESULT", "SCORE", "WEIGHT", "WHY"], rows(preview, true)));
    if !plan.listeners().is_empty() {
        let rows = plan.listeners().iter().map(|listener| {
            let or_dash = |text: Option<&String>| text.map_or("-", String::as_str).to_owned();
            let secret = listener.certificate.as_ref().map(|(secret, _)| secret);
            let source = Some(listener.origin.to_string()).filter(|source| !source.starts_with("Gateway/"));
            let name = listener.own_name.to_owned() + &source.map(|set| format!(" of {set}")).unwrap_or_default();
            [name, or_dash(listener.hostname.as_ref()), listener.reason().to_owned(), or_dash(secret)]
        });
        sections.push(table(["LISTENER", "HOSTNAME", "STATE", "CERTIFICATE"], rows));
    }
    sections.extend(hosts(host_rows(preview)));
    sections.extend(transforms(plan));
    sections.extend(preview.hook_inputs().map(|input| {
        let text = format!("The {} hook of {} was given:\n{}", input.hook, input.policy, to_yaml(&input.variables));
        format!("{}\n", indented(&text, "  "))
    }));
    sections.join("\n")
}

/// Formats each distinct transform step once, as a diff, with the clusters to which it applies.
fn transforms(plan: &Plan) -> Vec<String> {
    let chosen = plan.targets.chosen.iter();
    let mut replays: Vec<_> = chosen.map(|target| (target.cluster.name.as_str(), target.steps.replay())).collect();
    let (mut sections, mut latest) = (Vec::new(), VecDeque::<(Step, Vec<&str>)>::new());
    while !replays.is_empty() {
        replays.retain_mut(|(cluster, steps)| {
            let Some(step) = steps.next() else { return false };
            match latest.iter_mut().rev().find(|(known, _)| *known == step) {
                Some((_, clusters)) => clusters.push(*cluster),
                None => latest.push_back((step, vec![*cluster])),
            }
            sections.extend(latest.drain(..latest.len().saturating_sub(MAX_COMPARED_STEPS)).map(step_section));
            true
        });
    }
    sections.extend(latest.into_iter().map(step_section));
    sections
}

fn step_section((step, clusters): (Step, Vec<&str>)) -> String {
    let author = step.policy.as_ref().map_or("The built-in step".to_owned(), ToString::to_string);
    let (before, after) = (to_yaml(&step.before), to_yaml(&step.after));
    let diff = TextDiff::from_lines(&before, &after).unified_diff().context_radius(2).to_string();
    let (kind, name) = (step.after["kind"].as_str().unwrap_or_default(), Key::of(&step.after).name);
    let text = format!(
        "{author}, on {kind} {name} for {}:\n{}",
        some_of(clusters),
        if diff.is_empty() { "no change" } else { &diff }
    );
    format!("{}\n", indented(&text, "  "))
}
