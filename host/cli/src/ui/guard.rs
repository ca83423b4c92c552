//! Access control and security headers for the page.
//!
//! Every user of the machine, and every site in the user's browser, can connect to loopback. The token keeps both out.
//! The Host and Origin checks stop other sites even earlier, including those that use DNS rebinding.

use std::sync::Arc;

use anyhow::anyhow;
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use ring::rand::{SecureRandom, SystemRandom};
use sha2::{Digest, Sha256};

const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'; trusted-types 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    // With no-referrer, a browser may send `Origin: null` on the page's own POST.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// The bearer token that the page must send to get any data. Each run of the command makes a new token.
#[derive(Clone)]
pub(super) struct Token(Arc<str>);

impl Token {
    pub(super) fn new() -> anyhow::Result<Self> {
        let mut bytes = [0; 16];
        SystemRandom::new().fill(&mut bytes).map_err(|_| anyhow!("the system gives no random numbers"))?;
        Ok(Self(hex::encode(bytes).into()))
    }

    pub(super) fn reveal(&self) -> &str {
        &self.0
    }
}

pub(super) async fn require_token(State(token): State<Token>, request: Request, next: Next) -> Response {
    let given = request.headers().get(AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    // Compare digests, so that the time taken reveals nothing about the token.
    if given.is_some_and(|given| Sha256::digest(given) == Sha256::digest(token.reveal())) {
        return next.run(request).await;
    }
    let help = "Open the address that pilotage ui printed. Its token is new each time that it starts.";
    (StatusCode::UNAUTHORIZED, [("www-authenticate", "Bearer")], help).into_response()
}

pub(super) async fn require_own_site(request: Request, next: Next) -> Response {
    let mut response = match refusal(request.headers()) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(headers: &HeaderMap) -> Option<&'static str> {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    // Any port is allowed, because the local end of a tunnel may use a different port.
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost", "[::1]"].contains(&name) {
        return Some("This page answers only as 127.0.0.1 or localhost.");
    }
    let is_foreign = headers.get_all(ORIGIN).iter().any(|origin| *origin != format!("http://{host}"));
    is_foreign.then_some("This page answers no other site.")
}
