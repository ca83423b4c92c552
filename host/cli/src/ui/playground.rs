//! The playground, which shows what applying some YAML would change. It is `pilotage diff`, shortened to fit a page.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{bail, ensure};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::some_of;
use pilotage_planner::difference::{Change, Difference};
use pilotage_planner::{Detail, Effect, Hold, Plan};
use pilotage_preview::diff::Comparison;
use pilotage_preview::manifests::{self, Document, Limits, Manifests, ReadError};
use pilotage_preview::{Finding, Preview};
use serde_json::{Value, json};

use super::{Snapshot, unreadable};
use crate::diff::text;

/// The file name under which problems in the playground's text are reported. `playground.js` has the same constant.
const FILE: &str = "playground";
const MAX_GATEWAYS: usize = 200;
const MAX_EDITS: usize = 20;

/// Compares the snapshot with and without `yaml`. Stops early, with a partial result, once `is_cancelled` is true.
/// `subject` is the object that the text began as.
pub(super) fn run_trial(
    snapshot: &Snapshot,
    yaml: &str,
    subject: Option<&ObjectId>,
    is_cancelled: &dyn Fn() -> bool,
) -> anyhow::Result<Value> {
    let before = &snapshot.simulation;
    if let Some(visibility_error) = before.visibility_error() {
        bail!("{visibility_error}");
    }
    let Manifests { documents, errors, .. } = manifests::read_string(FILE, yaml, &Limits::default());
    if !errors.is_empty() {
        return Ok(unreadable_trial(snapshot, yaml, errors, subject));
    }
    let has = |kind| documents.iter().any(|document| Kind::of(document.value()) == Some(kind));
    // The page sends the text as it is typed, so editing a Plugin's source would contact a new address at each
    // keystroke.
    ensure!(!has(Kind::Plugin), "The playground loads no Plugin. Start pilotage ui with it in -f, or with --plugin.");
    let after = before.with_yaml(FILE, yaml)?;

    let may_change = |key: &&Key| {
        has(Kind::Secret) || has(Kind::ConfigMap) || before.catalog.inputs(key) != after.catalog.inputs(key)
    };
    // A gateway can follow the other gateways of its namespace, which its inputs do not show.
    let edited: BTreeSet<&Key> = after.gateways().filter(may_change).collect();
    let namespaces: BTreeSet<&String> = edited.iter().map(|key| &key.namespace).collect();
    let keys = after.gateways().filter(|key| after.is_complete && namespaces.contains(&key.namespace));
    let Comparison { gateways, mut findings, mut previews, .. } =
        Comparison::of_gateways(before, &after, keys, &is_cancelled)?;
    previews.retain(|preview| {
        let key = preview.plan.gateway.key();
        edited.contains(key) || gateways.binary_search_by(|(changed, _)| changed.cmp(key)).is_ok()
    });
    // The grid of a hub has no plans, so the failures that are there without the edit have to be planned as well.
    let troubled = previews.iter().filter(|preview| !preview.plan.diagnostics.problems.is_empty());
    let troubled = troubled.map(|preview| preview.plan.gateway.key());
    let unedited = Comparison::of_gateways(before, before, troubled, &is_cancelled)?;
    let known: BTreeSet<&Finding> = snapshot.fleet.problems.iter().chain(&unedited.findings).collect();
    let is_new = |finding: &Finding| finding.file.as_deref() == Some(FILE) || !known.contains(finding);
    findings.retain(is_new);
    findings.extend(without_effect(&documents, &previews));

    let plans: BTreeMap<&Key, &Plan> =
        previews.iter().map(|preview| (preview.plan.gateway.key(), &preview.plan)).collect();
    let differences: BTreeMap<&Key, &Difference> = gateways.iter().map(|(key, difference)| (key, difference)).collect();
    let held = held_by_edit(&documents, &unedited.previews, &previews);
    let shown: BTreeSet<&Key> = differences.keys().chain(&held).copied().collect();
    let unchanged = Difference::default();
    let gateway = |key: &Key| {
        let difference = differences.get(key).copied().unwrap_or(&unchanged);
        // The plans that are compared are brief, and only an explained one says why a filter rejects a cluster.
        let explained =
            if difference.lost.is_empty() || is_cancelled() { None } else { after.preview(key, Detail::Explain)? };
        Ok(json!({ "id": key.to_string(), "held": held.contains(key),
            "summary": if difference.is_empty() { "keeps its last good result".into() } else { difference.summary() },
            "clusters": clusters(difference, plans.get(key).copied(), explained.as_ref().map(|preview| &preview.plan)),
            "stages": difference.stages.iter().map(ToString::to_string).collect::<Value>(),
            "edits": edits(difference),
        }))
    };
    Ok(json!({
        "complete": after.is_complete,
        "problems": findings,
        "changed": differences.len(),
        "held": held.len(),
        "gateways": shown.into_iter().take(MAX_GATEWAYS).map(gateway).collect::<anyhow::Result<Value>>()?,
    }))
}

fn unreadable_trial(snapshot: &Snapshot, yaml: &str, errors: Vec<ReadError>, subject: Option<&ObjectId>) -> Value {
    let lines: Vec<&str> = yaml.lines().collect();
    let concerned = subject.map(|subject| unreadable::concerned(snapshot, subject)).unwrap_or_default();
    let staying = concerned.iter().filter_map(|key| unreadable::staying(snapshot, key));
    json!({
        "complete": false,
        "problems": errors.into_iter().map(|error| unreadable::with_caret(error, &lines)).collect::<Vec<_>>(),
        "changed": 0,
        "held": 0,
        "gateways": staying.take(MAX_GATEWAYS).collect::<Value>(),
    })
}

/// Returns the gateways with a hold that they would not have without the text, or that lies in the text itself.
fn held_by_edit<'a>(documents: &[Document], before: &[Preview], after: &'a [Preview]) -> BTreeSet<&'a Key> {
    let written: Vec<ObjectId> = documents.iter().filter_map(|document| ObjectId::of(document.value())).collect();
    let earlier: BTreeMap<&Key, &Vec<Hold>> =
        before.iter().map(|Preview { plan, .. }| (plan.gateway.key(), &plan.diagnostics.holds)).collect();
    let is_held = |plan: &&Plan| {
        let was_there = |hold| earlier.get(plan.gateway.key()).is_some_and(|holds| holds.contains(hold));
        plan.diagnostics.holds.iter().any(|hold| is_among(&hold.problem.object, &written) || !was_there(hold))
    };
    after.iter().map(|preview| &preview.plan).filter(is_held).map(|plan| plan.gateway.key()).collect()
}

/// Whether an object is one of those in the text, which may leave out their namespace.
fn is_among(id: &ObjectId, written: &[ObjectId]) -> bool {
    written.contains(id) || written.contains(&ObjectId::new(id.kind, Key::global(&id.key.name)))
}

/// Warns about each policy in the text that has no effect on a gateway, which explains why nothing changes.
fn without_effect(documents: &[Document], previews: &[Preview]) -> impl Iterator<Item = Finding> {
    let written: Vec<ObjectId> = documents.iter().filter_map(|document| ObjectId::of(document.value())).collect();
    let mut gateways: BTreeMap<(&ObjectId, String), Vec<String>> = BTreeMap::new();
    for Preview { plan, .. } in previews {
        for (id, (_, effect)) in &plan.diagnostics.effects {
            if matches!(effect, Effect::Conflicted(_) | Effect::Idle(_) | Effect::Would(_)) && is_among(id, &written) {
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
fn clusters(difference: &Difference, plan: Option<&Plan>, explained: Option<&Plan>) -> Value {
    let item = |name: &str, change: &str, why: Option<String>| json!({"name": name, "change": change, "why": why.unwrap_or_default()});
    let score = |name: &String| {
        let chosen = &plan?.targets.chosen;
        let target = &chosen[chosen.binary_search_by(|target| target.cluster.name.cmp(name)).ok()?];
        Some(format!("score {}, weight {}", target.score, target.weight))
    };
    // The explained plan lacks the earlier decision of files, so it can reject other clusters than the compared one.
    let reason = |name: &String| {
        let [brief, explained] = [plan, explained].map(|plan| {
            let rejected = &plan?.placement.rejected;
            Some(&rejected[rejected.binary_search_by(|rejection| rejection.name.cmp(name)).ok()?])
        });
        let explained = explained.filter(|explained| brief.is_none_or(|brief| brief.reason == explained.reason));
        Some(explained.or(brief)?.message.clone())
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
