//! The HTTP routes of the page. None of them changes anything.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::extract::rejection::StringRejection;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_preview::is_policy;
use pilotage_preview::manifests::to_yaml;
use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, oneshot, watch};

use super::fleet::Fleet;
use super::guard::{self, Token};
use super::{Snapshot, gateway, playground};

const MAX_TRIAL_BYTES: usize = 1 << 20;
const MAX_PLANNERS: usize = 2;
const LONG_POLL: Duration = Duration::from_secs(25);

macro_rules! assets {
    ($($type:literal: $($name:literal),+;)+) => {
        &[$($((concat!("/", $name), $type, include_str!(concat!("../../ui/", $name)))),+),+]
    };
}

const ASSETS: &[(&str, &str, &str)] = assets! {
    "text/html; charset=utf-8": "index.html";
    "image/svg+xml": "icon.svg";
    "text/css; charset=utf-8": "base.css", "fleet.css", "playground.css", "rollout.css";
    "text/javascript; charset=utf-8": "api.js", "dom.js", "editor.js", "fleet.js", "gateway.js", "grid.js", "main.js",
        "parts.js", "playground.js", "rollout.js", "route.js";
};

#[derive(Clone)]
struct Server {
    latest: watch::Receiver<Snapshot>,
    planners: Arc<Semaphore>,
}

pub(super) fn router(token: Token, latest: watch::Receiver<Snapshot>) -> Router {
    let data = Router::new()
        .route("/api/fleet", get(fleet))
        .route("/api/gateway", get(gateway))
        .route("/api/manifest", get(manifest))
        .route("/api/trial", post(trial).layer(DefaultBodyLimit::max(MAX_TRIAL_BYTES)))
        .route_layer(middleware::from_fn_with_state(token, guard::require_token))
        .with_state(Server { latest, planners: Arc::new(Semaphore::new(MAX_PLANNERS)) });
    let all = ASSETS.iter().fold(data, |router, &(path, kind, text)| {
        router.route(path.trim_end_matches("index.html"), get(move || async move { ([(CONTENT_TYPE, kind)], text) }))
    });
    all.layer(middleware::from_fn(guard::require_own_site))
}

#[derive(Deserialize)]
struct RevisionQuery {
    #[serde(default)]
    after: u64,
}

#[derive(Deserialize)]
struct IdQuery {
    id: String,
}

#[derive(Deserialize)]
struct TrialQuery {
    /// The object that the text began as, as Kind/namespace/name.
    #[serde(default)]
    subject: String,
}

/// A long poll: answers once the revision differs from the one that the page has, or with 204 after a timeout.
async fn fleet(State(mut server): State<Server>, Query(RevisionQuery { after }): Query<RevisionQuery>) -> Response {
    #[derive(Serialize)]
    struct Body<'a> {
        revision: u64,
        stale: Option<String>,
        #[serde(flatten)]
        fleet: &'a Fleet,
    }
    let changed = tokio::time::timeout(LONG_POLL, server.latest.wait_for(|snapshot| snapshot.revision != after)).await;
    let Some(Snapshot { revision, stale, fleet, .. }) = changed.ok().and_then(|changed| Some(changed.ok()?.clone()))
    else {
        return StatusCode::NO_CONTENT.into_response();
    };
    Json(Body { revision, stale, fleet: &fleet }).into_response()
}

async fn gateway(State(server): State<Server>, Query(IdQuery { id }): Query<IdQuery>) -> Response {
    let explain = move |snapshot: &Snapshot, _: &dyn Fn() -> bool| {
        let details = match Key::parse(&id) {
            Some(key) => gateway::details(snapshot, &key)?,
            None => None,
        };
        Ok(details.map_or_else(|| missing(&format!("Gateway {id}")), |details| Json(details).into_response()))
    };
    server.plan(explain).await
}

/// Returns the YAML of a policy or a Gateway, for editing in the playground.
async fn manifest(State(server): State<Server>, Query(IdQuery { id }): Query<IdQuery>) -> Response {
    let find = || server.latest.borrow().simulation.manifest(&editable(&id)?);
    find().map_or_else(|| missing(&format!("policy or Gateway {id}")), |object| Json(to_yaml(&object)).into_response())
}

/// Parses the ID of a policy or a Gateway.
fn editable(id: &str) -> Option<ObjectId> {
    let (kind, key) = id.split_once('/')?;
    let mut kinds = Kind::ALL.iter().copied().filter(|kind| is_policy(*kind) || *kind == Kind::Gateway);
    Some(ObjectId::new(kinds.find(|editable| editable.name() == kind)?, Key::parse(key)?))
}

async fn trial(
    State(server): State<Server>,
    Query(TrialQuery { subject }): Query<TrialQuery>,
    yaml: Result<String, StringRejection>,
) -> Response {
    match yaml {
        Ok(yaml) => {
            server
                .plan(move |snapshot, is_cancelled| {
                    let trial = playground::run_trial(snapshot, &yaml, editable(&subject).as_ref(), is_cancelled)?;
                    Ok(Json(trial).into_response())
                })
                .await
        }
        Err(refused) => {
            (refused.status(), "The playground takes up to 1 MiB of UTF-8 text; for more, use pilotage diff.")
                .into_response()
        }
    }
}

fn missing(what: &str) -> Response {
    (StatusCode::NOT_FOUND, format!("There is no {what} here.")).into_response()
}

impl Server {
    /// Runs `work` on a thread with enough stack for tenants' code. The second argument of `work` tells whether the
    /// page has cancelled the request.
    async fn plan(
        self,
        work: impl FnOnce(&Snapshot, &dyn Fn() -> bool) -> anyhow::Result<Response> + Send + 'static,
    ) -> Response {
        let run = async {
            let permit = self.planners.acquire_owned().await?;
            let snapshot = self.latest.borrow().clone();
            let (sender, answer) = oneshot::channel();
            std::thread::Builder::new().stack_size(pilotage_engine::STACK_BYTES).spawn(move || {
                let result = work(&snapshot, &|| sender.is_closed());
                // Sending fails only if the page has cancelled the request.
                let _ = sender.send(result);
                drop(permit);
            })?;
            answer.await.context("planning broke off")?
        };
        run.await.unwrap_or_else(|error: anyhow::Error| {
            (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")).into_response()
        })
    }
}
