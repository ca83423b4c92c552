//! Generates the resource reference from the CustomResourceDefinitions.

use serde_json::Value;

use super::{cell, code_list, link, sentences};
use crate::fields::{items, text};

/// The object schemas that are already on the page, each with the kind and path under which it first appeared.
type Shown<'a> = Vec<(&'a Value, &'a str, String)>;

pub(super) fn page(definitions: &[Value]) -> String {
    let mut page = "# Resource reference\n\nAll kinds are `pilotage.dev/v1alpha1` and namespaced. \
                    `kubectl explain` gives the same text.\n\n| Kind | Job |\n|---|---|\n"
        .to_owned();
    let (mut sections, mut shown) = (String::new(), Shown::new());
    for definition in definitions {
        let (names, schema) =
            (&definition["spec"]["names"], &definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]);
        let (kind, job) = (text(&names["kind"]), cell(text(&schema["description"])));
        let aliases = code_list([&names["plural"]].into_iter().chain(items(&names["shortNames"])).map(text));
        page += &format!("| {} | {job} |\n", link(kind));
        sections +=
            &format!("\n## {kind}\n\n{job} In kubectl: {aliases}.\n\n| Field | Type | Meaning |\n|---|---|---|\n");
        sections += &rows(kind, "", schema, &mut shown);
    }
    page + &sections
}

fn rows<'a>(kind: &'a str, prefix: &str, object: &'a Value, shown: &mut Shown<'a>) -> String {
    let mut table = String::new();
    for (name, field) in object["properties"].as_object().into_iter().flatten() {
        let path = format!("{prefix}{name}");
        let (inner, suffix) = if field["type"] == "array" { (&field["items"], "[].") } else { (field, ".") };
        let is_required = !prefix.is_empty() && items(&object["required"]).iter().any(|required| required == name);
        let mut notes = vec![text(&field["description"]).to_owned()];
        if is_required {
            notes.push("Required".to_owned());
        }
        if let Some(values) = inner.get("enum") {
            notes.push(format!("One of {}", code_list(items(values).iter().map(text))));
        }
        if let Some(value) = field.get("default") {
            notes.push(format!("Default: `{}`", value.as_str().map_or(value.to_string(), Into::into)));
        }
        let mut meaning = cell(&sentences(notes));

        let mut below = String::new();
        if let Some(fields) = inner.get("properties") {
            match shown.iter().find(|(known, ..)| *known == fields) {
                Some((_, owner, first)) => {
                    meaning += &format!(" Its fields are those of `{first}` in {}.", link(owner))
                }
                None => {
                    shown.push((fields, kind, path.clone()));
                    below = rows(kind, &format!("{path}{suffix}"), inner, shown);
                }
            }
        }
        table += &format!("| `{path}` | {} | {meaning} |\n{below}", type_of(field));
    }
    table
}

fn type_of(schema: &Value) -> String {
    match (text(&schema["type"]), &schema["minimum"], &schema["maximum"]) {
        ("", ..) => "any".to_owned(),
        ("array", ..) => format!("list of {}", type_of(&schema["items"])),
        ("object", ..) if schema["additionalProperties"].is_object() => {
            format!("map of {}", type_of(&schema["additionalProperties"]))
        }
        (name, Value::Number(least), Value::Number(most)) => format!("{name}, {least} to {most}"),
        (name, Value::Number(least), _) => format!("{name}, from {least}"),
        (name, ..) => name.to_owned(),
    }
}
