//! Gives each YAML scalar the meaning that it has to `kubectl`, which reads YAML 1.1 with Go and converts it to JSON.
//!
//! So `no` and `on` are booleans, and `010` is octal. The rarest of Go's forms are refused rather than imitated.

use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Scalar {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// A form that is not supported. The message tells the user what to write instead.
    Unsupported(&'static str),
}

/// Returns the meaning of unquoted text, or `None` if it is a string.
pub(super) fn plain(text: &str) -> Option<Scalar> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => Scalar::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Scalar::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Scalar::Bool(false),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Scalar::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Scalar::Float(f64::NEG_INFINITY),
        ".nan" | ".NaN" | ".NAN" => Scalar::Float(f64::NAN),
        _ if text.starts_with(|first| matches!(first, '0'..='9' | '+' | '-' | '.')) => number(text)?,
        _ => return None,
    })
}

fn number(text: &str) -> Option<Scalar> {
    // After a leading point, Go allows an underscore only between two digits. Otherwise it ignores underscores.
    let is_digit = |character: char| character.is_ascii_digit();
    let is_between_digits = |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    if text.starts_with('.') && !text.match_indices('_').all(is_between_digits) {
        return None;
    }
    let digits = text.replace('_', "");
    let signed_bits = digits.strip_prefix("0b-").or(digits.strip_prefix("0b+"));
    if signed_bits.is_some_and(|bits| !bits.is_empty() && bits.bytes().all(|bit| matches!(bit, b'0' | b'1'))) {
        return Some(Scalar::Unsupported(
            "a sign after 0b is not supported; write the number in decimal, or put the text in quotes",
        ));
    }
    integer(&digits).or_else(|| digits.parse().ok().filter(|number: &f64| number.is_finite()).map(Scalar::Float))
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
    // `from_str_radix` would accept a second sign.
    if digits.starts_with(['+', '-']) {
        return None;
    }
    let magnitude = i128::from_str_radix(digits, radix).ok()?;
    let number = if text.starts_with('-') { -magnitude } else { magnitude };
    if let Ok(number) = i64::try_from(number) {
        return Some(Scalar::Int(number));
    }
    // Go also reads an unsigned 64-bit integer, which becomes a float in JSON.
    let has_sign = text != unsigned;
    (!has_sign && u64::try_from(number).is_ok()).then_some(Scalar::Float(number as f64))
}

/// Returns the meaning of a scalar with a tag. `tag` is `int` for `!!int`. An unknown tag makes the scalar a string.
pub(super) fn tagged(tag: &str, text: &str) -> Result<Scalar, String> {
    match (tag, plain(text)) {
        ("binary", _) => {
            Err("!!binary is not supported; write the decoded text, or remove the tag if the field takes base64".into())
        }
        ("null", Some(scalar @ Scalar::Null))
        | ("bool", Some(scalar @ Scalar::Bool(_)))
        | ("int", Some(scalar @ Scalar::Int(_)))
        | ("float", Some(scalar @ Scalar::Float(_))) => Ok(scalar),
        ("float", Some(Scalar::Int(number))) => Ok(Scalar::Float(number as f64)),
        ("null" | "bool" | "int" | "float", _) => {
            Err(format!("this value is not a valid !!{tag}; correct it, or remove the tag"))
        }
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
            Self::Unsupported(message) => return Err(message.into()),
        })
    }

    /// Converts the scalar to a key, which in JSON is always a string. `source` is the text that it was read from.
    pub(super) fn into_key(self, source: &str) -> Result<String, String> {
        Ok(match self {
            Self::Null => return Err("a key cannot be null; put it in quotes".into()),
            Self::Bool(truth) => truth.to_string(),
            Self::Int(number) => number.to_string(),
            Self::Float(number) if is_unchanged_as_key(number, source) => source.into(),
            Self::Float(_) => {
                return Err("kubectl reads this key as a number, and may spell it differently; put it in quotes".into());
            }
            Self::Text(text) => text,
            Self::Unsupported(message) => return Err(message.into()),
        })
    }
}

/// Whether kubectl keeps the spelling of a key that is a float, as it does for `1.28` but not for `1.30` or `1e6`.
/// It writes the shortest digits of a 32-bit float, with an exponent outside this range.
fn is_unchanged_as_key(number: f64, source: &str) -> bool {
    (1e-4..1e6).contains(&number.abs()) && (number as f32).to_string() == source
}
