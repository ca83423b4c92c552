//! The admission webhook: refuses an invalid policy, and warns of what a valid one would do.
//!
//! `server` takes the API server's requests and passes each to `review`, which checks the policy by itself (`validity`)
//! and then its effect on gateways (`impact`). `configurator` maintains the `keyring` and the
//! ValidatingWebhookConfiguration.
//!
//! Nothing depends on the webhook for safety. It admits whatever it cannot check in time, and the planner then holds
//! the gateways of a policy that is wrong.

mod configurator;
mod impact;
mod keyring;
mod limiter;
mod options;
mod review;
mod server;
mod validity;

use std::sync::Arc;

use parking_lot::Mutex;
use pilotage_client::Client;
use rustls::crypto::CryptoProvider;

use self::keyring::Keyring;
use self::limiter::Limiter;
pub use self::options::WebhookOptions;
use crate::context::Context;

/// A policy with this label and value, or in a Namespace with them, is not checked.
const OPT_OUT_LABEL: (&str, &str) = (pilotage_crds::names::ADMISSION, "skip");

/// The API server waits this many seconds for an answer, including the time to connect.
const TIMEOUT_SECONDS: u64 = 2;

const MAX_REVIEWS: usize = 256;
const MAX_REVIEWS_PER_NAMESPACE: usize = 16;

struct Webhook {
    context: Arc<Context>,
    /// `None` until the keyring has been created or read.
    keyring: Mutex<Option<Arc<Keyring>>>,
    /// Limits the concurrent reviews, by namespace.
    reviews: Limiter<String>,
}

/// Runs on every replica, whether or not it leads.
pub(crate) async fn run(context: &Arc<Context>, client: &Client, options: &WebhookOptions) {
    let reviews = Limiter::new(MAX_REVIEWS, MAX_REVIEWS_PER_NAMESPACE);
    let webhook = Arc::new(Webhook { context: context.clone(), keyring: Mutex::default(), reviews });
    tokio::join!(configurator::run(&webhook, client, options), server::run(&webhook, options));
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but it is the one TLS provider that we link")]
fn ring() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}
