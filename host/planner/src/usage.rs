//! Tracks how much of the quotas on Deliveries each tenant uses.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{Key, PackedObject};

use crate::fleet::Cluster;
use crate::settings::Settings;

/// The size of a Delivery's metadata and status.
const DELIVERY_BYTES: usize = 2048;

/// The size that a Delivery with these objects and names counts for, without the data of its Secrets.
pub(crate) fn delivery_bytes(objects: &[PackedObject], names: Option<&Vec<String>>) -> usize {
    let names: usize = names.into_iter().flatten().map(String::len).sum();
    DELIVERY_BYTES + names + objects.iter().map(PackedObject::weight).sum::<usize>()
}

/// The bytes that a gateway asks to have on one cluster.
#[derive(Clone)]
pub(crate) struct QuotaRequest {
    pub(crate) cluster: Arc<Cluster>,
    pub(crate) bytes: usize,
}

/// The quota that a request would exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExceededQuota {
    Tenant,
    Cluster,
}

impl ExceededQuota {
    pub(crate) fn describe(self, settings: &Settings) -> String {
        let (place, limit, flag) = match self {
            Self::Tenant => ("over all clusters", settings.max_tenant_delivery_bytes, "--max-tenant-delivery-bytes"),
            Self::Cluster => ("to one shared cluster", settings.max_tenant_cluster_bytes, "--max-tenant-cluster-bytes"),
        };
        format!("a tenant's Deliveries {place} can have {limit} bytes together ({flag}); shrink or remove a gateway")
    }
}

/// The bytes that one gateway has in one mailbox. Whichever is larger counts: the Delivery, or the plan for it.
#[derive(Clone, Copy, Default)]
struct MailboxUsage {
    delivered: usize,
    reserved: usize,
}

impl MailboxUsage {
    fn bytes(self) -> usize {
        self.delivered.max(self.reserved)
    }
}

#[derive(Default)]
struct Account {
    total: usize,
    by_mailbox: HashMap<String, usize>,
    /// The usage by the gateway's name, and then by mailbox.
    by_gateway: HashMap<String, HashMap<String, MailboxUsage>>,
}

/// The account of each namespace.
#[derive(Default)]
pub(crate) struct Usage(HashMap<String, Account>);

impl Usage {
    /// Records the size of a stored Delivery. Returns whether that frees any of the quota.
    pub(crate) fn set_delivered(&mut self, gateway: &Key, mailbox: &str, bytes: usize) -> bool {
        self.edit(gateway, mailbox, |usage| usage.delivered = bytes)
    }

    /// Replaces what a gateway's plan has reserved. Returns whether that frees any of the quota.
    pub(crate) fn reserve(&mut self, gateway: &Key, granted: &HashMap<&String, usize>) -> bool {
        let by_gateway = self.0.get(&gateway.namespace).and_then(|account| account.by_gateway.get(&gateway.name));
        let mailboxes: HashSet<String> =
            by_gateway.into_iter().flat_map(HashMap::keys).chain(granted.keys().copied()).cloned().collect();
        let mut frees_quota = false;
        for mailbox in mailboxes {
            frees_quota |=
                self.edit(gateway, &mailbox, |usage| usage.reserved = granted.get(&mailbox).copied().unwrap_or(0));
        }
        frees_quota
    }

    fn edit(&mut self, gateway: &Key, mailbox: &str, edit: impl FnOnce(&mut MailboxUsage)) -> bool {
        let account = self.0.entry(gateway.namespace.clone()).or_default();
        let by_gateway = account.by_gateway.entry(gateway.name.clone()).or_default();
        let usage = by_gateway.entry(mailbox.to_owned()).or_default();
        let before = usage.bytes();
        edit(usage);
        let after = usage.bytes();
        let in_mailbox = account.by_mailbox.entry(mailbox.to_owned()).or_default();
        *in_mailbox = *in_mailbox + after - before;
        account.total = account.total + after - before;
        if *in_mailbox == 0 {
            account.by_mailbox.remove(mailbox);
        }
        if after == 0 && by_gateway.remove(mailbox).is_some() && by_gateway.is_empty() {
            account.by_gateway.remove(&gateway.name);
        }
        if account.total == 0 {
            self.0.remove(&gateway.namespace);
        }
        after < before
    }

    /// Returns the requests that do not fit, by mailbox. A request that does not grow always fits, so that a quota
    /// never removes what is being served.
    pub(crate) fn check_quota(
        &self,
        settings: &Settings,
        gateway: &Key,
        quota_requests: &[QuotaRequest],
    ) -> BTreeMap<String, ExceededQuota> {
        let mut refused = BTreeMap::new();
        if settings.is_admin_namespace(&gateway.namespace) {
            return refused;
        }
        let account = self.0.get(&gateway.namespace);
        let by_gateway = account.and_then(|account| account.by_gateway.get(&gateway.name));
        let mut total = account.map_or(0, |account| account.total);
        for QuotaRequest { cluster, bytes } in quota_requests {
            let had =
                by_gateway.and_then(|by_gateway| by_gateway.get(&cluster.mailbox)).map_or(0, |usage| usage.bytes());
            let in_mailbox = account.and_then(|account| account.by_mailbox.get(&cluster.mailbox)).copied().unwrap_or(0);
            let growth = bytes.saturating_sub(had);
            if growth > 0 && total + growth > settings.max_tenant_delivery_bytes {
                refused.insert(cluster.mailbox.clone(), ExceededQuota::Tenant);
            } else if growth > 0 && cluster.shared && in_mailbox + growth > settings.max_tenant_cluster_bytes {
                refused.insert(cluster.mailbox.clone(), ExceededQuota::Cluster);
            } else {
                total += growth;
            }
        }
        refused
    }
}
