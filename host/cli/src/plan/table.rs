//! Formats plans as tables.

use pilotage_model::text::some_of;
use pilotage_planner::Target;
use pilotage_preview::{Preview, score};

use crate::output::table;

/// One gateway's rows in the tables of `pilotage plan`.
pub(super) struct Rows {
    clusters: Vec<[String; 6]>,
    hosts: Vec<[String; 7]>,
}

impl Rows {
    pub(super) fn of(preview: &Preview, explain: bool) -> Self {
        let gateway = preview.plan.gateway.key().to_string();
        let mut rows = rows(preview, explain);
        if rows.is_empty() {
            let result = if preview.plan.diagnostics.holds.is_empty() { "nowhere" } else { "held" };
            rows.push(["-", result, "-", "-", ""].map(str::to_owned));
        }
        let with_gateway = |[cluster, result, score, weight, note]: [String; 5]| {
            [gateway.clone(), cluster, result, score, weight, note]
        };
        Self { clusters: rows.into_iter().map(with_gateway).collect(), hosts: host_rows(preview) }
    }
}

pub(super) fn render(gateways: Vec<Rows>) -> String {
    if gateways.is_empty() {
        return String::new();
    }
    let (clusters, of_hosts): (Vec<_>, Vec<_>) = gateways.into_iter().map(|rows| (rows.clusters, rows.hosts)).unzip();
    let clusters = table(["GATEWAY", "CLUSTER", "RESULT", "SCORE", "WEIGHT", "NOTE"], clusters.into_iter().flatten());
    [clusters].into_iter().chain(hosts(of_hosts.into_iter().flatten().collect())).collect::<Vec<_>>().join("\n")
}

/// Formats the rows of [`host_rows`], if there are any.
pub(super) fn hosts(rows: Vec<[String; 7]>) -> Option<String> {
    (!rows.is_empty()).then(|| table(["LISTENER", "HOST", "ZONE", "CERTIFICATE", "CLUSTER", "ADDRESS", "SHARE"], rows))
}

/// Lists the listeners whose host is in a zone, with each endpoint's share of the DNS answers.
pub(super) fn host_rows(preview: &Preview) -> Vec<[String; 7]> {
    let mut rows = Vec::new();
    for listener in preview.plan.listeners().iter().filter(|listener| listener.is_accepted()) {
        let Some((host, zone)) = listener.hostname.as_ref().and_then(|host| Some((host, preview.plan.zone_of(host)?)))
        else {
            continue;
        };
        let certificate = listener.certificate.as_ref().map_or("-".to_owned(), |(_, names)| some_of(names));
        let row = |cluster: &str, address: &str, share: String| {
            let listener =
                format!("{}/{}", listener.origin.to_string().trim_start_matches("Gateway/"), listener.own_name);
            [
                listener,
                host.clone(),
                zone.domain().to_owned(),
                certificate.clone(),
                cluster.to_owned(),
                address.to_owned(),
                share,
            ]
        };
        let endpoints = preview.endpoints(Some(host));

        rows.extend(endpoints.iter().map(|endpoint| {
            let share = match endpoint.withheld {
                Some(why) => format!("0% ({why:?})"),
                None => format!("{}%", (endpoint.share.unwrap_or_default() * 1000.0).round() / 10.0),
            };
            row(&endpoint.cluster, &endpoint.address, share)
        }));
        if endpoints.is_empty() {
            rows.push(row("-", "-", "-".into()));
        }
    }
    rows
}

/// Returns the columns cluster, result, score, weight and note. There is a row for each chosen, draining and removed
/// cluster, and with `explain` for every other cluster too.
pub(super) fn rows(preview: &Preview, explain: bool) -> Vec<[String; 5]> {
    let (plan, progress) = (&preview.plan, preview.progress());
    let chosen = |target: &Target| {
        let name = &target.cluster.name;
        let result = match plan.placement.moves.added.binary_search(name) {
            _ if target.is_held() || plan.placement.is_held() => "held",
            Ok(_) => "add",
            Err(_) => "keep",
        };
        [name.clone(), result.to_owned(), score(target).to_string(), target.weight.to_string(), delivery_note(target)]
    };
    let unchosen =
        |name: &str, result: &str, note: String| [name.to_owned(), result.to_owned(), "-".into(), "-".into(), note];
    let why = |name: &String| {
        let rejection = plan
            .placement
            .rejected
            .binary_search_by(|rejection| rejection.name.cmp(name))
            .map(|index| &plan.placement.rejected[index]);
        rejection.map(|rejection| format!("{}: {}", rejection.reason, rejection.message)).unwrap_or_default()
    };
    let draining: Vec<&String> = progress.draining().iter().map(|target| &target.cluster.name).collect();
    let is_draining = |name: &String| draining.binary_search(&name).is_ok();

    let mut rows: Vec<_> = plan.targets.chosen.iter().map(chosen).collect();
    rows.extend(draining.iter().map(|name| unchosen(name, "drain", why(name))));
    rows.extend(
        plan.placement
            .moves
            .removed
            .iter()
            .filter(|name| !is_draining(name))
            .map(|name| unchosen(name, "remove", why(name))),
    );
    if explain {
        for name in plan.placement.rejected.iter().map(|rejection| &rejection.name) {
            if !is_draining(name) && plan.placement.moves.removed.binary_search(name).is_err() {
                rows.push(unchosen(name, "left out", why(name)));
            }
        }
    }
    rows
}

/// Says what is special about the Delivery of a chosen cluster. The note is empty if nothing is.
pub(crate) fn delivery_note(target: &Target) -> String {
    match &target.rendered {
        None => "gets nothing until the error is fixed".to_owned(),
        Some(_) if target.is_held() => "keeps its last Delivery".to_owned(),
        Some(rendered) if rendered.transformed_by.is_empty() => String::new(),
        Some(rendered) => format!("transformed by {}", rendered.transformed_by.join(", ")),
    }
}
