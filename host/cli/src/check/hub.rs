//! Checks the hub's version, its leader, its GatewayClasses and its webhook.

use std::time::Duration;

use jiff::Timestamp;
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::some_of;
use serde_json::json;

use super::{CheckResults, UPGRADE, VERSION};
use crate::fields::{condition, items, text};
use crate::install::{InstalledHub, leader, leader_leases};
use crate::poll::poll;

/// How far this machine's clock may be ahead of the hub's.
const MAX_CLOCK_SKEW: Duration = Duration::from_secs(15);

/// How long to keep trying the webhook. A hub that is starting or busy lets a broken policy through.
const WEBHOOK_TIMEOUT: Duration = Duration::from_secs(10);

fn see_logs(hub: &InstalledHub) -> String {
    format!("see why with `kubectl logs -n {} deployment/{}`", hub.key().namespace, hub.key().name)
}

pub(super) fn version(
    namespace: &str,
    here: &[InstalledHub],
    elsewhere: &[InstalledHub],
    results: &mut CheckResults,
) -> String {
    match here {
        [] if elsewhere.is_empty() => results.fail("no hub is installed", UPGRADE),
        [] => results.fail(
            format_args!("no hub is installed in {namespace}"),
            format_args!(
                "pass -n with a namespace that has one: {}",
                some_of(elsewhere.iter().map(|hub| hub.key().namespace))
            ),
        ),
        [hub] if hub.version() == VERSION => {}
        [hub] => results.warn(
            format_args!("the hub is {} and this command is {VERSION}, so previews may differ from it", hub.version()),
            format_args!("use the hub's version of pilotage, or {UPGRADE}"),
        ),
        _ => results.fail(
            format_args!("{namespace} has several hubs: {}", some_of(here.iter().map(|hub| hub.key().name))),
            "give each a namespace of its own",
        ),
    }
    format!("the hub and this command are {VERSION}")
}

pub(super) async fn running(client: &Client, hub: &InstalledHub, results: &mut CheckResults) -> anyhow::Result<String> {
    let (namespace, settings) = (hub.key().namespace, hub.settings());
    let leases = client.list(&leader_leases(&settings)).await?;
    let (own, others): (Vec<_>, Vec<_>) = leases.iter().partition(|lease| Key::of(lease).namespace == namespace);
    let holder = own.first().and_then(|lease| leader(lease, Timestamp::now() - MAX_CLOCK_SKEW));
    match (holder, others.first().map(|lease| Key::of(lease))) {
        (Some(_), _) => {}
        (None, None) => results.fail("no hub holds the leader's Lease", see_logs(hub)),
        (None, Some(other)) => results.fail(
            format_args!("no hub leads here, and the Lease {other} claims the name {}", settings.controller_name),
            "give this install an `instance` of its own, or if the other is gone, delete that Lease",
        ),
    }
    let (wanted, status) = (hub.deployment["spec"]["replicas"].as_u64().unwrap_or(1), &hub.deployment["status"]);
    let ready = status["readyReplicas"].as_u64().unwrap_or(0);
    // Without `observedGeneration` no Deployment controller is running, as in a sandbox, so no replica is ever ready.
    if status["observedGeneration"].is_number() && ready < wanted {
        let fix = format!("see why with `kubectl describe pods -n {namespace}`");
        results.warn(format_args!("{ready} of {wanted} replicas are ready"), fix);
    }
    Ok(format!("{} leads", holder.unwrap_or_default()))
}

pub(super) async fn classes(client: &Client, hub: &InstalledHub, results: &mut CheckResults) -> anyhow::Result<String> {
    let controller = hub.settings().controller_name;
    let mut classes = client.list(&Query::all(Kind::GatewayClass)).await?;
    classes.retain(|class| class["spec"]["controllerName"] == controller);
    if classes.is_empty() {
        results.fail(format_args!("no GatewayClass names {controller}"), "set gatewayClass.create, or apply one");
    }
    for class in &classes {
        let (name, accepted) = (Key::of(class).name, condition(class, "Accepted"));
        match text(&accepted["status"]) {
            "True" => {}
            "False" => results.fail(
                format_args!("the GatewayClass {name} is refused: {}", text(&accepted["message"])),
                "correct its parametersRef, or the ConfigMap that it names",
            ),
            _ => results.fail(format_args!("the hub has not taken up the GatewayClass {name}"), see_logs(hub)),
        }
    }
    Ok(format!("accepted: {}", some_of(classes.iter().map(|class| Key::of(class).name))))
}

/// Checks the webhook with a broken policy. The API server ignores a webhook that it cannot reach, so only a refusal
/// proves that the webhook works.
pub(super) async fn webhook(client: &Client, hub: &InstalledHub, results: &mut CheckResults) -> anyhow::Result<String> {
    let Some(name) = hub.flag("webhook-configuration").next() else {
        results.warn("it is off, so a broken policy is found only after it is stored", "set webhook.enabled");
        return Ok(String::new());
    };
    let (id, namespace) = (ObjectId::new(Kind::ValidatingWebhookConfiguration, Key::global(name)), hub.key().namespace);
    let configuration = client.get(&id).await?;
    let namespace_object =
        client.get(&ObjectId::new(Kind::Namespace, Key::global(&namespace))).await?.unwrap_or_default();
    match configuration.as_ref().map(|configuration| items(&configuration["webhooks"])) {
        None => results.fail(format_args!("{id} does not exist"), UPGRADE),
        Some([]) => results.fail(format_args!("the hub has not filled in {id}"), see_logs(hub)),
        Some(_) if namespace_object["metadata"]["labels"][pilotage_crds::names::ADMISSION] == "skip" => results.warn(
            format_args!("it cannot be tried, since it passes over {namespace}"),
            format_args!("kubectl label namespace {namespace} pilotage.dev/admission-"),
        ),
        Some(_) if refuses_a_broken_policy(client, &namespace).await? => {}
        Some(_) => results.fail(
            "a broken policy was let through, so the API server does not reach the webhook",
            format_args!("let the API server reach the Service {namespace}/{name}-webhook, and a ready hub behind it"),
        ),
    }
    Ok("it refuses a broken policy".into())
}

async fn refuses_a_broken_policy(client: &Client, namespace: &str) -> anyhow::Result<bool> {
    let id = ObjectId::new(Kind::PlacementPolicy, Key::new(namespace, "pilotage-check"));
    let policy = id.manifest_with(json!({"spec": {"targetSelector": {}, "cel": {"filter": "1 +"}}}));
    let refused = poll(WEBHOOK_TIMEOUT, async || match client.create_dry_run(&policy).await {
        Err(error) if error.to_string().contains("denied the request") => Ok(Some(())),
        answer => Ok(answer.map(|_| None)?),
    });
    Ok(refused.await?.is_some())
}
