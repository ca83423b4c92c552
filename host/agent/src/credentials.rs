//! What an agent needs in order to reach its mailbox. It is kept in a Secret in the agent's own
//! cluster, so that a renewed token survives a restart.

use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use jiff::Timestamp;
use pilotage_client::{Client, Endpoint, Error};
use pilotage_crds::names::Instance;
use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::{Value, json};

use crate::Options;

/// How long a token lasts, and so how long an agent can be away and still renew its own.
pub const TOKEN_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

const RETRY: Duration = Duration::from_secs(30);

/// An agent's way to its mailbox. It holds a token, so it has no `Debug`.
#[derive(Clone, PartialEq, Eq)]
pub struct Credentials {
    /// The hub's API server.
    pub hub: Endpoint,
    /// The hub's controller name.
    pub controller_name: String,
    /// The cluster's Secret on the hub.
    pub cluster: Key,
    /// The mailbox. The agent's ServiceAccount, beside the cluster's Secret, has the same name.
    pub mailbox: String,
    /// That account's token.
    pub token: String,
}

impl Credentials {
    pub(crate) fn from_secret(secret: &Value) -> Option<Self> {
        let entry = |key: &str| String::from_utf8(STANDARD.decode(secret["data"][key].as_str()?).ok()?).ok();
        Some(Self {
            hub: serde_json::from_str(&entry("hub")?).ok()?,
            controller_name: entry("controllerName")?,
            cluster: Key::parse(&entry("cluster")?)?,
            mailbox: entry("mailbox")?,
            token: entry("token")?,
        })
    }

    /// The `data` of the Secret that holds them.
    pub fn to_data(&self) -> Value {
        json!({
            "hub": STANDARD.encode(json!(self.hub).to_string()),
            "controllerName": STANDARD.encode(&self.controller_name),
            "cluster": STANDARD.encode(self.cluster.to_string()),
            "mailbox": STANDARD.encode(&self.mailbox),
            "token": STANDARD.encode(&self.token),
        })
    }

    pub(crate) fn instance(&self) -> Instance {
        Instance::new(&self.controller_name)
    }

    /// The agent's ServiceAccount on the hub.
    fn account(&self) -> ObjectId {
        ObjectId::new(Kind::ServiceAccount, Key::new(&self.cluster.namespace, &self.mailbox))
    }

    /// How long until the token has the age `renew_after`, or half of its life if the API server cut that short.
    fn time_to_renewal(&self, renew_after: Duration, now: Timestamp) -> Duration {
        let claims = self.token.split('.').nth(1).and_then(|claims| URL_SAFE_NO_PAD.decode(claims).ok());
        let claims: Value = claims.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
        let (Some(issued), Some(expires)) = (claims["iat"].as_u64(), claims["exp"].as_u64()) else {
            return renew_after;
        };
        let age = Duration::from_secs(now.as_second().unsigned_abs().saturating_sub(issued));
        renew_after.min(Duration::from_secs(expires.saturating_sub(issued) / 2)).saturating_sub(age)
    }
}

/// Renews the token once it is due. The write to the Secret then starts the agent afresh.
pub(crate) async fn renew(hub: &Client, cluster: &Client, credentials: &Credentials, options: &Options) {
    // With a clock that runs a day ahead, every new token would seem due at once.
    let least = RETRY.min(options.renew_after);
    tokio::time::sleep(credentials.time_to_renewal(options.renew_after, Timestamp::now()).max(least)).await;
    while let Err(error) = swap_token(hub, cluster, credentials, &options.credentials).await {
        let fix = if error.is_denied() { "; if it has expired, run `pilotage cluster register` again" } else { "" };
        tracing::warn!(%error, "the token is not renewed{fix}");
        tokio::time::sleep(least).await;
    }
}

async fn swap_token(hub: &Client, cluster: &Client, credentials: &Credentials, secret: &Key) -> Result<(), Error> {
    let token = hub.request_token(&credentials.account(), TOKEN_LIFETIME).await?;
    let patch = json!({"data": {"token": STANDARD.encode(token)}});
    cluster.merge(&ObjectId::new(Kind::Secret, secret.clone()), &patch).await?;
    tracing::info!("renewed the token");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    fn due_in(lifetime: Duration, age: Duration) -> Duration {
        let claims = URL_SAFE_NO_PAD.encode(json!({"iat": 1000, "exp": 1000 + lifetime.as_secs()}).to_string());
        let credentials = Credentials {
            hub: Endpoint::default(),
            controller_name: String::new(),
            cluster: Key::default(),
            mailbox: String::new(),
            token: format!("header.{claims}.signature"),
        };
        credentials.time_to_renewal(24 * HOUR, Timestamp::from_second(1000).unwrap() + age)
    }

    #[test]
    fn renewal_goes_by_the_age_of_the_token_not_of_the_process() {
        assert_eq!(due_in(TOKEN_LIFETIME, 20 * HOUR), 4 * HOUR);
        assert_eq!(due_in(TOKEN_LIFETIME, 100 * HOUR), Duration::ZERO);
    }

    #[test]
    fn a_token_that_was_cut_short_is_renewed_in_time() {
        assert_eq!(due_in(2 * HOUR, Duration::ZERO), HOUR);
    }
}
