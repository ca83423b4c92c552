//! `pilotage cluster list`.

use std::collections::{BTreeMap, HashMap};

use pilotage_client::Query;
use pilotage_crds::{Key, Kind, names};
use serde::Serialize;
use serde_json::{Value, json};

use super::registrations;
use crate::cluster::missing;
use crate::flags::{Connection, Installation, Scope};
use crate::output::{Answer, Format, table};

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
    /// Unknown to a user who cannot read mailboxes.
    gateways: Option<usize>,
    taints: Vec<String>,
    labels: &'a BTreeMap<String, String>,
    mailbox: &'a str,
}

pub(super) async fn run(args: Args) -> anyhow::Result<Answer> {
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
        objects.into_iter().for_each(|object| grouped.entry(Key::of(&object).namespace).or_default().push(object));
        Ok(Some(grouped))
    };
    let (leases, deliveries) =
        (by_mailbox(Query::all(Kind::Lease)).await?, by_mailbox(Query::all(Kind::Delivery).metadata()).await?);

    let rows = clusters.iter().map(|(key, cluster)| Row {
        namespace: &key.namespace,
        name: &key.name,
        shared: cluster.shared,
        agent: match leases
            .as_ref()
            .map(|leases| leases.get(&cluster.mailbox).and_then(|found| found.first()).unwrap_or(&Value::Null))
        {
            _ if missing.iter().any(|(other, _)| other == key) => "Missing",
            None => "Unknown",
            Some(lease) if lease["spec"]["renewTime"].is_null() => "NeverSeen",
            Some(lease) if lease["metadata"]["annotations"][names::SILENT].is_string() => "Silent",
            Some(_) => "Alive",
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
    Ok(Answer::Yes)
}
