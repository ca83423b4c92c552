//! A cluster that lacks CRDs, and gets them later.

use pilotage_crds::Kind::{
    self, AuthPolicy, CustomResourceDefinition, Gateway, Ingress, Limitador, ListenerSet, RateLimitPolicy,
    ReferenceGrant, Secret,
};
use pilotage_tests::world::{items, text};
use serde_json::{Value, json};

use crate::shop::{create_backend, ingress, shop, until_answered, virtual_gateway, wildcard};
use crate::{gateway_with_set, rate_limit, until_reported};

#[test]
fn a_virtual_gateway_needs_no_crd_and_a_real_one_only_its_own() {
    let t = shop("bare");
    let downstream = t.world.namespace_on("cluster-3", "bare");
    let name = |kind: Kind| format!("{}.{}", kind.plural(), kind.group());
    let [gateway, auth, others @ ..] = [Gateway, AuthPolicy, ReferenceGrant, ListenerSet, RateLimitPolicy, Limitador]
        .map(|kind| {
            let crd = downstream.get(CustomResourceDefinition, &name(kind));
            downstream.delete(CustomResourceDefinition, &name(kind));
            downstream.until_gone(CustomResourceDefinition, &name(kind));
            (name(kind), json!({"metadata": {"annotations": crd["metadata"]["annotations"]}, "spec": crd["spec"]}))
        });
    let install = |(name, crd): (String, Value)| {
        downstream.apply(CustomResourceDefinition, &name, crd);
    };
    let a = t.cluster_in("cluster-3", "a", "");
    create_backend(&downstream);
    virtual_gateway(&t, "virtual", "name=a", &[wildcard(&t, "apps", json!({}))]);
    downstream.apply(Ingress, "web", ingress("bare", &[&t.host("www.apps")]));
    until_answered(&t, &t.host("www.apps"), "cluster-3");

    t.apply(Secret, "pilotage-redis", json!({"stringData": {"URL": "redis://redis.bare.test"}}));
    gateway_with_set(&t);
    t.auth_policy("web");
    rate_limit(&t);
    t.until_condition(Gateway, "web", "Programmed=False", "without its AuthPolicy bare/web: this cluster has no CRD");
    install(auth);
    t.until_condition(Gateway, "web", "Programmed=False", "no CRD for Gateway");
    install(gateway);
    let all = |state| [ListenerSet, RateLimitPolicy, Limitador].map(|it| json!({"kind": it.name(), "state": state}));
    let status =
        until_reported(&a, json!({"objects": all("Failed"), "conditions": [{"type": "Applied", "status": "True"}]}));
    for (kind, fix) in
        [("ListenerSet", "listenerSets: Merge"), ("RateLimitPolicy", "no CRD"), ("Limitador", "install Kuadrant")]
    {
        let is_told = |it: &Value| it["kind"] == kind && text(&it["message"]).contains(fix);
        assert!(items(&status["objects"]).iter().any(is_told), "{status}");
    }
    let kuadrant = downstream.in_namespace("kuadrant-system");
    assert_eq!(kuadrant.get(Secret, "pilotage-redis"), Value::Null);

    others.into_iter().for_each(install);
    until_reported(&a, json!({"objects": all("Applied")[..2]}));
    kuadrant.kubectl("wait crd/limitadors.limitador.kuadrant.io --for=condition=Established --timeout=120s", "").ok();
    assert_eq!(kuadrant.list(Limitador), [] as [Value; 0]);
    kuadrant.apply(Limitador, "limitador", json!({"spec": {}}));
    until_reported(&a, json!({"objects": all("Applied")}));
}
