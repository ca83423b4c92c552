//! Names of artifacts in OCI registries, by the grammar of the distribution specification.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;
use std::sync::LazyLock;

use pilotage_model::hostname::is_subdomain;
use pilotage_model::text::quote;
use regex::Regex;

const DOCKER_HUB: &str = "docker.io";

/// `REGISTRY/REPOSITORY[:TAG][@DIGEST]`. There is no default registry, so a typo sends nothing to Docker Hub.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OciReference {
    registry: String,
    repository: String,
    tag: Option<String>,
    digest: Option<String>,
}

/// A registry, or a path in one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OciPrefix(String);

impl OciReference {
    /// The host, and the port if there is one.
    pub fn registry(&self) -> &str {
        &self.registry
    }

    /// The path within the registry.
    pub fn repository(&self) -> &str {
        &self.repository
    }

    /// The tag, which is `latest` by default. It is ignored when there is a digest.
    pub fn tag(&self) -> &str {
        self.tag.as_deref().unwrap_or("latest")
    }

    /// The digest of the manifest, if the reference has one.
    pub fn digest(&self) -> Option<&str> {
        self.digest.as_deref()
    }

    /// Whether `text` is `sha256:` and 64 hex digits.
    pub fn is_digest(text: &str) -> bool {
        let is_hex = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        text.strip_prefix("sha256:").is_some_and(|digits| digits.len() == 64 && digits.bytes().all(is_hex))
    }
}

impl OciPrefix {
    /// Whether the artifact is at or below this prefix. Only whole path segments match.
    pub fn covers(&self, reference: &OciReference) -> bool {
        format!("{}/{}/", reference.registry, reference.repository).starts_with(&format!("{}/", self.0))
    }
}

fn read_registry(text: &str) -> Result<String, String> {
    let text = text.to_ascii_lowercase();
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if !text.ends_with(']') => (host, Some(port)),
        _ => (text.as_str(), None),
    };
    let is_port = |port: &str| !port.starts_with(['+', '0']) && port.parse::<u16>().is_ok();
    let is_host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => address.parse::<Ipv6Addr>().is_ok(),
        None => is_subdomain(host) && (host.contains('.') || host == "localhost" || port.is_some()),
    };
    match text.as_str() {
        "index.docker.io" | "registry-1.docker.io" => Ok(DOCKER_HUB.to_owned()),
        _ if is_host && port.is_none_or(is_port) => Ok(text),
        _ => Err(format!("{} is no registry; start with its host, as in ghcr.io/shop/cheapest:1.2", quote(&text))),
    }
}

fn check_path(path: &str) -> Result<(), String> {
    static PART: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[a-z0-9]+((\.|_|__|-+)[a-z0-9]+)*$").expect("the pattern is valid"));
    if path.len() <= 255 && path.split('/').all(|part| PART.is_match(part)) {
        return Ok(());
    }
    Err(format!("{} is no repository; use lower-case letters and digits, joined by '/', '.', '_' or '-'", quote(path)))
}

fn is_tag(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
    (1..=128).contains(&text.len()) && text.bytes().all(is_allowed) && !text.starts_with(['.', '-'])
}

fn without_scheme(text: &str) -> Result<&str, String> {
    match text.split_once("://") {
        Some(("oci" | "registry", rest)) => Ok(rest),
        Some((scheme, _)) => {
            Err(format!("leave out {}, as in ghcr.io/shop/cheapest:1.2", quote(&format!("{scheme}://"))))
        }
        None => Ok(text),
    }
}

impl FromStr for OciReference {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (registry, rest) = without_scheme(text)?
            .split_once('/')
            .ok_or("give a registry and a repository, as in ghcr.io/shop/cheapest:1.2")?;
        if registry.contains('@') {
            return Err("must not hold credentials; use a pull Secret, or `docker login`".to_owned());
        }
        let registry = read_registry(registry)?;
        let (rest, digest) = rest.split_once('@').map_or((rest, None), |(rest, digest)| (rest, Some(digest)));
        let (path, tag) = rest.split_once(':').map_or((rest, None), |(path, tag)| (path, Some(tag)));
        check_path(path)?;
        if let Some(tag) = tag.filter(|tag| !is_tag(tag)) {
            return Err(format!("{} is no tag; use up to 128 letters, digits, '_', '.' and '-'", quote(tag)));
        }
        if let Some(digest) = digest.filter(|digest| !Self::is_digest(digest)) {
            return Err(format!("{} is no digest; give sha256: and 64 lower-case hex digits", quote(digest)));
        }
        let owner = if registry == DOCKER_HUB && !path.contains('/') { "library/" } else { "" };
        let [tag, digest] = [tag, digest].map(|text| text.map(str::to_owned));
        Ok(Self { registry, repository: format!("{owner}{path}"), tag, digest })
    }
}

impl FromStr for OciPrefix {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = without_scheme(text)?.trim_end_matches('/');
        Ok(Self(match text.split_once('/') {
            Some((registry, path)) => check_path(path).and(read_registry(registry))? + "/" + path,
            None => read_registry(text)?,
        }))
    }
}

impl fmt::Display for OciReference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.registry, self.repository)?;
        if let Some(tag) = &self.tag {
            write!(f, ":{tag}")?;
        }
        if let Some(digest) = &self.digest {
            write!(f, "@{digest}")?;
        }
        Ok(())
    }
}

impl AsRef<str> for OciPrefix {
    fn as_ref(&self) -> &str {
        &self.0
    }
}
