//! The data of one gateway's panel: its rollout, its policies, its clusters, its DNS records and its history.
//!
//! The clusters' states come from the grid. The reasons come from a plan made here, because the hub stores only a few.

use std::collections::BTreeMap;

use pilotage_crds::{ClusterReport, Condition, ConditionStatus, Endpoint, GatewayPlacement, Key, ObjectId, Rejection};
use pilotage_model::text::some_of;
use pilotage_planner::{CheckedListener, Detail, Target};
use pilotage_preview::{Finding, Preview};
use serde::Serialize;
use serde_json::{Value, json};

use super::Snapshot;
use super::fleet::{Fleet, Row};
use crate::plan::delivery_note;

#[derive(Serialize)]
struct ClusterReason<'a> {
    name: &'a str,
    placed: bool,
    /// The cluster's state if it has the gateway, or else the placement step that rejected it.
    group: &'a str,
    why: String,
}

/// Returns the panel's data, or `None` if the grid has no such gateway.
pub(super) fn details(Snapshot { simulation, fleet, .. }: &Snapshot, key: &Key) -> anyhow::Result<Option<Value>> {
    let Some((row, preview)) = fleet.row(key).zip(simulation.preview(key, Detail::Explain)?) else { return Ok(None) };
    let plan = &preview.plan;
    let policies = plan
        .diagnostics
        .effects
        .iter()
        .map(|(id, (_, effect))| json!({"id": id.to_string(), "effect": effect.to_string()}));
    let mut problems = simulation
        .findings(std::slice::from_ref(&preview), |object| simulation.is_relevant_to(object, key, Some(&preview)));
    // A finding without an object concerns the whole fleet, and is shown under the grid instead.
    problems.retain(|problem| problem.object.is_some());
    let clusters = match simulation.visibility_error() {
        None => reasons(fleet, row, &preview),
        Some(visibility_error) => {
            problems = vec![Finding::warning(format!(
                "these are only the reasons that the hub has stored: {visibility_error}"
            ))];
            stored_reasons(fleet, row, preview.observed.placement.as_deref())
        }
    };
    let candidates = simulation.catalog.fleet(&key.namespace);
    let stored = simulation.catalog.placement(key).and_then(|placement| placement.status.as_ref());
    let reports = stored.filter(|_| fleet.live).into_iter().flat_map(|status| &status.clusters);
    let reports: BTreeMap<&str, &ClusterReport> = reports.map(|report| (&*report.name, report)).collect();
    let with_id = |reason: ClusterReason<'_>| {
        let cluster = candidates.index_of(reason.name).map(|index| &candidates.clusters()[index as usize]);
        let secret = cluster.and_then(|cluster| simulation.catalog.cluster_of_mailbox(&cluster.mailbox));
        let mut json = json!(reason);
        json["id"] = json!(secret.map_or(reason.name.to_owned(), Key::to_string));
        if let Some(ClusterReport { revision, behind, dns, .. }) = reports.get(reason.name) {
            json["delivered"] = json!({"revision": revision, "behind": behind, "dns": dns});
        }
        json
    };
    Ok(Some(json!({
        "class": plan.gateway.class_name(),
        "state": row.state,
        "message": row.message,
        "attention": row.attention,
        "rollout": row.rollout,
        "history": stored.map_or(&[][..], |status| &status.history),
        "selector": plan.gateway.selector(),
        "policies": policies.collect::<Value>(),
        "clusters": clusters.into_iter().map(with_id).collect::<Value>(),
        "listeners": listeners(&preview, fleet.live),
        "problems": problems,
    })))
}

/// Explains every cluster of the gateway's fleet. Those that have the gateway come first, ordered by score.
fn reasons<'a>(fleet: &'a Fleet, row: &'a Row, preview: &'a Preview) -> Vec<ClusterReason<'a>> {
    let (plan, mut states) = (&preview.plan, states(fleet, row));
    let mut chosen: Vec<&Target> = plan.targets.chosen.iter().collect();
    chosen.sort_by(|a, b| b.score.total_cmp(&a.score));

    let mut reasons = Vec::new();
    let mut add = |name: &'a str, state: Option<&'a str>, otherwise: &'a str, why: String| {
        reasons.push(ClusterReason { name, placed: state.is_some(), group: state.unwrap_or(otherwise), why });
    };
    for target in chosen {
        let (name, facts) = (&*target.cluster.name, facts(target, preview));
        let state = states.remove(name);
        let prefix = if state.is_some() { "" } else { "the hub has not placed it here: " };
        add(name, state, "Not yet", format!("{prefix}{facts}"));
    }
    for rejection in &plan.placement.rejected {
        let state = states.remove(&*rejection.name);
        let prefix = if state.is_some() { "no longer chosen: " } else { "" };
        add(&rejection.name, state, rejection_step(rejection), format!("{prefix}{}", rejection.message));
    }
    for (name, state) in states {
        add(name, Some(state), "", "the hub reports it, but its Secret is not among those that were read".into());
    }
    reasons.sort_by_key(|reason| !reason.placed);
    reasons
}

/// Explains the clusters with the reasons that the hub has stored. This is for a user who can read so little of the hub
/// that a plan made here would mislead.
fn stored_reasons<'a>(
    fleet: &'a Fleet,
    row: &'a Row,
    placement: Option<&'a GatewayPlacement>,
) -> Vec<ClusterReason<'a>> {
    let states = states(fleet, row);
    let placed =
        states.iter().map(|(name, group)| ClusterReason { name, placed: true, group, why: "placed by the hub".into() });
    let rejected = placement.into_iter().flat_map(|placement| &placement.status).flat_map(|status| &status.rejected);
    let rejected = rejected.filter(|rejection| !states.contains_key(&*rejection.name));
    placed
        .chain(rejected.map(|rejection| ClusterReason {
            name: &rejection.name,
            placed: false,
            group: rejection_step(rejection),
            why: rejection.message.clone(),
        }))
        .collect()
}

/// Names the step that rejected a cluster. `Held` is renamed, because it is also a state of clusters that have the
/// gateway.
fn rejection_step(rejection: &Rejection) -> &str {
    if rejection.reason == "Held" { "Held out" } else { &rejection.reason }
}

/// Returns the state of each cluster that has the gateway, by the cluster's name.
fn states<'a>(fleet: &'a Fleet, row: &'a Row) -> BTreeMap<&'a str, &'a str> {
    let cells = row.cells.iter().flat_map(|(state, columns)| columns.iter().map(move |column| (*column, state)));
    cells.map(|(column, state)| (&*fleet.clusters[column].name, &**state)).collect()
}

/// Describes what was decided for a chosen cluster, and what its agent has reported.
fn facts(target: &Target, preview: &Preview) -> String {
    let mut facts = vec![format!("score {}, weight {}", target.score, target.weight)];
    let note = delivery_note(target);
    // The plan is that of the latest revision, so its transforms are not those of a cluster that is behind.
    if !note.is_empty() && !is_behind(target, preview) {
        facts.push(note);
    }
    if !target.cluster.ready {
        facts.push("its agent is silent".to_owned());
    }
    if let Some(report) = preview.observed.deliveries.get(&target.cluster.mailbox).and_then(|it| it.status.as_ref()) {
        if !report.addresses.is_empty() {
            facts.push(format!("at {}", some_of(report.addresses.iter().map(|address| &address.value))));
        }
        if let Some(failed) = report.conditions.iter().find(|condition| condition.status == ConditionStatus::False) {
            facts.push(format!("{}: {}", failed.reason, failed.message));
        }
    }
    facts.join(" · ")
}

fn is_behind(target: &Target, preview: &Preview) -> bool {
    let status = preview.observed.placement.as_ref().and_then(|placement| placement.status.as_ref());
    let reports = status.map_or(&[][..], |status| &status.clusters);
    reports.binary_search_by(|report| report.name.cmp(&target.cluster.name)).is_ok_and(|index| reports[index].behind)
}

fn listeners(preview: &Preview, live: bool) -> Value {
    let problems = preview.plan.diagnostics.problems.iter();
    let problems: BTreeMap<_, _> = problems.map(|it| ((&it.object, &*it.field), &*it.message)).collect();
    let mut counts: BTreeMap<&ObjectId, usize> = BTreeMap::new();
    let mut listeners = Vec::new();
    for checked in preview.plan.listeners() {
        let index = counts.entry(&checked.origin).or_default();
        let field = format!("spec.listeners[{index}].hostname");
        *index += 1;
        listeners.push(listener(checked, problems.get(&(&checked.origin, &*field)).copied(), preview, live));
    }
    listeners.into()
}

/// `host_problem` is what the plan says about the listener's hostname, such as that another gateway has it.
fn listener(listener: &CheckedListener, host_problem: Option<&str>, preview: &Preview, live: bool) -> Value {
    let host = if listener.is_accepted() { listener.hostname.as_ref() } else { None };
    let record = preview.observed.records.values().find(|record| live && Some(&record.spec.host) == host);
    let endpoints: &[Endpoint] = match record {
        Some(record) => &record.spec.endpoints,
        None if live => &[],
        None => preview.endpoints(host),
    };
    let mut notes = vec![listener.reason().to_owned()];
    notes.extend(listener.certificate.as_ref().map(|(_, names)| format!("certificate for {}", some_of(names))));
    match host.and_then(|host| preview.plan.zone_of(host)) {
        Some(zone) => notes.push(format!("zone {}", zone.domain())),
        None if host.is_some() && record.is_none() && host_problem.is_none() => {
            notes.push("in no managed zone, so it gets no records".into())
        }
        None => {}
    }
    let ready = record.and_then(|record| Condition::find(&record.status.as_ref()?.conditions, "Ready"));
    notes.extend(match ready {
        Some(ready) if ready.is_true() => Some("published".to_owned()),
        Some(ready) => Some(format!("not published: {}", ready.message)),
        None if endpoints.is_empty() && host_problem.is_some() => host_problem.map(str::to_owned),
        None if !endpoints.is_empty() || host.is_none_or(|host| preview.plan.zone_of(host).is_none()) => None,
        None if preview.plan.targets.chosen.is_empty() => Some("no cluster has the gateway".to_owned()),
        None if live => Some("no record yet".to_owned()),
        None => Some("no cluster has an address; --address supposes one".to_owned()),
    });
    json!({"name": listener.name, "hostname": listener.hostname, "note": notes.join(" · "), "endpoints": endpoints})
}
