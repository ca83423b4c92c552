//! The playground, which shows what applying some YAML would change. It is `pilotage diff`, shortened to fit a page.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{bail, ensure};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::some_of;
use pilotage_planner::difference::{Change, Difference};
use pilotage_planner::{Effect, Plan};
use pilotage_preview::diff::Comparison;
use pilotage_preview::manifests::{self, Document, Limits};
use pilotage_preview::{Finding, Preview};
use serde_json::{Value, json};

use super::Snapshot;
use crate::diff::text;

/// The file name under which problems in the playground's text are reported. `playground.js` has the same constant.
const FILE: &str = "playground";
const MAX_GATEWAYS: usize = 200;
const MAX_EDITS: usize = 20;

/// Compares the snapshot with and without `yaml`. Stops early, with a partial result, once `is_cancelled` is true.
pub(super) fn run_trial(snapshot: &Snapshot, yaml: &str, is_cancelled: &dyn Fn() -> bool) -> anyhow::Result<Value> {
    let before = &snapshot.simulation;
    if let Some(visibility_error) = before.visibility_error() {
        bail!("{visibility_error}");
    }
    let documents = manifests::read_string(FILE, yaml, &Limits::default()).documents;
    let has = |kind| documents.iter().any(|document| Kind::of(&document.value) == Some(kind));
    // The page sends the text as it is typed, so editing a Plugin's source would contact a new address at each
    // keystroke.
    ensure!(!has(Kind::Plugin), "The playground loads no Plugin. Start pilotage ui with it in -f, or with --plugin.");
    let after = before.with_yaml(FILE, yaml)?;

    let may_change = |key: &&Key| {
        has(Kind::Secret) || has(Kind::ConfigMap) || before.catalog.inputs(key) != after.catalog.inputs(key)
    };
    let keys = after.gateways().take_while(|_| after.is_complete && !is_cancelled()).filter(may_change);
    let Comparison { gateways, mut findings, previews, .. } = Comparison::of_gateways(before, &after, keys)?;
    let is_new = |finding: &Finding| {
        finding.file.as_deref() == Some(FILE) || snapshot.fleet.problems.binary_search(finding).is_err()
    };
    findings.retain(is_new);
    findings.extend(without_effect(&documents, &previews));

    let plans: BTreeMap<&Key, &Plan> =
        previews.iter().map(|preview| (preview.plan.gateway.key(), &preview.plan)).collect();
    let differences: BTreeMap<&Key, &Difference> = gateways.iter().map(|(key, difference)| (key, difference)).collect();
    let held: BTreeSet<&Key> =
        plans.iter().filter(|(_, plan)| !plan.diagnostics.holds.is_empty()).map(|(key, _)| *key).collect();
    let shown: BTreeSet<&Key> = differences.keys().chain(&held).copied().collect();
    let unchanged = Difference::default();
    let gateway = |key: &Key| {
        let difference = differences.get(key).copied().unwrap_or(&unchanged);
        json!({
            "id": key.to_string(),
            "held": held.contains(key),
            "summary": if difference.is_empty() { "keeps its last good result".into() } else { difference.summary() },
            "clusters": clusters(difference, plans.get(key).copied()),
            "edits": edits(difference),
        })
    };
    Ok(json!({
        "complete": after.is_complete,
        "problems": findings,
        "changed": differences.len(),
        "held": held.len(),
        "gateways": shown.into_iter().take(MAX_GATEWAYS).map(gateway).collect::<Value>(),
    }))
}

/// Warns about each policy in the text that has no effect on a gateway, which explains why nothing changes.
fn without_effect(documents: &[Document], previews: &[Preview]) -> impl Iterator<Item = Finding> {
    let written: Vec<ObjectId> = documents.iter().filter_map(|document| ObjectId::of(&document.value)).collect();
    let mut gateways: BTreeMap<(&ObjectId, String), Vec<String>> = BTreeMap::new();
    for Preview { plan, .. } in previews {
        for (id, (_, effect)) in &plan.diagnostics.effects {
            let is_meant = |own: &ObjectId| own == id || *own == ObjectId::new(id.kind, Key::global(&id.key.name));
            if matches!(effect, Effect::Conflicted(_) | Effect::Idle(_) | Effect::Would(_))
                && written.iter().any(is_meant)
            {
                gateways.entry((id, effect.to_string())).or_default().push(plan.gateway.key().to_string());
            }
        }
    }
    gateways.into_iter().map(|((id, effect), gateways)| Finding {
        object: Some(id.to_string()),
        ..Finding::warning(format!("for {}: {effect}", some_of(gateways)))
    })
}

/// Lists the clusters that are gained, lost or reweighted, each with its reason if the plan recorded one.
fn clusters(difference: &Difference, plan: Option<&Plan>) -> Value {
    let item = |name: &str, change: &str, why: Option<String>| json!({"name": name, "change": change, "why": why.unwrap_or_default()});
    let score = |name: &String| {
        let chosen = &plan?.targets.chosen;
        let target = &chosen[chosen.binary_search_by(|target| target.cluster.name.cmp(name)).ok()?];
        Some(format!("score {}, weight {}", target.score, target.weight))
    };
    let reason = |name: &String| {
        Some(plan?.placement.rejected.iter().find(|rejection| rejection.name == *name)?.message.clone())
    };
    let weights = |change: &Change| {
        Some(format!("weight {} → {}", change.before.as_ref()?.json(), change.after.as_ref()?.json()))
    };
    let gained = difference.gained.iter().map(|name| item(name, "gained", score(name)));
    let lost = difference.lost.iter().map(|name| item(name, "lost", reason(name)));
    gained
        .chain(lost)
        .chain(difference.weights.iter().map(|change| item(&change.name, "weight", weights(change))))
        .collect()
}

fn edits(difference: &Difference) -> Value {
    let records = difference.records.iter().map(|change| (format!("DNS for {}", change.name), change));
    let certificates = difference.certificates.iter().map(|change| (format!("Certificate {}", change.name), change));
    let edit = |(title, change): (String, &Change)| json!({"title": title, "diff": text::yaml_lines(change)});
    records.chain(certificates).chain(text::edited_objects(difference)).take(MAX_EDITS).map(edit).collect()
}
