//! The transform hook: the form in which one cluster gets an object.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::input::{Clock, Document, NoParams, clock_methods, parse, variables};
use crate::{Cluster, Result};

/// The input of a transform hook, which is a `fn(&Transform<P>) -> Result<Patch>`.
pub struct Transform<P = NoParams> {
    /// The policy's `params`.
    pub params: P,
    /// The cluster that gets the object.
    pub cluster: Cluster,
    object: Document,
    gateway: Document,
    clock: Clock,
}

clock_methods!(Transform);

impl<P> Transform<P> {
    /// The object, as earlier transforms left it. It is parsed on first use.
    pub fn object(&self) -> &Value {
        self.object.value()
    }

    /// The object as a type of your own. Fields that the type lacks are skipped, which is quicker.
    pub fn object_as<T: DeserializeOwned>(&self) -> Result<T> {
        parse("object", self.object.text())
    }

    /// The Gateway as its owner wrote it, without its status. It is parsed on first use.
    pub fn gateway(&self) -> &Value {
        self.gateway.value()
    }

    /// An input for a test, with an empty Gateway.
    pub fn new(params: P, cluster: Cluster, object: Value) -> Self {
        Self { params, cluster, object: object.into(), gateway: json!({}).into(), clock: Clock::default() }
    }

    /// Sets the Gateway, for a test.
    #[must_use]
    pub fn with_gateway(self, gateway: Value) -> Self {
        Self { gateway: gateway.into(), ..self }
    }

    pub(crate) fn from_host(input: &str) -> Result<Self>
    where
        P: DeserializeOwned,
    {
        let [cluster, params] = variables(input, ["cluster", "params"])?;
        let input = input.into();
        let (object, gateway) = (Document::within(&input, "object"), Document::within(&input, "gateway"));
        Ok(Self {
            params: parse("params", params)?,
            cluster: serde_json::from_str(cluster)?,
            object,
            gateway,
            clock: Clock::within(&input),
        })
    }
}

/// A change to the object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Patch {
    /// No change.
    None,
    /// A JSON Merge Patch (RFC 7386): `null` removes a field, and a list is replaced whole.
    Merge(Value),
    /// The operations of a JSON Patch (RFC 6902).
    Json(Vec<Value>),
}

impl Patch {
    pub(crate) fn into_json(self) -> Result<String> {
        Ok(match &self {
            Self::None => "{}".to_owned(),
            Self::Merge(patch) => [r#"{"mergePatch":"#, &serde_json::to_string(patch)?, "}"].concat(),
            Self::Json(operations) => [r#"{"jsonPatch":"#, &serde_json::to_string(operations)?, "}"].concat(),
        })
    }
}
