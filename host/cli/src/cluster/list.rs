//! `pilotage cluster list`: shows the registered clusters and the state of their agents.

use std::collections::{BTreeMap, HashMap};

use pilotage_client::Query;
use pilotage_crds::{Key, Kind, names};
use pilotage_model::ManifestExt;
use pilotage_model::properties::{Properties, parse_report};
use serde::Serialize;
use serde_json::{Value, json};

use super::{missing, registrations};
use crate::flags::{Connection, Installation, Scope};
use crate::output::{Exit, Format, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    scope: Scope,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    installation: Installation,
}

#[derive(Serialize)]
struct Row<'a> {
    namespace: &'a str,
    name: &'a str,
    shared: bool,
    agent: &'static str,
    /// The number of Deliveries in the mailbox, or `None` if the user cannot read mailboxes.
    gateways: Option<usize>,
    taints: Vec<String>,
    labels: &'a BTreeMap<String, String>,
    /// What the agent has reported, as far as the user can read it, and over that what the Secret sets.
    properties: Properties,
    mailbox: &'a str,
}

pub(super) async fn run(args: Args) -> anyhow::Result<Exit> {
    let (hub, settings) = (args.connection.connect().await?, args.installation.settings());
    let namespace = args.scope.namespace(&hub);
    let present = registrations(&hub, namespace, &settings).await?;
    let mut missing = missing(&hub, &present, &settings).await?;
    missing.retain(|(key, _)| namespace.is_none_or(|namespace| key.namespace == namespace));
    let mut clusters: Vec<_> = present.iter().chain(&missing).collect();
    clusters.sort_by_key(|(key, _)| key);
    let by_mailbox = async |query: Query| -> anyhow::Result<Option<HashMap<String, Vec<Value>>>> {
        let objects = match hub.list(&query.labelled(settings.instance().selector())).await {
            Err(error) if error.is_denied() => return Ok(None),
            objects => objects?,
        };
        let mut grouped: HashMap<String, Vec<Value>> = HashMap::new();
        for object in objects {
            grouped.entry(Key::of(&object).namespace).or_default().push(object);
        }
        Ok(Some(grouped))
    };
    let (leases, deliveries) =
        (by_mailbox(Query::all(Kind::Lease)).await?, by_mailbox(Query::all(Kind::Delivery).metadata()).await?);

    let rows = clusters.iter().map(|(key, cluster)| Row {
        namespace: &key.namespace,
        name: &key.name,
        shared: cluster.shared,
        properties: reported(leases.as_ref(), &cluster.mailbox).into_iter().chain(cluster.properties.clone()).collect(),
        agent: if missing.iter().any(|(other, _)| other == key) {
            "Missing"
        } else {
            agent_state(leases.as_ref(), &cluster.mailbox)
        },
        gateways: deliveries.as_ref().map(|deliveries| deliveries.get(&cluster.mailbox).map_or(0, Vec::len)),
        taints: cluster.taints.iter().map(ToString::to_string).collect(),
        labels: &cluster.labels,
        mailbox: &cluster.mailbox,
    });
    let rows: Vec<_> = rows.collect();
    args.output.print(&json!({"clusters": rows}), || {
        let listed = |items: Vec<String>| if items.is_empty() { "-".to_owned() } else { items.join(",") };
        let cells = rows.iter().map(|row| {
            let labels =
                row.labels.iter().filter(|(key, _)| ![names::CLUSTER, names::ARGO_SECRET_TYPE].contains(&key.as_str()));
            [
                row.namespace.to_owned(),
                row.name.to_owned(),
                row.agent.to_owned(),
                row.gateways.map_or("?".to_owned(), |count| count.to_string()),
                listed(row.taints.clone()),
                listed(labels.map(|(key, value)| format!("{key}={value}")).collect()),
            ]
        });
        table(["NAMESPACE", "NAME", "AGENT", "GATEWAYS", "TAINTS", "LABELS"], cells)
    })?;
    Ok(Exit::Success)
}

fn reported(leases: Option<&HashMap<String, Vec<Value>>>, mailbox: &str) -> Properties {
    let lease = leases.and_then(|leases| leases.get(mailbox)?.first());
    lease.and_then(|lease| parse_report(lease.annotation(names::PROPERTIES)?).ok()).unwrap_or_default()
}

/// Names the state of a mailbox's agent. `leases` are grouped by mailbox, and are `None` if the user cannot read them.
fn agent_state(leases: Option<&HashMap<String, Vec<Value>>>, mailbox: &str) -> &'static str {
    let Some(leases) = leases else { return "Unknown" };
    let lease = leases.get(mailbox).and_then(|found| found.first()).unwrap_or(&Value::Null);
    if lease["spec"]["renewTime"].is_null() {
        "NeverSeen"
    } else if lease["metadata"]["annotations"][names::SILENT].is_string() {
        "Silent"
    } else {
        "Alive"
    }
}
