//! Kubernetes' URL functions.
//!
//! They return the parts as they were written. The url crate's parser is not used, because it follows browsers: it
//! would drop a default port, add a path, resolve `..` and refuse a bare path.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Arg, CallResult, Extension, boolean, string};
use crate::cel::errors::error;
use crate::cel::meter;
use crate::cel::values::{ELEMENT_BYTES, ELEMENT_COST, List, Map};

#[derive(Default)]
struct Parts<'a> {
    scheme: &'a str,
    /// The host with its port. An IPv6 address keeps its brackets.
    host: &'a str,
    hostname: &'a str,
    port: &'a str,
    path: &'a str,
    query: &'a str,
}

pub(super) fn overloads<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let parts = match (name, args) {
        ("isURL", [Arg::Text(text)]) => return Some(Ok(boolean(is_url(text)))),
        ("url", [Arg::Text(text)]) => {
            // The text may hold a password, so the error does not quote it.
            let invalid = || error("the string is not an absolute URL or an absolute path");
            return Some(split(text).map(|_| Box::new(Extension::Url((*text).to_owned())) as _).ok_or_else(invalid));
        }
        (_, [Arg::Extension(Extension::Url(text))]) => split(text)?,
        _ => return None,
    };
    Some(Ok(match name {
        "getScheme" => string(parts.scheme.to_ascii_lowercase()),
        "getHost" => string(parts.host),
        "getHostname" => string(parts.hostname),
        "getPort" => string(parts.port),
        "getEscapedPath" => string(escaped(parts.path)),
        "getQuery" => return Some(query(parts.query)),
        _ => return None,
    }))
}

pub(super) fn is_url(text: &str) -> bool {
    split(text).is_some()
}

/// Splits an absolute URL or an absolute path into its parts (RFC 3986, section 3).
fn split(text: &str) -> Option<Parts<'_>> {
    if text.bytes().any(|byte| byte.is_ascii_control()) {
        return None;
    }
    let text = text.split_once('#').map_or(text, |(before, _)| before);
    let (text, query) = text.split_once('?').unwrap_or((text, ""));
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic()) && scheme.bytes().all(|byte| is_plain(byte, b"+-."))
    };
    let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| is_scheme(scheme)).unwrap_or(("", text));
    let mut parts = Parts { scheme, query, ..Parts::default() };
    if !rest.starts_with('/') {
        // A URL such as mailto:someone has no host and no path.
        return (!scheme.is_empty()).then_some(parts);
    }
    parts.path = rest;
    if let Some(rest) = rest.strip_prefix("//").filter(|rest| !scheme.is_empty() || !rest.starts_with('/')) {
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        (parts.host, parts.path) = (host, path);
        (parts.hostname, parts.port) = match host.strip_prefix('[') {
            Some(bracketed) => match bracketed.rsplit_once(']')? {
                (address, "") => (address, ""),
                (address, port) => (address, port.strip_prefix(':')?),
            },
            None => host.rsplit_once(':').unwrap_or((host, "")),
        };
        let valid = user.bytes().all(|byte| is_plain(byte, b"-._~!$&'()*+,;=:%@"))
            && parts.hostname.bytes().all(|byte| !byte.is_ascii() || is_plain(byte, b"-._~!$&'()*+,;=:%"))
            && parts.port.bytes().all(|byte| byte.is_ascii_digit())
            && has_valid_escapes(authority);
        if !valid {
            return None;
        }
    }
    has_valid_escapes(parts.path).then_some(parts)
}

fn is_plain(byte: u8, punctuation: &[u8]) -> bool {
    byte.is_ascii_alphanumeric() || punctuation.contains(&byte)
}

fn has_valid_escapes(text: &str) -> bool {
    text.split('%')
        .skip(1)
        .all(|rest| rest.as_bytes().get(..2).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit)))
}

fn escaped(path: &str) -> String {
    let mut escaped = String::with_capacity(path.len());
    for byte in path.bytes() {
        if is_plain(byte, b"-._~!$&'()*+,;=:@/[]%") {
            escaped.push(byte.into());
        } else {
            write!(escaped, "%{byte:02X}").expect("a String takes any write");
        }
    }
    escaped
}

/// Parses a query into a list of values for each key. Like Kubernetes, this skips a pair with a semicolon or an invalid
/// escape.
fn query<'v>(query: &str) -> CallResult<'v> {
    let mut values = BTreeMap::<String, Vec<_>>::new();
    for pair in query.split('&').filter(|pair| !pair.contains(';') && has_valid_escapes(pair)) {
        meter::spend(6 * ELEMENT_COST);
        meter::allocate(4 * ELEMENT_BYTES);
        for (key, value) in url::form_urlencoded::parse(pair.as_bytes()) {
            values.entry(key.into_owned()).or_default().push(string(value));
        }
    }
    Map::boxed(values.into_iter().map(|(key, values)| (string(key), List::boxed(values))).collect())
}
