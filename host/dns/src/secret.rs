//! Reads a provider's settings from a Secret's data. No message quotes a value.

use std::collections::BTreeMap;

use crate::{Error, Result};

pub(crate) struct Secret<'a>(pub(crate) &'a BTreeMap<String, Vec<u8>>);

impl Secret<'_> {
    /// Reads a value, and trims the white space around it, because `echo` and `--from-file` leave a newline.
    pub(crate) fn optional(&self, key: &str) -> Result<Option<String>> {
        let Some(bytes) = self.0.get(key) else { return Ok(None) };
        let text = str::from_utf8(bytes).map_err(|_| invalid(key, "text; it may have been encoded wrongly"))?.trim();
        Ok((!text.is_empty()).then(|| text.to_owned()))
    }

    pub(crate) fn required(&self, key: &str) -> Result<String> {
        self.optional(key)?.ok_or_else(|| Error::Permanent(format!("the Secret has no {key}; add that key")))
    }
}

pub(crate) fn invalid(key: &str, expected: &str) -> Error {
    Error::Permanent(format!("the Secret's {key} must be {expected}"))
}
