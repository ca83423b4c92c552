//! The credentials with which an agent reaches its mailbox.
//!
//! They are kept in a Secret in the agent's own cluster, so that a renewed token survives a restart.

use std::time::Duration;

use base64::Engine as _;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use jiff::Timestamp;
use pilotage_client::{ApiServerAddress, Client, Error};
use pilotage_crds::names::Instance;
use pilotage_crds::{Key, Kind, ObjectId};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::field_manager::FieldManager;
use crate::manifest::ObjectExt;
use crate::options::Options;

/// How long a token is valid. An agent that is offline for longer cannot renew its token.
pub const TOKEN_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);

const RETRY_DELAY: Duration = Duration::from_secs(30);

/// What an agent needs in order to reach its mailbox. The type has no `Debug`, because it contains a token.
#[derive(Clone, PartialEq, Eq)]
pub struct Credentials {
    /// The hub's API server.
    pub hub: ApiServerAddress,
    /// The hub's controller name.
    pub controller_name: String,
    /// The cluster's Secret on the hub.
    pub cluster: Key,
    /// The name of the mailbox, and of the agent's ServiceAccount, which is in the namespace of the cluster's Secret.
    pub mailbox: String,
    /// The token of that ServiceAccount.
    pub token: String,
}

/// The `data` of the Secret with the credentials. Every value is in base64.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SecretData {
    hub: String,
    controller_name: String,
    cluster: String,
    mailbox: String,
    token: String,
}

/// The claims of a JSON Web Token that give its lifetime, in seconds since the epoch.
#[derive(Deserialize)]
struct TokenClaims {
    #[serde(rename = "iat")]
    issued_at: u64,
    #[serde(rename = "exp")]
    expires_at: u64,
}

impl TokenClaims {
    fn parse(token: &str) -> Option<Self> {
        let payload = URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?).ok()?;
        serde_json::from_slice(&payload).ok()
    }

    fn lifetime(&self) -> Duration {
        Duration::from_secs(self.expires_at.saturating_sub(self.issued_at))
    }
}

/// The life that a token was issued with, or `None` if it never expires.
pub fn token_lifetime(token: &str) -> Option<Duration> {
    TokenClaims::parse(token).map(|claims| claims.lifetime())
}

impl Credentials {
    /// Reads an agent's Secret.
    pub fn from_secret(secret: &Value) -> Option<Self> {
        let data = SecretData::deserialize(secret.content(Kind::Secret)).ok()?;
        let decode = |value: &str| String::from_utf8(STANDARD.decode(value).ok()?).ok();
        Some(Self {
            hub: serde_json::from_str(&decode(&data.hub)?).ok()?,
            controller_name: decode(&data.controller_name)?,
            cluster: Key::parse(&decode(&data.cluster)?)?,
            mailbox: decode(&data.mailbox)?,
            token: decode(&data.token)?,
        })
    }

    /// Returns the `data` of a Secret that contains these credentials.
    pub fn to_data(&self) -> Value {
        json!(SecretData {
            hub: STANDARD.encode(json!(self.hub).to_string()),
            controller_name: STANDARD.encode(&self.controller_name),
            cluster: STANDARD.encode(self.cluster.to_string()),
            mailbox: STANDARD.encode(&self.mailbox),
            token: STANDARD.encode(&self.token),
        })
    }

    pub(crate) fn instance(&self) -> Instance {
        Instance::new(&self.controller_name)
    }

    pub(crate) fn field_manager(&self) -> FieldManager {
        FieldManager::new(&self.controller_name, &self.cluster)
    }

    fn service_account(&self) -> ObjectId {
        ObjectId::new(Kind::ServiceAccount, Key::new(&self.cluster.namespace, &self.mailbox))
    }

    /// Returns the time until the token reaches the age `renew_after`, or `None` if it never expires. A token that the
    /// API server has cut short is due early, so that most of its life is always left for an outage.
    fn time_to_renewal(&self, renew_after: Duration, now: Timestamp) -> Option<Duration> {
        let claims = TokenClaims::parse(&self.token)?;
        let age = Duration::from_secs(now.as_second().unsigned_abs().saturating_sub(claims.issued_at));
        Some(renew_after.min(claims.lifetime() / 24).saturating_sub(age))
    }
}

/// Renews the token once, when it is due. The write to the Secret then restarts the agent's tasks, and this with them.
pub(crate) async fn renew(hub: &Client, cluster: &Client, credentials: &Credentials, options: &Options) {
    // Without a minimum, an agent whose clock is a day ahead would renew its token in a tight loop.
    let min_delay = RETRY_DELAY.min(options.renew_after);
    let Some(due_in) = credentials.time_to_renewal(options.renew_after, Timestamp::now()) else { return };
    tokio::time::sleep(due_in.max(min_delay)).await;
    while let Err(error) = replace_token(hub, cluster, credentials, &options.credentials).await {
        let hint = if error.is_denied() { "; if it has expired, run `pilotage cluster register` again" } else { "" };
        tracing::warn!(%error, "the token is not renewed{hint}");
        tokio::time::sleep(min_delay).await;
    }
}

async fn replace_token(hub: &Client, cluster: &Client, credentials: &Credentials, secret: &Key) -> Result<(), Error> {
    let token = hub.request_token(&credentials.service_account(), TOKEN_LIFETIME).await?;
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
            hub: ApiServerAddress::default(),
            controller_name: String::new(),
            cluster: Key::default(),
            mailbox: String::new(),
            token: format!("header.{claims}.signature"),
        };
        credentials.time_to_renewal(24 * HOUR, Timestamp::from_second(1000).unwrap() + age).unwrap()
    }

    #[test]
    fn renewal_goes_by_the_age_of_the_token_not_of_the_process() {
        assert_eq!(due_in(TOKEN_LIFETIME, 20 * HOUR), 4 * HOUR);
        assert_eq!(due_in(TOKEN_LIFETIME, 100 * HOUR), Duration::ZERO);
    }

    #[test]
    fn a_token_that_was_cut_short_is_renewed_in_time() {
        assert_eq!(due_in(24 * HOUR, Duration::ZERO), HOUR);
    }
}
