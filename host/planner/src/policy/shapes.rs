//! The variables that each hook's expressions may read, with their shapes.

use pilotage_crds::Kind;

use crate::evaluator::Hook;
use crate::gateway::schema_of;
use crate::shape::Shape;

impl Hook {
    /// The hook's variables, apart from `params` and `now`. A transform's `object` is of one of `kinds`.
    pub fn inputs(self, kinds: &[&str]) -> Vec<(&'static str, Shape)> {
        let mut inputs = match self {
            Self::Placement => vec![("cluster", placement_cluster())],
            Self::Transform => vec![("object", object(kinds)), ("cluster", Shape::object("cluster", cluster_fields()))],
            Self::Certificate => vec![
                ("host", Shape::String),
                ("listener", schema_of(Kind::Gateway).shape_at(&["spec", "listeners"], "listener")),
                ("zone", Shape::String),
                ("certificates", Shape::list(certificate())),
            ],
            Self::Health => {
                vec![("endpoint", endpoint()), ("endpoints", Shape::list(endpoint())), ("host", Shape::String)]
            }
        };
        inputs.push(("gateway", Shape::object("gateway", manifest_fields(metadata(), spec(Kind::Gateway)))));
        inputs
    }
}

fn cluster_fields() -> [(&'static str, Shape); 7] {
    [
        ("name", Shape::String),
        ("labels", Shape::strings()),
        ("annotations", Shape::strings()),
        ("properties", Shape::strings()),
        ("shared", Shape::Bool),
        ("placed", Shape::Bool),
        ("ready", Shape::Bool),
    ]
}

/// Only the placement hook sees a gateway's state and its neighbours. A transform that did would start a rollout
/// whenever either changed, and a health strategy would feed on its own result.
fn placement_cluster() -> Shape {
    let own = [("state", Shape::String), ("since", Shape::Timestamp), ("gateways", Shape::list(Shape::String))];
    Shape::object("cluster", cluster_fields().into_iter().chain(own))
}

fn certificate() -> Shape {
    let fields = [
        ("name", Shape::String),
        ("dnsNames", Shape::list(Shape::String)),
        ("notBefore", Shape::Timestamp),
        ("notAfter", Shape::Timestamp),
        ("issuer", Shape::String),
        ("keyType", Shape::String),
    ];
    Shape::object("a certificate", fields)
}

fn endpoint() -> Shape {
    let fields = [
        ("cluster", Shape::object("cluster", cluster_fields())),
        ("address", Shape::String),
        ("healthy", Shape::Bool),
        ("weight", Shape::Int),
        ("attachedRoutes", Shape::Int),
        ("published", Shape::Bool),
        ("since", Shape::Timestamp),
        ("flaps", Shape::Int),
        ("latency", Shape::Duration),
    ];
    Shape::object("endpoint", fields)
}

fn object(kinds: &[&str]) -> Shape {
    let known = [Kind::Gateway, Kind::ListenerSet].into_iter().find(|kind| kinds == [kind.name()]);
    Shape::object("object", manifest_fields(metadata().opened(), known.map_or(Shape::Any, spec))).opened()
}

fn manifest_fields(metadata: Shape, spec: Shape) -> [(&'static str, Shape); 4] {
    [("apiVersion", Shape::String), ("kind", Shape::String), ("metadata", metadata), ("spec", spec)]
}

fn metadata() -> Shape {
    let fields = [
        ("namespace", Shape::String),
        ("name", Shape::String),
        ("labels", Shape::strings()),
        ("annotations", Shape::strings()),
    ];
    Shape::object("metadata", fields)
}

fn spec(kind: Kind) -> Shape {
    schema_of(kind).shape_at(&["spec"], "spec")
}
