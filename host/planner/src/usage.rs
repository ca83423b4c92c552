//! How much of the quotas on Deliveries each tenant has taken.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{Key, PackedObject};

use crate::Settings;
use crate::fleet::Cluster;

/// What a Delivery takes besides its objects: its metadata and its status.
const DELIVERY_BYTES: usize = 2048;

/// What a Delivery with these objects and names counts for, without the data of its Secrets.
pub(crate) fn weight(objects: &[PackedObject], names: Option<&Vec<String>>) -> usize {
    let names: usize = names.into_iter().flatten().map(String::len).sum();
    DELIVERY_BYTES + names + objects.iter().map(PackedObject::weight).sum::<usize>()
}

/// What a gateway wants to have on one cluster.
#[derive(Clone)]
pub(crate) struct Demand {
    pub(crate) cluster: Arc<Cluster>,
    pub(crate) bytes: usize,
}

/// The quota that a demand would exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    Tenant,
    Cluster,
}

impl Excess {
    pub(crate) fn describe(self, settings: &Settings) -> String {
        let (place, limit, flag) = match self {
            Self::Tenant => ("over all clusters", settings.max_tenant_delivery_bytes, "--max-tenant-delivery-bytes"),
            Self::Cluster => ("to one shared cluster", settings.max_tenant_cluster_bytes, "--max-tenant-cluster-bytes"),
        };
        format!("a tenant's Deliveries {place} can have {limit} bytes together ({flag}); shrink or remove a gateway")
    }
}

/// What one gateway has in one mailbox.
#[derive(Clone, Copy, Default)]
struct Share {
    delivered: usize,
    reserved: usize,
}

impl Share {
    fn bytes(self) -> usize {
        self.delivered.max(self.reserved)
    }
}

#[derive(Default)]
struct Account {
    total: usize,
    by_mailbox: HashMap<String, usize>,
    /// By the gateway's name, then by mailbox.
    shares: HashMap<String, HashMap<String, Share>>,
}

/// By namespace.
#[derive(Default)]
pub(crate) struct Usage(HashMap<String, Account>);

impl Usage {
    /// Returns whether that frees room.
    pub(crate) fn set_delivered(&mut self, gateway: &Key, mailbox: &str, bytes: usize) -> bool {
        self.edit(gateway, mailbox, |share| share.delivered = bytes)
    }

    /// Replaces what a gateway's plan has set aside. Returns whether that frees room.
    pub(crate) fn reserve(&mut self, gateway: &Key, granted: &HashMap<&String, usize>) -> bool {
        let shares = self.0.get(&gateway.namespace).and_then(|account| account.shares.get(&gateway.name));
        let mailboxes: HashSet<String> =
            shares.into_iter().flat_map(HashMap::keys).chain(granted.keys().copied()).cloned().collect();
        let mut frees_room = false;
        for mailbox in mailboxes {
            frees_room |=
                self.edit(gateway, &mailbox, |share| share.reserved = granted.get(&mailbox).copied().unwrap_or(0));
        }
        frees_room
    }

    fn edit(&mut self, gateway: &Key, mailbox: &str, edit: impl FnOnce(&mut Share)) -> bool {
        let account = self.0.entry(gateway.namespace.clone()).or_default();
        let shares = account.shares.entry(gateway.name.clone()).or_default();
        let share = shares.entry(mailbox.to_owned()).or_default();
        let before = share.bytes();
        edit(share);
        let after = share.bytes();
        let in_mailbox = account.by_mailbox.entry(mailbox.to_owned()).or_default();
        *in_mailbox = *in_mailbox + after - before;
        account.total = account.total + after - before;
        if *in_mailbox == 0 {
            account.by_mailbox.remove(mailbox);
        }
        if after == 0 && shares.remove(mailbox).is_some() && shares.is_empty() {
            account.shares.remove(&gateway.name);
        }
        if account.total == 0 {
            self.0.remove(&gateway.namespace);
        }
        after < before
    }

    /// The demands that do not fit, by mailbox. One that does not grow always does, so that what serves stays.
    pub(crate) fn ration(&self, settings: &Settings, gateway: &Key, demands: &[Demand]) -> BTreeMap<String, Excess> {
        let mut refused = BTreeMap::new();
        if settings.is_admins(&gateway.namespace) {
            return refused;
        }
        let account = self.0.get(&gateway.namespace);
        let shares = account.and_then(|account| account.shares.get(&gateway.name));
        let mut total = account.map_or(0, |account| account.total);
        for Demand { cluster, bytes } in demands {
            let had = shares.and_then(|shares| shares.get(&cluster.mailbox)).map_or(0, |share| share.bytes());
            let in_mailbox = account.and_then(|account| account.by_mailbox.get(&cluster.mailbox)).copied().unwrap_or(0);
            let growth = bytes.saturating_sub(had);
            if growth > 0 && total + growth > settings.max_tenant_delivery_bytes {
                refused.insert(cluster.mailbox.clone(), Excess::Tenant);
            } else if growth > 0 && cluster.shared && in_mailbox + growth > settings.max_tenant_cluster_bytes {
                refused.insert(cluster.mailbox.clone(), Excess::Cluster);
            } else {
                total += growth;
            }
        }
        refused
    }
}
