//! One agent at scale, on real API servers: 1,000 Ingresses that Traefik serves, and a Delivery of
//! 1,200 objects. `PILOTAGE_BENCH_SIZE` gives another number than 1,000.

use std::time::{Duration, Instant};

use pilotage_crds::Kind::{Delivery, Gateway, Ingress, ListenerSet, Namespace, Secret, Service};
use pilotage_crds::{Key, names};
use pilotage_tests::world::{Certificate, Cluster, World, block_on, eventually, items, text};
use serde_json::{Value, json};

/// How long the benchmark watches for writes. It is several times the agent's retry interval.
const QUIET: Duration = Duration::from_secs(15);

fn main() {
    let size = pilotage_tests::bench::size();
    let world = Box::leak(Box::new(World::start(1)));
    ingresses(world, size);
    listener_sets(world, size);
}

fn ingresses(world: &'static World, count: usize) {
    let t = world.tenant("ingresses");
    t.class(json!({"ingressClass": "traefik"}));
    t.zone(json!({"issuerRef": {"kind": "Embedded"}}));
    let a = t.cluster_in("cluster-1", "a", "");
    a.catch_up();
    println!("\nOne agent with {count} Ingresses, ten to a namespace");
    print_memory(&a, "VmRSS", "idle", 25.0);

    let service = a.downstream.in_namespace("default").get(Service, "backend")["spec"].take();
    let backend = json!({"service": {"name": "backend", "port": {"name": "http"}}});
    let namespaces: Vec<_> =
        (0..count.div_ceil(10)).map(|index| a.downstream.in_namespace(&format!("team-{index}"))).collect();
    for ns in &namespaces {
        ns.apply(Namespace, &ns.namespace, json!({}));
        ns.apply(Service, "backend", json!({"spec": service}));
    }
    for index in 0..count {
        let paths = json!([{"path": "/", "pathType": "Prefix", "backend": backend}]);
        let rule = json!({"host": t.host(&format!("app-{index}")), "http": {"paths": paths}});
        let spec = json!({"ingressClassName": "ingresses", "rules": [rule]});
        namespaces[index / 10].apply(Ingress, &format!("app-{index}"), json!({"spec": spec}));
    }
    let mut listener = t.https("*", "issued");
    listener["name"] = json!("all");
    listener["allowedRoutes"] = json!({"namespaces": {"from": "All"}});
    let began = Instant::now();
    t.gateway_with("web", "name=a", json!({"gatewayClassName": "ingresses", "listeners": [listener]}));
    let until_attached = |count: usize| {
        a.mailbox.until_has(
            Delivery,
            &a.delivery_name("web"),
            json!({"status": {"listeners": [{"attachedRoutes": count}]}}),
        )
    };
    until_attached(count);
    println!("  every one has its copy after {:.1?}", began.elapsed());
    // Traefik writes only a few statuses a second, so each wait is for one namespace.
    let has_address = |it: &&Value| it["status"]["loadBalancer"]["ingress"].is_array();
    for ns in &namespaces {
        let waiting = || ns.list(Ingress).iter().filter(|it| !has_address(it)).count();
        eventually(waiting, |waiting| *waiting == 0);
    }
    t.until_programmed("web");
    println!("  and its address, at Traefik's pace, after {:.1?}", began.elapsed());
    print_quiet(&a, "afterwards", || ());
    print_memory(&a, "VmHWM", "at most", 64.0);
    print_quiet(&a, "after a restart", || {
        a.kill_agent();
        a.start_agent(&[]);
    });
    namespaces[0].delete(Ingress, "app-0");
    until_attached(count - 1);
    print_memory(&a, "VmHWM", "at most, since that restart", 64.0);
}

/// This process writes the Delivery, and also the status that a data plane would give each ListenerSet.
fn listener_sets(world: &'static World, listeners: usize) {
    let t = world.tenant("sets");
    let a = t.cluster_in("cluster-1", "a", "");
    a.downstream.unserved_class("none");
    let (gateway, certificate) = (Key::new("sets", "web"), Certificate::new("sets.test"));
    let object = |kind, name: &str, mut fields: Value| {
        fields["metadata"] = json!({"annotations": {names::SOURCE: format!("sets/{name}")}});
        a.downstream.manifest(kind, name, fields)
    };
    let mut objects =
        vec![object(Gateway, "web", json!({"spec": {"gatewayClassName": "none", "listeners": [t.http("web")]}}))];
    let names: Vec<_> = (0..listeners).map(|index| format!("l{index}")).collect();
    for set in names.chunks(5) {
        let listeners: Value = set.iter().map(|name| t.https(name, name)).collect();
        objects.push(object(
            ListenerSet,
            &set[0],
            json!({"spec": {"parentRef": {"name": "web"}, "listeners": listeners}}),
        ));
        for name in set {
            a.mailbox.apply(Secret, &names::secret_copy(&gateway, &Key::new("sets", name)), certificate.secret.clone());
            objects.push(object(Secret, name, json!({"type": "kubernetes.io/tls"})));
        }
    }
    println!("\nOne Delivery of {} objects, with {listeners} listeners in ListenerSets", objects.len());
    let (name, began) = (a.delivery_name("web"), Instant::now());
    let spec = json!({"gateway": {"namespace": "sets", "name": "web"}, "cluster": "a", "objects": objects});
    a.mailbox.apply(Delivery, &name, json!({"spec": spec}));
    let until_counted = |list: &str, is_counted: fn(&Value) -> bool, count: usize| {
        let counted = || items(&a.delivery("web")["status"][list]).iter().filter(|it| is_counted(it)).count();
        eventually(counted, |counted| *counted == count);
    };
    until_counted("objects", |it| it["state"] == "Applied", objects.len());
    println!("  applied after {:.1?}", began.elapsed());

    let time = "2025-01-01T00:00:00Z";
    let conditions = ["Accepted", "Programmed", "ResolvedRefs"]
        .map(|kind| json!({"type": kind, "status": "True", "reason": kind, "message": "all is well", "lastTransitionTime": time}));
    for set in names.chunks(5) {
        let listeners: Value =
            set.iter().map(|name| json!({"name": name, "attachedRoutes": 1, "conditions": conditions})).collect();
        let version = a.downstream.get(ListenerSet, &set[0])["metadata"]["resourceVersion"].take();
        let (id, status) =
            (a.downstream.id(ListenerSet, &set[0]), json!({"conditions": conditions, "listeners": listeners}));
        block_on(a.downstream.client.set_field(&id, text(&version), "status", &status)).expect("the status is taken");
    }
    until_counted("listeners", |it| it["attachedRoutes"] == 1, listeners);
    println!("  its status takes {} KiB", a.delivery("web")["status"].to_string().len() / 1024);
    print_quiet(&a, "afterwards", || ());
    let began = Instant::now();
    a.downstream.delete(Secret, "l0");
    a.downstream.until_has(Secret, "l0", json!({}));
    println!("  a deleted Secret is back after {:.0?}", began.elapsed());
}

/// Counts the write requests to the cluster, even those that changed nothing, and the writes to Deliveries on the hub.
fn writes(cluster: &Cluster) -> f64 {
    let is_write = |line: &&str| {
        let has =
            |label: &str, values: &[&str]| values.iter().any(|value| line.contains(&format!(",{label}=\"{value}\"")));
        line.starts_with("apiserver_request_total{")
            && has("verb", &["APPLY", "PATCH", "POST", "PUT", "DELETE"])
            && has("resource", &["ingresses", "ingressclasses", "listenersets", "secrets", "events"])
    };
    let metrics = cluster.downstream.kubectl("get --raw /metrics", "").ok();
    let in_cluster: f64 =
        metrics.lines().filter(is_write).filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum();
    assert!(in_cluster > 0.0, "the API server counts its requests");
    in_cluster + cluster.downstream.world.writes().iter().filter(|it| it["resource"] == "deliveries").count() as f64
}

fn print_quiet(cluster: &Cluster, when: &str, event: impl Fn()) {
    let before = writes(cluster);
    event();
    std::thread::sleep(QUIET);
    let count = writes(cluster) - before;
    println!("  writes in {QUIET:?} {when}: {count} (none: {})", if count == 0.0 { "met" } else { "MISSED" });
}

fn print_memory(cluster: &Cluster, field: &str, when: &str, limit: f64) {
    let Some(mib) = cluster.downstream.world.memory_mib(&cluster.agent(), field) else {
        return println!("  SKIPPED: memory is read from /proc");
    };
    println!("  resident, {when}: {mib:.1} MiB (under {limit}: {})", if mib < limit { "met" } else { "MISSED" });
}
