//! Whose a Gateway is, and what its class's parameters do.

use crate::*;

fn with_class(class: [Value; 2]) -> Planned {
    plan(&[&class[..], &[cluster("a", ""), gateway(), placement("")]].concat())
}

#[test]
fn parameters_set_the_downstream_class_and_namespace() {
    for (data, class_name, namespace) in [
        (json!({}), "istio", "shop"),
        (json!({"downstreamClass": "traefik\n", "downstreamNamespace": "edge-{namespace}"}), "traefik", "edge-shop"),
        (json!({"params": r#"{"downstreamClass": "envoy", "downstreamNamespace": "edge"}"#}), "envoy", "edge"),
        (json!({"params": r#"{"downstreamClass": "envoy"}"#, "downstreamClass": "plain"}), "plain", "shop"),
    ] {
        let planned = with_class(class(data));
        assert_eq!(planned.chooses(&["a"]).objects("a")[0]["spec"]["gatewayClassName"], class_name);
        assert_eq!(planned.ids("a"), [format!("Gateway/{namespace}/web")]);
    }
}

#[test]
fn bad_parameters_hold() {
    for (data, why) in [
        (json!({"params": "{"}), "must be a JSON object"),
        (json!({"downstreamClass": "Not Valid"}), "the name of a GatewayClass"),
        (json!({"downstreamNamespace": "{tenant}"}), "may contain {namespace}"),
        (json!({"listenerSets": "Both"}), "Deliver or Merge"),
    ] {
        with_class(class(data)).holds(&[], why);
    }
    let [sound, map] = class(json!({}));
    with_class([sound.clone(), map.clone().within("elsewhere")]).holds(&[], "admin/class does not exist");
    let misspelt = sound.with("spec/parametersRef", Value::Null).with("spec/parameterRef", json!({}));
    with_class([misspelt, map]).holds(&[], r#"did you mean "parametersRef""#);
    with_class(class(json!({"downstreamClas": "a"}))).chooses(&["a"]).says(r#"did you mean "downstreamClass""#);
}

#[test]
fn another_controllers_gateway_is_reported_as_skipped() {
    let [class, map] = class(json!({}));
    let objects =
        [class.with("spec/controllerName", "example.com/other"), map, cluster("a", ""), gateway(), placement("")];
    let planned = plan(&objects);
    planned.says("skipped: its class belongs to the controller example.com/other");
    assert_eq!((planned.code, &planned.json["gateways"]), (0, &json!([])));
    plan_with(&objects, &["--controller-name", "example.com/other"]).chooses(&["a"]);
}

#[test]
fn long_namespaces_map_to_valid_and_distinct_ones() {
    let mapped = ["a", "b"].map(|end| {
        let tenant = [cluster("a", ""), gateway(), placement("")].map(|it| it.within(&("t".repeat(62) + end)));
        let planned = plan(&[&class(json!({"downstreamNamespace": "edge-{namespace}"}))[..], &tenant].concat());
        text(&planned.chooses(&["a"]).objects("a")[0]["metadata"]["namespace"]).to_owned()
    });
    assert_ne!(mapped[0], mapped[1]);
    assert!(mapped.iter().all(|name| name.starts_with("edge-t") && pilotage_planner::check_label("a", name).is_ok()));
}
