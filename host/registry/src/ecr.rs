//! Logs in to Amazon ECR with the hub's own identity. A login lasts for 12 hours, so one in a pull Secret goes stale.

use std::time::SystemTime;

use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_credential_types::provider::ProvideCredentials;
use aws_sigv4::http_request::{SignableBody, SignableRequest, SigningSettings, sign};
use aws_sigv4::sign::v4::SigningParams;
use aws_smithy_http_client::tls::Provider::Rustls;
use aws_smithy_http_client::tls::rustls_provider::CryptoMode;
use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_planner::PluginError::{Download, Machine};
use reqwest::Method;
use reqwest::blocking::RequestBuilder;
use serde_json::Value;
use url::Url;

use crate::Result;
use crate::credentials::Credentials;
use crate::http::{Call, Http, refusal, requested_pause};
use crate::network::Network;

const HEADERS: [(&str, &str); 2] = [
    ("content-type", "application/x-amz-json-1.1"),
    ("x-amz-target", "AmazonEC2ContainerRegistry_V20150921.GetAuthorizationToken"),
];
const BODY: &str = "{}";
const MAX_ANSWER_BYTES: usize = 64 << 10;
const FIX: &str = "give the hub's ServiceAccount a role that may pull from ECR, or set spec.pullSecretRef";

/// A private registry of ECR.
pub(crate) struct Ecr<'a> {
    region: &'a str,
    /// The domain of the region's partition.
    domain: &'a str,
}

impl<'a> Ecr<'a> {
    /// Recognises a host such as `123456789012.dkr.ecr.eu-west-1.amazonaws.com`. The whole name has to match, because
    /// that host gets the login.
    pub(crate) fn at(host: &'a str) -> Option<Self> {
        let [account, "dkr", "ecr" | "ecr-fips", region, domain] = host.splitn(5, '.').collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_account = account.len() == 12 && account.bytes().all(|byte| byte.is_ascii_digit());
        // Names under a service such as `s3` are given to customers, but a region's name ends in a number.
        let is_region = region.matches('-').count() >= 2
            && region.split('-').next().is_some_and(|area| area.len() == 2 && area != "s3")
            && region.ends_with(|last: char| last.is_ascii_digit());
        (is_account && is_region && matches!(domain, "amazonaws.com" | "amazonaws.com.cn"))
            .then_some(Self { region, domain })
    }

    /// Asks for a login. Returns `None` if the hub has no identity in AWS.
    pub(crate) fn log_in(&self, network: &Network) -> Result<Option<Credentials>> {
        let (config, Some(identity)) = self.own_identity()? else { return Ok(None) };
        let own_url = format!("https://api.ecr.{}.{}", self.region, self.domain);
        let url = Url::parse(config.endpoint_url().unwrap_or(&own_url))
            .map_err(|error| Download(format!("the hub's AWS_ENDPOINT_URL is no URL ({error}); correct it")))?;
        let signature =
            self.signature(&url, identity).ok_or_else(|| Download(format!("cannot sign for ECR; {FIX}")))?;
        let customize = |request: RequestBuilder| {
            let headers = signature.iter().map(|(name, value)| (name.as_str(), value.as_str())).chain(HEADERS);
            headers.fold(request, |request, (name, value)| request.header(name, value)).body(BODY)
        };
        let http = Http::new(network);
        let response = http.send(&Call { method: Method::POST, url, customize: &customize }, None)?;
        let (status, pause) = (response.status(), requested_pause(&response));
        let answer = http.read(response, MAX_ANSWER_BYTES, None)?.unwrap_or_default();
        let login =
            login_in(&answer).ok_or_else(|| refusal(format!("ECR answered {status} to a login; {FIX}"), pause))?;
        Ok(Some(login))
    }

    /// Looks for credentials where the AWS SDK does, as the admin's Route53 zones do.
    fn own_identity(&self) -> Result<(SdkConfig, Option<aws_credential_types::Credentials>)> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| Machine(format!("cannot look for the hub's identity: {error}")))?;
        Ok(runtime.block_on(async {
            let http = aws_smithy_http_client::Builder::new().tls_provider(Rustls(CryptoMode::Ring)).build_https();
            let loader = aws_config::defaults(BehaviorVersion::latest()).http_client(http);
            let config = loader.region(Region::new(self.region.to_owned())).load().await;
            let identity = match config.credentials_provider() {
                Some(provider) => provider.provide_credentials().await.ok(),
                None => None,
            };
            (config, identity)
        }))
    }

    /// The headers that sign the request.
    fn signature(&self, url: &Url, identity: aws_credential_types::Credentials) -> Option<Vec<(String, String)>> {
        let identity = identity.into();
        let params = SigningParams::builder().identity(&identity).region(self.region).name("ecr");
        let params = params.time(SystemTime::now()).settings(SigningSettings::default()).build().ok()?;
        let body = SignableBody::Bytes(BODY.as_bytes());
        let request = SignableRequest::new("POST", url.as_str(), HEADERS.into_iter(), body).ok()?;
        let (instructions, _) = sign(request, &params.into()).ok()?.into_parts();
        Some(instructions.headers().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }
}

fn login_in(answer: &[u8]) -> Option<Credentials> {
    let answer: Value = serde_json::from_slice(answer).ok()?;
    let token = STANDARD.decode(answer["authorizationData"][0]["authorizationToken"].as_str()?).ok()?;
    let (user, password) = str::from_utf8(&token).ok()?.split_once(':')?;
    Some(Credentials::of_password(user, password, format!("check the name, and {FIX}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_amazons_own_hosts_get_a_login() {
        for host in ["eu-west-1.amazonaws.com", "us-gov-west-1.amazonaws.com", "cn-north-1.amazonaws.com.cn"] {
            let region = Ecr::at(&format!("123456789012.dkr.ecr.{host}")).map(|ecr| ecr.region.to_owned());
            assert_eq!(region.as_deref(), host.split('.').next());
        }
        for host in [
            "eu-west-1.amazonaws.com.example.test",
            "eu-west-1.amazonaws.com:5000",
            "s3.amazonaws.com",
            "s3-eu-west-1.amazonaws.com",
            "eu-west-1.elb.amazonaws.com",
        ] {
            assert!(Ecr::at(&format!("123456789012.dkr.ecr.{host}")).is_none(), "{host}");
        }
    }
}
