//! Asks the hub, through the Lease, about gateways that have no Delivery. That alone is no cause to remove one.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use pilotage_client::{Client, Error};
use pilotage_crds::{Cause, Key, Kind, ObjectId, names};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

/// How long one pass waits for a new question to be answered. The next pass looks again.
const PATIENCE: Duration = Duration::from_millis(500);

/// Why the hub has withdrawn each gateway.
pub(crate) type Withdrawn = BTreeMap<Key, Cause>;

pub(crate) struct Inquiry {
    lease: ObjectId,
    /// The last question. An answer from before it was put may be about an earlier time.
    asked: Option<String>,
}

impl Inquiry {
    pub(crate) fn new(mailbox: &str) -> Self {
        Self { lease: ObjectId::new(Kind::Lease, Key::new(mailbox, names::AGENT)), asked: None }
    }

    /// Those of these gateways that the hub has said to be withdrawn.
    pub(crate) async fn ask(&mut self, hub: &Client, gateways: &BTreeSet<Key>) -> Result<Withdrawn, Error> {
        let list: Vec<String> = gateways.iter().take(names::MAX_UNDELIVERED).map(Key::to_string).collect();
        let question = (!list.is_empty()).then(|| list.join(","));
        if question.is_none() && self.asked.is_none() {
            return Ok(Withdrawn::new());
        }
        let mut lease =
            if question == self.asked { hub.get(&self.lease).await?.unwrap_or_default() } else { Value::Null };
        let (began, is_new) =
            (Instant::now(), lease.is_null() || annotation(&lease, names::UNDELIVERED) != question.as_deref());
        if is_new {
            let patch = json!({"metadata": {"annotations": {names::UNDELIVERED: question, names::WITHDRAWN: null}}});
            lease = hub.merge(&self.lease, &patch).await?;
            self.asked = question;
        }
        loop {
            if annotation(&lease, names::CLOSING).is_some() {
                return Ok(gateways.iter().map(|gateway| (gateway.clone(), Cause::ClusterRemoved)).collect());
            }
            let answer = annotation(&lease, names::WITHDRAWN);
            if answer.is_some() || !is_new || list.is_empty() || began.elapsed() > PATIENCE {
                let entries =
                    answer.into_iter().flat_map(|list| list.split(',')).filter_map(|entry| entry.split_once('='));
                // A newer hub may know more causes.
                let read =
                    |(gateway, cause)| Some((Key::parse(gateway)?, Cause::parse(cause).unwrap_or(Cause::Edited)));
                return Ok(entries.filter_map(read).collect());
            }
            sleep(began.elapsed().min(PATIENCE / 5)).await;
            lease = hub.get(&self.lease).await?.unwrap_or_default();
        }
    }
}

fn annotation<'a>(lease: &'a Value, name: &str) -> Option<&'a str> {
    lease["metadata"]["annotations"][name].as_str()
}
