//! `pilotage cluster list`: shows the registered clusters and the state of their agents.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::properties::{Properties, parse_report};
use pilotage_model::{ManifestExt, Meta};
use pilotage_planner::fleet::Cluster;
use pilotage_planner::{Registration, Settings};
use pilotage_preview::Viewer;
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
    /// The number of Deliveries in the mailbox that the user can see, or `None` if nothing is known of them.
    gateways: Option<usize>,
    taints: Vec<String>,
    labels: &'a BTreeMap<String, String>,
    /// What the agent has reported, as far as the user can read it, and over that what the Secret sets.
    properties: Properties,
    mailbox: &'a str,
}

type ByMailbox = HashMap<String, Vec<Value>>;

/// The clusters to list. The Leases and the Deliveries are `None` if the user cannot read them.
struct Fleet {
    present: Vec<(Key, Arc<Cluster>)>,
    missing: Vec<(Key, Arc<Cluster>)>,
    leases: Option<ByMailbox>,
    deliveries: Option<ByMailbox>,
}

impl Fleet {
    /// Reads the clusters of every namespace, or those that one namespace can use.
    async fn read(hub: &Client, namespace: Option<&str>, settings: &Settings) -> anyhow::Result<Self> {
        let list = async |query: Query| match hub.list(&query.labelled(settings.instance().selector())).await {
            Err(error) if error.is_denied() => Ok(None),
            objects => objects.map(|objects| Some(by_mailbox(objects))),
        };
        let mut present = registrations(hub, namespace, settings).await?;
        let leases = list(Query::all(Kind::Lease)).await?;
        if let (None, Some(tenant)) = (&leases, namespace)
            && let Some((view, _)) = (Viewer { client: hub, settings, tenant }).read(Vec::new()).await?
        {
            return Ok(Self::of_view(&view, settings));
        }
        let shared = settings.shared_cluster_namespace();
        let uses_shared = match namespace.filter(|namespace| *namespace != shared && leases.is_some()) {
            Some(namespace) => {
                let namespace = hub.get(&ObjectId::new(Kind::Namespace, Key::global(namespace))).await?;
                namespace.is_some_and(|namespace| namespace.label(names::TENANT) == Some("true"))
            }
            None => false,
        };
        if uses_shared {
            present.extend(registrations(hub, Some(shared), settings).await?);
        }
        let mut missing = missing(hub, &present, settings).await?;
        missing.retain(|(key, _)| {
            namespace.is_none_or(|own| key.namespace == own) || (uses_shared && key.namespace == shared)
        });
        Ok(Self { present, missing, leases, deliveries: list(Query::all(Kind::Delivery).metadata()).await? })
    }

    fn of_view(view: &[Value], settings: &Settings) -> Self {
        let of_kind = |kind| view.iter().filter(move |object| Kind::of(object) == Some(kind));
        let present =
            of_kind(Kind::Secret).filter_map(|secret| Some((Key::of(secret), Registration::of(secret, settings)?)));
        let missing =
            of_kind(Kind::Namespace).filter_map(|mailbox| Registration::of_mailbox(&Meta::of(mailbox), settings));
        let cluster = |(key, registration): (Key, Registration)| Some((key, registration.cluster?));
        Self {
            present: present.filter_map(cluster).collect(),
            missing: missing.filter_map(cluster).collect(),
            leases: Some(by_mailbox(of_kind(Kind::Lease).cloned())),
            deliveries: Some(by_mailbox(of_kind(Kind::Delivery).cloned())),
        }
    }
}

fn by_mailbox(objects: impl IntoIterator<Item = Value>) -> ByMailbox {
    let mut grouped = ByMailbox::new();
    for object in objects {
        grouped.entry(Key::of(&object).namespace).or_default().push(object);
    }
    grouped
}

pub(super) async fn run(args: Args) -> anyhow::Result<Exit> {
    let (hub, settings) = (args.connection.connect().await?, args.installation.settings());
    let namespace = args.scope.namespace(&hub);
    let Fleet { present, missing, leases, deliveries } = Fleet::read(&hub, namespace, &settings).await?;
    let mut clusters: Vec<_> = present.iter().chain(&missing).collect();
    clusters.sort_by_key(|(key, _)| key);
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

fn reported(leases: Option<&ByMailbox>, mailbox: &str) -> Properties {
    let lease = leases.and_then(|leases| leases.get(mailbox)?.first());
    lease.and_then(|lease| parse_report(lease.annotation(names::PROPERTIES)?).ok()).unwrap_or_default()
}

/// Names the state of a mailbox's agent. `leases` are grouped by mailbox, and are `None` if the user cannot read them.
fn agent_state(leases: Option<&ByMailbox>, mailbox: &str) -> &'static str {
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
