//! The parts of a hook's input, parsed only when they are read.

use std::cell::OnceCell;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Result;

/// The params of a plugin that takes none. A policy that gives some is refused.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoParams {}

/// Parses the variable `name`. An error gives the path of the field, since users never see this JSON.
pub(crate) fn parse<T: DeserializeOwned>(name: &str, json: &str) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        let cause = error.inner().to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        match error.path().iter().len() {
            0 => format!("{name}: {cause}").into(),
            _ => format!("{name}.{}: {cause}", error.path()).into(),
        }
    })
}

/// A Kubernetes object, kept as text until it is read.
pub(crate) struct Document {
    text: Box<str>,
    value: OnceCell<Value>,
}

impl Document {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn value(&self) -> &Value {
        self.value.get_or_init(|| serde_json::from_str(&self.text).expect("the host sends JSON of bounded depth"))
    }
}

impl From<Value> for Document {
    fn from(value: Value) -> Self {
        Self { text: value.to_string().into(), value: value.into() }
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Ok(Self { text: <&RawValue>::deserialize(deserializer)?.get().into(), value: OnceCell::new() })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn an_error_names_the_field_and_no_line() {
        let error = parse::<BTreeMap<String, Vec<String>>>("params", r#"{"regions": ["eu", 7]}"#).unwrap_err();
        assert_eq!(error.to_string(), "params.regions[1]: invalid type: integer `7`, expected a string");
    }

    #[test]
    fn a_plugin_without_params_refuses_some() {
        assert!(parse::<NoParams>("params", "{}").is_ok());
        let error = parse::<NoParams>("params", r#"{"size": 1}"#).unwrap_err();
        assert_eq!(error.to_string(), "params.size: unknown field `size`, there are no fields");
    }
}
