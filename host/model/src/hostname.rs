//! The rules for DNS names, which Kubernetes also uses for the names of objects.

use std::net::IpAddr;

fn is_label_shaped(text: &str) -> bool {
    !text.is_empty()
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
        && !text.starts_with('-')
        && !text.ends_with('-')
}

/// Whether `text` can name a namespace.
pub fn is_dns_label(text: &str) -> bool {
    text.len() <= 63 && is_label_shaped(text)
}

/// Whether `text` can name an object. Like Kubernetes, this does not limit the length of the parts between dots.
pub fn is_subdomain(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label_shaped)
}

/// Whether `text` is a hostname in Gateway API's sense, which may start with `*.`.
pub fn is_hostname(text: &str) -> bool {
    is_subdomain(text.strip_prefix("*.").unwrap_or(text))
}

/// Whether DNS can carry this name. A wildcard and an IP address are not domains.
pub fn is_domain(name: &str) -> bool {
    is_subdomain(name) && name.split('.').all(|label| label.len() <= 63) && name.parse::<IpAddr>().is_err()
}

/// Returns the form in which names are compared: trimmed, in lower case and without a final dot.
pub fn normalise(name: &str) -> String {
    name.trim().trim_end_matches('.').to_ascii_lowercase()
}

/// Returns a name and each domain above it, the longest first.
pub fn suffixes(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| name.split_once('.').map(|(_, parent)| parent))
}

/// Whether `name` is `domain` or lies below it.
pub fn is_within(name: &str, domain: &str) -> bool {
    name.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

/// The hostname that two of Gateway API's have in common, if they have any. Their `*` stands for one label or more.
pub fn intersection<'a>(one: &'a str, other: &'a str) -> Option<&'a str> {
    let includes =
        |wide: &str, name: &str| wide == name || wide.strip_prefix('*').is_some_and(|end| name.ends_with(end));
    if includes(one, other) { Some(other) } else { includes(other, one).then_some(one) }
}

/// Whether a certificate for `name` serves `host`. The `*` of a certificate stands for exactly one label.
pub fn covers(name: &str, host: &str) -> bool {
    match (name.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((_, parent))) => domain.eq_ignore_ascii_case(parent),
        _ => name.eq_ignore_ascii_case(host),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_certificate_covers_exactly_one_label() {
        assert!(covers("*.example.com", "WWW.example.com") && covers("*.example.com", "*.example.com"));
        assert!(!covers("*.example.com", "example.com") && !covers("*.example.com", "a.b.example.com"));
    }

    #[test]
    fn a_name_is_within_a_domain_only_at_a_label_boundary() {
        assert!(is_within("example.com", "example.com") && is_within("a.example.com", "example.com"));
        assert!(!is_within("badexample.com", "example.com"));
    }
}
