//! From an Ingress in a cluster to a request that Traefik answers.

use pilotage_crds::Kind::{Event, Gateway, GatewayPlacement, Ingress, IngressClass, Namespace, Secret};
use pilotage_crds::names;
use pilotage_tests::world::{Certificate, eventually, has, text};
use serde_json::{Value, json};

use crate::shop::{
    copy_of, create_backend, hosts, ingress, name, shop, until_answered, until_copied, until_ingress_event,
    until_withdrawn, virtual_gateway, wildcard,
};
use crate::until_reported;

#[test]
fn an_ingress_is_answered_on_its_own_host_and_its_managed_host_and_is_not_edited() {
    let t = shop("answered");
    let a = t.cluster_in("cluster-1", "a", "");
    let own = t.host("www.apps");
    create_backend(&a.downstream);
    let mut fields = ingress("answered", &[&own]);
    fields["metadata"] = json!({
        "labels": {"team": "shop", "app.kubernetes.io/instance": "shop", "kustomize.toolkit.fluxcd.io/name": "shop"},
        "annotations": {"note": "kept", "argocd.argoproj.io/tracking-id": "shop", "cert-manager.io/cluster-issuer": "acme"},
    });
    a.downstream.apply(Ingress, "web", fields);
    let written = |mut ingress: Value| {
        ingress["metadata"]["resourceVersion"].take();
        [ingress["metadata"].take(), ingress["spec"].take()]
    };
    let before = a.downstream.get(Ingress, "web");
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);

    let copy = until_copied(&a.downstream, "web", 2);
    let managed = hosts(&copy).into_iter().find(|host| *host != own).unwrap();
    assert!(managed.starts_with("web-answered-"), "{managed}");
    until_answered(&t, &own, "cluster-1");
    until_answered(&t, managed, "cluster-1");
    until_ingress_event(&a.downstream, "web", "Delegated", managed);
    let address = t.world.sandbox.address("cluster-1").unwrap().to_string();
    let after =
        a.downstream.until_has(Ingress, "web", json!({"status": {"loadBalancer": {"ingress": [{"ip": address}]}}}));
    t.until_has(
        Gateway,
        "web",
        json!({"status": {"addresses": [{"value": address}], "listeners": [{"attachedRoutes": 1}]}}),
    );
    t.until_programmed("web");
    assert_eq!(written(after), written(before.clone()));
    let metadata = json!({
        "ownerReferences": [{"uid": before["metadata"]["uid"], "controller": true}],
        "labels": {"team": "shop", "app.kubernetes.io/instance": null, "kustomize.toolkit.fluxcd.io/name": null},
        "annotations": {"note": "kept", "argocd.argoproj.io/tracking-id": null, "cert-manager.io/cluster-issuer": null},
    });
    assert!(has(&copy, &json!({"metadata": metadata, "spec": {"ingressClassName": "traefik"}})), "{copy}");
    assert_eq!(a.downstream.get(IngressClass, "answered")["spec"]["controller"], names::DEFAULT_CONTROLLER);
    assert_eq!((a.downstream.get(Gateway, "web"), a.downstream.list(Secret).len()), (Value::Null, 1));

    a.downstream.delete(Ingress, "web");
    until_withdrawn(&a.downstream, "web");
    t.world.until_resolves(&own, "");
    t.delete(Gateway, "web");
    a.downstream.until_gone(IngressClass, "answered");
}

#[test]
fn a_rule_with_no_host_keeps_its_managed_host_through_a_move_that_waits_for_the_ingress() {
    let t = shop("moved");
    let (a, b) = (t.cluster_in("cluster-1", "a", ""), t.cluster_in("cluster-2", "b", ""));
    // This Ingress names its class in the deprecated annotation.
    let fields = json!({
        "metadata": {"annotations": {"kubernetes.io/ingress.class": "moved"}},
        "spec": {"rules": ingress("", &[""])["spec"]["rules"]},
    });
    for cluster in [&a, &b] {
        create_backend(&cluster.downstream);
    }
    a.downstream.apply(Ingress, "web", fields.clone());
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);
    let copy = until_copied(&a.downstream, "web", 1);
    assert_eq!(copy["metadata"]["annotations"]["kubernetes.io/ingress.class"], Value::Null);
    until_answered(&t, hosts(&copy)[0], "cluster-1");

    t.annotate(Gateway, "web", names::PLACEMENT, "name=b");
    t.until_condition(Gateway, "web", "Programmed=True", "b: it has no address; draining a");
    until_answered(&t, hosts(&copy)[0], "cluster-1");
    assert_eq!(t.get(GatewayPlacement, "web")["spec"]["awaited"], json!(["b"]));
    b.downstream.apply(Ingress, "web", fields);
    assert_eq!(hosts(&until_copied(&b.downstream, "web", 1)), hosts(&copy));
    until_answered(&t, hosts(&copy)[0], "cluster-2");
    until_withdrawn(&a.downstream, "web");
}

#[test]
fn an_ingress_can_span_gateways_and_follows_their_keys_and_listeners() {
    let t = shop("span");
    let a = t.cluster_in("cluster-2", "a", "");
    create_backend(&a.downstream);
    for gateway in ["web", "pay"] {
        t.certificate(gateway, gateway);
        virtual_gateway(&t, gateway, "name=a", &[t.https(gateway, gateway)]);
    }
    a.downstream.apply(Ingress, "web", ingress("span", &[&t.host("pay"), &t.host("web")]));
    a.downstream.apply(Ingress, "other", ingress("span", &[&t.host("web")]));
    let copy = until_copied(&a.downstream, "web", 2);
    let secret_of = |listener: &str| {
        let tls = copy["spec"]["tls"].as_array().unwrap();
        text(&tls.iter().find(|it| it["hosts"] == json!([t.host(listener)])).unwrap()["secretName"])
    };
    until_reported(&a, json!({"listeners": [{"name": "web", "attachedRoutes": 2}]}));
    assert_eq!(a.downstream.list(Secret).len(), 2);

    let rotated = t.certificate("pay", "pay");
    a.downstream.until_has(Secret, secret_of("pay"), rotated.secret);
    t.delete(Gateway, "pay");
    assert_eq!(hosts(&until_copied(&a.downstream, "web", 1)), [t.host("web")]);
    a.downstream.until_gone(Secret, secret_of("pay"));
    until_ingress_event(&a.downstream, "web", "NoMatchingListener", &t.host("pay"));

    a.downstream.patch(Ingress, "web", json!({"spec": {"ingressClassName": "elsewhere"}}));
    until_copied(&a.downstream, "web", 0);
    until_reported(&a, json!({"listeners": [{"name": "web", "attachedRoutes": 1}]}));
    assert!(a.downstream.get(Secret, secret_of("web")).is_object());
}

#[test]
fn drift_is_repaired_and_an_agent_that_returns_removes_only_what_went_meanwhile() {
    let t = shop("returns");
    let a = t.cluster_in("cluster-1", "a", "");
    create_backend(&a.downstream);
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);
    for name in ["web", "old"] {
        a.downstream.apply(Ingress, name, ingress("returns", &[""]));
        a.downstream.until_has(Ingress, name, json!({"status": {"loadBalancer": {"ingress": [{}]}}}));
    }
    let (copy, secret) = (copy_of(&a.downstream, "web"), a.downstream.list(Secret).remove(0));
    let backend = &copy["spec"]["rules"][0]["http"]["paths"][0]["backend"];
    a.downstream.patch(
        Ingress,
        name(&copy),
        json!({"metadata": {"labels": null}, "spec": {"defaultBackend": backend}}),
    );
    a.downstream.until(Ingress, name(&copy), |it| {
        it["spec"] == copy["spec"] && it["metadata"]["labels"] == copy["metadata"]["labels"]
    });
    a.downstream.patch(Secret, name(&secret), Certificate::new("other.test").secret);
    a.downstream.until(Secret, name(&secret), |it| it["data"] == secret["data"]);
    a.downstream.delete(Secret, name(&secret));
    a.downstream.until(Secret, name(&secret), |it| it["data"] == secret["data"]);

    let kept = || {
        [
            a.downstream.get(Ingress, "web"),
            a.downstream.get(Ingress, name(&copy)),
            a.downstream.get(Secret, name(&secret)),
        ]
    };
    let before = kept();
    a.kill_agent();
    a.downstream.delete(Ingress, "old");
    a.start_agent(&[]);
    until_reported(&a, json!({"listeners": [{"attachedRoutes": 1}]}));
    assert_eq!((copy_of(&a.downstream, "old"), kept()), (Value::Null, before));

    a.kill_agent();
    t.delete(Gateway, "web");
    a.until_withdrawn("web");
    a.downstream.delete(IngressClass, "returns");
    a.start_agent(&[]);
    until_withdrawn(&a.downstream, "web");
}

#[test]
fn a_deleted_mailbox_costs_the_ingresses_nothing() {
    let t = shop("emptied");
    let a = t.cluster_in("cluster-2", "a", "");
    create_backend(&a.downstream);
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);
    a.downstream.apply(Ingress, "web", ingress("emptied", &[""]));
    let copy = until_copied(&a.downstream, "web", 1);
    let uids =
        || json!([copy_of(&a.downstream, "web")["metadata"]["uid"], a.downstream.list(Secret)[0]["metadata"]["uid"]]);
    let before = uids();
    t.delete(Namespace, &a.mailbox.namespace);
    let mailbox = |it: &Value| it["metadata"]["labels"][names::MAILBOX].clone();
    a.downstream.until(Ingress, name(&copy), |it| it.is_object() && mailbox(it) != mailbox(&copy));
    assert_eq!(uids(), before);
}

#[test]
fn agents_that_share_a_cluster_do_not_complain_of_each_other() {
    let t = shop("shared");
    let (a, b) = (t.cluster_in("cluster-1", "a", ""), t.cluster_in("cluster-1", "b", ""));
    create_backend(&a.downstream);
    for cluster in ["a", "b"] {
        virtual_gateway(&t, cluster, &format!("name={cluster}"), &[t.http(cluster)]);
        t.gateway(&format!("real-{cluster}"), &format!("name={cluster}"));
        t.until_programmed(cluster);
        t.until_programmed(&format!("real-{cluster}"));
    }
    for cluster in ["a", "b"] {
        a.downstream.apply(Ingress, cluster, ingress("shared", &[&t.host(cluster)]));
        until_copied(&a.downstream, cluster, 1);
    }
    // Once both agents have logged this Ingress, they have also handled the earlier ones.
    a.downstream.apply(Ingress, "lost", ingress("shared", &[&t.host("lost")]));
    for cluster in [&a, &b] {
        eventually(|| t.world.log(&cluster.agent()), |log| log.contains(&t.host("lost")));
    }
    let is_false = |event: &&Value| event["type"] == "Warning" && event["involvedObject"]["name"] != "lost";
    assert_eq!(a.downstream.list(Event).iter().find(is_false), None);

    t.delete(Gateway, "a");
    until_copied(&a.downstream, "a", 0);
    a.downstream.until_has(IngressClass, "shared", json!({}));
    assert!(copy_of(&a.downstream, "b").is_object());
}
