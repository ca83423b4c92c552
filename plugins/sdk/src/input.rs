//! The parts of a hook's input, parsed only when they are read.

use std::cell::OnceCell;
use std::fmt;
use std::sync::Arc;

use serde::de::{DeserializeOwned, MapAccess, Visitor};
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

/// Returns the JSON text of these variables of a hook's input. Parsing stops after the last of them, because even
/// skipping a Gateway costs more than most hooks do.
pub(crate) fn variables<'a, const N: usize>(input: &'a str, names: [&str; N]) -> Result<[&'a str; N]> {
    struct Finder<'a, 'b>(&'b [&'b str], &'b mut [&'a str]);

    impl<'a> Visitor<'a> for Finder<'a, '_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> std::result::Result<(), A::Error> {
            while self.1.contains(&"") {
                let Some((name, value)) = entries.next_entry::<&str, &RawValue>()? else { break };
                if let Some(position) = self.0.iter().position(|wanted| *wanted == name) {
                    self.1[position] = value.get();
                }
            }
            Ok(())
        }
    }

    let mut found = [""; N];
    // serde_json reports stopping early as an error, so ignore its result and check that all were found.
    let _ = serde_json::Deserializer::from_str(input).deserialize_map(Finder(&names, &mut found));
    match found.iter().position(|text| text.is_empty()) {
        Some(missing) => Err(format!("the input has no {}", names[missing]).into()),
        None => Ok(found),
    }
}

/// The variable `now`. The input is not searched for it until it is read, since most inputs lack it.
#[derive(Default)]
pub(crate) struct Clock(Arc<str>);

impl Clock {
    pub(crate) fn within(input: &Arc<str>) -> Self {
        Self(input.clone())
    }

    pub(crate) fn at(time: &str) -> Self {
        Self(serde_json::json!({"now": time}).to_string().into())
    }

    pub(crate) fn now(&self) -> Option<&str> {
        variables(&self.0, ["now"]).ok().map(|[json]| json.trim_matches('"'))
    }
}

/// Gives a hook's input, which has a field `clock`, the methods that read and set it.
macro_rules! clock_methods {
    ($input:ident) => {
        impl<P> $input<P> {
            /// The time, rounded down to the policy's `tick`, as in `2030-01-31T12:00:00Z`. Without a tick there is none.
            pub fn now(&self) -> Option<&str> {
                self.clock.now()
            }

            /// Sets the time, for a test.
            #[must_use]
            pub fn with_now(self, time: &str) -> Self {
                Self { clock: $crate::input::Clock::at(time), ..self }
            }
        }
    };
}

pub(crate) use clock_methods;

/// A Kubernetes object, kept as text until it is read.
pub(crate) struct Document {
    text: Arc<str>,
    /// If `text` is a hook's whole input, the name of the variable in it that is this document.
    variable: Option<&'static str>,
    value: OnceCell<Value>,
}

impl Document {
    /// A variable of this input. The input is not searched for it until it is read.
    pub(crate) fn within(input: &Arc<str>, variable: &'static str) -> Self {
        Self { text: input.clone(), variable: Some(variable), value: OnceCell::new() }
    }

    pub(crate) fn text(&self) -> &str {
        self.variable
            .map_or(&self.text, |name| variables(&self.text, [name]).expect("the host sends every variable")[0])
    }

    pub(crate) fn value(&self) -> &Value {
        self.value.get_or_init(|| serde_json::from_str(self.text()).expect("the host sends JSON of bounded depth"))
    }
}

impl From<Value> for Document {
    fn from(value: Value) -> Self {
        Self { text: value.to_string().into(), variable: None, value: value.into() }
    }
}

impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Ok(Self { text: <&RawValue>::deserialize(deserializer)?.get().into(), variable: None, value: OnceCell::new() })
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
    fn variables_are_found_in_any_order_and_nothing_after_them_is_read() {
        let input = r#"{"b": {"a": 1}, "other": [], "a": "x", "unread": !"#;
        assert_eq!(variables(input, ["a", "b"]).unwrap(), [r#""x""#, r#"{"a": 1}"#]);
        assert_eq!(variables(r#"{"a": 1}"#, ["a", "b"]).unwrap_err().to_string(), "the input has no b");
    }

    #[test]
    fn a_plugin_without_params_refuses_some() {
        assert!(parse::<NoParams>("params", "{}").is_ok());
        let error = parse::<NoParams>("params", r#"{"size": 1}"#).unwrap_err();
        assert_eq!(error.to_string(), "params.size: unknown field `size`, there are no fields");
    }
}
