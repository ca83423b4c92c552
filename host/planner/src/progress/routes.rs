//! Which of the delivered routes each cluster serves.
//!
//! A route counts against a cluster only if another cluster serves it. One that works nowhere says nothing about any
//! cluster, and must not keep the gateway out of DNS or stop it from moving.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use pilotage_crds::{DeliveryStatus, Kind, ObjectId, PackedObject, RouteFault, Withheld};

use super::{Progress, ProofGap};
use crate::stages::targets::Target;

/// One cluster's report on its routes, indexed.
pub(crate) struct RouteReports<'a> {
    faults: HashMap<ObjectId, &'a RouteFault>,
    /// The namespaces about whose other routes nothing is known, or `None` if that is true of all.
    unlisted: Option<HashSet<&'a str>>,
}

impl<'a> RouteReports<'a> {
    pub(crate) fn of(report: Option<&'a DeliveryStatus>) -> Self {
        let routes = report.and_then(|report| report.routes.as_ref());
        let with_id = |fault: &'a RouteFault| Some((ObjectId::parse(&fault.route, &Kind::ROUTES)?, fault));
        Self {
            faults: routes.iter().flat_map(|routes| &routes.faults).filter_map(with_id).collect(),
            unlisted: routes.map(|routes| routes.unlisted.iter().map(String::as_str).collect()),
        }
    }

    /// Why the cluster does not serve a route that is in its Delivery, or `None` if it does.
    pub(crate) fn fault(&self, route: &ObjectId) -> Option<&'a RouteFault> {
        static UNKNOWN: LazyLock<RouteFault> =
            LazyLock::new(|| RouteFault { kind: "Accepted".into(), reason: "Pending".into(), ..RouteFault::default() });
        let is_unknown = self.unlisted.as_ref().is_none_or(|unlisted| unlisted.contains(&*route.key.namespace));
        self.faults.get(route).copied().or(is_unknown.then_some(&UNKNOWN))
    }

    fn is_clean(&self) -> bool {
        self.faults.is_empty() && self.unlisted.as_ref().is_some_and(HashSet::is_empty)
    }
}

/// A route for one host that a cluster does not serve, although another does.
pub(super) struct UnservedRoute {
    gap: ProofGap,
    /// Whether the cluster serves none of the host's routes, for lack of their applications.
    lacks_every_backend: bool,
}

/// By the index of a cluster, and then by host.
pub(super) type UnservedRoutes<'a> = HashMap<u32, HashMap<Option<&'a str>, UnservedRoute>>;

impl<'a> Progress<'a> {
    /// Returns `None` if the cluster serves every route of this host that another does.
    pub(super) fn unserved_route_gap(&self, target: &Target, host: Option<&str>) -> Option<ProofGap> {
        self.unserved_route(target, host).map(|unserved| unserved.gap.clone())
    }

    /// The same, except that a cluster which is in DNS stays there for its other routes. Otherwise every new route would
    /// take out of DNS all the clusters but the quickest. One that has left only to try a revision returns likewise.
    pub(crate) fn application_gap(&self, target: &Target, host: Option<&str>) -> Option<ProofGap> {
        let unserved = self.unserved_route(target, host)?;
        let mut endpoints = self.endpoints_of(target, host);
        let is_published =
            endpoints.any(|endpoint| endpoint.weight > 0 || endpoint.withheld == Some(Withheld::Rollout));
        (!is_published || unserved.lacks_every_backend).then(|| unserved.gap.clone())
    }

    fn unserved_route<'b>(&'b self, target: &Target, host: Option<&'b str>) -> Option<&'b UnservedRoute> {
        self.unserved_routes.get_or_init(|| self.find_unserved_routes()).get(&target.index)?.get(&host)
    }

    fn find_unserved_routes(&self) -> UnservedRoutes<'a> {
        let plan = self.plan;
        if plan.routes.all.is_empty() {
            return UnservedRoutes::new();
        }
        let clusters: Vec<_> =
            plan.targets.all().map(|target| (target, RouteReports::of(self.last_report(target)))).collect();
        if clusters.iter().all(|(_, reports)| reports.is_clean()) {
            return UnservedRoutes::new();
        }
        let delivered = |target: &Target| {
            let objects = self.observed.delivery(&target.cluster).into_iter().flat_map(|delivery| &delivery.objects);
            objects.filter(|object| object.is_route()).filter_map(PackedObject::original)
        };
        let mut served = HashSet::new();
        for (target, reports) in &clusters {
            served.extend(delivered(target).filter(|route| reports.fault(route).is_none()));
        }

        let mut unserved = UnservedRoutes::new();
        for (target, reports) in clusters.iter().filter(|(_, reports)| !reports.is_clean()) {
            let (by_host, mut has_backend) = (unserved.entry(target.index).or_default(), HashSet::new());
            for route in delivered(target) {
                let listeners = plan.routes.get(&route).into_iter().flat_map(|checked| checked.listeners());
                let fault = reports.fault(&route);
                for host in listeners.map(|position| plan.listeners()[position].hostname.as_deref()) {
                    if !fault.is_some_and(RouteFault::lacks_backend) {
                        has_backend.insert(host);
                    }
                    if let Some(fault) = fault.filter(|_| served.contains(&route)) {
                        let first =
                            || UnservedRoute { gap: ProofGap::of_route(&route, fault), lacks_every_backend: false };
                        by_host.entry(host).or_insert_with(first);
                    }
                }
            }
            for (host, route) in by_host {
                route.lacks_every_backend = !has_backend.contains(host);
            }
        }
        unserved
    }
}
