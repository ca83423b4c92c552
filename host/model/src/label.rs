//! Kubernetes' rules for the keys and values of labels.

use crate::hostname::is_subdomain;
use crate::text::quote;

const NAME_RULE: &str = "up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";

fn is_name(text: &str) -> bool {
    text.len() <= 63
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        && text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.ends_with(|c: char| c.is_ascii_alphanumeric())
}

/// Checks the key of a label or an annotation.
pub fn check_key(key: &str) -> Result<(), String> {
    let valid = match key.split_once('/') {
        Some((prefix, name)) => is_subdomain(prefix) && is_name(name),
        None => is_name(key),
    };
    if valid {
        return Ok(());
    }
    Err(format!("{} is not a valid key: use {NAME_RULE}, after an optional lower-case domain and '/'", quote(key)))
}

/// Checks the value of a label.
pub fn check_value(value: &str) -> Result<(), String> {
    if value.is_empty() || is_name(value) {
        return Ok(());
    }
    Err(format!("{} is not a valid label value: use {NAME_RULE}", quote(value)))
}

/// Checks a label's key and value by Kubernetes' rules.
pub fn check_label(key: &str, value: &str) -> Result<(), String> {
    check_key(key).and_then(|()| check_value(value))
}
