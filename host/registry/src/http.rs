//! HTTP requests that are bounded in time and size, and that reach only permitted addresses.
//!
//! A tenant chooses the server, so no message quotes a response, or a URL's path or query.

use std::error::Error;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use pilotage_model::text::{printable, truncate};
use pilotage_planner::PluginError::{self, Download};
use reqwest::blocking::{RequestBuilder, Response};
use reqwest::header::{AUTHORIZATION, HeaderValue, LINK, LOCATION, RETRY_AFTER};
use reqwest::{Method, StatusCode};
use url::{Position, Url};

use crate::Result;
use crate::clients::Clients;
use crate::network::{Network, is_loopback};

const MAX_REDIRECTS: usize = 10;
/// A longer `Retry-After` is taken for a mistake. Docker Hub's quota covers this long.
const MAX_PAUSE: Duration = Duration::from_secs(6 * 3600);

/// A callback that receives the number of bytes transferred so far.
pub type Progress = Arc<dyn Fn(u64) + Send + Sync>;

/// The HTTP client for one download or upload. All its requests share one deadline.
pub(crate) struct Http {
    clients: Clients,
    network: Network,
    deadline: Instant,
}

/// A request that can be sent more than once, for redirects and logins.
pub(crate) struct Call<'a> {
    pub(crate) method: Method,
    pub(crate) url: Url,
    /// A function that adds the headers and the body.
    pub(crate) customize: &'a dyn Fn(RequestBuilder) -> RequestBuilder,
}

impl Call<'_> {
    pub(crate) fn plain(method: Method, url: Url) -> Self {
        Self { method, url, customize: &|request| request }
    }
}

impl Http {
    pub(crate) fn new(network: &Network) -> Self {
        Self { clients: Clients::new(), network: network.clone(), deadline: Instant::now() + network.timeout }
    }

    /// Returns `url`, changed to plain HTTP if its server is allowed to lack TLS and turns out to lack it.
    pub(crate) fn choose_scheme(&self, url: Url) -> Result<Url> {
        let Ok(plain) = Url::parse(&format!("http://{}", &url[Position::BeforeHost..])) else { return Ok(url) };
        if !self.may_be_plain(&plain) {
            return Ok(url);
        }
        let Err(error) = self.request(Method::HEAD, &url)?.send() else { return Ok(url) };
        // Without an explicit port, HTTPS and HTTP use different ports, and a plain server's HTTPS port may be closed.
        let is_closed = url.port().is_none() && error.is_connect() && tls_error(&error).is_none();
        let is_plain = is_closed || matches!(tls_error(&error), Some(rustls::Error::InvalidMessage(_)));
        if is_plain { Ok(plain) } else { Err(self.explain(&url, &error)) }
    }

    /// Sends a request and follows redirects. The authorization and any body go only to the origin of the original URL.
    pub(crate) fn send(&self, call: &Call<'_>, authorization: Option<&HeaderValue>) -> Result<Response> {
        let mut url = call.url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let mut request = (call.customize)(self.request(call.method.clone(), &url)?);
            if let Some(value) = authorization
                && url.origin() == call.url.origin()
            {
                request = request.header(AUTHORIZATION, value);
            }
            let response = request.send().map_err(|error| self.explain(&url, &error))?;
            let may_follow = |next: &Url| call.method.is_safe() || next.origin() == call.url.origin();
            match location(&response).filter(|next| response.status().is_redirection() && may_follow(next)) {
                Some(next) => url = next,
                None => return Ok(response),
            }
        }
        Err(Download(format!("{} redirects more than {MAX_REDIRECTS} times; check its set-up", server(&call.url))))
    }

    /// Reads the body. Returns `None` if it has more than `limit` bytes.
    pub(crate) fn read(&self, response: Response, limit: usize, progress: Option<Progress>) -> Result<Option<Vec<u8>>> {
        if response.content_length().is_some_and(|length| length > limit as u64) {
            return Ok(None);
        }
        let (url, mut body) = (response.url().clone(), Vec::new());
        match ProgressReader::new(response, progress).take((limit as u64).saturating_add(1)).read_to_end(&mut body) {
            Ok(length) => Ok((length <= limit).then_some(body)),
            Err(_) if Instant::now() >= self.deadline => Err(self.too_slow(&url)),
            Err(_) => Err(Download(format!(
                "the download from {} was cut short; check that server, and any proxy before it",
                server(&url)
            ))),
        }
    }

    /// Downloads a file from a web server. Returns `None` if it has more than `limit` bytes.
    pub(crate) fn download(&self, url: Url, limit: usize) -> Result<Option<Vec<u8>>> {
        let response = self.send(&Call::plain(Method::GET, url), None)?;
        match response.status() {
            StatusCode::OK => self.read(response, limit, None),
            status => {
                let server = server(response.url());
                let message =
                    format!("{server} answered {status}; check that spec.source.url leads to the file without a login");
                Err(refusal(message, requested_pause(&response)))
            }
        }
    }

    fn request(&self, method: Method, url: &Url) -> Result<RequestBuilder> {
        self.check(url)?;
        let request = self.clients.for_url(url, &self.network)?.request(method, url.clone());
        Ok(request.timeout(self.deadline.saturating_duration_since(Instant::now())))
    }

    fn may_be_plain(&self, url: &Url) -> bool {
        let names = [server(url).to_owned(), format!("{}:80", server(url))];
        is_loopback(url) || self.network.plain_http.iter().any(|listed| names.contains(&listed.to_ascii_lowercase()))
    }

    /// Checks the parts of a URL other than its address.
    fn check(&self, url: &Url) -> Result<()> {
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Download(format!("a URL of {} holds credentials; remove them", server(url))));
        }
        if url.scheme() != "https" && !(url.scheme() == "http" && self.may_be_plain(url)) {
            let server = server(url);
            return Err(Download(format!("a URL of {server} is not HTTPS; use that, or see --plain-http-registry")));
        }
        Ok(())
    }

    fn too_slow(&self, url: &Url) -> PluginError {
        let (server, limit) = (server(url), self.network.timeout);
        Download(format!("{server} took more than the limit of {limit:?} (--registry-timeout); check that server"))
    }

    fn explain(&self, url: &Url, error: &reqwest::Error) -> PluginError {
        if Instant::now() >= self.deadline {
            return self.too_slow(url);
        }
        if let Some(refusal) = causes(error).find_map(|cause| cause.downcast_ref::<pilotage_egress::Error>()) {
            let fix =
                if matches!(refusal, pilotage_egress::Error::Resolver(_)) { "; check the host's name" } else { "" };
            return Download(format!("{refusal}{fix}"));
        }
        let fix = match tls_error(error) {
            Some(rustls::Error::InvalidCertificate(_)) => {
                "renew its certificate, or trust its CA with spec.caSecretRef or --registry-ca"
            }
            Some(rustls::Error::InvalidMessage(_)) => "if it has no TLS, name it with --plain-http-registry",
            _ => "check its address, and that it is up",
        };
        let cause = causes(error).skip(1).last().map_or_else(|| "no answer".to_owned(), ToString::to_string);
        Download(format!("cannot reach {} ({}); {fix}", server(url), truncate(&printable(&cause), 200)))
    }
}

/// A reader that reports its progress.
pub(crate) struct ProgressReader<R> {
    reader: R,
    done: u64,
    progress: Option<Progress>,
}

impl<R> ProgressReader<R> {
    pub(crate) fn new(reader: R, progress: Option<Progress>) -> Self {
        Self { reader, done: 0, progress }
    }
}

impl<R: Read> Read for ProgressReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.done += length as u64;
        if let Some(progress) = &self.progress {
            progress(self.done);
        }
        Ok(length)
    }
}

/// The host and port of a URL, cut to a length that suits a message.
pub(crate) fn server(url: &Url) -> &str {
    let server = &url[Position::BeforeHost..Position::AfterPort];
    &server[..server.floor_char_boundary(260)]
}

pub(crate) fn location(response: &Response) -> Option<Url> {
    response.url().join(response.headers().get(LOCATION)?.to_str().ok()?).ok()
}

/// The next page of a list, if the response has a link to one.
pub(crate) fn next_page(response: &Response) -> Option<Url> {
    let headers = response.headers().get_all(LINK).iter().filter_map(|value| value.to_str().ok());
    let mut links = headers.flat_map(|header| header.split('<')).filter_map(|link| link.split_once('>'));
    let (target, _) = links.find(|(_, parameters)| parameters.replace('"', "").contains("rel=next"))?;
    response.url().join(target).ok()
}

/// How long the server wants to be left alone, if its answer says that it is too busy.
pub(crate) fn requested_pause(response: &Response) -> Option<Duration> {
    let parse = |text: &str| {
        let until_date = || {
            Duration::try_from(DateTimeParser::new().parse_timestamp(text).ok()?.duration_since(Timestamp::now())).ok()
        };
        text.parse().ok().map(Duration::from_secs).or_else(until_date)
    };
    let pause = response.headers().get(RETRY_AFTER).and_then(|value| parse(value.to_str().ok()?));
    let is_busy = matches!(response.status().as_u16(), 429 | 502..=504);
    is_busy.then(|| pause.unwrap_or_default().min(MAX_PAUSE))
}

/// The error for an answer that is no success.
pub(crate) fn refusal(message: String, pause: Option<Duration>) -> PluginError {
    match pause {
        Some(pause) => PluginError::Throttled(message, pause),
        None => Download(message),
    }
}

/// Iterates over an error and its causes. Unlike `source`, this includes the errors that an `io::Error` wraps.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| match error.downcast_ref::<io::Error>() {
        Some(outer) => outer.get_ref().map(|inner| inner as &(dyn Error + 'static)),
        None => error.source(),
    })
}

fn tls_error(error: &reqwest::Error) -> Option<&rustls::Error> {
    causes(error).find_map(|cause| cause.downcast_ref())
}
