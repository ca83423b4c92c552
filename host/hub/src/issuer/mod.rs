//! Gets the certificates that plans ask for, from the embedded CA or from cert-manager. Renews them, and deletes those
//! that have long been unused.
//!
//! The issuer works from plans alone and never from what is stored in a tenant's namespace, because only the planner
//! has checked that the hostnames are that tenant's.

mod authority;
mod installation;

use std::sync::Arc;
use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use jiff::Timestamp;
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use pilotage_planner::{Issuance, ObjectData};
use serde_json::{Value, json};

use self::authority::KeyPairPem;
pub(crate) use self::installation::Installation;
use crate::cache::authority_key;
use crate::context::Context;
use crate::error::{Error, ReconcileResult};
use crate::sources::Reader;
use crate::time::{remaining, until};
use crate::work::Work;
use crate::writer::Writer;

/// How soon to look again when a gateway that might need the certificate has no plan yet.
const RECHECK_DELAY: Duration = Duration::from_secs(2);
/// A timer stands still while the machine is suspended, so a long wait is cut into pieces of this length.
const MAX_DELAY: Duration = Duration::from_secs(3600);

const AUTHORITY_LOST: &str = "the embedded CA's Secret is gone, so nothing is issued or renewed; restore it from your \
                              backup, or to start a new CA that clients do not trust yet, annotate its Namespace \
                              pilotage.dev/new-ca=true";

pub(crate) struct IssuerController {
    context: Arc<Context>,
    installation: Arc<Installation>,
    /// How long a certificate of the embedded CA lasts.
    lifetime: Duration,
    /// How long an unused certificate is kept.
    retention: Duration,
}

/// What the plans of a namespace's gateways say about one certificate.
#[derive(Default)]
struct CertificateUse {
    /// What to issue, if any plan asks for the certificate.
    issuance: Option<Issuance>,
    /// The gateways whose plan asks for the certificate, each with its UID.
    requesters: Vec<(Key, String)>,
    /// Whether any plan delivers the Secret. A held gateway can do so without asking for it.
    is_delivered: bool,
    /// Whether a gateway of ours has no plan yet, and so might need the certificate.
    has_unplanned_gateways: bool,
}

impl IssuerController {
    pub(crate) fn new(
        context: Arc<Context>,
        installation: Arc<Installation>,
        lifetime: Duration,
        retention: Duration,
    ) -> Self {
        Self { context, installation, lifetime, retention }
    }

    /// Makes sure that the embedded CA exists, so that clients can trust it before its first certificate is issued.
    pub(crate) async fn reconcile_authority(&self, key: &Key) -> ReconcileResult {
        match self.authority(&Reader::Reconciler(Work::Authority(key.clone()))).await {
            Ok(Some(_)) => Ok(None),
            Ok(None) => {
                tracing::error!("{AUTHORITY_LOST}");
                self.context.writer.warn(&secret_id(key), "", "AuthorityMissing", AUTHORITY_LOST).await;
                Ok(Some(MAX_DELAY))
            }
            Err(error) if error.is_missing_namespace() => Ok(Some(MAX_DELAY)),
            Err(error) => Err(error),
        }
    }

    /// `key` names the Secret, and also the cert-manager Certificate if there is one.
    pub(crate) async fn reconcile_certificate(&self, key: &Key) -> ReconcileResult {
        let Context { cache, sources, writer, settings, .. } = &*self.context;
        // Whatever labels the CA's Secret has been given, it must never be deleted as an unused certificate.
        if *key == authority_key(settings) {
            return Ok(None);
        }
        let usage = self.certificate_use(key);
        if (usage.is_delivered || usage.issuance.is_some()) && cache.lock().certificates.is_marked_unused(key) {
            writer.annotate(&secret_id(key), json!({names::UNUSED_SINCE: null})).await?;
        }
        let Some(issuance) = &usage.issuance else {
            sources.release(&reader(key));
            if usage.is_delivered {
                return Ok(None);
            }
            if usage.has_unplanned_gateways {
                return Ok(Some(RECHECK_DELAY));
            }
            return self.delete_after_retention(key).await;
        };

        let result = if issuance.issuer.is_embedded() {
            self.issue_with_embedded_ca(key, issuance).await
        } else {
            self.request_from_cert_manager(key, issuance).await
        };
        let failure = match &result {
            Err(error) if !error.is_conflict() => Some(error.to_string()),
            _ => cache.lock().certificates.failure(key).cloned(),
        };
        if let Some(failure) = failure {
            let message = format!("the certificate {} is not issued: {failure}", key.name);
            for (gateway, uid) in &usage.requesters {
                writer.warn(&ObjectId::new(Kind::Gateway, gateway.clone()), uid, "NotIssued", &message).await;
            }
        }
        result
    }

    fn certificate_use(&self, key: &Key) -> CertificateUse {
        let catalog = self.context.cache.catalog();
        let plans = self.context.plans.lock();
        let mut usage = CertificateUse::default();
        for (gateway, stored) in catalog.gateways().iter().filter(|(gateway, _)| gateway.namespace == key.namespace) {
            let Some(planned) = plans.planned.get(gateway) else {
                usage.has_unplanned_gateways |= catalog.is_ours(gateway);
                continue;
            };
            usage.is_delivered |= planned.issued_secrets.contains(key);
            if let Some(issuance) = planned.plan.certificates.issuances.get(&key.name) {
                usage.issuance = Some(issuance.clone());
                usage.requesters.push((gateway.clone(), stored.meta.uid.clone()));
            }
        }
        usage
    }

    /// The CA's Secret, or `None` if it has been lost. The admin may have put their own CA there.
    async fn authority(&self, reader: &Reader) -> Result<Option<Arc<ObjectData>>, Error> {
        self.installation.id().await?;
        self.context.sources.fetch(reader, &secret_id(&authority_key(&self.context.settings))).await
    }

    async fn issue_with_embedded_ca(&self, key: &Key, issuance: &Issuance) -> ReconcileResult {
        let Context { api, sources, writer, .. } = &*self.context;
        let id = secret_id(key);
        let ca = self.authority(&reader(key)).await?.ok_or_else(|| Error::Other(AUTHORITY_LOST.into()))?;
        if let Some(current) = sources.fetch(&reader(key), &id).await?
            && let Some(until_renewal) = authority::renewal_time(&current, &ca, &issuance.dns_names).map(until)
            && !until_renewal.is_zero()
        {
            return Ok(Some(until_renewal.min(MAX_DELAY)));
        }
        let stored = api.get(&id).await?;
        // A Secret that we wrote is still ours after it has lost a label, and has to be renewed.
        if stored.as_ref().is_some_and(|stored| !self.has_our_labels(stored) && !writer.has_written(stored)) {
            return Err(foreign_secret(key));
        }
        let pair = authority::issue(&ca, &issuance.dns_names, self.lifetime).map_err(|error| {
            Error::Other(format!(
                "the embedded CA cannot sign ({error}); its Secret needs a CA certificate and a PKCS#8 key"
            ))
        })?;
        let mut manifest = tls_secret(writer, &id, &pair, ca.get("tls.crt").unwrap_or_default());
        if let Some(mut stored) = stored {
            manifest["metadata"] = stored["metadata"].take();
        }
        manifest["metadata"]["labels"][names::INSTANCE] = json!(self.context.instance.id());
        manifest["metadata"]["labels"][names::ISSUED] = json!("true");
        tracing::info!(secret = %key, "issuing");
        writer.write_without_reclaiming(&id, &manifest).await?;
        // The changed Secret queues this certificate again, and that run schedules the renewal.
        Ok(None)
    }

    async fn request_from_cert_manager(&self, key: &Key, issuance: &Issuance) -> ReconcileResult {
        let Context { cache, sources, writer, instance, .. } = &*self.context;
        let spec = json!({
            "secretName": key.name,
            "dnsNames": issuance.dns_names,
            "issuerRef": issuance.issuer,
            "secretTemplate": {"labels": {names::INSTANCE: instance.id(), names::ISSUED: "true"}},
        });
        let stored_spec = cache.lock().certificates.spec(key).cloned();
        if let Some(stored) = stored_spec {
            if spec.as_object().into_iter().flatten().all(|(field, value)| stored[field] == *value) {
                return Ok(None);
            }
        } else if sources.fetch(&reader(key), &secret_id(key)).await?.is_some_and(|secret| !secret.is_issued()) {
            // cert-manager would overwrite the user's Secret.
            return Err(foreign_secret(key));
        }
        let id = certificate_id(key);
        let mut manifest = writer.manifest(&id);
        manifest["spec"] = spec;
        match writer.apply(&id, &manifest).await {
            Ok(()) => Ok(None),
            Err(error) if error.is_not_found() => {
                Err(Error::Other("cert-manager is not installed; install it, or use the issuer kind Embedded".into()))
            }
            Err(error) => Err(error),
        }
    }

    /// An unused certificate is kept for a while, because public CAs issue only a few a week for the same names.
    async fn delete_after_retention(&self, key: &Key) -> ReconcileResult {
        let Context { api, cache, writer, .. } = &*self.context;
        let id = secret_id(key);
        let secret = api.get(&id).await?.filter(|secret| self.has_our_labels(secret));
        if let Some(secret) = &secret {
            let annotation = secret["metadata"]["annotations"][names::UNUSED_SINCE].as_str();
            let Some(unused_since) = annotation.and_then(|text| text.parse::<Timestamp>().ok()) else {
                writer.annotate(&id, json!({names::UNUSED_SINCE: Timestamp::now()})).await?;
                return Ok(None);
            };
            let time_left = remaining(unused_since, self.retention);
            if !time_left.is_zero() {
                return Ok(Some(time_left.min(MAX_DELAY)));
            }
        }
        // The Certificate goes first, or cert-manager would issue the Secret again.
        if cache.lock().certificates.spec(key).is_some() {
            writer.remove(&certificate_id(key), Cause::Unused).await?;
        }
        if let Some(secret) = secret {
            writer.remove_if_unchanged(&id, &secret, Cause::Unused).await?;
        }
        Ok(None)
    }

    fn has_our_labels(&self, secret: &Value) -> bool {
        let labels = &secret["metadata"]["labels"];
        labels[names::ISSUED].is_string() && labels[names::INSTANCE] == self.context.instance.id()
    }
}

fn reader(key: &Key) -> Reader {
    Reader::Reconciler(Work::Certificate(key.clone()))
}

fn secret_id(key: &Key) -> ObjectId {
    ObjectId::new(Kind::Secret, key.clone())
}

fn certificate_id(key: &Key) -> ObjectId {
    ObjectId::new(Kind::Certificate, key.clone())
}

fn foreign_secret(key: &Key) -> Error {
    Error::Other(format!("the Secret {} is not the hub's, and is never overwritten; rename or delete it", key.name))
}

fn tls_secret(writer: &Writer, id: &ObjectId, pair: &KeyPairPem, ca_certificate: &[u8]) -> Value {
    let mut secret = writer.manifest(id);
    secret["type"] = json!("kubernetes.io/tls");
    secret["data"] = json!({
        "tls.crt": STANDARD.encode(&pair.certificate),
        "tls.key": STANDARD.encode(&pair.key),
        "ca.crt": STANDARD.encode(ca_certificate),
    });
    secret
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{NO_WRITES, TestHub, in_hub_namespace, in_tenant};

    /// Plans a gateway with an HTTPS listener in a zone with this issuer. Returns the work for its certificate.
    async fn plan_https_gateway(hub: &TestHub, issuer: Value) -> Work {
        hub.add_cluster("eu").await;
        let zone = json!({"spec": {"domainName": "example.com", "issuerRef": issuer}});
        hub.apply(&in_tenant(Kind::ManagedZone, "example"), zone);
        let tls = json!({"certificateRefs": [{"name": "www"}]});
        let listener =
            json!({"name": "https", "protocol": "HTTPS", "port": 443, "hostname": "www.example.com", "tls": tls});
        let gateway = hub.add_gateway_with(listener);
        hub.settle(&gateway).await;
        let planned = hub.hub.context.plans.get(&gateway.object().key).unwrap();
        Work::Certificate(in_tenant(Kind::Secret, planned.plan.certificates.issuances.keys().next().unwrap()).key)
    }

    fn authority_secret() -> ObjectId {
        in_hub_namespace(Kind::Secret, names::CA_SECRET)
    }

    #[tokio::test]
    async fn the_ca_is_made_once_and_a_lost_one_is_not_replaced() {
        let (hub, work) = (TestHub::leader(), Work::Authority(authority_secret().key));
        assert_eq!(hub.reconcile(&work).await, ["create Secret", "patch Namespace"]);
        assert!(ObjectData::of(&hub.get(&authority_secret())).get("tls.key").is_some());
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        hub.delete(&authority_secret());
        assert_eq!(hub.reconcile(&work).await, ["event AuthorityMissing"]);
    }

    #[tokio::test]
    async fn the_ca_is_never_taken_for_an_unused_certificate() {
        let hub = TestHub::leader();
        hub.settle(&Work::Authority(authority_secret().key)).await;
        hub.apply(&authority_secret(), json!({"metadata": {"labels": {names::ISSUED: "true"}}}));
        assert_eq!(hub.reconcile(&Work::Certificate(authority_secret().key)).await, NO_WRITES);
    }

    #[tokio::test]
    async fn the_embedded_ca_issues_what_a_plan_asks_for_and_deletes_it_after_the_retention() {
        let hub = TestHub::leader_with(|options| options.certificate_retention = Duration::ZERO);
        hub.settle(&Work::Authority(authority_secret().key)).await;
        let work = plan_https_gateway(&hub, json!({"kind": "Embedded"})).await;
        assert_eq!(hub.reconcile(&work).await, ["create Secret"]);
        let secret = ObjectData::of(&hub.get(&secret_id(&work.object().key)));
        assert_eq!(secret.certificate().unwrap().dns_names, ["www.example.com"]);
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        hub.delete(&in_tenant(Kind::Gateway, "web"));
        assert_eq!(hub.reconcile(&work).await, ["patch Secret"]);
        assert_eq!(hub.reconcile(&work).await, ["delete Secret"]);
    }

    #[tokio::test]
    async fn cert_manager_gets_a_certificate_and_its_failure_reaches_the_gateway() {
        let hub = TestHub::leader();
        let work =
            plan_https_gateway(&hub, json!({"group": "cert-manager.io", "kind": "Issuer", "name": "acme"})).await;
        assert_eq!(hub.reconcile(&work).await, ["apply Certificate"]);
        assert_eq!(hub.get(&work.object())["spec"]["dnsNames"], json!(["www.example.com"]));
        assert_eq!(hub.reconcile(&work).await, NO_WRITES);

        let failed = json!({"type": "Issuing", "status": "False", "message": "rate limited"});
        hub.apply(&work.object(), json!({"status": {"conditions": [failed]}}));
        assert_eq!(hub.reconcile(&work).await, ["event NotIssued"]);
    }
}
