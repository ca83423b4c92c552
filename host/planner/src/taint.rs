//! Taints on clusters, and the tolerations that let gateways past them.

use std::fmt;

use pilotage_crds::{TaintEffect, Toleration, TolerationOperator};
use pilotage_model::label::{check_key, check_label};
use pilotage_model::text::{did_you_mean, quote};

/// A mark on a cluster that keeps away the gateways that do not tolerate it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Taint {
    /// A label key.
    pub key: String,
    /// A label value, often empty.
    pub value: String,
    /// What the taint does to gateways.
    pub effect: TaintEffect,
}

impl Taint {
    /// A taint with no value.
    pub fn new(key: &str, effect: TaintEffect) -> Self {
        Self { key: key.to_owned(), value: String::new(), effect }
    }

    /// Reads `key[=value]:Effect,...`, with one result for each entry.
    pub fn parse_list(text: &str) -> impl Iterator<Item = Result<Self, String>> {
        text.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(Self::parse)
    }

    fn parse(entry: &str) -> Result<Self, String> {
        let Some((label, effect)) = entry.rsplit_once(':') else {
            return Err(format!("the taint {} has no effect: end it with :NoSchedule or :NoExecute", quote(entry)));
        };
        let effect = match effect.trim() {
            "NoSchedule" => TaintEffect::NoSchedule,
            "NoExecute" => TaintEffect::NoExecute,
            other => {
                let hint = did_you_mean(other, ["NoSchedule", "NoExecute"]);
                return Err(format!("a taint's effect is NoSchedule or NoExecute, not {}{hint}", quote(other)));
            }
        };
        let (key, value) = label.split_once('=').unwrap_or((label, ""));
        let (key, value) = (key.trim(), value.trim());
        check_label(key, value)?;
        Ok(Self { key: key.to_owned(), value: value.to_owned(), effect })
    }

    /// Whether this keeps a gateway with these tolerations off the cluster.
    pub(crate) fn keeps_away(&self, placed: bool, tolerations: &[Toleration]) -> bool {
        let tolerated = tolerations.iter().any(|toleration| {
            toleration.effect.is_none_or(|effect| effect == self.effect)
                && (toleration.key.is_empty() || toleration.key == self.key)
                && (toleration.operator == TolerationOperator::Exists || toleration.value == self.value)
        });
        !tolerated && (!placed || self.effect == TaintEffect::NoExecute)
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.value.is_empty() { "" } else { "=" };
        write!(f, "{}{equals}{}:{:?}", self.key, self.value, self.effect)
    }
}

/// Checks a toleration by the rules that Kubernetes has for a Pod's.
pub(crate) fn check_toleration(toleration: &Toleration) -> Result<(), String> {
    match (toleration.operator, toleration.key.as_str()) {
        (TolerationOperator::Equal, "") => Err("a toleration with no key needs operator: Exists".into()),
        (TolerationOperator::Equal, key) => check_label(key, &toleration.value),
        (TolerationOperator::Exists, _) if !toleration.value.is_empty() => {
            Err("operator Exists takes no value; remove it, or use operator: Equal".into())
        }
        (TolerationOperator::Exists, "") => Ok(()),
        (TolerationOperator::Exists, key) => check_key(key),
    }
}
