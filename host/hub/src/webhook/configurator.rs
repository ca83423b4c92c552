//! Maintains the keyring's Secret and the ValidatingWebhookConfiguration. Every replica reads the Secret, and only the
//! leader writes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::json::items;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::sleep;

use super::{Keyring, OPT_OUT_LABEL, TIMEOUT_SECONDS, Webhook, WebhookOptions};
use crate::error::Error;

/// The hub's RBAC lets it read its configuration but not watch it, so it polls this often.
const POLL_INTERVAL: Duration = Duration::from_secs(10);
/// How long the API servers are given to load a new configuration.
const PROPAGATION_TIME: Duration = Duration::from_secs(60);

struct WebhookConfigurator<'a> {
    webhook: &'a Webhook,
    /// The cache does not watch the configuration's kind, so the configuration is read and written with this.
    client: &'a Client,
    options: &'a WebhookOptions,
    secret: ObjectId,
    configuration: ObjectId,
    /// Since when the configuration has been found correct at every poll.
    correct_since: Option<Instant>,
}

pub(super) async fn run(webhook: &Webhook, client: &Client, options: &WebhookOptions) {
    let context = &webhook.context;
    let secret = Key::new(&context.settings.hub_namespace, format!("{}-webhook", options.configuration));
    let (sender, mut changes) = mpsc::channel(8);
    client.watch(Query::all(Kind::Secret).within(Some(&secret.namespace)).named(&secret.name).metadata(), (), sender);
    let mut configurator = WebhookConfigurator {
        webhook,
        client,
        options,
        secret: ObjectId::new(Kind::Secret, secret),
        configuration: ObjectId::new(Kind::ValidatingWebhookConfiguration, Key::global(&options.configuration)),
        correct_since: None,
    };
    let (mut role, mut last_error) = (context.leadership.role_changes(), None);
    loop {
        let is_leader = context.leadership.is_leading();
        let error = configurator.reconcile(is_leader).await.err().map(|error| error.to_string());
        if let Some(error) = &error
            && last_error.as_ref() != Some(error)
        {
            tracing::warn!(error, "cannot keep the admission webhook up to date; trying again");
        }
        last_error = error;
        tokio::select! {
            _ = changes.recv() => {}
            _ = role.changed() => {}
            () = sleep(POLL_INTERVAL.min(options.certificate_lifetime / 20)) => {}
        }
    }
}

impl WebhookConfigurator<'_> {
    async fn reconcile(&mut self, is_leader: bool) -> Result<(), Error> {
        let client = self.client;
        let correct_since = self.correct_since.take();
        let secret = client.get(&self.secret).await?;
        let stored = secret.as_ref().and_then(Keyring::read).map(|keyring| self.serve(keyring));
        if !is_leader {
            return Ok(());
        }
        let configuration = client.get(&self.configuration).await?.unwrap_or_default();
        if self.is_ours(&configuration) == Some(false) {
            return Err(Error::Other(format!(
                "{} is another instance's; pass another --webhook-configuration, or remove its label {}",
                self.configuration,
                names::INSTANCE
            )));
        }
        let propagation_time = PROPAGATION_TIME.min(self.options.certificate_lifetime / 10);
        let is_trusted = correct_since.is_some_and(|since| since.elapsed() >= propagation_time)
            && stored.as_ref().is_some_and(|stored| includes(&configuration, &self.wanted(stored)));
        let Some(keyring) = self.rotate(secret, stored.as_deref(), is_trusted).await?.or(stored) else { return Ok(()) };

        let wanted = self.wanted(&keyring);
        if includes(&configuration, &wanted) {
            self.correct_since = correct_since;
        } else {
            let mut manifest = self.webhook.context.writer.manifest(&self.configuration);
            manifest["webhooks"] = json!(wanted);
            client.apply(&manifest, true).await?;
            tracing::info!(configuration = self.options.configuration, "set up the admission webhook");
        }
        self.correct_since.get_or_insert_with(Instant::now);
        Ok(())
    }

    /// Stores and serves a new keyring, if one is due.
    async fn rotate(
        &self,
        secret: Option<Value>,
        stored: Option<&Keyring>,
        is_trusted: bool,
    ) -> Result<Option<Arc<Keyring>>, Error> {
        let context = &self.webhook.context;
        let host = self.options.host(&context.settings.hub_namespace);
        let successor =
            Keyring::successor(stored, is_trusted, &host, self.options.certificate_lifetime, Timestamp::now())
                .map_err(|error| Error::Other(format!("cannot make a certificate for {host}: {error}")))?;
        let Some(keyring) = successor else { return Ok(None) };
        let mut manifest = secret.unwrap_or_else(|| context.writer.manifest(&self.secret));
        if self.is_ours(&manifest) != Some(true) {
            return Err(Error::Other(format!(
                "{} is not this hub's, and is never overwritten; delete it",
                self.secret
            )));
        }
        manifest["data"] = keyring.data();
        context.writer.write(&self.secret, &manifest).await?;
        tracing::info!(secret = %self.secret.key, "the admission webhook has a new certificate");
        Ok(Some(self.serve(keyring)))
    }

    fn serve(&self, keyring: Keyring) -> Arc<Keyring> {
        self.webhook.keyring.lock().insert(Arc::new(keyring)).clone()
    }

    /// Returns `None` if the object has no instance label.
    fn is_ours(&self, object: &Value) -> Option<bool> {
        Some(object["metadata"]["labels"][names::INSTANCE].as_str()? == self.webhook.context.instance.id())
    }

    /// Our entries in the configuration. They spell out every default, so that what is stored compares equal to them.
    fn wanted(&self, keyring: &Keyring) -> [Value; 2] {
        let namespace = &self.webhook.context.settings.hub_namespace;
        let mut client_config = self.options.client_config(namespace, &keyring.token());
        client_config["caBundle"] = json!(keyring.ca_bundle());
        let not_opted_out =
            json!({"matchExpressions": [{"key": OPT_OUT_LABEL.0, "operator": "NotIn", "values": [OPT_OUT_LABEL.1]}]});
        let policies = json!({
            "name": format!("policies.{}", names::GROUP),
            "clientConfig": client_config,
            "rules": [{
                "apiGroups": [names::GROUP],
                "apiVersions": [Kind::PlacementPolicy.version()],
                "resources": Kind::POLICIES.map(Kind::plural),
                "operations": ["CREATE", "UPDATE", "DELETE"],
                "scope": "Namespaced",
            }],
            "namespaceSelector": not_opted_out,
            "objectSelector": not_opted_out,
            "failurePolicy": "Ignore",
            "timeoutSeconds": TIMEOUT_SECONDS,
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
        });
        let mut gateways = policies.clone();
        gateways["name"] = json!(format!("gateways.{}", names::GROUP));
        gateways["rules"] = json!([{
            "apiGroups": [Kind::Gateway.group()],
            "apiVersions": [Kind::Gateway.version()],
            "resources": [Kind::Gateway.plural()],
            "operations": ["UPDATE"],
            "scope": "Namespaced",
        }]);
        // The hub's own writes of labels and finalizers must not wait for it.
        gateways["matchConditions"] = json!([{"name": "spec-changes", "expression": "object.spec != oldObject.spec"}]);
        [policies, gateways]
    }
}

/// Whether a configuration has each of these webhooks, with all of its fields. AKS adds expressions of its own to every
/// webhook's `namespaceSelector`, so that may have more than was asked for.
fn includes(configuration: &Value, wanted: &[Value]) -> bool {
    wanted.iter().all(|wanted| {
        let fields = || wanted.as_object().into_iter().flatten();
        let mut webhooks = configuration["webhooks"].as_array().into_iter().flatten();
        webhooks.any(|webhook| {
            fields().all(|(field, value)| match field.as_str() {
                "namespaceSelector" => {
                    let stored = items(&webhook[field]["matchExpressions"]);
                    items(&value["matchExpressions"]).iter().all(|expression| stored.contains(expression))
                }
                _ => webhook[field] == *value,
            })
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_platform_may_add_to_the_namespace_selector_but_not_take_from_it() {
        let webhook = |keys: &[&str]| {
            let expressions = Value::from_iter(keys.iter().map(|key| json!({"key": key, "operator": "DoesNotExist"})));
            json!({"name": "policies", "namespaceSelector": {"matchExpressions": expressions}})
        };
        let is_right = |stored: &[&str]| includes(&json!({"webhooks": [webhook(stored)]}), &[webhook(&["ours"])]);
        assert!(is_right(&["ours"]) && is_right(&["ours", "control-plane"]));
        assert!(!is_right(&["control-plane"]));
    }
}
