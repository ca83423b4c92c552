//! The health hook: the share of a host's traffic that each endpoint gets.

use std::time::Duration;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::input::{Clock, Document, NoParams, clock_methods, parse};
use crate::{Cluster, Result};

/// The input of a health hook, which is a `fn(&Health<P>) -> Result<Vec<u8>>`: one weight for each
/// endpoint, in order, where 0 withdraws it.
pub struct Health<P = NoParams> {
    /// The policy's `params`.
    pub params: P,
    /// The hostname, which may start with `*.`.
    pub host: String,
    /// The addresses that could serve the host.
    pub endpoints: Vec<Endpoint>,
    gateway: Document,
    clock: Clock,
}

clock_methods!(Health);

/// One address of one cluster.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Endpoint {
    /// The cluster.
    pub cluster: Cluster,
    /// An IP address, or a load balancer's hostname.
    pub address: String,
    /// Whether it passes its probe; true if there is none.
    pub healthy: bool,
    /// The cluster's placement weight, split among its addresses.
    pub weight: u8,
    /// How many routes the cluster has on the host's listener.
    pub attached_routes: u32,
    /// Whether it is in DNS now.
    pub published: bool,
    /// When its verdict last changed, as in `2030-01-31T12:00:00Z`.
    pub since: String,
    /// How often its verdict has changed in the last hour.
    pub flaps: u32,
    /// How long its probe takes, in coarse steps. It is zero until one has passed.
    #[serde(deserialize_with = "seconds")]
    pub latency: Duration,
}

/// Reads a duration such as `0.02s`.
fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Duration, D::Error> {
    let seconds: f64 = <&str>::deserialize(deserializer)?.trim_end_matches('s').parse().map_err(D::Error::custom)?;
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

impl Endpoint {
    /// An endpoint of weight 100 with one route, for a test.
    pub fn new(cluster: Cluster, healthy: bool) -> Self {
        Self {
            cluster,
            healthy,
            weight: 100,
            attached_routes: 1,
            since: crate::cluster::EPOCH.into(),
            ..Self::default()
        }
    }
}

impl<P> Health<P> {
    /// The Gateway as its owner wrote it, without its status. It is parsed on first use.
    pub fn gateway(&self) -> &Value {
        self.gateway.value()
    }

    /// An input for a test, with an empty Gateway.
    pub fn new(params: P, host: &str, endpoints: impl IntoIterator<Item = Endpoint>) -> Self {
        Self {
            params,
            host: host.into(),
            endpoints: endpoints.into_iter().collect(),
            gateway: json!({}).into(),
            clock: Clock::default(),
        }
    }

    pub(crate) fn from_host(input: &str) -> Result<Self>
    where
        P: DeserializeOwned,
    {
        #[derive(Deserialize)]
        struct Input<'a> {
            host: String,
            endpoints: Vec<Endpoint>,
            gateway: Document,
            #[serde(borrow)]
            params: &'a RawValue,
        }
        let Input { host, endpoints, gateway, params } = serde_json::from_str(input)?;
        Ok(Self {
            params: parse("params", params.get())?,
            host,
            endpoints,
            gateway,
            clock: Clock::within(&input.into()),
        })
    }
}

pub(crate) fn into_json(weights: Vec<u8>) -> Result<String> {
    Ok(serde_json::to_string(&json!({"weights": weights}))?)
}
