//! Lists as much of a hub as the user may read. The only Secrets listed are those of clusters, and only their metadata.

use std::collections::BTreeSet;

use futures::future::try_join_all;
use pilotage_client::{Client, Error, Query};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::Settings;
use serde_json::Value;

use crate::kinds::Role;

/// A kind that the user may not list, and the namespace. An empty namespace means the list across all namespaces.
pub(super) type Gap = (Kind, String);

/// Where the objects of a kind can be that affect one tenant's gateways.
#[derive(Clone, Copy, PartialEq)]
enum Location {
    /// In the tenant's own namespace, and in the namespace of shared objects.
    Tenant,
    /// In any namespace, because another tenant's object can claim a host, for instance.
    Everywhere,
    /// Outside tenants' namespaces: the objects are cluster-scoped or in mailboxes.
    OutsideTenants,
}

/// How the objects of one kind are listed.
#[derive(Clone, Copy)]
struct Listing<'a> {
    kind: Kind,
    location: Location,
    /// Whether no plan is made unless the tenant's own objects of this kind can be listed.
    is_required: bool,
    /// The namespace whose objects of this kind are shared with all tenants.
    shared_namespace: Option<&'a str>,
}

impl<'a> Listing<'a> {
    /// Returns `None` for a kind that is never listed.
    fn of(kind: Kind, settings: &'a Settings) -> Option<Self> {
        let required = |location, shared_namespace| Some(Self { kind, location, is_required: true, shared_namespace });
        let optional = |location| Some(Self { kind, location, is_required: false, shared_namespace: None });
        let hub_namespace = settings.hub_namespace.as_str();
        match Role::of(kind) {
            Role::Gateway => required(Location::Everywhere, None),
            Role::Secret => required(Location::Tenant, Some(settings.shared_cluster_namespace())),
            Role::ClusterProfile => {
                let shared_namespace = Some(settings.shared_cluster_namespace());
                Some(Self { kind, location: Location::Tenant, is_required: false, shared_namespace })
            }
            Role::Policy | Role::Plugin => required(Location::Tenant, Some(hub_namespace)),
            Role::Placement => required(Location::Tenant, None),
            Role::Zone | Role::DnsRecord => required(Location::Everywhere, Some(hub_namespace)),
            Role::Namespace | Role::GatewayClass | Role::MailboxObject => optional(Location::OutsideTenants),
            Role::ReferenceGrant | Role::ListenerSet | Role::Route | Role::AttachedPolicy => {
                optional(Location::Everywhere)
            }
            // ConfigMaps are fetched one by one, when a plan needs them.
            Role::ConfigMap | Role::Unused => None,
        }
    }
}

/// The objects that were listed, the queries that succeeded, and the lists that were denied.

#[derive(Default)]
pub(super) struct Listed {
    pub(super) objects: Vec<Value>,
    pub(super) queries: Vec<Query>,
    pub(super) gaps: BTreeSet<Gap>,
}

pub(super) struct Lister<'a> {
    pub(super) client: &'a Client,
    pub(super) settings: &'a Settings,
    /// The namespaces whose gateways are planned. `None` means all namespaces.
    pub(super) tenants: Option<&'a BTreeSet<String>>,
}

impl Lister<'_> {
    pub(super) async fn list_all(&self) -> Result<Listed, Error> {
        let built_in = Kind::ALL.iter().filter(|kind| Role::of(**kind) != Role::AttachedPolicy);
        let kinds = built_in.chain(&self.settings.attached_kinds);
        let listings = kinds.filter_map(|kind| Listing::of(*kind, self.settings));
        let mut all = Listed::default();
        for listed in try_join_all(listings.map(|listing| self.list_kind(listing))).await? {
            all.objects.extend(listed.objects);
            all.queries.extend(listed.queries);
            all.gaps.extend(listed.gaps);
        }
        Ok(all)
    }

    /// Lists one kind across all namespaces where that is needed and permitted, and otherwise namespace by namespace.
    async fn list_kind(&self, listing: Listing<'_>) -> Result<Listed, Error> {
        let Listing { kind, location, is_required, shared_namespace } = listing;
        let mut listed = Listed::default();
        if location != Location::Tenant || self.tenants.is_none() {
            self.list(listing, None, is_required && self.tenants.is_none(), &mut listed).await?;
            if listed.gaps.is_empty() {
                return Ok(listed);
            }
        }
        let Some(tenants) = self.tenants else { return Ok(listed) };
        if kind == Kind::Namespace {
            return self.get_namespaces(tenants).await;
        }
        if location == Location::OutsideTenants {
            return Ok(listed);
        }
        for tenant in tenants {
            self.list(listing, Some(tenant), is_required, &mut listed).await?;
        }
        if let Some(shared) = shared_namespace
            && !tenants.contains(shared)
        {
            self.list(listing, Some(shared), false, &mut listed).await?;
        }
        Ok(listed)
    }

    /// Adds one list to `listed`. If the list is denied, that is an error with `fail_if_denied`, and otherwise a gap.
    async fn list(
        &self,
        listing: Listing<'_>,
        namespace: Option<&str>,
        fail_if_denied: bool,
        listed: &mut Listed,
    ) -> Result<(), Error> {
        let kind = listing.kind;
        for query in self.queries(kind, namespace) {
            match self.client.list(&query).await {
                Ok(objects) => {
                    listed.objects.extend(objects);
                    listed.queries.push(query);
                }
                Err(error) if !fail_if_denied && error.is_denied() => {
                    listed.gaps.insert((kind, namespace.unwrap_or_default().to_owned()));
                }
                // The CRD of an optional kind need not be installed.
                Err(error) if error.is_not_found() && !listing.is_required => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn queries(&self, kind: Kind, namespace: Option<&str>) -> Vec<Query> {
        let all = Query::all(kind).within(namespace);
        match Role::of(kind) {
            Role::Secret => [format!("{}=true", names::CLUSTER), format!("{}=cluster", names::ARGO_SECRET_TYPE)]
                .map(|selector| all.clone().metadata().labelled(selector))
                .into(),
            Role::Namespace => vec![all.metadata()],
            // Another hub on the same cluster writes these kinds too.
            Role::Placement | Role::DnsRecord | Role::MailboxObject => {
                vec![all.labelled(self.settings.instance().selector())]
            }
            Role::Gateway
            | Role::GatewayClass
            | Role::ConfigMap
            | Role::ClusterProfile
            | Role::Policy
            | Role::AttachedPolicy
            | Role::Plugin
            | Role::Zone
            | Role::ListenerSet
            | Role::Route
            | Role::ReferenceGrant
            | Role::Unused => vec![all],
        }
    }

    /// Gets the tenants' Namespaces one by one. A namespaced Role can permit that, but cannot permit listing them.
    async fn get_namespaces(&self, tenants: &BTreeSet<String>) -> Result<Listed, Error> {
        let mut listed = Listed::default();
        for tenant in tenants {
            match self.client.get(&ObjectId::new(Kind::Namespace, Key::global(tenant))).await {
                Ok(namespace) => listed.objects.extend(namespace),
                Err(error) if error.is_denied() => {
                    listed.gaps.insert((Kind::Namespace, String::new()));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(listed)
    }
}
