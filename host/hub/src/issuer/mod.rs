//! Has the certificates issued that plans ask for, keeps them renewed, and collects the unused.
//!
//! It works from plans alone, never from what is stored in a tenant's namespace, because only the
//! planner has checked that the names are that tenant's.

mod authority;
pub(crate) mod installation;

use std::sync::Arc;
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use pilotage_client::Notice;
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_planner::text::{printable, truncate};
use pilotage_planner::{Issuance, Source};
use serde_json::{Value, json};

use self::authority::KeyPairPem;
use crate::gateway::until;
use crate::{Error, Hub, Outcome};

/// How soon to look again when the gateways that might need a certificate are yet to be planned.
const SOON: Duration = Duration::from_secs(2);
/// A timer does not count the time that a machine is suspended, so no wait for a renewal is longer.
const AN_HOUR: Duration = Duration::from_secs(3600);

/// The work item that makes sure of the embedded CA, so that clients can trust it before its first certificate.
pub(crate) fn authority_id(hub_namespace: &str) -> ObjectId {
    ObjectId::new(Kind::Certificate, Key::new(hub_namespace, names::CA_SECRET))
}

/// `id` names the Secret, and the cert-manager Certificate if there is one.
pub(crate) async fn reconcile(hub: &Hub, id: &ObjectId) -> Outcome {
    if *id == authority_id(&hub.options.settings.hub_namespace) {
        return match authority(hub, id).await {
            Err(Error::Api(error)) if error.is_missing_namespace() => Ok(Some(AN_HOUR)),
            Ok(None) => {
                tracing::error!("{}", installation::LOST);
                let (object, message) = (&secret_id(id), installation::LOST);
                hub.client
                    .notify(Notice {
                        object,
                        uid: "",
                        warning: true,
                        reason: "AuthorityMissing",
                        message,
                        occasion: "",
                    })
                    .await;
                Ok(Some(AN_HOUR))
            }
            made => made.map(|_| None),
        };
    }
    let (mut issuance, mut users, mut is_in_use, mut all_planned) = (None, Vec::new(), false, true);
    {
        let state = hub.state.lock();
        for (gateway, stored) in
            state.catalog.gateways().iter().filter(|(gateway, _)| gateway.namespace == id.key.namespace)
        {
            let Some(planned) = state.plans.get(gateway) else {
                all_planned &= !state.catalog.is_ours(gateway);
                continue;
            };
            is_in_use |= planned.issued.contains(&id.key);
            if let Some(wanted) = planned.plan.issuances.get(&id.key.name) {
                issuance = Some(wanted.clone());
                users.push((ObjectId::new(Kind::Gateway, gateway.clone()), stored.meta.uid.clone()));
            }
        }
    }
    if (is_in_use || issuance.is_some()) && hub.state.lock().unused.contains(&id.key) {
        hub.annotate(&secret_id(id), json!({names::UNUSED_SINCE: null})).await?;
    }
    let Some(issuance) = issuance else {
        hub.state.lock().sources.release(id, |_| false);
        return if is_in_use {
            Ok(None)
        } else if all_planned {
            collect(hub, id).await
        } else {
            Ok(Some(SOON))
        };
    };
    let outcome = if issuance.issuer.is_embedded() {
        by_embedded_ca(hub, id, &issuance).await
    } else {
        by_cert_manager(hub, id, &issuance).await
    };
    let error = outcome.as_ref().err().filter(|error| !matches!(error, Error::Api(error) if error.is_conflict()));
    let error = error.map(Error::to_string).or_else(|| hub.state.lock().failed_issuances.get(&id.key).cloned());
    if let Some(error) = error {
        for (object, uid) in &users {
            let message = &format!("the certificate {} is not issued: {error}", id.key.name);
            hub.client.notify(Notice { object, uid, warning: true, reason: "NotIssued", message, occasion: "" }).await;
        }
    }
    outcome
}

/// cert-manager marks a failed attempt by `Issuing=False`, and takes the mark off when it tries again.
pub(crate) fn failure_of(certificate: &Value) -> Option<String> {
    let conditions = certificate["status"]["conditions"].as_array()?;
    let failed = conditions.iter().find(|it| it["type"] == "Issuing" && it["status"] == "False")?;
    Some(truncate(&printable(failed["message"].as_str().unwrap_or("cert-manager does not say why")), 1024))
}

fn secret_id(id: &ObjectId) -> ObjectId {
    ObjectId::new(Kind::Secret, id.key.clone())
}

fn in_the_way(id: &ObjectId) -> Error {
    Error::Other(format!("the Secret {} is not the hub's, and is never overwritten; rename or delete it", id.key.name))
}

fn tls_secret(hub: &Hub, id: &ObjectId, pair: &KeyPairPem, authority: &[u8]) -> Value {
    let mut secret = hub.manifest(id);
    secret["type"] = json!("kubernetes.io/tls");
    secret["data"] = json!({"tls.crt": STANDARD.encode(&pair.certificate), "tls.key": STANDARD.encode(&pair.key), "ca.crt": STANDARD.encode(authority)});
    secret
}

/// The CA's Secret, unless it is lost. The admin may have put one of their own there.
async fn authority(hub: &Hub, user: &ObjectId) -> Result<Option<Arc<Source>>, Error> {
    installation::id(hub).await?;
    hub.fetch(user, &secret_id(&authority_id(&hub.options.settings.hub_namespace))).await
}

async fn by_embedded_ca(hub: &Hub, id: &ObjectId, issuance: &Issuance) -> Outcome {
    let (secret, authority) =
        (secret_id(id), authority(hub, id).await?.ok_or_else(|| Error::Other(installation::LOST.into()))?);
    let renewal = hub
        .fetch(id, &secret)
        .await?
        .and_then(|stored| authority::renewal_time(&stored, &authority, &issuance.dns_names));
    if let Some(wait) = renewal.map(until).filter(|wait| !wait.is_zero()) {
        return Ok(Some(wait.min(AN_HOUR)));
    }
    let stored = hub.client.get(&secret).await?;
    if stored.as_ref().is_some_and(|stored| !is_ours(hub, stored)) {
        return Err(in_the_way(id));
    }
    let pair =
        authority::issue(&authority, &issuance.dns_names, hub.options.certificate_lifetime).map_err(|error| {
            Error::Other(format!(
                "the embedded CA cannot sign ({error}); its Secret needs a CA certificate and a PKCS#8 key"
            ))
        })?;
    let mut manifest = tls_secret(hub, &secret, &pair, authority.get("tls.crt").unwrap_or_default());
    manifest["metadata"]["labels"][names::ISSUED] = json!("true");
    let written = match stored {
        Some(stored) => {
            let labels = manifest["metadata"]["labels"].take();
            manifest["metadata"] = stored["metadata"].clone();
            labels
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, value)| manifest["metadata"]["labels"][key] = value.clone());
            hub.client.replace(&manifest).await
        }
        None => hub.client.create(&manifest).await,
    };
    tracing::info!(secret = %id.key, "issuing");
    // The change to the Secret prompts the run that sets the time of its renewal.
    hub.record(&secret, written).map(|()| None)
}

async fn by_cert_manager(hub: &Hub, id: &ObjectId, issuance: &Issuance) -> Outcome {
    let labels = json!({names::INSTANCE: hub.instance.id(), names::ISSUED: "true"});
    let spec = json!({"secretName": id.key.name, "dnsNames": issuance.dns_names, "issuerRef": issuance.issuer, "secretTemplate": {"labels": labels}});
    let stored = hub.state.lock().certificates.get(&id.key).cloned();
    if stored
        .as_ref()
        .is_some_and(|stored| spec.as_object().into_iter().flatten().all(|(field, value)| stored[field] == *value))
    {
        return Ok(None);
    }
    // cert-manager would overwrite it.
    if stored.is_none() && hub.fetch(id, &secret_id(id)).await?.is_some_and(|secret| !secret.is_issued()) {
        return Err(in_the_way(id));
    }
    let mut manifest = hub.manifest(id);
    manifest["spec"] = spec;
    match hub.record(id, hub.client.apply(&manifest, true).await) {
        Err(Error::Api(error)) if error.is_not_found() => {
            Err(Error::Other("cert-manager is not installed; install it, or use the issuer kind Embedded".into()))
        }
        written => written.map(|()| None),
    }
}

fn is_marked(hub: &Hub, secret: &Value) -> bool {
    let labels = &secret["metadata"]["labels"];
    labels[names::ISSUED].is_string() && labels[names::INSTANCE] == hub.instance.id()
}

/// One that has lost a label is still ours, and has to be renewed.
fn is_ours(hub: &Hub, secret: &Value) -> bool {
    is_marked(hub, secret) || hub.has_written(secret)
}

/// Keeps an unused certificate for a while, since public CAs issue only a few a week for the same names.
async fn collect(hub: &Hub, id: &ObjectId) -> Outcome {
    let secret = hub.client.get(&secret_id(id)).await?.filter(|secret| is_marked(hub, secret));
    if let Some(secret) = &secret {
        let since = secret["metadata"]["annotations"][names::UNUSED_SINCE]
            .as_str()
            .and_then(|text| text.parse::<Timestamp>().ok());
        let Some(since) = since else {
            return hub.annotate(&secret_id(id), json!({names::UNUSED_SINCE: Timestamp::now()})).await.map(|()| None);
        };
        let left = until(since.saturating_add(hub.options.certificate_retention).unwrap_or(Timestamp::MAX));
        if !left.is_zero() {
            return Ok(Some(left.min(AN_HOUR)));
        }
    }
    // The Certificate goes first, or cert-manager would issue the Secret again.
    if hub.state.lock().certificates.contains_key(&id.key) {
        hub.remove(id, Cause::Unused).await?;
    }
    if let Some(secret) = secret {
        hub.client.remove(&secret_id(id), secret["metadata"]["resourceVersion"].as_str(), Cause::Unused).await?;
    }
    Ok(None)
}
