//! The placement hook: which clusters get a gateway.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::columns::{Columns, Source};
use crate::input::{Clock, Document, NoParams, clock_methods, parse, variables};
use crate::{Cluster, Result};

/// The input of a placement hook, which is a `fn(&Placement<P>) -> Result<Vec<Choice>>`.
pub struct Placement<P = NoParams> {
    /// The policy's `params`.
    pub params: P,
    gateway: Document,
    candidates: Vec<u32>,
    fleet: Fleet,
    clock: Clock,
}

clock_methods!(Placement);

struct Fleet {
    source: Box<dyn Source>,
    labels: Columns,
    annotations: Columns,
    names: Columns,
    shared: Columns,
    placed: Columns,
    ready: Columns,
    properties: Columns,
    states: Columns,
    since: Columns,
    gateways: Columns,
    label_keys: OnceCell<Vec<String>>,
    explain: bool,
    rejections: RefCell<Vec<(u32, String)>>,
}

impl Fleet {
    fn new(source: Box<dyn Source>, explain: bool) -> Self {
        Self {
            source,
            labels: Columns::new("labels"),
            annotations: Columns::new("annotations"),
            names: Columns::new("name"),
            shared: Columns::new("shared"),
            placed: Columns::new("placed"),
            ready: Columns::new("ready"),
            properties: Columns::new("properties"),
            states: Columns::new("state"),
            since: Columns::new("since"),
            gateways: Columns::new("gateways"),
            label_keys: OnceCell::new(),
            explain,
            rejections: RefCell::default(),
        }
    }
}

impl<P> Placement<P> {
    /// The clusters to choose from, sorted by name.
    pub fn candidates(&self) -> impl ExactSizeIterator<Item = Candidate<'_>> + Clone {
        self.candidates.iter().map(|index| self.cluster(*index))
    }

    /// The Gateway, without its status. It is parsed on first use.
    pub fn gateway(&self) -> &Value {
        self.gateway.value()
    }

    /// An input for a test, with all of `clusters` as candidates and an empty Gateway.
    pub fn new(params: P, clusters: impl IntoIterator<Item = Cluster>) -> Self {
        let mut clusters: Vec<_> = clusters.into_iter().collect();
        clusters.sort_by(|a, b| a.name.cmp(&b.name));
        let candidates = (0..clusters.len() as u32).collect();
        Self {
            params,
            gateway: json!({}).into(),
            candidates,
            fleet: Fleet::new(Box::new(clusters), true),
            clock: Clock::default(),
        }
    }

    /// Sets the Gateway, for a test.
    #[must_use]
    pub fn with_gateway(self, gateway: Value) -> Self {
        Self { gateway: gateway.into(), ..self }
    }

    /// The names of the chosen clusters, for a test.
    pub fn names(&self, choices: &[Choice]) -> Vec<&str> {
        choices.iter().map(|choice| self.cluster(choice.cluster).name()).collect()
    }

    /// The reasons given to [`Candidate::reject`] by cluster name, for a test.
    pub fn rejections(&self) -> BTreeMap<&str, String> {
        // Collect in reverse, so that a cluster's first reason wins, as it does in the host.
        let rejections = self.fleet.rejections.borrow();
        rejections.iter().rev().map(|(index, reason)| (self.cluster(*index).name(), reason.clone())).collect()
    }

    pub(crate) fn from_host(input: &str, candidates: Vec<u32>, source: Box<dyn Source>) -> Result<Self>
    where
        P: DeserializeOwned,
    {
        let [params, explain] = variables(input, ["params", "explain"])?;
        let (params, input) = (parse("params", params)?, input.into());
        let (gateway, clock) = (Document::within(&input, "gateway"), Clock::within(&input));
        Ok(Self { params, gateway, clock, candidates, fleet: Fleet::new(source, explain == "true") })
    }

    pub(crate) fn take_rejections(&self) -> Vec<(u32, String)> {
        self.fleet.rejections.take()
    }

    fn cluster(&self, index: u32) -> Candidate<'_> {
        Candidate { fleet: &self.fleet, index }
    }
}

/// A cluster that a placement hook may choose. Only the fields that are read cost anything.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    fleet: &'a Fleet,
    index: u32,
}

impl<'a> Candidate<'a> {
    /// The name of its Secret.
    pub fn name(self) -> &'a str {
        self.read(&self.fleet.names, "").unwrap_or_default()
    }

    /// The value of a label.
    #[inline(always)]
    pub fn label(self, key: &str) -> Option<&'a str> {
        self.read(&self.fleet.labels, key)
    }

    /// All its labels, sorted by key. This fetches every label of the fleet: prefer [`Self::label`].
    pub fn labels(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let keys = self.fleet.label_keys.get_or_init(|| self.fleet.source.label_keys());
        keys.iter().filter_map(move |key| Some((key.as_str(), self.label(key)?)))
    }

    /// The value of an annotation.
    #[inline(always)]
    pub fn annotation(self, key: &str) -> Option<&'a str> {
        self.read(&self.fleet.annotations, key)
    }

    /// The value of a property, such as `allocatable-cpu`.
    #[inline(always)]
    pub fn property(self, key: &str) -> Option<&'a str> {
        self.read(&self.fleet.properties, key)
    }

    /// The gateway's state there, as in status. It is empty if the gateway is not there.
    pub fn state(self) -> &'a str {
        self.read(&self.fleet.states, "").unwrap_or_default()
    }

    /// When that state began, as in `2030-01-31T12:00:00Z`.
    pub fn since(self) -> &'a str {
        self.read(&self.fleet.since, "").unwrap_or_default()
    }

    /// The names of the tenant's gateways there that are older than this one, sorted.
    pub fn gateways(self) -> impl Iterator<Item = &'a str> {
        self.read(&self.fleet.gateways, "").unwrap_or_default().split_terminator(',')
    }

    /// Whether the admin offers it to all tenants.
    pub fn shared(self) -> bool {
        self.read(&self.fleet.shared, "") == Some("true")
    }

    /// Whether the gateway was placed on it last time.
    pub fn placed(self) -> bool {
        self.read(&self.fleet.placed, "") == Some("true")
    }

    /// Whether its agent is alive.
    pub fn ready(self) -> bool {
        self.read(&self.fleet.ready, "") == Some("true")
    }

    /// A choice of this cluster, with a score of 0 and the default weight.
    #[inline]
    pub fn choose(self) -> Choice {
        Choice { cluster: self.index, score: 0.0, weight: None }
    }

    /// Records why the cluster is left out. The reason is formatted only when it is wanted, so pass `format_args!`
    /// rather than `format!`.
    #[inline]
    pub fn reject(self, reason: impl Display) {
        if self.fleet.explain {
            let reason = reason.to_string();
            self.fleet.rejections.borrow_mut().push((self.index, reason));
        }
    }

    #[inline(always)]
    fn read(self, columns: &'a Columns, key: &str) -> Option<&'a str> {
        columns.value(&*self.fleet.source, key, self.index)
    }
}

/// A cluster that the hook keeps, from [`Candidate::choose`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub(crate) cluster: u32,
    /// Any finite number. When the policy has a `count`, higher wins.
    pub score: f64,
    /// The cluster's share of DNS answers. The default is 100.
    pub weight: Option<u8>,
}

impl Choice {
    /// Sets the score.
    #[must_use]
    pub fn with_score(self, score: f64) -> Self {
        Self { score, ..self }
    }

    /// Sets the weight.
    #[must_use]
    pub fn with_weight(self, weight: u8) -> Self {
        Self { weight: Some(weight), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_fleet_reads_as_the_hosts_does() {
        let b = Cluster::new("b").with_label("tier", "gold").with_annotation("tier", "note").with_placed(true);
        let input = Placement::new((), [b, Cluster::new("a").with_label("env", "")]).with_gateway(json!({"kind": "G"}));
        let rows: Vec<_> =
            input.candidates().map(|c| (c.name(), c.label("tier"), c.annotation("tier"), c.placed())).collect();
        assert_eq!(rows, [("a", None, None, false), ("b", Some("gold"), Some("note"), true)]);
        assert_eq!(input.gateway()["kind"], "G");

        let a = input.candidates().next().unwrap();
        assert!(a.ready() && !a.shared());
        assert_eq!(a.labels().collect::<Vec<_>>(), [("env", "")]);
        a.reject("first");
        a.reject("second");
        assert_eq!(input.rejections(), [("a", "first".to_owned())].into());
    }
}
