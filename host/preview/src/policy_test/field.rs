//! A value in a test file together with its path, so that every error can name its line.

use pilotage_model::text::{did_you_mean, truncate};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::finding::Finding;
use crate::manifests::Document;

/// The error says why a test cannot be run.
pub(super) type TestResult<T> = Result<T, Box<Finding>>;

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) document: &'a Document,
    pub(super) value: &'a Value,
    path: String,
}

impl<'a> Field<'a> {
    pub(super) fn root(document: &'a Document) -> Self {
        Self { document, value: document.value(), path: String::new() }
    }

    pub(super) fn line(&self) -> usize {
        self.document.line_of(&self.path)
    }

    pub(super) fn error(&self, message: impl ToString) -> Box<Finding> {
        Box::new(Finding {
            severity: "error",
            file: Some(self.document.file.clone()),
            line: Some(self.line()),
            object: None,
            field: Some(self.path.clone()).filter(|path| !path.is_empty()),
            message: message.to_string(),
        })
    }

    pub(super) fn to_document(&self) -> Document {
        self.document.field_as_document(&self.path)
    }

    fn child(&self, key: &str, value: &'a Value) -> Self {
        let path = match self.path.as_str() {
            path if key.is_empty() || key.contains(['.', '[']) => format!("{path}[{key}]"),
            "" => key.to_owned(),
            path => format!("{path}.{key}"),
        };
        Self { document: self.document, value, path }
    }

    pub(super) fn get(&self, key: &str) -> Option<Self> {
        Some(self.child(key, self.value.get(key)?))
    }

    pub(super) fn require(&self, key: &str) -> TestResult<Self> {
        self.get(key).ok_or_else(|| self.child(key, self.value).error("is required"))
    }

    pub(super) fn entries(&self) -> TestResult<Vec<(&'a str, Self)>> {
        let map = self.value.as_object().ok_or_else(|| self.error("must be a map"))?;
        Ok(map.iter().map(|(key, value)| (key.as_str(), self.child(key, value))).collect())
    }

    /// Returns the entries of a map, and refuses any key that is not in `known`.
    pub(super) fn fields(&self, known: &[&str]) -> TestResult<Vec<(&'a str, Self)>> {
        let entries = self.entries()?;
        let Some((key, field)) = entries.iter().find(|(key, _)| !known.contains(key)) else { return Ok(entries) };
        let hint = did_you_mean(key, known.iter().copied());
        let hint = if hint.is_empty() { format!("; the fields here are {}", known.join(", ")) } else { hint };
        Err(field.error(format!("unknown field {:?}{hint}", truncate(key, 80))))
    }

    pub(super) fn items(&self) -> TestResult<Vec<Self>> {
        let items = self.value.as_array().ok_or_else(|| self.error("must be a list, as in [a, b]"))?;
        let item = |(index, value)| Self { document: self.document, value, path: format!("{}[{index}]", self.path) };
        Ok(items.iter().enumerate().map(item).collect())
    }

    /// Returns the value as a string, which may be empty.
    pub(super) fn string(&self) -> TestResult<&'a str> {
        let hint = if self.value.is_number() || self.value.is_boolean() { "; put it in quotes" } else { "" };
        self.value.as_str().ok_or_else(|| self.error(format!("must be a string{hint}")))
    }

    /// Returns the value as a string, and refuses an empty string.
    pub(super) fn text(&self) -> TestResult<&'a str> {
        Some(self.string()?).filter(|text| !text.is_empty()).ok_or_else(|| self.error("must not be empty"))
    }

    pub(super) fn texts(&self) -> TestResult<Vec<&'a str>> {
        self.items()?.iter().map(Self::text).collect()
    }

    /// Deserializes the value. `wanted` describes a valid value for the error message.
    pub(super) fn parse<T: DeserializeOwned>(&self, wanted: &str) -> TestResult<T> {
        T::deserialize(self.value).map_err(|_| self.error(format!("must be {wanted}")))
    }
}
