//! Applies an OpenAPI schema as an API server does: drops nulls, adds defaults and validates. Files and the results of
//! transforms have never been through an API server.

use std::collections::BTreeMap;

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::{did_you_mean, quote, type_name};
use regex::Regex;
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::metadata::needs_quotes;
use crate::problem::{Problem, ProblemExt, field_path};
use crate::shape::{ObjectShape, Shape};

/// Deeper values are refused, so that no later recursion can overflow a stack or a JSON parser.
const MAX_NESTING: usize = 100;

/// The subset of OpenAPI that Pilotage's CRDs and its schema of a Gateway use.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Schema {
    #[serde(rename = "type")]
    kind: Option<Type>,
    properties: BTreeMap<String, Schema>,
    additional_properties: Option<Box<Schema>>,
    items: Option<Box<Schema>>,
    required: Vec<String>,
    default: Option<Value>,
    #[serde(rename = "enum")]
    allowed: Vec<String>,
    #[serde(deserialize_with = "regex")]
    pattern: Option<Regex>,
    /// What the pattern asks for, in words.
    pattern_hint: Option<String>,
    minimum: Option<i64>,
    maximum: Option<i64>,
    #[serde(alias = "minLength", alias = "minItems")]
    min_size: usize,
    #[serde(alias = "maxLength", alias = "maxItems", alias = "maxProperties")]
    max_size: Option<usize>,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    open: bool,
    nullable: bool,
    #[serde(rename = "x-kubernetes-int-or-string")]
    is_int_or_string: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Object,
    Array,
    String,
    Integer,
    Number,
    Boolean,
}

fn regex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map(Some).map_err(serde::de::Error::custom)
}

/// A field's path. It lives on the stack, and becomes text only when there is a problem to report.
#[derive(Clone, Copy)]
enum Path<'a> {
    Root,
    Field(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl Path<'_> {
    fn to_text(self) -> String {
        match self {
            Self::Root => String::new(),
            Self::Field(parent, key) => field_path(&parent.to_text(), key),
            Self::Item(parent, index) => format!("{}[{index}]", parent.to_text()),
        }
    }
}

impl Schema {
    pub(crate) fn new(schema: &Value) -> Self {
        Self::deserialize(schema).expect("our own schemas use only what `Schema` knows")
    }

    /// The shape of the value at `path`, which messages call `name`. A list on the way stands for its items.
    pub(crate) fn shape_at(&self, path: &[&str], name: &str) -> Shape {
        let found = path.iter().fold(self, |schema, key| {
            let field = &schema.properties[*key];
            field.items.as_deref().unwrap_or(field)
        });
        found.shape(name)
    }

    fn shape(&self, name: &str) -> Shape {
        match (self.kind, &self.items, &self.additional_properties) {
            (Some(Type::String), ..) => Shape::String,
            (Some(Type::Integer), ..) => Shape::Int,
            (Some(Type::Boolean), ..) => Shape::Bool,
            (Some(Type::Array), Some(item), _) => Shape::list(item.shape(&format!("an item of {name}"))),
            (Some(Type::Object), _, Some(value)) => Shape::Map(Box::new(value.shape(name))),
            (Some(Type::Object), ..) => {
                let field = |(key, field): (&String, &Self)| (key.clone(), field.shape(key));
                let fields = self.properties.iter().map(field).collect();
                Shape::Object(ObjectShape { name: name.to_owned(), fields, is_open: self.open })
            }
            (Some(Type::Array | Type::Number) | None, ..) => Shape::Any,
        }
    }

    /// Adds the defaults to `object`, and returns what is wrong with it. The metadata and the status are skipped.
    pub(crate) fn admit(&self, id: &ObjectId, object: &mut Value) -> Vec<Problem> {
        if is_too_deep(object) {
            return vec![id.error("spec", format!("is nested more than {MAX_NESTING} levels deep; flatten it"))];
        }
        self.admit_changes(id, object, &Value::Null)
    }

    /// Like [`Self::admit`], but skips the fields that equal those in `admitted`. The caller has to check the depth.
    pub(crate) fn admit_changes(&self, id: &ObjectId, object: &mut Value, admitted: &Value) -> Vec<Problem> {
        let mut walk = Walk { id, problems: Vec::new() };
        walk.value(self, object, admitted, &Path::Root);
        walk.problems
    }
}

/// Validates a value against one of Pilotage's own schemas. Each result is a field and its message.
pub fn check_schema(schema: &Value, value: &Value) -> Vec<String> {
    let nobody = ObjectId::new(Kind::ConfigMap, Key::default());
    Schema::new(schema).admit(&nobody, &mut value.clone()).iter().map(Problem::detail).collect()
}

pub(crate) fn is_too_deep(value: &Value) -> bool {
    fn deeper_than(value: &Value, levels: usize) -> bool {
        match value {
            Value::Array(items) => levels == 0 || items.iter().any(|item| deeper_than(item, levels - 1)),
            Value::Object(map) => levels == 0 || map.values().any(|item| deeper_than(item, levels - 1)),
            _ => false,
        }
    }
    deeper_than(value, MAX_NESTING)
}

struct Walk<'a> {
    id: &'a ObjectId,
    problems: Vec<Problem>,
}

impl Walk<'_> {
    fn refuse(&mut self, path: &Path<'_>, message: impl Into<String>) {
        self.problems.push(self.id.error(path.to_text(), message));
    }

    fn value(&mut self, schema: &Schema, value: &mut Value, admitted: &Value, path: &Path<'_>) {
        if schema.is_int_or_string && !value.is_string() && value.as_i64().is_none_or(|int| i32::try_from(int).is_err())
        {
            self.refuse(path, "must be a whole number, or a string such as \"25%\"");
        }
        let Some(kind) = schema.kind else { return };
        if !admitted.is_null() && value == admitted {
            return;
        }
        match (kind, value) {
            (Type::Object, Value::Object(map)) => self.object(schema, map, admitted, path),
            (Type::Array, Value::Array(items)) => {
                self.size(schema, items.len(), "items", path);
                if let Some(item_schema) = &schema.items {
                    for (index, item) in items.iter_mut().enumerate() {
                        self.value(item_schema, item, &admitted[index], &Path::Item(path, index));
                    }
                }
            }
            (Type::String, Value::String(text)) => self.string(schema, text, path),
            (Type::String, value @ (Value::Bool(_) | Value::Number(_))) => self.refuse(path, needs_quotes(value)),
            (Type::Integer, value @ Value::Number(_)) => self.integer(schema, value, path),
            (Type::Number, Value::Number(_)) | (Type::Boolean, Value::Bool(_)) => {}
            (kind, value) => {
                let wanted = match kind {
                    Type::Object => "a map",
                    Type::Array => "a list",
                    Type::String => "a string",
                    Type::Integer => "a whole number",
                    Type::Number => "a number",
                    Type::Boolean => "true or false",
                };
                self.refuse(path, format!("must be {wanted}, not {}", type_name(value)));
            }
        }
    }

    fn object(&mut self, schema: &Schema, map: &mut Map<String, Value>, admitted: &Value, path: &Path<'_>) {
        let known = |key: &str| schema.properties.get(key).or(schema.additional_properties.as_deref());
        map.retain(|key, value| !value.is_null() || known(key).is_none_or(|field| field.nullable));
        self.size(schema, map.len(), "entries", path);
        for (key, field) in &schema.properties {
            if let Some(default) = &field.default
                && !map.contains_key(key)
            {
                map.insert(key.clone(), default.clone());
            }
        }
        for (key, value) in map.iter_mut() {
            let inner = Path::Field(path, key);
            if matches!(path, Path::Root) && ["apiVersion", "kind", "metadata", "status"].contains(&key.as_str()) {
                continue;
            }
            if let Some(field) = known(key) {
                self.value(field, value, &admitted[key], &inner);
                continue;
            }
            let hint = did_you_mean(key, schema.properties.keys().map(String::as_str));
            if !schema.open {
                let fields = || schema.properties.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                let hint = if hint.is_empty() { format!("; the fields here are {}", fields()) } else { hint };
                self.refuse(&inner, format!("unknown field {}{hint}", quote(key)));
            } else if !hint.is_empty() {
                let message = format!("unknown field {}, passed on as it is{hint}", quote(key));
                self.problems.push(self.id.warning(inner.to_text(), message));
            }
        }
        for key in schema.required.iter().filter(|key| !map.contains_key(*key)) {
            self.refuse(&Path::Field(path, key), "is required");
        }
    }

    fn string(&mut self, schema: &Schema, text: &str, path: &Path<'_>) {
        self.size(schema, text.chars().count(), "characters", path);
        if !schema.allowed.is_empty() && !schema.allowed.iter().any(|allowed| allowed == text) {
            let hint = did_you_mean(text, schema.allowed.iter().map(String::as_str));
            self.refuse(path, format!("must be {}, not {}{hint}", schema.allowed.join(" or "), quote(text)));
        }
        if let Some(pattern) = schema.pattern.as_ref().filter(|pattern| !pattern.is_match(text)) {
            let wanted = schema.pattern_hint.clone().unwrap_or_else(|| format!("the form {pattern}"));
            self.refuse(path, format!("{} is not valid: use {wanted}", quote(text)));
        }
    }

    fn integer(&mut self, schema: &Schema, value: &mut Value, path: &Path<'_>) {
        let (low, high) = (schema.minimum.unwrap_or(i64::MIN), schema.maximum.unwrap_or(i64::MAX));
        let whole =
            value.as_i64().or(value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64));
        match whole.filter(|number| (low..=high).contains(number)) {
            Some(number) => *value = number.into(),
            None => self.refuse(path, format!("must be a whole number from {low} to {high}, not {value}")),
        }
    }

    fn size(&mut self, schema: &Schema, size: usize, unit: &str, path: &Path<'_>) {
        if size < schema.min_size {
            self.refuse(path, "must not be empty");
        } else if let Some(limit) = schema.max_size.filter(|limit| size > *limit) {
            self.refuse(path, format!("has {size} {unit}, and can have at most {limit}"));
        }
    }
}
