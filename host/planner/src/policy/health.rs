//! The rule of a DNSHealthCheck.

use std::ops::RangeInclusive;
use std::time::Duration;

use pilotage_crds::{DNSHealthCheckSpec, HealthCheck, Key, ObjectId};
use serde_json::Value;

use super::{Cel, Form, HookRule, Rule};
use crate::crd::duration_within;
use crate::evaluator::{Hook, ResultKind};
use crate::problem::{Problem, ProblemExt};

const INTERVALS: RangeInclusive<Duration> = Duration::from_millis(100)..=Duration::from_secs(3600);
const TIMEOUTS: RangeInclusive<Duration> = Duration::from_millis(10)..=Duration::from_secs(60);

pub(crate) struct HealthRule {
    pub(crate) check: HealthCheck,
    pub(crate) form: Form<(), Cel>,
}

impl HealthRule {
    pub(super) fn read(id: &ObjectId, spec: DNSHealthCheckSpec, plugin: Option<Key>) -> Result<Self, Problem> {
        timing(&spec.check).map_err(|(field, message)| id.error(field, message))?;
        if spec.check.is_by_agent() && spec.check.headers_secret_ref.is_some() {
            let message = "the headers stay on the hub, so an agent cannot send them; remove this, or probeFrom";
            return Err(id.error("spec.headersSecretRef", message));
        }
        let weight =
            spec.cel.map(|cel| cel.weight.map(|source| Cel::new("spec.cel.weight", ResultKind::Number, source)));
        Ok(Self { check: spec.check, form: Form::of(id, (), weight, plugin)? })
    }
}

/// A check's interval and timeout, or the field that is wrong and why.
pub(crate) fn timing(check: &HealthCheck) -> Result<(Duration, Duration), (&'static str, &'static str)> {
    Ok((
        duration_within(&check.interval, INTERVALS).ok_or(("spec.interval", "must be from 100ms to 1h, as in 10s"))?,
        duration_within(&check.timeout, TIMEOUTS).ok_or(("spec.timeout", "must be from 10ms to 1m, as in 2s"))?,
    ))
}

/// Refuses the fields of a shared check that only a tenant's check may have.
pub(super) fn check_shared(id: &ObjectId, spec: &Value) -> Option<Problem> {
    let message = "a shared check would send these headers to tenants' backends; remove it, or move the check to the \
                   tenant's namespace";
    (!spec["headersSecretRef"].is_null()).then(|| id.error("spec.headersSecretRef", message))
}

impl HookRule for HealthRule {
    const HOOK: Hook = Hook::Health;
    type BuiltIn = ();
    type Cel = Cel;

    fn of(rule: &Rule) -> Option<&Self> {
        if let Rule::Health(rule) = rule { Some(rule) } else { None }
    }

    fn form(&self) -> &Form<(), Cel> {
        &self.form
    }
}
