//! Decides whether a cluster is proven for a host, and names what is missing if it is not. DNS, moves, drains and
//! status all ask here, so that they cannot disagree.

use std::fmt;

use pilotage_crds::{Condition, Endpoint, ObjectId, RouteFault, Withheld};
use pilotage_model::text::{counted, printable, truncate};

use super::{Progress, is_programmed};
use crate::address::{ZonedHost, addresses_of, unusable_reason};
use crate::gateway::DeliveredListener;
use crate::stages::hosts::Host;
use crate::stages::targets::Target;

/// Gateway API's reason for a Gateway that has nothing to run on, such as no ready replica.
pub(crate) const NO_RESOURCES: &str = "NoResources";
pub(crate) const ADDRESS_NOT_ASSIGNED: &str = "AddressNotAssigned";

/// The first thing that keeps a cluster from being proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ProofGap {
    /// The data plane has not reported on the delivered revision yet.
    Report,
    /// The data plane has no ready replica. This variant and the next two carry the data plane's message.
    Replicas(String),
    Gateway(String),
    /// The listener with this name is not programmed.
    Listener(String, String),
    /// The cluster has no usable address. If it has an unusable one, the text says why.
    Address(Option<String>),
    /// The probe for this host fails, with this message.
    Health(String, String),
    FirstProbe(String),
    Auth,
    /// The delivered route is not served here, although it is elsewhere.
    Route {
        route: String,
        /// The cluster's message, or `None` if nothing is known to be wrong.
        why: Option<String>,
    },
    /// The agent is silent. This variant and those after it concern only a cluster that replaces another.
    Heartbeat,
    Routes {
        listener: String,
        has: i32,
        needs: i32,
    },
    Publication(String),
}

impl ProofGap {
    pub(crate) fn of_route(route: &ObjectId, fault: &RouteFault) -> Self {
        let why = if fault.message.is_empty() { &fault.reason } else { &fault.message };
        Self::Route { route: route.to_string(), why: (!fault.is_pending()).then(|| why.clone()) }
    }
}

impl fmt::Display for ProofGap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reported = |message: &str| match message {
            "" => String::new(),
            _ => format!(": {}", truncate(&printable(message), 256)),
        };
        match self {
            Self::Report => f.write_str("its data plane has yet to program this revision"),
            Self::Replicas(message) => write!(f, "its data plane has nothing to run on{}", reported(message)),
            Self::Gateway(message) => write!(f, "its data plane does not program the Gateway{}", reported(message)),
            Self::Listener(name, message) => write!(f, "its listener {name} is not programmed{}", reported(message)),
            Self::Address(None) => f.write_str("it has no address"),
            Self::Address(Some(why)) => write!(f, "it has no address that clients can use: {why}"),
            Self::Health(host, message) => write!(f, "it is unhealthy for {host}{}", reported(message)),
            Self::FirstProbe(host) => write!(f, "it has yet to pass a probe for {host}"),
            Self::Auth => f.write_str("it does not enforce every AuthPolicy"),
            Self::Route { route, why: None } => write!(f, "its data plane has yet to accept {route}"),
            Self::Route { route, why: Some(why) } => write!(f, "it does not serve {route}{}", reported(why)),
            Self::Heartbeat => f.write_str("its agent is silent, and no probe shows that it serves"),
            Self::Routes { listener, has, needs } => {
                let needs = counted(needs.unsigned_abs() as usize, "route");
                write!(f, "its listener {listener} has {has} of the {needs} that a leaving cluster has")
            }
            Self::Publication(host) => write!(f, "the provider does not publish it for {host} yet"),
        }
    }
}

impl<'a> Progress<'a> {
    /// Returns `None` if the cluster is proven for this host. A `host` of `None` stands for the listeners that have no
    /// hostname.
    pub(crate) fn gap(&self, target: &Target, host: Option<&str>) -> Option<ProofGap> {
        self.data_plane_gap(target, host)
            .or_else(|| self.zoned_host(host).and_then(|zoned| self.address_gap(target, Some(zoned))))
            .or_else(|| self.health_gap(target, host?))
            .or_else(|| (!self.enforces(target)).then_some(ProofGap::Auth))
            .or_else(|| self.application_gap(target, host))
    }

    /// Returns `None` if the cluster is proven, and can also take this host over from the clusters that leave.
    pub(crate) fn replacement_gap(&self, target: &Target, host: Option<&str>) -> Option<ProofGap> {
        let passes = || self.endpoints_of(target, host).any(|endpoint| endpoint.healthy == Some(true));
        self.gap(target, host)
            .or_else(|| if self.handover().has_address { self.address_gap(target, None) } else { None })
            .or_else(|| (!target.cluster.ready && !passes()).then_some(ProofGap::Heartbeat))
            .or_else(|| self.route_gap(target, host))
            .or_else(|| self.publication_gap(target, host?))
    }

    /// The hosts by which a cluster is judged as a whole: those of the Gateway's own valid listeners. A ListenerSet's
    /// listener that works nowhere must not count against the Gateway.
    pub(crate) fn gateway_hosts<'b>(&self, target: &'b Target) -> Vec<Option<&'b str>> {
        let has_own_listener = |host: Option<&str>, must_be_valid: bool| {
            target.listeners_of(host).iter().any(|delivered| match self.listener(&delivered.name) {
                Some(checked) => !checked.is_from_set() && (!must_be_valid || checked.fault().is_none()),
                // A transform has added the listener, so the hub knows of nothing wrong with it.
                None => true,
            })
        };
        let all = || target.rendered.iter().flat_map(|rendered| rendered.hosts());
        let valid: Vec<_> = all().filter(|host| has_own_listener(*host, true)).collect();
        if valid.is_empty() { vec![all().find(|host| has_own_listener(*host, false)).flatten()] } else { valid }
    }

    /// Checks that the data plane has programmed the Gateway and the host's listeners as they were delivered.
    pub(crate) fn data_plane_gap(&self, target: &Target, host: Option<&str>) -> Option<ProofGap> {
        let Some(report) = target.rendered.as_ref().and_then(|rendered| self.report_of(target, rendered.generation))
        else {
            return Some(ProofGap::Report);
        };
        let is_served = |listener: &DeliveredListener| {
            self.listener_report(target, &listener.name).is_some_and(|entry| is_programmed(&entry.conditions))
        };
        // Some data planes mark the whole Gateway as not programmed because of one bad listener, and serve the others.
        let is_partly_served = || {
            let all = || target.rendered.iter().flat_map(|rendered| rendered.listeners());
            self.partly_served.get_or_insert(target, || all().any(is_served) && !all().all(is_served))
        };
        match Condition::find(&report.conditions, "Programmed") {
            Some(reported) if reported.is_true() => {}
            Some(reported) if reported.reason == NO_RESOURCES => {
                return Some(ProofGap::Replicas(reported.message.clone()));
            }
            Some(reported) if reported.reason == ADDRESS_NOT_ASSIGNED => return Some(ProofGap::Address(None)),
            _ if is_partly_served() => {}
            Some(reported) if reported.reason != "Pending" => return Some(ProofGap::Gateway(reported.message.clone())),
            _ => return Some(ProofGap::Report),
        }
        let listeners = target.listeners_of(host);
        // Other data planes mark the Gateway as programmed, and report nothing about its listeners.
        let has_detail =
            report.listeners.iter().any(|entry| Condition::find(&entry.conditions, "Programmed").is_some());
        if !has_detail && listeners.iter().any(|listener| listener.is_in_gateway) {
            return None;
        }
        // A listener that the hub knows to be faulty fails in every cluster, so it proves nothing. A listener that
        // another object adds for the same host must not count against the host's owner either.
        let origin = |listener: &DeliveredListener| self.listener(&listener.name).map(|listener| &listener.origin);
        let is_required = |listener: &&DeliveredListener| {
            self.listener(&listener.name)
                .is_none_or(|checked| checked.fault().is_none() && origin(listener) == origin(&listeners[0]))
        };
        let unserved = listeners.iter().filter(is_required).find(|listener| !is_served(listener));
        let unserved = match unserved {
            Some(listener) => listener,
            None if listeners.iter().any(is_served) => return None,
            None => listeners.first()?,
        };
        let reported = self
            .listener_report(target, &unserved.name)
            .and_then(|entry| Condition::find(&entry.conditions, "Programmed"));
        Some(match reported {
            None if has_detail
                && self.listener_report(target, &unserved.name).is_some_and(|entry| entry.conditions.is_empty()) =>
            {
                ProofGap::Report
            }
            _ => ProofGap::Listener(
                unserved.name.clone(),
                reported.map(|reported| reported.message.clone()).unwrap_or_default(),
            ),
        })
    }

    fn zoned_host<'b>(&self, host: Option<&'b str>) -> Option<ZonedHost<'b>> {
        match self.plan.hosts.by_name.get(host?)? {
            Host::Ours(zone) => Some(ZonedHost::new(host?, zone)),
            Host::Denied { .. } => None,
        }
    }

    pub(crate) fn address_gap(&self, target: &Target, zoned: Option<ZonedHost<'_>>) -> Option<ProofGap> {
        let report = self.last_report(target);
        let addresses = addresses_of(target, report).unwrap_or_default();
        let refused = |address: &String| unusable_reason(address, target, zoned).map(|why| format!("{address}: {why}"));
        let reasons: Option<Vec<String>> = addresses.iter().map(refused).collect();
        reasons.map(|reasons| ProofGap::Address(reasons.into_iter().next()))
    }

    pub(super) fn endpoints_of(&self, target: &Target, host: Option<&str>) -> impl Iterator<Item = &'a Endpoint> {
        let record = host.and_then(|host| self.record(host));
        record
            .into_iter()
            .flat_map(|record| &record.spec.endpoints)
            .filter(|endpoint| endpoint.cluster == target.cluster.name)
    }

    fn health_gap(&self, target: &Target, host: &str) -> Option<ProofGap> {
        let usable = || {
            self.endpoints_of(target, Some(host)).filter(|endpoint| endpoint.withheld != Some(Withheld::Unpublishable))
        };
        let is_unprobed = |endpoint: &Endpoint| endpoint.withheld == Some(Withheld::Unprobed);
        if usable().any(|endpoint| endpoint.healthy != Some(false) && !is_unprobed(endpoint)) {
            return None;
        }
        let failed = usable().find(|endpoint| endpoint.healthy == Some(false));
        let failed = failed.map(|endpoint| ProofGap::Health(host.to_owned(), endpoint.message.clone()));
        failed.or_else(|| usable().next().map(|_| ProofGap::FirstProbe(host.to_owned())))
    }

    /// Finds a delivered route of this host that is served only elsewhere, or a listener that has fewer routes here than on
    /// a leaving cluster.
    pub(crate) fn route_gap(&self, target: &Target, host: Option<&str>) -> Option<ProofGap> {
        if let Some(gap) = self.unserved_route_gap(target, host) {
            return Some(gap);
        }
        target.listeners_of(host).iter().find_map(|listener| {
            let needs = *self.handover().routes.get(listener.name.as_str())?;
            let has = self.listener_report(target, &listener.name).map_or(0, |own| own.attached_routes);
            (has < needs).then(|| ProofGap::Routes { listener: listener.name.clone(), has, needs })
        })
    }

    /// While DNS leads to a leaving cluster, its replacement has to be published, or be the standby of a cluster that
    /// is published and stays.
    fn publication_gap(&self, target: &Target, host: &str) -> Option<ProofGap> {
        let record = self.record(host)?;
        let published = record.status.as_ref().map_or(&[][..], |status| &status.published);
        let is_leaving = |name: &String| {
            self.plan.targets.leaving.binary_search_by(|leaving| leaving.cluster.name.cmp(name)).is_ok()
        };
        let is_in = |endpoint: &Endpoint| match endpoint.withheld {
            None => published.contains(&endpoint.cluster),
            Some(Withheld::Standby) => !published.iter().all(is_leaving),
            // A displaced address takes the leaving cluster's place in a single change of the record.
            Some(withheld) => withheld == Withheld::Displaced,
        };
        // A full record may have no place for this cluster. It is then enough that one which stays is published.
        let is_full =
            record.spec.endpoints.len() >= self.plan.settings.max_endpoints && !published.iter().all(is_leaving);
        let has_taken_over =
            self.endpoints_of(target, Some(host)).any(|endpoint| endpoint.healthy != Some(false) && is_in(endpoint));
        (published.iter().any(is_leaving) && !is_full && !has_taken_over)
            .then(|| ProofGap::Publication(host.to_owned()))
    }
}
