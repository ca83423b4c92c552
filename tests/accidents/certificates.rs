//! The embedded CA, and the certificates that the hub has had issued.

use pilotage_crds::Kind::{Event, Gateway, Namespace, Secret};
use pilotage_crds::names::{self, CA_SECRET};
use pilotage_tests::world::eventually;
use serde_json::{Value, json};

use crate::{BOTH, exclusive_tenant, issued_secret, serve, shared_clusters, tenant};

#[test]
fn a_deleted_ca_is_held_until_it_is_restored_or_replaced_on_purpose() {
    let (_guard, t) = exclusive_tenant("authority");
    let (admin, clusters) = (t.world.admin(), shared_clusters(&t));
    let traffic = serve(&t, BOTH, &clusters);
    let (backup, authority) = (admin.kubectl("get secret pilotage-ca -o yaml", "").ok(), admin.get(Secret, CA_SECRET));
    let leaf = || t.get(Secret, &issued_secret(&t, "web"))["data"].take();
    let before = leaf();

    admin.delete(Secret, CA_SECRET);
    t.gateway_with("new", BOTH, json!({"listeners": [t.https("new", "tls")]}));
    let has_acted =
        || admin.get(Secret, CA_SECRET).is_object() || t.list(Event).iter().any(|it| it["reason"] == "NotIssued");
    eventually(has_acted, |has_acted| *has_acted);
    assert_eq!((admin.get(Secret, CA_SECRET).is_object(), leaf() == before), (false, true));
    admin.until_event("AuthorityMissing", "restore it");

    // The hub must not take itself for a new installation after a restart, or after the Namespace loses its annotation.
    admin.annotate(Namespace, &admin.namespace, names::INSTALLATION, Value::Null);
    let marked = json!({"metadata": {"annotations": {names::INSTALLATION: authority["metadata"]["annotations"][names::INSTALLATION]}}});
    admin.until_has(Namespace, &admin.namespace, marked.clone());
    traffic.assert_unbroken();
    drop(traffic);
    t.world.restart_hub(&[]);
    t.gateway("marker", BOTH);
    t.until_programmed("marker");
    assert_eq!(admin.get(Secret, CA_SECRET), Value::Null);

    admin.kubectl("create -f -", &backup).ok();
    assert_eq!(t.get(Secret, &issued_secret(&t, "new"))["data"]["ca.crt"], before["ca.crt"]);
    assert!(leaf() == before);

    admin.delete(Secret, CA_SECRET);
    admin.annotate(Namespace, &admin.namespace, names::NEW_CA, "true");
    admin.until_has(Secret, CA_SECRET, marked);
    eventually(|| leaf()["ca.crt"].take(), |signer| *signer != before["ca.crt"]);
    admin.patch(Secret, CA_SECRET, json!({"data": authority["data"]}));
    eventually(|| leaf()["ca.crt"].take(), |signer| *signer == before["ca.crt"]);
}

#[test]
fn a_certificate_is_not_issued_again_for_a_gateway_or_a_host_that_comes_back() {
    let (_guard, t) = tenant("retained");
    let apply = |listener| t.gateway_with("web", "name=cluster-1", json!({"listeners": [t.https(listener, "tls")]}));
    apply("web");
    let name = issued_secret(&t, "web");
    t.until_programmed("web");
    let first = t.get(Secret, &name)["data"]["tls.crt"].take();
    let is_unused = |secret: &Value| secret["metadata"]["annotations"][names::UNUSED_SINCE].is_string();
    let comes_back = || {
        t.until(Secret, &name, |secret| secret.is_null() || is_unused(secret));
        apply("web");
        assert_eq!(t.until(Secret, &name, |it| it.is_object() && !is_unused(it))["data"]["tls.crt"], first);
        t.until_programmed("web");
    };

    t.delete(Gateway, "web");
    t.until_gone(Gateway, "web");
    comes_back();
    apply("wbe");
    comes_back();
}
