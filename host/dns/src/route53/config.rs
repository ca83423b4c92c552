//! Credentials, and the SDK client that uses them.

use std::collections::BTreeMap;
use std::time::Duration;

use aws_config::SdkConfig;
use aws_config::meta::region::RegionProviderChain;
use aws_config::sts::AssumeRoleProvider;
use aws_sdk_route53::Client;
use aws_sdk_route53::config::retry::{RetryConfig, RetryPartition};
use aws_sdk_route53::config::timeout::TimeoutConfig;
use aws_sdk_route53::config::{BehaviorVersion, Builder, Credentials, Region, SharedCredentialsProvider};
use aws_smithy_http_client::Connector;
use aws_smithy_http_client::proxy::ProxyConfig;
use aws_smithy_http_client::tls::Provider::Rustls;
use aws_smithy_http_client::tls::rustls_provider::CryptoMode;
use aws_smithy_runtime_api::client::dns::{DnsFuture, ResolveDns, ResolveDnsError};
use aws_smithy_runtime_api::client::http::SharedHttpClient;
use url::{Host, Url};

use crate::ownership::Zone;
use crate::secret::{Secret, invalid};
use crate::{AddressPolicy, Result};

const ACCESS_KEY_ID: &str = "AWS_ACCESS_KEY_ID";
const SECRET_ACCESS_KEY: &str = "AWS_SECRET_ACCESS_KEY";
const SESSION_TOKEN: &str = "AWS_SESSION_TOKEN";
const REGION: &str = "AWS_REGION";
const ENDPOINT: &str = "AWS_ENDPOINT_URL";
const ROLE: &str = "AWS_ROLE_ARN";
const EXTERNAL_ID: &str = "AWS_EXTERNAL_ID";
const DEFAULT_REGION: &str = "us-east-1";

/// Static credentials for [`Route53`](crate::Route53). The type has no `Debug`, because it contains a key.
#[derive(Clone, PartialEq, Eq)]
pub struct Route53Config {
    /// The access key's id.
    pub access_key_id: String,
    /// The secret access key.
    pub secret_access_key: String,
    /// The session token, for temporary credentials.
    pub session_token: Option<String>,
    /// The region, which selects the AWS partition. The default is `us-east-1`.
    pub region: Option<String>,
    /// A URL to use in place of AWS's.
    pub endpoint: Option<String>,
    /// A role to assume with these credentials, and its external id.
    pub role: Option<(String, Option<String>)>,
}

impl Route53Config {
    /// Reads a Secret's decoded data.
    pub fn from_secret(data: &BTreeMap<String, Vec<u8>>) -> Result<Self> {
        let secret = Secret(data);
        Ok(Self {
            access_key_id: secret.required(ACCESS_KEY_ID)?,
            secret_access_key: secret.required(SECRET_ACCESS_KEY)?,
            session_token: secret.optional(SESSION_TOKEN)?,
            region: secret.optional(REGION)?,
            endpoint: secret.optional(ENDPOINT)?,
            role: role_in(data)?,
        })
    }

    /// Whether a Secret's decoded data names a role, and has no key with which to assume it.
    pub fn has_only_role(data: &BTreeMap<String, Vec<u8>>) -> bool {
        data.contains_key(ROLE) && !data.contains_key(ACCESS_KEY_ID)
    }

    /// The values that must be removed from every message.
    pub(super) fn secrets(&self) -> Vec<String> {
        [&self.access_key_id, &self.secret_access_key].into_iter().chain(&self.session_token).cloned().collect()
    }

    /// Builds a client that takes no setting or credential from the hub's own environment.
    pub(super) async fn client(&self, zone: &Zone, policy: AddressPolicy) -> Result<Client> {
        for (key, value) in [ACCESS_KEY_ID, SECRET_ACCESS_KEY, SESSION_TOKEN].into_iter().zip(self.secrets()) {
            if value.is_empty() || !value.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(invalid(key, "one word of printable ASCII"));
            }
        }
        let region = self.region.as_deref().unwrap_or(DEFAULT_REGION);
        if region.is_empty() || !region.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            return Err(invalid(REGION, "a region such as us-east-1"));
        }
        let credentials =
            Credentials::new(&self.access_key_id, &self.secret_access_key, self.session_token.clone(), None, "Secret");
        // Only AWS's own hosts are reached through a proxy, since a proxy would dial a tenant's endpoint unchecked.
        let proxied = proxied_aws_client().filter(|_| self.endpoint.is_none() && !policy.only_loopback);
        let direct = aws_smithy_http_client::Builder::new().tls_provider(Rustls(CryptoMode::Ring));
        let mut builder = SdkConfig::builder()
            .behavior_version(BehaviorVersion::latest())
            .region(Region::new(region.to_owned()))
            .credentials_provider(SharedCredentialsProvider::new(credentials))
            .http_client(proxied.unwrap_or_else(|| direct.build_with_resolver(CheckedResolver(policy))));
        builder.set_time_source(Some(Default::default()));
        builder.set_endpoint_url(self.endpoint.as_deref().map(|url| checked_endpoint(url, policy)).transpose()?);
        Ok(build_client(&builder.build(), self.role.clone(), zone).await)
    }
}

fn role_in(data: &BTreeMap<String, Vec<u8>>) -> Result<Option<(String, Option<String>)>> {
    let secret = Secret(data);
    match secret.optional(ROLE)? {
        Some(role) if !role.starts_with("arn:") => {
            Err(invalid(ROLE, "a role's ARN, as in arn:aws:iam::ACCOUNT:role/NAME"))
        }
        role => Ok(role.zip(Some(secret.optional(EXTERNAL_ID)?))),
    }
}

/// Builds a client with the hub's own credentials. These may come from a metadata address, so no address policy
/// applies.
pub(super) async fn ambient_client(zone: &Zone, secret: &BTreeMap<String, Vec<u8>>) -> Result<Client> {
    let direct = || aws_smithy_http_client::Builder::new().tls_provider(Rustls(CryptoMode::Ring)).build_https();
    let region = RegionProviderChain::first_try(aws_config::environment::EnvironmentVariableRegionProvider::new());
    let loader = aws_config::defaults(BehaviorVersion::latest())
        .http_client(proxied_aws_client().unwrap_or_else(direct))
        .region(region.or_else(DEFAULT_REGION));
    let role = role_in(secret)?;
    Ok(build_client(&loader.load().await, role, zone).await)
}

/// A client that obeys `HTTPS_PROXY` and `NO_PROXY`, if there is such a proxy. Plain HTTP stays direct, because the SDK
/// uses that only for the credentials of its own machine.
fn proxied_aws_client() -> Option<SharedHttpClient> {
    let variable = |name: &str| std::env::var(name).or_else(|_| std::env::var(name.to_lowercase())).ok();
    let url = variable("HTTPS_PROXY").filter(|url| !url.is_empty())?;
    let url = if url.contains("://") { url } else { format!("http://{url}") };
    let proxy = ProxyConfig::https(url).ok()?.no_proxy(variable("NO_PROXY").unwrap_or_default());
    Some(aws_smithy_http_client::Builder::new().build_with_connector_fn(move |settings, components| {
        let mut builder = Connector::builder().proxy_config(proxy.clone());
        builder.set_connector_settings(settings.cloned()).set_sleep_impl(components.and_then(|it| it.sleep_impl()));
        builder.tls_provider(Rustls(CryptoMode::Ring)).build()
    }))
}

async fn build_client(config: &SdkConfig, role: Option<(String, Option<String>)>, zone: &Zone) -> Client {
    let mut builder = Builder::from(config);
    if let Some((role, external_id)) = role {
        let mut assumed = AssumeRoleProvider::builder(role).session_name("pilotage").configure(config);
        if let Some(id) = external_id {
            assumed = assumed.external_id(id);
        }
        builder = builder.credentials_provider(assumed.build().await);
    }
    // Route53 allows an account five requests a second, so throttling is routine.
    let retries = RetryConfig::standard()
        .with_max_attempts(8)
        .with_initial_backoff(Duration::from_millis(200))
        .with_max_backoff(Duration::from_secs(2));
    let timeouts = TimeoutConfig::builder()
        .connect_timeout(Duration::from_secs(5))
        .operation_attempt_timeout(Duration::from_secs(15))
        .operation_timeout(Duration::from_secs(30));
    // By default all clients share one budget of retries, which one tenant's dead endpoint would use up.
    let budget = RetryPartition::custom(zone.digest()).build();
    Client::from_conf(builder.retry_config(retries).retry_partition(budget).timeout_config(timeouts.build()).build())
}

/// Validates a custom endpoint. An IP address never reaches the resolver, so it is checked here. The URL is returned as
/// it was parsed, so that the SDK cannot read it differently.
fn checked_endpoint(text: &str, policy: AddressPolicy) -> Result<String> {
    let is_plain = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && url.password().or(url.query()).or(url.fragment()).is_none()
            && url.path() == "/"
    };
    let url = Url::parse(text).ok().filter(is_plain);
    let url = url.ok_or_else(|| invalid(ENDPOINT, "a URL with only a scheme, a host and perhaps a port"))?;
    match url.host() {
        Some(Host::Ipv4(ip)) => policy.check(ip.into())?,
        Some(Host::Ipv6(ip)) => policy.check(ip.into())?,
        _ => {}
    }
    Ok(url.origin().ascii_serialization())
}

/// A resolver that applies the address policy to each new connection.
#[derive(Clone, Debug)]
struct CheckedResolver(AddressPolicy);

impl ResolveDns for CheckedResolver {
    fn resolve_dns<'a>(&'a self, name: &'a str) -> DnsFuture<'a> {
        DnsFuture::new(async move {
            // The caller finds a refusal among the SDK's causes by this crate's error type.
            let addresses =
                self.0.resolve(name, 0).await.map_err(|error| ResolveDnsError::new(crate::Error::from(error)))?;
            Ok(addresses.iter().map(|address| address.ip()).collect())
        })
    }
}
