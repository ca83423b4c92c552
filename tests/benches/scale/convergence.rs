//! Measures the time from the start of a hub that finds every gateway new until all are served, and compares it with a
//! bare client that makes the same writes.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use futures::{StreamExt, stream};
use jiff::Timestamp;
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_tests::bench::{Target, print_figure, print_ratio};
use pilotage_tests::world::{block_on, eventually, text};
use serde_json::{Value, json};

use crate::audit::{self, Write};
use crate::fleet::{Fleet, for_all};

/// The kinds that the hub creates.
const CREATED_KINDS: [Kind; 5] = [Kind::Delivery, Kind::Secret, Kind::GatewayPlacement, Kind::DNSRecord, Kind::Event];
/// The kinds that the hub only updates.
const UPDATED_KINDS: [Kind; 5] =
    [Kind::Gateway, Kind::DNSHealthCheck, Kind::PlacementPolicy, Kind::ManagedZone, Kind::GatewayClass];

pub(crate) struct Convergence {
    took: Duration,
    /// The hub's writes.
    writes: Vec<Write>,
    /// The objects after those writes, by resource and key.
    objects: HashMap<(String, Key), Value>,
}

/// Returns the time from `start` to the end of the last write, and the writes.
fn writes_since(fleet: &Fleet, start: Timestamp) -> (Duration, Vec<Write>) {
    let writes = audit::writes_since(fleet.home.world, start);
    let end = writes.iter().map(|write| write.ended).max().expect("something was written");
    (end.duration_since(start).unsigned_abs(), writes)
}

fn list(fleet: &Fleet, kind: Kind) -> Vec<Value> {
    block_on(fleet.home.client.list(&Query::all(kind))).expect("the server answers")
}

pub(crate) fn by_hub(fleet: &Fleet) -> Convergence {
    let servers = || fleet.cpu_time("hub-apiserver") + fleet.cpu_time("etcd");
    let (start, before) = (Timestamp::now(), servers());
    fleet.start_hub();
    fleet.until_served();
    let (hub_time, server_time) = (fleet.cpu_time("hub"), servers() - before);
    let (took, writes) = writes_since(fleet, start);
    let (writes, of_agents): (Vec<_>, Vec<_>) = writes.into_iter().partition(Write::is_by_hub);
    let each = |count: usize| count as f64 / fleet.scale_gateways.len() as f64;
    println!("  first convergence: {took:.1?}; CPU: the hub {hub_time:.1?}, the API server and etcd {server_time:.1?}");
    // A gateway on three clusters may take 20 writes, and each further cluster a Delivery and a key.
    let places: usize = fleet.scale_gateways.iter().map(|web| web.clusters.len()).sum();
    let most = (14.0 + 2.0 * each(places)).round();
    print_figure("the hub's writes for each gateway", each(writes.len()), Target::AtMost(most));
    println!("    {}; and {:.2} each by agents", audit::count_by_resource(writes.iter()), each(of_agents.len()));

    let of_kind = |kind: Kind| list(fleet, kind).into_iter().map(move |it| ((kind.plural().into(), Key::of(&it)), it));
    Convergence { took, writes, objects: CREATED_KINDS.into_iter().chain(UPDATED_KINDS).flat_map(of_kind).collect() }
}

/// Kills the hub, deletes what it created, and repeats its writes with a bare client. The agents keep running, and
/// report on the Deliveries as before.
pub(crate) fn by_bare_client(fleet: &Fleet, first: &Convergence, target: Target) {
    fleet.home.world.kill("hub");
    let mut scripts: BTreeMap<(String, Key), Vec<&Write>> = BTreeMap::new();
    for write in &first.writes {
        scripts.entry((write.resource.clone(), write.key.clone())).or_default().push(write);
    }
    let is_made = |it: &Value| it["kind"] != "Secret" || pilotage_crds::names::is_mailbox(&Key::of(it).namespace);
    let made = CREATED_KINDS.into_iter().flat_map(|kind| list(fleet, kind)).filter(is_made);
    let deleted =
        for_all(made.filter_map(|it| ObjectId::of(&it)), async |id| fleet.home.client.delete(&id, None).await);
    deleted.into_iter().collect::<Result<(), _>>().expect("the server deletes them");
    let marked = UPDATED_KINDS.into_iter().flat_map(|kind| list(fleet, kind));
    let version = |it: Value| (ObjectId::of(&it), it["metadata"]["resourceVersion"].clone());
    let versions: HashMap<_, _> = marked.map(version).collect();

    let mut scripts: Vec<_> = scripts.into_iter().collect();
    scripts.sort_by_key(|(_, writes)| writes[0].began);
    let account = first.writes[0].user.rsplit(':').next().unwrap_or_default();
    let (client, at_once) = (fleet.hub().as_account(account).client, audit::concurrency(first.writes.iter()));
    let start = Timestamp::now();
    block_on(stream::iter(&scripts).for_each_concurrent(at_once, async |(name, writes)| {
        let object = first.objects.get(name).unwrap_or_else(|| panic!("{name:?} was written, and is gone"));
        replay(&client, object.clone(), versions.get(&ObjectId::of(object)).cloned(), writes).await;
    }));
    let unreported = || list(fleet, Kind::Delivery).iter().filter(|it| it["status"].is_null()).count();
    eventually(unreported, |count| *count == 0);
    let (took, writes) = writes_since(fleet, start);
    assert_eq!(writes.iter().filter(|write| write.is_by_hub()).count(), first.writes.len());
    println!("  a bare client that makes the hub's writes, up to {at_once} at once as the hub did: {took:.1?}");
    print_ratio("first convergence / bare client", first.took, took, target);
}

/// Repeats the writes to one object, with the verbs that the hub used. Each write has the object's final form and a
/// counter, because the server does not store a write that changes nothing.
async fn replay(client: &Client, mut object: Value, version: Option<Value>, writes: &[&Write]) {
    let (id, metadata) = (ObjectId::of(&object).expect("the kind is known"), object["metadata"].take());
    object["metadata"] = id.manifest()["metadata"].take();
    object["metadata"]["labels"] = metadata["labels"].clone();
    object["metadata"]["annotations"] = metadata["annotations"].clone();
    let mut status = object.as_object_mut().and_then(|fields| fields.remove("status")).unwrap_or_default();
    let mut version = version.unwrap_or_default();
    for (mark, write) in writes.iter().enumerate() {
        object["metadata"]["resourceVersion"] = version.clone();
        object["metadata"]["labels"]["write"] = json!(mark.to_string());
        let written = match write.verb.as_str() {
            _ if write.is_status => {
                status["conditions"][0]["message"] = json!(format!("write {mark}"));
                client.set_field(&id, text(&version), "status", &status).await
            }
            "create" if version.is_null() => client.create(&object).await,
            "create" | "update" => client.replace(&object).await,
            _ => client.merge(&id, &json!({"metadata": object["metadata"]})).await,
        };
        version = written.expect("the server takes the write")["metadata"]["resourceVersion"].take();
    }
}
