//! One AdmissionReview, answered by its deadline with whatever is known by then.

use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_client::parse_sparingly;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::Problem;
use pilotage_planner::text::{printable, truncate};
use pilotage_telemetry::Counter;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::impact::{self, Impact};
use super::{OPT_OUT, Webhook, validity};
use crate::{Error, Hub};

/// An API server may cut a longer warning short.
const MAX_WARNING_BYTES: usize = 256;
const MAX_REFUSAL_BYTES: usize = 8 << 10;

static ADMISSIONS: Counter<1> = Counter::new("pilotage_admissions", "Answers of the admission webhook", ["result"]);

#[derive(Deserialize)]
struct Envelope<T> {
    request: T,
}

/// What can be read of a request even when its objects cannot.
#[derive(Deserialize)]
struct Head {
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

/// The work on one review.
pub(super) struct Review {
    pub(super) hub: Arc<Hub>,
    /// The policy.
    pub(super) id: ObjectId,
    /// Stands for this review among those that read Secrets and ConfigMaps.
    pub(super) reader: ObjectId,
    pub(super) deadline: Instant,
    pub(super) findings: Mutex<Findings>,
}

impl Drop for Review {
    fn drop(&mut self) {
        self.hub.state.lock().sources.release(&self.reader, |_| false);
    }
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) refusal: Vec<Problem>,
    pub(super) warnings: Vec<String>,
    /// `None` until the policy itself has been checked.
    pub(super) impact: Option<Impact>,
}

/// `None` if the body is no AdmissionReview.
pub(super) async fn answer(webhook: &Webhook, body: &[u8], deadline: Instant) -> Option<Value> {
    let uid = serde_json::from_slice::<Envelope<Head>>(body).ok()?.request.uid;
    let mut response = match serde_json::from_slice::<Envelope<Objects<'_>>>(body) {
        Ok(objects) => judge(webhook, &uid, objects.request, deadline).await,
        Err(error) => allowed("unchecked", [format!("the policy was not checked, as it cannot be read: {error}")]),
    };
    response["uid"] = json!(uid);
    Some(json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}))
}

async fn judge(webhook: &Webhook, uid: &str, objects: Objects<'_>, deadline: Instant) -> Value {
    let [object, old_object] =
        [objects.object, objects.old_object].map(|it| it.map(parse_sparingly).unwrap_or_default());
    let is_deletion = object.is_null();
    let id = ObjectId::of(if is_deletion { &old_object } else { &object });
    // The API server also calls for an update that adds the label, since the old object lacks it.
    let is_exempt = object["metadata"]["labels"][OPT_OUT.0] == OPT_OUT.1
        || (object["spec"] == old_object["spec"] && !adds_null(&object, &old_object));
    drop(old_object);
    let Some(id) = id.filter(|id| Kind::POLICIES.contains(&id.kind) && !is_exempt) else {
        return allowed("exempt", []);
    };

    let subject = format!("{}{id}", if is_deletion { "deleting " } else { "" });
    let unchecked = |why: &str| allowed("unchecked", [format!("{subject} was not checked: {why}")]);
    if !webhook.hub.state.lock().is_listed() {
        return unchecked("the hub is still starting");
    }
    let Some(_slot) = webhook.reviews.take(id.key.namespace.clone()) else {
        return unchecked("too many checks are under way");
    };
    let reader = ObjectId::new(Kind::ValidatingWebhookConfiguration, Key::new(&id.key.namespace, uid));
    let review = Review { hub: webhook.hub.clone(), id, reader, deadline, findings: Mutex::default() };
    // Tenant code that is under way runs on to its own limits, and keeps that tenant's turn until then.
    if let Ok(Err(error)) = timeout_at(deadline, examine(&review, object)).await {
        return unchecked(&error.to_string());
    }
    let findings = review.findings.lock();
    match &findings.impact {
        _ if !findings.refusal.is_empty() => refused(&findings.refusal),
        Some(impact) => {
            let effects = impact.lines().map(|line| format!("{subject} {line}"));
            let result = if impact.unchecked() == 0 { "checked" } else { "partial" };
            allowed(result, findings.warnings.iter().cloned().chain(effects))
        }
        None => unchecked("the hub ran out of time; see the policy's status"),
    }
}

/// Whether an edit that leaves the spec as it is may have meant to put a null in it.
fn adds_null(object: &Value, old_object: &Value) -> bool {
    let [new, old] = [object, old_object].map(|it| it["metadata"]["annotations"][names::LAST_APPLIED].as_str());
    new != old && object["kind"] == Kind::TransformPolicy.name() && new.is_some_and(|text| text.contains("null"))
}

async fn examine(review: &Review, object: Value) -> Result<(), Error> {
    if object.is_null() {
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
    // Not `Invalid`: a forced apply takes that for an immutable field, and deletes the policy that is in force.
    json!({"allowed": false, "status": {"code": 400, "reason": "BadRequest", "message": message}})
}
