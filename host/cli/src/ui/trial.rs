//! The playground: what applying some YAML would change. It is `pilotage diff`, cut to fit a page.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{bail, ensure};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::difference::{Change, Difference};
use pilotage_planner::text::some_of;
use pilotage_planner::{Effect, Plan};
use serde_json::{Value, json};

use super::Snapshot;
use crate::diff::{Comparison, text};
use crate::manifests::{self, Document, Limits};
use crate::preview::{Finding, Preview};

/// The name of the text in problems. The page knows it too.
const FILE: &str = "playground";
const MAX_GATEWAYS: usize = 200;
const MAX_EDITS: usize = 20;

/// Once `is_dropped`, the result is partial, and nobody waits for it.
pub(super) fn of(snapshot: &Snapshot, yaml: &str, is_dropped: &dyn Fn() -> bool) -> anyhow::Result<Value> {
    let before = &snapshot.world;
    if let Some(doubt) = before.doubt() {
        bail!("{doubt}");
    }
    let documents = manifests::read_string(FILE, yaml, &Limits::default()).documents;
    let has = |kind| documents.iter().any(|document| Kind::of(&document.value) == Some(kind));
    // Each keystroke in a source would be a request to another address.
    ensure!(!has(Kind::Plugin), "The playground loads no Plugin. Start pilotage ui with it in -f, or with --plugin.");
    let after = before.with_text(FILE, yaml)?;

    let may_change = |key: &&Key| {
        has(Kind::Secret) || has(Kind::ConfigMap) || before.catalog.inputs(key) != after.catalog.inputs(key)
    };
    let keys = after.gateways().take_while(|_| after.is_complete && !is_dropped()).filter(may_change);
    let Comparison { gateways, mut findings, previews, .. } = Comparison::among(before, &after, keys)?;
    let is_news = |it: &Finding| it.file.as_deref() == Some(FILE) || snapshot.fleet.problems.binary_search(it).is_err();
    findings.retain(is_news);
    findings.extend(without_effect(&documents, &previews));

    let plans: BTreeMap<&Key, &Plan> = previews.iter().map(|it| (it.plan.gateway.key(), &it.plan)).collect();
    let differences: BTreeMap<&Key, &Difference> = gateways.iter().map(|(key, difference)| (key, difference)).collect();
    let held: BTreeSet<&Key> = plans.iter().filter(|(_, plan)| !plan.holds.is_empty()).map(|(key, _)| *key).collect();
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

/// Says why nothing changes, when a policy in the text has no say.
fn without_effect(documents: &[Document], previews: &[Preview]) -> impl Iterator<Item = Finding> {
    let written: Vec<ObjectId> = documents.iter().filter_map(|document| ObjectId::of(&document.value)).collect();
    let mut gateways: BTreeMap<(&ObjectId, String), Vec<String>> = BTreeMap::new();
    for Preview { plan, .. } in previews {
        for (id, (_, effect)) in &plan.effects {
            let is_meant = |it: &ObjectId| it == id || *it == ObjectId::new(id.kind, Key::global(&id.key.name));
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

/// The clusters that come, go or get another weight, with the reason where the plan has room for it.
fn clusters(difference: &Difference, plan: Option<&Plan>) -> Value {
    let item = |name: &str, change: &str, why: Option<String>| json!({"name": name, "change": change, "why": why.unwrap_or_default()});
    let score = |name: &String| {
        let chosen = &plan?.chosen;
        let target = &chosen[chosen.binary_search_by(|target| target.cluster.name.cmp(name)).ok()?];
        Some(format!("score {}, weight {}", target.score, target.weight))
    };
    let reason = |name: &String| Some(plan?.rejected.iter().find(|rejection| rejection.name == *name)?.message.clone());
    let weights = |it: &Change| Some(format!("weight {} → {}", it.before.as_ref()?.json(), it.after.as_ref()?.json()));
    let gained = difference.gained.iter().map(|name| item(name, "gained", score(name)));
    let lost = difference.lost.iter().map(|name| item(name, "lost", reason(name)));
    gained.chain(lost).chain(difference.weights.iter().map(|it| item(&it.name, "weight", weights(it)))).collect()
}

fn edits(difference: &Difference) -> Value {
    let records = difference.records.iter().map(|change| (format!("DNS for {}", change.name), change));
    let certificates = difference.certificates.iter().map(|change| (format!("Certificate {}", change.name), change));
    let edit = |(title, change): (String, &Change)| json!({"title": title, "diff": text::yaml_lines(change)});
    records.chain(certificates).chain(text::edited_objects(difference)).take(MAX_EDITS).map(edit).collect()
}
