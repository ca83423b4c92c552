//! A client for one repository, over the OCI distribution API.

use std::cell::{Cell, RefCell};
use std::io::Cursor;
use std::sync::Arc;

use pilotage_planner::OciReference;
use pilotage_planner::PluginError::{self, Download};
use reqwest::blocking::{Body, RequestBuilder, Response};
use reqwest::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE, HeaderValue, WWW_AUTHENTICATE};
use reqwest::{Method, StatusCode};
use serde_json::Value;
use url::Url;

use crate::credentials::{Credentials, authorization};
use crate::http::{Call, Http, Progress, ProgressReader, location, next_page, refusal, requested_pause, server};
use crate::manifest::{Descriptor, MANIFEST_TYPE, MANIFEST_TYPES, Manifest};
use crate::network::Network;
use crate::{Result, digest_of};

/// The largest manifest that the specification asks clients to accept.
pub(crate) const MAX_MANIFEST_BYTES: usize = 4 << 20;
const MAX_RESPONSE_BYTES: usize = 256 << 10;
const MAX_REFERRER_PAGES: usize = 16;

/// A session with the repository that a reference names. All its requests together must finish within the network's
/// timeout.
pub struct Repository {
    pub(crate) reference: OciReference,
    http: Http,
    /// The repository's URL, which ends in `/v2/NAME/`.
    base: Url,
    credentials: Credentials,
    authorization: RefCell<Option<HeaderValue>>,
    /// Whether tokens have to permit a push. Some registries answer a pull token with 403, and ask for no other.
    pub(crate) is_pushing: Cell<bool>,
}

impl Repository {
    /// Starts a session.
    pub fn open(network: &Network, reference: &OciReference, credentials: Credentials) -> Result<Self> {
        let host = if reference.registry() == "docker.io" { "registry-1.docker.io" } else { reference.registry() };
        let api = Url::parse(&format!("https://{host}/v2/"))
            .map_err(|error| PluginError::Invalid(format!("{host} is no registry ({error}); check the reference")))?;
        let http = Http::new(network);
        let mut base = http.choose_scheme(api)?;
        base.set_path(&format!("/v2/{}/", reference.repository()));
        let (authorization, is_pushing) = Default::default();
        Ok(Self { reference: reference.clone(), http, base, credentials, authorization, is_pushing })
    }

    /// Returns the digest of the manifest that the reference currently points to.
    pub fn resolve(&self) -> Result<String> {
        if let Some(digest) = self.reference.digest() {
            return Ok(digest.to_owned());
        }
        // Try HEAD first, because registries that limit pulls do not count it.
        let path = format!("manifests/{}", self.reference.tag());
        let response = self.send(&Call { method: Method::HEAD, url: self.url(&path), customize: &accept_manifests })?;
        let response = if requested_pause(&response).is_some() { self.expect_success(response)? } else { response };
        let digest = response.headers().get("docker-content-digest").and_then(|value| value.to_str().ok());
        if let Some(digest) = digest
            && response.status().is_success()
            && OciReference::is_digest(digest)
        {
            return Ok(digest.to_owned());
        }
        let manifest = self.document(&path)?.ok_or_else(|| self.not_found(&format!("tag {}", self.reference.tag())))?;
        Ok(digest_of(&manifest))
    }

    /// Downloads a manifest or an index, if it exists. `path` is relative to the repository's URL.
    pub(crate) fn document(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let response = self.send(&Call { method: Method::GET, url: self.url(path), customize: &accept_manifests })?;
        if response.status() == StatusCode::NOT_FOUND {
            return Ok(None);
        }
        self.read_document(response).map(Some)
    }

    /// Lists the last `limit` manifests that refer to the one with this digest, and that `is_wanted` accepts. A registry
    /// without the referrers API lists none.
    pub(crate) fn referrers(
        &self,
        digest: &str,
        is_wanted: fn(&Descriptor) -> bool,
        limit: usize,
    ) -> Result<Vec<Descriptor>> {
        let (mut referrers, mut next) = (Vec::new(), Some(self.url(&format!("referrers/{digest}"))));
        for page in 0..MAX_REFERRER_PAGES {
            let Some(url) = next else { break };
            let response = self.send(&Call { method: Method::GET, url, customize: &accept_manifests })?;
            // Registries without the API refuse it in many ways.
            if page == 0 && !response.status().is_success() && requested_pause(&response).is_none() {
                break;
            }
            next = next_page(&response);
            referrers.extend(Manifest::of(&self.read_document(response)?).manifests.into_iter().filter(is_wanted));
            referrers.drain(..referrers.len().saturating_sub(limit));
        }
        Ok(referrers)
    }

    fn read_document(&self, response: Response) -> Result<Vec<u8>> {
        let too_large = || Download(format!("{} has a manifest of more than 4 MiB; push it again", self.name()));
        self.http.read(self.expect_success(response)?, MAX_MANIFEST_BYTES, None)?.ok_or_else(too_large)
    }

    /// Downloads and checks the manifest with this digest, if it exists.
    pub(crate) fn manifest(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        let manifest = self.document(&format!("manifests/{digest}"))?;
        manifest.map(|bytes| self.expect_digest(Some(bytes), digest)).transpose()
    }

    /// Downloads and checks a blob. No more is read than the size in its descriptor.
    pub(crate) fn blob(&self, blob: &Descriptor, progress: Option<Progress>) -> Result<Vec<u8>> {
        let response = self.send(&Call::plain(Method::GET, self.url(&format!("blobs/{}", blob.digest))))?;
        if response.status() == StatusCode::NOT_FOUND {
            return Err(self.not_found(&format!("blob {}", blob.digest)));
        }
        self.expect_digest(self.http.read(self.expect_success(response)?, blob.size, progress)?, &blob.digest)
    }

    /// Uploads a blob, unless the registry has it.
    pub(crate) fn put_blob(&self, bytes: Arc<[u8]>, progress: Option<Progress>) -> Result<()> {
        let digest = digest_of(&bytes);
        if self.send(&Call::plain(Method::HEAD, self.url(&format!("blobs/{digest}"))))?.status().is_success() {
            return Ok(());
        }
        let empty = |request: RequestBuilder| request.header(CONTENT_LENGTH, 0);
        let started = self.send(&Call { method: Method::POST, url: self.url("blobs/uploads/"), customize: &empty })?;
        let mut url = location(&self.expect_success(started)?)
            .ok_or_else(|| Download(format!("{} names no place to upload to; is it a registry?", self.name())))?;
        url.query_pairs_mut().append_pair("digest", &digest);
        let customize = |request: RequestBuilder| {
            let body =
                Body::sized(ProgressReader::new(Cursor::new(bytes.clone()), progress.clone()), bytes.len() as u64);
            request.header(CONTENT_TYPE, "application/octet-stream").body(body)
        };
        self.expect_success(self.send(&Call { method: Method::PUT, url, customize: &customize })?).map(drop)
    }

    /// Uploads a manifest under the reference's tag.
    pub(crate) fn put_manifest(&self, manifest: &str) -> Result<()> {
        let url = self.url(&format!("manifests/{}", self.reference.tag()));
        let customize = |request: RequestBuilder| request.header(CONTENT_TYPE, MANIFEST_TYPE).body(manifest.to_owned());
        self.expect_success(self.send(&Call { method: Method::PUT, url, customize: &customize })?).map(drop)
    }

    pub(crate) fn name(&self) -> String {
        format!("{}/{}", self.reference.registry(), self.reference.repository())
    }

    pub(crate) fn not_found(&self, what: &str) -> PluginError {
        Download(format!("{} has no {what}; push the plugin, or name another version", self.name()))
    }

    fn url(&self, path: &str) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", self.base.path()));
        url
    }

    /// Sends a request, and logs in if the registry asks. A challenge from a server that the registry redirects to is
    /// ignored, so that it cannot obtain the credentials.
    fn send(&self, call: &Call<'_>) -> Result<Response> {
        let is_registry = |url: &Url| url.origin() == self.base.origin();
        let send = || {
            let authorization = self.authorization.borrow();
            self.http.send(call, if is_registry(&call.url) { authorization.as_ref() } else { None })
        };
        let response = send()?;
        if response.status() != StatusCode::UNAUTHORIZED || !is_registry(response.url()) {
            return Ok(response);
        }
        let Some(answer) = self.answer_challenge(&response)? else { return Ok(response) };
        self.authorization.replace(Some(answer));
        send()
    }

    fn answer_challenge(&self, response: &Response) -> Result<Option<HeaderValue>> {
        let headers = response.headers().get_all(WWW_AUTHENTICATE).iter().filter_map(|value| value.to_str().ok());
        let mut challenges = headers.filter_map(|header| http_auth::parse_challenges(header).ok()).flatten();
        let Some(bearer) = challenges.find(|challenge| challenge.scheme.eq_ignore_ascii_case("bearer")) else {
            return Ok(self.credentials.basic());
        };
        let parameter = |name: &str| {
            bearer.params.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.to_unescaped())
        };
        let Some(mut url) = parameter("realm").and_then(|realm| Url::parse(&realm).ok()) else { return Ok(None) };
        let actions = if self.is_pushing.get() { "pull,push" } else { "pull" };
        let mut fields = vec![("scope", format!("repository:{}:{actions}", self.reference.repository()))];
        fields.extend(parameter("service").map(|service| ("service", service)));

        let response = if let Some(token) = self.credentials.refresh_token() {
            let grant = [("grant_type", "refresh_token"), ("refresh_token", token), ("client_id", "pilotage")];
            fields.extend(grant.map(|(name, value)| (name, value.to_owned())));
            self.http.send(&Call { method: Method::POST, url, customize: &|request| request.form(&fields) }, None)?
        } else {
            url.query_pairs_mut().extend_pairs(&fields);
            self.http.send(&Call::plain(Method::GET, url), self.credentials.basic().as_ref())?
        };
        let answer = self.json(self.expect_success(response)?)?;
        let token =
            ["token", "access_token"].iter().find_map(|key| answer[key].as_str().filter(|token| !token.is_empty()));
        Ok(token.and_then(|token| authorization("Bearer", token)))
    }

    /// Reads the body as JSON. Anything else gives null.
    fn json(&self, response: Response) -> Result<Value> {
        let body = self.http.read(response, MAX_RESPONSE_BYTES, None)?.unwrap_or_default();
        Ok(serde_json::from_slice(&body).unwrap_or_default())
    }

    fn expect_success(&self, response: Response) -> Result<Response> {
        let (status, server) = (response.status(), server(response.url()).to_owned());
        let fix = match status {
            _ if status.is_success() => return Ok(response),
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => &self.credentials.fix,
            StatusCode::TOO_MANY_REQUESTS => "wait, or log in for a higher limit",
            _ => "check that it is a working OCI registry",
        };
        let pause = requested_pause(&response);
        let answer = self.json(response).unwrap_or_default();
        let is_code =
            |code: &&str| code.len() <= 32 && code.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
        let code = answer["errors"][0]["code"].as_str().filter(is_code).map(|code| format!(" ({code})"));
        let repository = self.reference.repository();
        Err(refusal(format!("{server} answered {status}{} for {repository}; {fix}", code.unwrap_or_default()), pause))
    }

    fn expect_digest(&self, bytes: Option<Vec<u8>>, digest: &str) -> Result<Vec<u8>> {
        bytes.filter(|bytes| digest_of(bytes) == digest).ok_or_else(|| {
            let name = self.name();
            Download(format!("what {name} sent as {digest} is cut short or damaged; check the registry's storage"))
        })
    }
}

fn accept_manifests(request: RequestBuilder) -> RequestBuilder {
    request.header(ACCEPT, MANIFEST_TYPES.join(", "))
}
