//! Wires the controllers together: feeds the cache from the watches, passes each piece of work to its controller, and
//! resets the controllers when the role changes.

use std::sync::Arc;
use std::time::Instant;

use pilotage_client::{Client, Deadline, Fence, Update};
use pilotage_crds::{Kind, ObjectId};
use pilotage_telemetry::{Counter, Histogram};
use tokio::sync::{Notify, mpsc};
use tracing::Instrument;

use crate::api::Api;
use crate::attachment::AttachmentController;
use crate::class::ClassController;
use crate::context::Context;
use crate::error::{Error, ReconcileResult};
use crate::gateway::GatewayController;
use crate::issuer::{Installation, IssuerController};
use crate::kinds;
use crate::leadership::Role;
use crate::mailbox::{MailboxController, MailboxOptions};
use crate::options::Options;
use crate::plugin::PluginController;
use crate::policy::PolicyController;
use crate::registration::RegistrationController;
use crate::route::RouteController;
use crate::tenant::TenantController;
use crate::view::ViewController;
use crate::work::Work;
use crate::zone::{ExternalDnsFactory, ZoneController, ZoneOptions};

static RECONCILES: Counter<2> = Counter::new("pilotage_reconciles", "Reconciles", ["kind", "result"]);
static RECONCILE_TIME: Histogram<1> =
    Histogram::seconds("pilotage_reconcile_seconds", "The time of one reconcile", ["kind"]);

pub(crate) struct Hub {
    pub(crate) context: Arc<Context>,
    pub(crate) gateways: GatewayController,
    attachments: AttachmentController,
    classes: ClassController,
    issuer: IssuerController,
    mailboxes: MailboxController,
    pub(crate) plugins: PluginController,
    policies: PolicyController,
    registrations: RegistrationController,
    routes: RouteController,
    tenants: TenantController,
    views: ViewController,
    pub(crate) zones: ZoneController,
    /// Tells the watch loop to list every kind again.
    relist: Notify,
}

impl Hub {
    pub(crate) fn new(api: Arc<dyn Api>, fence: Fence, external_dns: ExternalDnsFactory, options: Options) -> Self {
        let context = Arc::new(Context::new(api, fence, options.settings, options.identity, options.cel));
        let installation = Arc::new(Installation::new(context.clone()));
        let mailbox_options = MailboxOptions {
            agent_role: options.agent_role,
            lease_period: options.lease_period,
            leader_lease: options.leader_lease,
            deregistration_grace: options.deregistration_grace,
        };
        let zone_options = ZoneOptions {
            server: options.dns_server,
            name_servers: options.name_servers,
            name_server_addresses: options.name_server_addresses,
            resync: options.dns_resync,
            addresses: options.addresses,
            max_probes: options.max_probes,
            leader_lease: options.leader_lease,
            external_dns,
        };
        let (lifetime, retention) = (options.certificate_lifetime, options.certificate_retention);
        Self {
            gateways: GatewayController::new(context.clone(), options.addresses, options.max_probes),
            attachments: AttachmentController::new(context.clone()),
            classes: ClassController::new(context.clone()),
            issuer: IssuerController::new(context.clone(), installation.clone(), lifetime, retention),
            mailboxes: MailboxController::new(context.clone(), mailbox_options),
            plugins: PluginController::new(context.clone(), options.plugins, options.addresses, options.loader),
            policies: PolicyController::new(context.clone()),
            registrations: RegistrationController::new(context.clone()),
            routes: RouteController::new(context.clone()),
            tenants: TenantController::new(context.clone()),
            views: ViewController::new(context.clone()),
            zones: ZoneController::new(context.clone(), installation, zone_options),
            relist: Notify::new(),
            context,
        }
    }

    /// Watches and reconciles for ever.
    pub(crate) async fn run(self: &Arc<Self>, client: &Client) {
        let queues = &self.context.queues;
        let reconcile = |work| {
            let hub = self.clone();
            async move { hub.reconcile(&work).await }
        };
        tokio::join!(
            self.watch(client),
            self.context.cache.flush_bursts(),
            self.zones.run_name_server(),
            self.gateways.requeue_on_health_changes(),
            queues.zones.run(reconcile),
            queues.main.run(reconcile),
            queues.plugins.run(reconcile)
        );
    }

    /// Keeps the cache equal to the API server.
    ///
    /// Each term starts with new lists. A standby's watch of one kind may lag behind that of another, and a leader
    /// that saw a Delivery without the policy that asked for it would delete the Delivery.
    async fn watch(&self, client: &Client) {
        loop {
            let (sender, mut updates) = mpsc::channel(256);
            for (kind, query) in kinds::watches(&self.context.settings) {
                client.watch(query, kind, sender.clone());
            }
            loop {
                tokio::select! {
                    biased;
                    () = self.relist.notified() => break,
                    Some((kind, update)) = updates.recv() => self.handle_update(kind, update),
                }
            }
            self.context.cache.await_new_lists();
        }
    }

    pub(crate) fn handle_update(&self, kind: Kind, update: Update) {
        let Context { cache, leadership, queues, .. } = &*self.context;
        let applied = cache.apply_watch_update(kind, update);
        if applied.completed_first_lists {
            self.zones.start_loading();
        }
        // The fence opens before the work is queued, because a reconcile that meets a shut fence is dropped.
        if !applied.is_listing && leadership.fence.is_in_term() && leadership.role() == Role::Elected {
            self.set_role(Role::Leader);
        }
        queues.add_all(applied.work);
        self.zones.open_name_server_if_loaded();
    }

    /// Starts a term that lasts until `end`. `is_unbroken` says that nobody else has had the Lease since our last term.
    pub(crate) fn begin_term(&self, end: Deadline, is_unbroken: bool) {
        self.set_role(Role::Standby);
        self.set_role(Role::Elected);
        self.context.leadership.fence.begin(end);
        // An API server that is too slow for renewals would never finish lists that kept starting again.
        if !is_unbroken || !self.context.cache.lock().is_listing() {
            self.relist.notify_one();
        }
    }

    /// Changes the role, and returns false if it was that already.
    pub(crate) fn set_role(&self, role: Role) -> bool {
        self.context.leadership.set_role(role, || self.step_down())
    }

    /// Forgets everything that another leader could make stale. A reconcile that is running on another thread can
    /// still leave something behind, so this runs again when the next term begins.
    fn step_down(&self) {
        self.gateways.step_down();
        self.context.sources.release_all_but_plugins();
        self.mailboxes.step_down();
        self.zones.step_down();
    }

    /// Everything that the leader does, at the API server or at a DNS provider, runs behind the fence here. Work that
    /// the fence drops is not lost, because each term starts by reconciling everything.
    pub(crate) async fn reconcile(&self, work: &Work) -> ReconcileResult {
        // Standbys compile plugins and CEL too. The writer drops their status writes.
        if matches!(work, Work::Plugin(_) | Work::Policy(_)) {
            return self.reconcile_with_metrics(work).await;
        }
        if let Some(result) = self.context.leadership.fence.guard(self.reconcile_with_metrics(work)).await {
            return result;
        }
        if let Work::Zone(zone) = work { self.zones.reconcile_as_standby(zone).await } else { Ok(None) }
    }

    async fn reconcile_with_metrics(&self, work: &Work) -> ReconcileResult {
        let (object, started) = (work.object(), Instant::now());
        let span = tracing::info_span!("reconcile", object = %object);
        let result = self.dispatch(work, &object).instrument(span).await;
        let label = match &result {
            Ok(_) => "done",
            Err(error) if error.is_fenced() => return Ok(None),
            Err(error) if error.is_conflict() => "conflict",
            Err(_) => "error",
        };
        RECONCILES.add([object.kind.name(), label], 1);
        RECONCILE_TIME.time([object.kind.name()], started.elapsed());
        result
    }

    async fn dispatch(&self, work: &Work, object: &ObjectId) -> ReconcileResult {
        self.refetch_if_stub(object).await?;
        match work {
            Work::Mailbox(name) => self.mailboxes.reconcile(name).await,
            Work::Tenant(name) => self.tenants.reconcile(name).await,
            Work::Registration(key) => self.registrations.reconcile(key).await,
            Work::GatewayClass(name) => self.classes.reconcile(name).await,
            Work::Gateway(key) => self.gateways.reconcile(key).await,
            Work::ListenerSet(key) => self.attachments.reconcile_listener_set(key).await,
            Work::Route(id) => self.routes.reconcile_route(id),
            Work::RouteStatuses(parent) => self.routes.write_statuses(parent).await,
            Work::TenantView(key) => self.views.reconcile(key).await,
            Work::Refetch(_) => Ok(None),
            Work::AttachedPolicy(id) => self.attachments.reconcile_policy(id).await,
            Work::Authority(key) => self.issuer.reconcile_authority(key).await,
            Work::Certificate(key) => self.issuer.reconcile_certificate(key).await,
            Work::Policy(id) => self.policies.reconcile(id).await,
            Work::Zone(key) => self.zones.reconcile(key).await,
            Work::Plugin(key) => self.plugins.reconcile(key).await,
        }
    }

    /// The catalog keeps only a stub of an object that is over its tenant's quota. Once the object fits again, no
    /// watch event brings it back, so it is fetched here.
    async fn refetch_if_stub(&self, id: &ObjectId) -> Result<(), Error> {
        let needs_refetch = self.context.cache.catalog().is_unread(id);
        if needs_refetch && let Some(object) = self.context.api.get(id).await? {
            self.context.cache.replace_stub(id, object);
        }
        Ok(())
    }
}
