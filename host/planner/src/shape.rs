//! The shapes of the values that hooks are given, against which CEL is checked before it runs.

use std::collections::BTreeMap;

/// What a value can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Any JSON.
    Any,
    /// A boolean.
    Bool,
    /// A whole number.
    Int,
    /// A string.
    String,
    /// A point in time, which JSON has as RFC 3339 text.
    Timestamp,
    /// A length of time, which JSON has as text such as `0.02s`.
    Duration,
    /// A list of values of one shape.
    List(Box<Shape>),
    /// A map from any string to values of one shape.
    Map(Box<Shape>),
    /// A map with known keys, of which some may be absent.
    Object(ObjectShape),
}

/// The fields of an object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectShape {
    /// What messages call the object.
    pub name: String,
    /// The known fields.
    pub fields: BTreeMap<String, Shape>,
    /// Whether it may have other fields too, as objects from a later Gateway API do.
    pub is_open: bool,
}

impl Shape {
    /// An object that has no other fields than these.
    pub fn object<'a>(name: &str, fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let fields = fields.into_iter().map(|(key, shape)| (key.to_owned(), shape)).collect();
        Self::Object(ObjectShape { name: name.to_owned(), fields, is_open: false })
    }

    /// A list of `item`.
    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// A map of strings, such as labels.
    pub fn strings() -> Self {
        Self::Map(Box::new(Self::String))
    }

    /// Returns this shape with unknown fields allowed, if it is an object.
    pub(crate) fn opened(mut self) -> Self {
        if let Self::Object(object) = &mut self {
            object.is_open = true;
        }
        self
    }
}
