//! Answers one AdmissionReview by its deadline, with whatever is known by then.

use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_client::parse_bounded;
use pilotage_crds::{Kind, ObjectId, names};
use pilotage_model::text::{printable, truncate};
use pilotage_planner::Problem;
use pilotage_telemetry::Counter;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::impact::{self, Impact};
use super::{OPT_OUT_LABEL, Webhook, validity};
use crate::context::Context;
use crate::error::Error;
use crate::sources::Reader;

/// An API server may truncate a longer warning.
const MAX_WARNING_BYTES: usize = 256;
const MAX_REFUSAL_BYTES: usize = 8 << 10;

static ADMISSIONS: Counter<1> = Counter::new("pilotage_admissions", "Answers of the admission webhook", ["result"]);

#[derive(Deserialize)]
struct Envelope<T> {
    request: T,
}

/// The part of a request that can be read even when its objects cannot.
#[derive(Deserialize)]
struct RequestUid {
    uid: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Objects<'a> {
    /// Absent for a deletion.
    #[serde(borrow)]
    object: Option<&'a RawValue>,
    /// Absent for a creation.
    #[serde(borrow)]
    old_object: Option<&'a RawValue>,
}

/// The state of one review.
pub(super) struct Review {
    pub(super) context: Arc<Context>,
    /// The policy or the Gateway under review.
    pub(super) id: ObjectId,
    /// Keeps the Secrets and ConfigMaps that this review has fetched until the review is dropped.
    pub(super) reader: Reader,
    pub(super) deadline: Instant,
    pub(super) findings: Mutex<Findings>,
}

impl Drop for Review {
    fn drop(&mut self) {
        self.context.sources.release(&self.reader);
    }
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) refusal: Vec<Problem>,
    pub(super) warnings: Vec<String>,
    /// `None` until the policy itself has been checked.
    pub(super) impact: Option<Impact>,
}

/// Returns `None` if the body is not an AdmissionReview.
pub(super) async fn answer(webhook: &Webhook, body: &[u8], deadline: Instant) -> Option<Value> {
    let uid = serde_json::from_slice::<Envelope<RequestUid>>(body).ok()?.request.uid;
    let mut response = match serde_json::from_slice::<Envelope<Objects<'_>>>(body) {
        Ok(objects) => decide(webhook, &uid, objects.request, deadline).await,
        Err(error) => allowed("unchecked", [format!("the policy was not checked, as it cannot be read: {error}")]),
    };
    response["uid"] = json!(uid);
    Some(json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}))
}

async fn decide(webhook: &Webhook, uid: &str, objects: Objects<'_>, deadline: Instant) -> Value {
    let [object, old_object] =
        [objects.object, objects.old_object].map(|raw| raw.map(parse_bounded).unwrap_or_default());
    let is_deletion = object.is_null();
    let id = ObjectId::of(if is_deletion { &old_object } else { &object });
    // The API server calls us for the update that adds the opt-out label too, because the old object lacks the label.
    let is_exempt = object["metadata"]["labels"][OPT_OUT_LABEL.0] == OPT_OUT_LABEL.1
        || (object["spec"] == old_object["spec"] && !adds_null(&object, &old_object));
    drop(old_object);
    let Some(id) = id.filter(|id| !is_exempt && (id.kind.policy().is_some() || is_our_gateway(webhook, id))) else {
        return allowed("exempt", []);
    };

    let subject = format!("{}{id}", if is_deletion { "deleting " } else { "" });
    let unchecked = |why: &str| allowed("unchecked", [format!("{subject} was not checked: {why}")]);
    if !webhook.context.cache.lock().is_listed() {
        return unchecked("the hub is still starting");
    }
    let Some(_permit) = webhook.reviews.try_acquire(id.key.namespace.clone()) else {
        return unchecked("too many checks are under way");
    };
    let reader = Reader::Review { namespace: id.key.namespace.clone(), uid: uid.to_owned() };
    let review = Review { context: webhook.context.clone(), id, reader, deadline, findings: Mutex::default() };
    // Tenant code that is running at the deadline goes on until its own limits, and keeps the tenant's turn until then.
    if let Ok(Err(error)) = timeout_at(deadline, check(&review, object)).await {
        return unchecked(&error.to_string());
    }
    let findings = review.findings.lock();
    if !findings.refusal.is_empty() {
        return refused(&findings.refusal);
    }
    match &findings.impact {
        Some(impact) => {
            let effects = impact.lines().map(|line| format!("{subject} {line}"));
            let result = if impact.unchecked() == 0 { "checked" } else { "partial" };
            allowed(result, findings.warnings.iter().cloned().chain(effects))
        }
        None => unchecked("the hub ran out of time; see the policy's status"),
    }
}

/// Whether an edit that leaves the spec unchanged may have tried to put a null into it. The API server drops such a
/// null, so only kubectl's last-applied annotation shows it.
fn adds_null(object: &Value, old_object: &Value) -> bool {
    let [new, old] = [object, old_object].map(|object| object["metadata"]["annotations"][names::LAST_APPLIED].as_str());
    new != old && object["kind"] == Kind::TransformPolicy.name() && new.is_some_and(|text| text.contains("null"))
}

fn is_our_gateway(webhook: &Webhook, id: &ObjectId) -> bool {
    id.kind == Kind::Gateway && webhook.context.cache.catalog().is_ours(&id.key)
}

/// An edit of a Gateway gets warnings, and is never refused.
async fn check(review: &Review, object: Value) -> Result<(), Error> {
    if review.id.kind == Kind::Gateway {
        impact::measure_gateway(review, &object).await?;
    } else if object.is_null() {
        impact::measure(review, None).await;
    } else if let Some(policy) = validity::check(review, object).await? {
        impact::measure(review, Some(&policy)).await;
    }
    Ok(())
}

fn allowed(result: &'static str, warnings: impl IntoIterator<Item = String>) -> Value {
    ADMISSIONS.add([result], 1);
    // An API server drops a warning that has a control character.
    let one_line = |text: String| truncate(&printable(text.lines().next().unwrap_or_default()), MAX_WARNING_BYTES);
    json!({"allowed": true, "warnings": warnings.into_iter().map(one_line).collect::<Value>()})
}

fn refused(problems: &[Problem]) -> Value {
    ADMISSIONS.add(["refused"], 1);
    let details: Vec<String> = problems.iter().map(Problem::detail).collect();
    let lines: Vec<String> = details.iter().flat_map(|detail| detail.lines()).map(printable).collect();
    let message = truncate(&lines.join("\n"), MAX_REFUSAL_BYTES);
    // The reason must not be `Invalid`. A forced apply takes that for an immutable field, and deletes the policy that
    // is in force.
    json!({"allowed": false, "status": {"code": 400, "reason": "BadRequest", "message": message}})
}
