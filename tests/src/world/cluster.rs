//! A cluster that is registered with the hub, with its mailbox, its agent and its data plane.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::names::{self, DEFAULT_CONTROLLER, DEFAULT_HUB_NAMESPACE};
use pilotage_crds::{Condition, Key, Kind};
use pilotage_planner::{Registration, Settings};
use serde_json::{Value, json};

use super::{
    Certificate, CommandOutput, NamespaceClient, Tenant, block_on, eventually, flag, items, override_flags, run, text,
};

/// A registered cluster. Its agent, if it has one, is killed when this value is dropped.
pub struct Cluster {
    /// The name.
    pub name: String,
    /// The cluster's mailbox namespace on the hub.
    pub mailbox: NamespaceClient,
    /// The tenant's namespace in the workload cluster, where the agent applies the delivered objects.
    pub downstream: NamespaceClient,
    server_name: String,
    tenant: Tenant,
    has_agent: AtomicBool,
}

impl Cluster {
    /// The cluster that an existing Secret registers. `server` names the sandbox's API server that plays it, such as
    /// `cluster-1`.
    pub fn of(tenant: &Tenant, name: &str, server: &str) -> Self {
        Self::registered_in(tenant, tenant, name, server)
    }

    /// One of the shared clusters of a sandbox that was started with `--shared`, as this tenant uses it.
    pub fn shared(tenant: &Tenant, server: &str) -> Self {
        Self::registered_in(&tenant.world.admin(), tenant, server, server)
    }

    /// Like [`of`](Self::of), for a cluster Secret in the namespace `owner`.
    pub fn registered_in(owner: &NamespaceClient, tenant: &Tenant, name: &str, server: &str) -> Self {
        let secret = owner.get(Kind::Secret, name);
        let registered = Registration::of(&secret, &Settings::default()).and_then(|registration| registration.cluster);
        Self {
            name: name.to_owned(),
            mailbox: tenant.in_namespace(&registered.expect("the Secret is a cluster").mailbox),
            downstream: tenant.world.namespace_on(server, &tenant.namespace),
            server_name: server.to_owned(),
            tenant: Tenant { ns: NamespaceClient::clone(tenant), shows_log: false },
            has_agent: AtomicBool::new(false),
        }
    }

    /// Stands in for an agent's first heartbeat. The hub places no gateway on a cluster before that.
    #[track_caller]
    pub fn send_heartbeat(&self) {
        Self::send_heartbeat_to(&self.mailbox);
    }

    /// Like [`send_heartbeat`](Self::send_heartbeat), for a mailbox of any hub.
    #[track_caller]
    pub fn send_heartbeat_to(mailbox: &NamespaceClient) {
        mailbox.until_has(Kind::Lease, names::AGENT, json!({}));
        mailbox.patch(Kind::Lease, names::AGENT, json!({"spec": {"renewTime": "2000-01-01T00:00:00.000000Z"}}));
    }

    /// Runs `pilotage cluster remove`.
    #[track_caller]
    pub fn remove(&self) {
        self.tenant.pilotage(&format!("cluster remove {}", self.name)).ok();
    }

    /// Runs `pilotage cluster register --credentials-only`, which writes only the agent's Secret.
    pub fn issue_credentials(&self) {
        let mut register = self.tenant.pilotage_command(&format!("cluster register {} --credentials-only", self.name));
        run(register.arg(flag("cluster-kubeconfig", &self.downstream.kubeconfig)), "").ok();
    }

    /// Issues the agent's credentials, and installs the rest with Helm.
    pub fn register(&self) {
        self.issue_credentials();
        let name = self.release();
        // The API server validates the objects anyway, and Helm is slow to fetch the whole OpenAPI schema.
        let install = format!("upgrade --install {name} CHART --disable-openapi-validation --set role=agent");
        self.downstream
            .in_namespace(DEFAULT_HUB_NAMESPACE)
            .helm(&format!("{install} --set agent.credentials={name}"))
            .ok();
    }

    /// The name of the agent's process in the sandbox.
    pub fn agent(&self) -> String {
        format!("{}-{}-agent", self.tenant.namespace, self.name)
    }

    /// The name of the agent's Helm release, and of its objects.
    fn release(&self) -> String {
        let digest = names::digest([DEFAULT_CONTROLLER, &self.tenant.namespace, &self.name]);
        format!("{}-{}", names::AGENT, &digest[..10])
    }

    fn installed(&self, kind: Kind) -> Value {
        self.downstream.in_namespace(DEFAULT_HUB_NAMESPACE).get(kind, &self.release())
    }

    /// The token that the agent has for the hub.
    pub fn token(&self) -> String {
        let token = STANDARD.decode(text(&self.installed(Kind::Secret)["data"]["token"]));
        String::from_utf8(token.expect("a Secret holds base64")).expect("a token is text")
    }

    /// Starts the agent with the arguments of its Deployment. Each `--flag=value` in `flags` replaces the flag of that
    /// name.
    pub fn start_agent(&self, flags: &[&str]) {
        let pod = self.installed(Kind::Deployment)["spec"]["template"]["spec"].take();
        let account = self.downstream.in_namespace(DEFAULT_HUB_NAMESPACE).as_account(text(&pod["serviceAccountName"]));
        let kubeconfig = flag("kubeconfig", &account.kubeconfig);
        let args = items(&pod["containers"][0]["args"]).iter().map(|arg| text(arg).to_owned());
        let args = override_flags(override_flags(args, &["--metrics-listen=127.0.0.1:0", &kubeconfig]), flags);
        self.downstream
            .world
            .sandbox
            .spawn(&self.agent(), self.downstream.world.program(), args)
            .expect("the agent starts");
        self.has_agent.store(true, Ordering::Relaxed);
    }

    /// Kills the agent.
    pub fn kill_agent(&self) {
        self.downstream.world.kill(&self.agent());
    }

    /// Returns once the agent has applied and pruned everything that was delivered before this call. To know that, the
    /// test delivers and withdraws one more gateway.
    #[track_caller]
    pub fn catch_up(&self) {
        // The agent works in the order of names, so it applies and prunes this gateway last.
        let marker = "zz-marker";
        self.tenant.gateway(marker, &format!("name={}", self.name));
        self.downstream.until_has(Kind::Gateway, marker, json!({}));
        self.tenant.delete(Kind::Gateway, marker);
        self.downstream.until_gone(Kind::Gateway, marker);
        self.tenant.until_gone(Kind::Gateway, marker);
    }

    /// The name of the Delivery of one of the tenant's gateways.
    pub fn delivery_name(&self, gateway: &str) -> String {
        names::delivery(&Key::new(&self.tenant.namespace, gateway))
    }

    /// A gateway's Delivery, or null.
    pub fn delivery(&self, gateway: &str) -> Value {
        self.mailbox.get(Kind::Delivery, &self.delivery_name(gateway))
    }

    /// Waits until one object in a gateway's Delivery [`has`](super::has) this part, and returns the Delivery.
    #[track_caller]
    pub fn until_delivered(&self, gateway: &str, part: Value) -> Value {
        self.mailbox.until_has(Kind::Delivery, &self.delivery_name(gateway), json!({"spec": {"objects": [part]}}))
    }

    /// Waits until a gateway has no Delivery here.
    #[track_caller]
    pub fn until_withdrawn(&self, gateway: &str) {
        self.mailbox.until_gone(Kind::Delivery, &self.delivery_name(gateway));
    }

    /// Stands in for an agent: reports that the gateway is served at these IP addresses, with a route on each
    /// listener and its AuthPolicies enforced.
    #[track_caller]
    pub fn report_served(&self, gateway: &str, addresses: &[&str]) {
        let delivery = self.until_delivered(gateway, json!({}));
        let generation = &delivery["metadata"]["generation"];
        let conditions = |kinds: &[&str]| -> Value {
            let time = &delivery["metadata"]["creationTimestamp"];
            let true_condition = |kind| json!({"type": kind, "status": "True", "reason": kind, "message": "", "observedGeneration": generation, "lastTransitionTime": time});
            kinds.iter().map(true_condition).collect()
        };
        let listeners = items(&delivery["spec"]["objects"]).iter().flat_map(|it| items(&it["spec"]["listeners"]));
        let report =
            |it: &Value| json!({"name": it["name"], "attachedRoutes": 1, "conditions": conditions(&["Programmed"])});
        let policies = items(&delivery["spec"]["objects"]).iter().filter(|it| it["kind"] == Kind::AuthPolicy.name());
        let enforced = |it: &Value| {
            let Key { namespace, name } = Key::of(it);
            json!({"kind": it["kind"], "namespace": namespace, "name": name, "state": "Applied", "conditions": conditions(&["Enforced"])})
        };
        let status = json!({
            "observedGeneration": generation,
            "objects": policies.map(enforced).collect::<Value>(),
            "conditions": conditions(&["Applied", "Accepted", "Programmed"]),
            "addresses": addresses.iter().map(|address| json!({"value": address})).collect::<Value>(),
            "listeners": listeners.map(report).collect::<Value>(),
        });
        let (id, version) =
            (self.mailbox.id(Kind::Delivery, &self.delivery_name(gateway)), &delivery["metadata"]["resourceVersion"]);
        block_on(self.mailbox.client.set_field(&id, text(version), "status", &status)).expect("the status is taken");
    }

    /// Applies a route in the cluster that answers all of a gateway's requests, with the cluster's name in a header.
    pub fn route(&self, gateway: &str) {
        self.route_at(gateway, "");
    }

    /// Like [`route`](Self::route), for the requests under `/PATH`.
    pub fn route_at(&self, gateway: &str, path: &str) {
        self.apply_route(gateway, path, &[]);
    }

    /// Like [`route`](Self::route), for these hosts only. The route does not attach to a listener of another host.
    pub fn route_for(&self, gateway: &str, hosts: &[String]) {
        self.apply_route(gateway, "", hosts);
    }

    fn apply_route(&self, gateway: &str, path: &str, hosts: &[String]) {
        let namespace = self.downstream.manifest(Kind::Namespace, &self.downstream.namespace, json!({}));
        let header = json!({"set": [{"name": "X-Cluster", "value": self.name}]});
        let route = json!({
            "apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "metadata": {"name": format!("{gateway}{path}")},
            "spec": {"parentRefs": [{"name": gateway}], "hostnames": hosts, "rules": [{
                "matches": [{"path": {"type": "PathPrefix", "value": format!("/{path}")}}],
                "filters": [{"type": "ResponseHeaderModifier", "responseHeaderModifier": header}],
                "backendRefs": [{"group": "traefik.io", "kind": "TraefikService", "name": "ping@internal"}],
            }]},
        });
        self.downstream.kubectl("apply --server-side --validate=false -f -", &format!("{namespace}\n{route}")).ok();
    }

    /// Sends a request for a listener's host, over HTTPS if `trusted` is given. Returns the cluster's name if the
    /// [`route`](Self::route) answered, and otherwise all of curl's output.
    pub fn request(&self, listener: &str, trusted: Option<&Certificate>) -> String {
        let trusted = trusted.map(|it| self.downstream.world.file(&format!("{}.pem", self.agent()), &it.pem));
        let ran = self.curl(&self.tenant.host(listener), trusted.as_deref());
        let answer = ran.out.to_lowercase();
        let name = answer.lines().find_map(|line| line.strip_prefix("x-cluster: "));
        name.map_or_else(|| format!("{ran:?}"), |name| name.trim().to_owned())
    }

    /// Sends a request for a host to this cluster's data plane. See [`World::curl`](super::World::curl).
    pub fn curl(&self, host: &str, trusted: Option<&Path>) -> CommandOutput {
        self.downstream.world.curl(&self.address(), host, trusted)
    }

    /// The address of the cluster's data plane.
    pub fn address(&self) -> String {
        self.downstream.world.sandbox.address(&self.server_name).expect("the sandbox has that cluster").to_string()
    }

    /// Stands in for Kuadrant, and reports whether an AuthPolicy is enforced in this cluster.
    #[track_caller]
    pub fn report_enforced(&self, policy: &str, is_enforced: bool) {
        let generation =
            self.downstream.until_has(Kind::AuthPolicy, policy, json!({}))["metadata"]["generation"].take();
        let condition = |kind, is_true| Condition {
            last_transition_time: "2025-01-01T00:00:00Z".into(),
            ..Condition::new(kind, is_true, kind, "")
        };
        let conditions = [condition("Accepted", true), condition("Enforced", is_enforced)];
        self.downstream.set_status(
            Kind::AuthPolicy,
            policy,
            json!({"observedGeneration": generation, "conditions": conditions}),
        );
    }

    /// Waits until this cluster answers a [`request`](Self::request).
    #[track_caller]
    pub fn until_answers(&self, listener: &str, trusted: Option<&Certificate>) {
        eventually(|| self.request(listener, trusted), |answer| *answer == self.name);
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if *self.has_agent.get_mut() {
            let world = self.downstream.world;
            if std::thread::panicking() {
                eprintln!("the log of {}:\n{}", self.agent(), world.log(&self.agent()));
            }
            drop(block_on(world.sandbox.kill(&self.agent())));
        }
    }
}
