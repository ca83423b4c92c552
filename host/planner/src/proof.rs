//! Whether a cluster is proven for a host, and what it lacks if not. DNS, moves, drains and status all go by this.

use std::fmt;

use pilotage_crds::{Condition, DeliveryStatus, Endpoint, ListenerReport, Withheld};

use crate::dns::{Host, Place, addresses_of, obstacle};
use crate::gateway::Listener;
use crate::plan::Target;
use crate::render::Delivered;
use crate::rollout::{Rollout, is_programmed};
use crate::text::{counted, printable, truncate};

/// Gateway API's reason for a Gateway that has nothing to run on, such as no ready replica.
pub(crate) const NO_RESOURCES: &str = "NoResources";
pub(crate) const ADDRESS_NOT_ASSIGNED: &str = "AddressNotAssigned";

/// The first thing that keeps a cluster from being proven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    /// Its data plane has yet to speak of the delivered revision.
    Report,
    /// With the data plane's message, as are the next two.
    Replicas(String),
    Gateway(String),
    /// With the listener's name.
    Listener(String, String),
    /// With why the one that it has is of no use.
    Address(Option<String>),
    /// With the host, and what its probe saw.
    Health(String, String),
    FirstProbe(String),
    Auth,
    /// The rest concern only a cluster that replaces another.
    Heartbeat,
    Routes {
        listener: String,
        has: i32,
        needs: i32,
    },
    Publication(String),
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let said = |message: &str| match message {
            "" => String::new(),
            _ => format!(": {}", truncate(&printable(message), 256)),
        };
        match self {
            Self::Report => f.write_str("its data plane has yet to program this revision"),
            Self::Replicas(message) => write!(f, "its data plane has nothing to run on{}", said(message)),
            Self::Gateway(message) => write!(f, "its data plane does not program the Gateway{}", said(message)),
            Self::Listener(name, message) => write!(f, "its listener {name} is not programmed{}", said(message)),
            Self::Address(None) => f.write_str("it has no address"),
            Self::Address(Some(why)) => write!(f, "it has no address that clients can use: {why}"),
            Self::Health(host, message) => write!(f, "it is unhealthy for {host}{}", said(message)),
            Self::FirstProbe(host) => write!(f, "it has yet to pass a probe for {host}"),
            Self::Auth => f.write_str("it does not enforce every AuthPolicy"),
            Self::Heartbeat => f.write_str("its agent is silent, and no probe shows that it serves"),
            Self::Routes { listener, has, needs } => {
                let needs = counted(needs.unsigned_abs() as usize, "route");
                write!(f, "its listener {listener} has {has} of the {needs} that a leaving cluster has")
            }
            Self::Publication(host) => write!(f, "the provider does not publish it for {host} yet"),
        }
    }
}

fn report_on<'a>(report: &'a DeliveryStatus, listener: &str) -> Option<&'a ListenerReport> {
    report.listeners.iter().find(|it| it.name == listener)
}

impl<'a> Rollout<'a> {
    /// `None` if the cluster is proven for this host. Its listeners without a hostname go by `None`.
    pub(crate) fn lack(&self, target: &Target, host: Option<&str>) -> Option<Lack> {
        self.lack_in_data_plane(target, host)
            .or_else(|| self.place_of(host).and_then(|place| self.lack_of_address(target, Some(place))))
            .or_else(|| self.lack_of_health(target, host?))
            .or_else(|| (!self.enforces(target)).then_some(Lack::Auth))
    }

    /// `None` if it is also fit to take this host over from the clusters that leave.
    pub(crate) fn lack_as_replacement(&self, target: &Target, host: Option<&str>) -> Option<Lack> {
        let passes = || self.endpoints_of(target, host).any(|endpoint| endpoint.healthy == Some(true));
        self.lack(target, host)
            .or_else(|| self.lack_of_address(target, None).filter(|_| self.succession().has_address))
            .or_else(|| (!target.cluster.ready && !passes()).then_some(Lack::Heartbeat))
            .or_else(|| self.lack_of_routes(target, host))
            .or_else(|| self.lack_of_publication(target, host?))
    }

    /// The hosts by which a cluster is judged as a whole: those of the Gateway's own listeners that can work. A set's
    /// listener that works nowhere must not count against the Gateway.
    pub(crate) fn own_hosts<'b>(&self, target: &'b Target) -> Vec<Option<&'b str>> {
        let has = |host: Option<&str>, test: &dyn Fn(&Listener) -> bool| {
            let is_it = |it: &Delivered| self.listener(&it.name).is_none_or(|it| !it.is_from_set() && test(it));
            target.listeners_of(host).iter().any(is_it)
        };
        let all = || target.parcel.iter().flat_map(|parcel| parcel.hosts());
        let sound: Vec<_> = all().filter(|host| has(*host, &|listener| listener.fault().is_none())).collect();
        match all().find(|host| has(*host, &|_| true)) {
            _ if !sound.is_empty() => sound,
            first => vec![first.flatten()],
        }
    }

    /// Whether the data plane has programmed the Gateway, and the host's listeners, as they were delivered.
    pub(crate) fn lack_in_data_plane(&self, target: &Target, host: Option<&str>) -> Option<Lack> {
        let Some(report) = target.parcel.as_ref().and_then(|parcel| self.report_of(target, parcel.generation)) else {
            return Some(Lack::Report);
        };
        let is_served = |it: &Delivered| report_on(report, &it.name).is_some_and(|it| is_programmed(&it.conditions));
        // Some data planes withhold the Gateway's condition over one bad listener, and serve the rest.
        let is_excused = || {
            let all = || target.parcel.iter().flat_map(|parcel| parcel.listeners());
            all().any(is_served) && !all().all(is_served)
        };
        match Condition::find(&report.conditions, "Programmed") {
            Some(said) if said.holds() => {}
            Some(said) if said.reason == NO_RESOURCES => return Some(Lack::Replicas(said.message.clone())),
            Some(said) if said.reason == ADDRESS_NOT_ASSIGNED => return Some(Lack::Address(None)),
            _ if is_excused() => {}
            Some(said) if said.reason != "Pending" => return Some(Lack::Gateway(said.message.clone())),
            _ => return Some(Lack::Report),
        }
        let listeners = target.listeners_of(host);
        // Others say that the Gateway is programmed, and nothing of its listeners.
        let has_detail = report.listeners.iter().any(|it| Condition::find(&it.conditions, "Programmed").is_some());
        if !has_detail && listeners.iter().any(|listener| listener.is_in_gateway) {
            return None;
        }
        // What the hub knows to be faulty fails everywhere, and a guest's listener does not count against a host's owner.
        let origin = |listener: &Delivered| self.listener(&listener.name).map(|listener| &listener.origin);
        let is_required = |listener: &&Delivered| {
            self.listener(&listener.name)
                .is_none_or(|it| it.fault().is_none() && origin(listener) == origin(&listeners[0]))
        };
        let unserved = listeners.iter().filter(is_required).find(|listener| !is_served(listener));
        let unserved = unserved.or(listeners.first().filter(|_| !listeners.iter().any(is_served)))?;
        let said = report_on(report, &unserved.name).and_then(|it| Condition::find(&it.conditions, "Programmed"));
        Some(match said {
            None if has_detail && report_on(report, &unserved.name).is_some_and(|it| it.conditions.is_empty()) => {
                Lack::Report
            }
            _ => Lack::Listener(unserved.name.clone(), said.map(|said| said.message.clone()).unwrap_or_default()),
        })
    }

    fn place_of<'b>(&self, host: Option<&'b str>) -> Option<Place<'b>> {
        match self.plan.hosts.by_name.get(host?)? {
            Host::Ours(zone) => Some(Place::new(host?, zone)),
            Host::Denied(..) => None,
        }
    }

    pub(crate) fn lack_of_address(&self, target: &Target, place: Option<Place<'_>>) -> Option<Lack> {
        let report = self.last_report(target);
        let addresses = addresses_of(target, report).unwrap_or_default();
        let refused = |address: &String| obstacle(address, target, place).map(|why| format!("{address}: {why}"));
        let obstacles: Option<Vec<String>> = addresses.iter().map(refused).collect();
        obstacles.map(|obstacles| Lack::Address(obstacles.into_iter().next()))
    }

    fn endpoints_of(&self, target: &Target, host: Option<&str>) -> impl Iterator<Item = &'a Endpoint> {
        let record = host.and_then(|host| self.record(host));
        record.into_iter().flat_map(|record| &record.spec.endpoints).filter(|it| it.cluster == target.cluster.name)
    }

    fn lack_of_health(&self, target: &Target, host: &str) -> Option<Lack> {
        let usable = || self.endpoints_of(target, Some(host)).filter(|it| it.withheld != Some(Withheld::Unpublishable));
        let is_unprobed = |endpoint: &Endpoint| endpoint.withheld == Some(Withheld::Unprobed);
        if usable().any(|endpoint| endpoint.healthy != Some(false) && !is_unprobed(endpoint)) {
            return None;
        }
        let failed = usable().find(|endpoint| endpoint.healthy == Some(false));
        let failed = failed.map(|endpoint| Lack::Health(host.to_owned(), endpoint.message.clone()));
        failed.or_else(|| usable().next().map(|_| Lack::FirstProbe(host.to_owned())))
    }

    /// A listener of this host that a leaving cluster serves with more routes than this one.
    pub(crate) fn lack_of_routes(&self, target: &Target, host: Option<&str>) -> Option<Lack> {
        let report = self.last_report(target);
        target.listeners_of(host).iter().find_map(|listener| {
            let needs = *self.succession().routes.get(listener.name.as_str())?;
            let own = report.and_then(|report| report_on(report, &listener.name));
            let has = own.map_or(0, |own| own.attached_routes);
            (has < needs).then(|| Lack::Routes { listener: listener.name.clone(), has, needs })
        })
    }

    /// Where the host leads to a leaving cluster, this one has to be published, or else be kept in reserve for one that is.
    fn lack_of_publication(&self, target: &Target, host: &str) -> Option<Lack> {
        let record = self.record(host)?;
        let published = record.status.as_ref().map_or(&[][..], |status| &status.published);
        let is_leaving = |name: &String| self.plan.leaving.binary_search_by(|it| it.cluster.name.cmp(name)).is_ok();
        let is_in = |endpoint: &Endpoint| match endpoint.withheld {
            None => published.contains(&endpoint.cluster),
            Some(Withheld::Standby) => !published.iter().all(is_leaving),
            // It takes the leaving cluster's place in one change.
            Some(withheld) => withheld == Withheld::Displaced,
        };
        let is_full = record.spec.endpoints.len() >= self.plan.settings.max_endpoints;
        let has_taken_over = self.endpoints_of(target, Some(host)).any(|it| it.healthy != Some(false) && is_in(it));
        (published.iter().any(is_leaving) && !is_full && !has_taken_over).then(|| Lack::Publication(host.to_owned()))
    }
}
