//! What a scalar means to `kubectl`: YAML 1.1 as Go reads it, then a trip through JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Scalar {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
}

/// What unquoted text is, if not a string.
pub(super) fn plain(text: &str) -> Option<Scalar> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Scalar::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Scalar::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Scalar::Bool(false),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Scalar::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Scalar::Float(f64::NEG_INFINITY),
        ".nan" | ".NaN" | ".NAN" => Scalar::Float(f64::NAN),
        _ if text.starts_with(|first| matches!(first, '0'..='9' | '+' | '-' | '.')) => {
            // After a leading point, Go allows an underscore only between digits.
            let is_digit = |character: char| character.is_ascii_digit();
            let between_digits = |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
            if text.starts_with('.') && !text.match_indices('_').all(between_digits) {
                return None;
            }
            let digits = text.replace('_', "");
            integer(&digits)
                .or_else(|| digits.parse().ok().filter(|number: &f64| number.is_finite()).map(Scalar::Float))?
        }
        _ => return None,
    })
}

fn integer(text: &str) -> Option<Scalar> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    // Go reads `0b-1` too.
    if digits.starts_with(['+', '-']) && !text.starts_with("0b") {
        return None;
    }
    let magnitude = i128::from_str_radix(digits, radix).ok()?;
    let number = if text.starts_with('-') { -magnitude } else { magnitude };
    let large = || u64::try_from(number).ok().filter(|_| text == unsigned).map(|number| Scalar::Float(number as f64));
    i64::try_from(number).ok().map(Scalar::Int).or_else(large)
}

/// A scalar with one of YAML's own tags, such as `int` for `!!int`. Other tags make it a string.
pub(super) fn tagged(tag: &str, text: &str) -> Result<Scalar, String> {
    let misfit = || format!("this value is not a valid !!{tag}; correct it, or remove the tag");
    match (tag, plain(text)) {
        ("binary", _) => {
            let bytes = BASE64_STANDARD.decode(text.replace('\n', "")).map_err(|_| misfit())?;
            let chunks =
                bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"\u{FFFD}".repeat(chunk.invalid().len()));
            Ok(Scalar::Text(chunks.collect()))
        }
        ("null", Some(scalar @ Scalar::Null))
        | ("bool", Some(scalar @ Scalar::Bool(_)))
        | ("int", Some(scalar @ Scalar::Int(_)))
        | ("float", Some(scalar @ Scalar::Float(_))) => Ok(scalar),
        ("float", Some(Scalar::Int(number))) => Ok(Scalar::Float(number as f64)),
        ("null" | "bool" | "int" | "float", _) => Err(misfit()),
        _ => Ok(Scalar::Text(text.into())),
    }
}

impl Scalar {
    pub(super) fn into_value(self) -> Result<Value, String> {
        Ok(match self {
            Self::Null => Value::Null,
            Self::Bool(truth) => truth.into(),
            Self::Int(number) => number.into(),
            Self::Float(number) if !number.is_finite() => {
                return Err("JSON has no infinity or NaN; put the value in quotes".into());
            }
            // Go writes a whole float without a point, so it arrives as an integer.
            Self::Float(number) => number.to_string().parse::<i64>().map_or(number.into(), Value::from),
            Self::Text(text) => text.into(),
        })
    }

    pub(super) fn into_key(self) -> Result<String, String> {
        Ok(match self {
            Self::Null => return Err("a key cannot be null; put it in quotes".into()),
            Self::Bool(truth) => truth.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) => float_key(number as f32),
            Self::Text(text) => text,
        })
    }
}

/// Go's shortest `%g`.
fn float_key(number: f32) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => number.to_string(),
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => scientific.to_lowercase().replace("inf", ".inf").replace("nan", ".nan"),
    }
}
