//! `pilotage schema`: prints JSON Schemas, with which an editor completes and checks Pilotage's files.

use anyhow::Context;
use pilotage_model::text::did_you_mean;
use pilotage_preview::policy_test;
use serde_json::{Value, json};

use crate::output::{Exit, Format};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One kind, such as PlacementPolicy or PolicyTest. Without it, one schema for all, which lets other kinds pass
    kind: Option<String>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let resources = pilotage_crds::definitions().iter().map(of_definition).collect::<Vec<_>>();
    let all = resources.into_iter().chain([policy_test::schema()]).collect::<Vec<_>>();
    let mut schema = match &args.kind {
        Some(wanted) => {
            let found = all.iter().find(|schema| kind_of(schema).eq_ignore_ascii_case(wanted));
            let hint = || did_you_mean(wanted, all.iter().map(kind_of));
            found.cloned().with_context(|| format!("Pilotage has no kind {wanted:?}{}", hint()))?
        }
        None => {
            let rule = |schema: &Value| {
                let ours = json!({"apiVersion": {"pattern": "pilotage"}, "kind": schema["properties"]["kind"]});
                json!({"if": {"required": ["kind"], "properties": ours}, "then": schema})
            };
            json!({"allOf": all.iter().map(rule).collect::<Value>()})
        }
    };
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    Format::Json.print(&schema, String::new).map(|()| Exit::Success)
}

fn kind_of(schema: &Value) -> &str {
    schema["properties"]["kind"]["const"].as_str().unwrap_or_default()
}

fn of_definition(definition: &Value) -> Value {
    let (spec, version) = (&definition["spec"], &definition["spec"]["versions"][0]);
    let mut schema = version["schema"]["openAPIV3Schema"].clone();
    convert(&mut schema);
    let api_version = [&spec["group"], &version["name"]].map(|part| part.as_str().unwrap_or_default()).join("/");
    schema["properties"]["apiVersion"] = json!({"const": api_version});
    schema["properties"]["kind"] = json!({"const": spec["names"]["kind"]});
    schema["properties"]["metadata"] = json!({"type": "object"});
    schema
}

/// Says in JSON Schema what Kubernetes' extensions of OpenAPI mean. Their CEL rules have no such form.
fn convert(schema: &mut Value) {
    let Some(fields) = schema.as_object_mut() else { return };
    let mut take = |flag: &str| fields.remove(flag) == Some(json!(true));
    let [is_open, is_int_or_string, is_nullable] =
        ["x-kubernetes-preserve-unknown-fields", "x-kubernetes-int-or-string", "nullable"].map(&mut take);
    fields.retain(|key, _| !key.starts_with("x-kubernetes-") && key != "format");
    for (key, value) in fields.iter_mut() {
        match (key.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(convert),
            ("items" | "additionalProperties", inner) => convert(inner),
            ("type", kind) if is_nullable => *kind = json!([kind, "null"]),
            ("enum", Value::Array(values)) if is_nullable => values.push(Value::Null),
            _ => {}
        }
    }
    if is_int_or_string {
        fields.insert("type".to_owned(), json!(["integer", "string"]));
    }
    if fields.contains_key("properties") && !is_open {
        fields.entry("additionalProperties").or_insert(json!(false));
    }
}
