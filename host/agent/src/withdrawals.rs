//! Asks the hub whether it has withdrawn the gateways that are in the cluster and have no Delivery.
//!
//! A Delivery can be deleted by accident, so its absence is no reason to remove a gateway. The agent lists such
//! gateways in an annotation of its Lease, and the hub answers in another annotation.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use pilotage_client::Error;
use pilotage_crds::{Cause, Key, names};
use tokio::time::{Instant, sleep};

use crate::lease::AgentLease;

/// How long a pass waits for the answer to a new question. The next pass reads the Lease again.
const ANSWER_TIMEOUT: Duration = Duration::from_millis(500);

/// The gateways that the hub has withdrawn from this cluster, each with the cause.
pub(crate) type Withdrawn = BTreeMap<Key, Cause>;

pub(crate) struct WithdrawalQuery<'a> {
    lease: AgentLease<'a>,
    /// The question that this session last wrote. An answer that it finds without having asked may be out of date.
    last_question: Option<String>,
}

impl<'a> WithdrawalQuery<'a> {
    pub(crate) fn new(lease: AgentLease<'a>) -> Self {
        Self { lease, last_question: None }
    }

    /// Returns those of `gateways` that the hub confirms as withdrawn.
    pub(crate) async fn ask(&mut self, gateways: &BTreeSet<Key>) -> Result<Withdrawn, Error> {
        let listed: Vec<String> = gateways.iter().take(names::MAX_UNDELIVERED).map(Key::to_string).collect();
        let question = (!listed.is_empty()).then(|| listed.join(","));
        if question.is_none() && self.last_question.is_none() {
            return Ok(Withdrawn::new());
        }
        let current = if question == self.last_question { self.lease.get().await? } else { None };
        let began = Instant::now();
        let (mut state, is_new_question) = match current {
            Some(state) if state.undelivered == question => (state, false),
            _ => (self.lease.set_undelivered(question.as_deref()).await?, true),
        };
        let expects_answer = is_new_question && question.is_some();
        self.last_question = question;
        loop {
            if state.is_closing {
                return Ok(gateways.iter().map(|gateway| (gateway.clone(), Cause::ClusterRemoved)).collect());
            }
            if let Some(answer) = &state.withdrawn {
                return Ok(parse_answer(answer));
            }
            if !expects_answer || began.elapsed() > ANSWER_TIMEOUT {
                return Ok(Withdrawn::new());
            }
            sleep(began.elapsed().min(ANSWER_TIMEOUT / 5)).await;
            state = self.lease.get().await?.unwrap_or_default();
        }
    }
}

/// Reads `namespace/name=Cause,...`.
fn parse_answer(answer: &str) -> Withdrawn {
    let mut withdrawn = Withdrawn::new();
    for (gateway, cause) in answer.split(',').filter_map(|entry| entry.split_once('=')) {
        if let Some(gateway) = Key::parse(gateway) {
            // A newer hub may give a cause that this agent does not know.
            withdrawn.insert(gateway, Cause::parse(cause).unwrap_or(Cause::Edited));
        }
    }
    withdrawn
}
