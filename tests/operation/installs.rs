//! Two installs under one controller name.

use pilotage_crds::Kind::{Event, Lease, Namespace, Secret};
use pilotage_crds::names::DEFAULT_HUB_NAMESPACE;
use pilotage_tests::world::{eventually, has};
use serde_json::{Value, json};

use crate::replica::Replica;
use crate::{lease_name, tenant};

#[test]
fn a_second_install_stands_back_and_says_so_until_the_first_is_removed() {
    let (_guard, t) = tenant("first");
    let first = Replica::leader(&t, "one", &[]);
    // This namespace is older than the first install's and sorts before it, and must still not win.
    let theirs = t.in_namespace("default");
    let admin = format!("--kubeconfig={}", t.kubeconfig.display());
    let second = Replica::start(&t, "two", &["--hub-namespace=default", "--leader-lease=3s", &admin]);
    let why = eventually(|| second.endpoints.get("/readyz"), |why| why.contains("stands back"));
    assert!(why.contains(&format!("{DEFAULT_HUB_NAMESPACE}/{}", lease_name())) && why.ends_with("503"), "{why}");
    eventually(|| Value::from(theirs.list(Event)), |events| has(events, &json!([{"reason": "ControllerNameInUse"}])));
    assert!(second.log().contains("--controller-name"));

    // The first install is only down and has not been removed, so the second must keep standing back.
    first.signal(rustix::process::Signal::TERM);
    t.in_namespace(DEFAULT_HUB_NAMESPACE).until_has(Lease, &lease_name(), json!({"spec": {"holderIdentity": null}}));
    let again = Replica::leader(&t, "three", &[]);
    assert_eq!(second.endpoints.metric("pilotage_standing_back"), 1.0);
    assert_eq!([theirs.get(Lease, &lease_name()), theirs.get(Secret, "pilotage-ca")], [Value::Null, Value::Null]);

    drop(again);
    t.in_namespace(DEFAULT_HUB_NAMESPACE).delete(Lease, &lease_name());
    theirs.until_has(Lease, &lease_name(), json!({"spec": {"holderIdentity": second.name}}));
    second.endpoints.until_ready();
}

#[test]
fn a_tenants_lease_stops_no_hub_however_old_it_is() {
    let (_guard, t) = tenant("forger");
    let spec =
        json!({"holderIdentity": "forger", "leaseDurationSeconds": 86400, "renewTime": "2100-01-01T00:00:00.000000Z"});
    let labels = t.get(Namespace, DEFAULT_HUB_NAMESPACE)["metadata"]["labels"].take();
    t.apply(Lease, &lease_name(), json!({"metadata": {"labels": labels}, "spec": spec}));
    let hub = Replica::leader(&t, "one", &[]);
    t.cluster("a", "");
    t.gateway("web", "name=a");
    t.until_placed("web", "a");

    // Losing its own Lease does not stop the hub either.
    let own = t.in_namespace(DEFAULT_HUB_NAMESPACE);
    own.delete(Lease, &lease_name());
    own.until_has(Lease, &lease_name(), json!({"spec": {"holderIdentity": hub.name}}));
    assert!(hub.is_leading() && !hub.log().contains("stands back"));
}
