//! Validates a zone's content and turns it into record sets. Each name is checked separately, so that an invalid name
//! does not block the others.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::Abilities;

use crate::layout::Layout;
use crate::ownership::Zone;
use crate::provider_check::ProviderCheck;
use crate::record::{RecordSet, Role, Type};
use crate::{Content, Delegation, Host, NameStatus, Report, State, name};

const MAX_TARGETS: usize = 100;
const MAX_NAME_SERVERS: usize = 20;
/// The largest TTL that RFC 2181, section 8, allows.
const MAX_TTL: u32 = i32::MAX.unsigned_abs();
const NS_TTL: u32 = 300;

/// A zone's validated content, as record sets.
#[derive(Clone, Default)]
pub(crate) struct Desired {
    pub(crate) names: BTreeMap<String, DesiredName>,
    /// The names whose records must not be touched: those in [`Content::keep`], and the invalid ones. No name is both
    /// here and in `names`.
    pub(crate) keep: BTreeSet<String>,
    /// The report to give if the provider accepts every change.
    pub(crate) report: Report,
    /// The provider's own health checks that the sets name, by key.
    pub(crate) checks: BTreeMap<String, ProviderCheck>,
    /// See [`Content::partial`].
    partial: BTreeMap<String, BTreeSet<String>>,
}

/// The desired records of one host or delegation.
#[derive(Clone)]
pub(crate) struct DesiredName {
    pub(crate) role: Role,
    /// The record sets at the name itself and at its helper names.
    pub(crate) sets: Vec<RecordSet>,
}

/// A name's record sets and status, or why the name is invalid.
type CheckedName = Result<(Vec<RecordSet>, NameStatus), String>;

impl Desired {
    pub(crate) fn of(zone: &Zone, content: &Content, abilities: Abilities) -> Self {
        let mut desired = Self { keep: content.keep.clone(), partial: content.partial.clone(), ..Self::default() };
        // Add parents first, so that each name is checked against the delegations above it.
        let mut delegations: Vec<_> = content.delegations.iter().collect();
        delegations.sort_by_key(|delegation| delegation.name.len());
        for delegation in delegations {
            desired.add(zone, &delegation.name, Role::Delegation, || delegation_sets(delegation));
        }
        let mut checks = Vec::new();
        for host in &content.hosts {
            desired.add(zone, &host.name, Role::Host, || host_sets(zone, host, abilities, &mut checks));
        }
        desired.checks = checks.into_iter().map(|check| (check.key(), check)).collect();
        desired
    }

    /// Whether a host's records must be left unchanged, because its addresses are only partly known and `values`, which
    /// the provider has for it, include an unknown one.
    pub(crate) fn must_leave_unchanged<'a>(
        &self,
        zone: &Zone,
        host: &str,
        mut values: impl Iterator<Item = &'a str>,
    ) -> bool {
        self.partial
            .get(host)
            .is_some_and(|known| values.any(|value| !known.contains(value) && zone.helper_host_digest(value).is_none()))
    }

    fn add(&mut self, zone: &Zone, name: &str, role: Role, lay_out: impl FnOnce() -> CheckedName) {
        let is_delegated = |name: &&str| self.names.get(*name).is_some_and(|wanted| wanted.role == Role::Delegation);
        let child = name::suffixes(name).find(is_delegated);
        let checked = if self.report.statuses(role).contains_key(name) {
            self.names.retain(|other, wanted| other != name || wanted.role != role);
            Err("this name is listed twice; list it once".into())
        } else if let Some(child) = child {
            Err(format!("this name lies in the delegated zone {child}; publish it there"))
        } else {
            zone.check_name(name, role).and_then(|()| lay_out())
        };
        let status = match checked {
            Ok(_) if self.keep.contains(name) => {
                NameStatus { state: State::Pending, notes: vec!["its records are being left as they are".into()] }
            }
            Ok((sets, status)) => {
                self.names.insert(name.to_owned(), DesiredName { role, sets });
                status
            }
            Err(message) => {
                if !self.names.contains_key(name) {
                    self.keep.insert(name.to_owned());
                }
                NameStatus { state: State::Failed { message }, notes: Vec::new() }
            }
        };
        self.report.statuses(role).insert(name.to_owned(), status);
    }
}

fn host_sets(zone: &Zone, host: &Host, abilities: Abilities, checks: &mut Vec<ProviderCheck>) -> CheckedName {
    if host.targets.len() > MAX_TARGETS {
        return Err(format!("it has {} targets; use at most {MAX_TARGETS}", host.targets.len()));
    }
    if host.ttl > MAX_TTL {
        return Err(format!("its TTL is {}; use at most {MAX_TTL}", host.ttl));
    }
    let layout = Layout::of(zone, host, abilities);
    checks.extend(layout.checks());
    let Layout { sets, notes, .. } = layout;
    // A host with no usable target still loses its old records, because they point to clusters that are no longer
    // chosen.
    let state = if sets.is_empty() && !host.targets.is_empty() {
        State::Failed { message: format!("no target can be published: {}", notes.join("; ")) }
    } else {
        State::Published
    };
    Ok((sets, NameStatus { state, notes }))
}

fn delegation_sets(delegation: &Delegation) -> CheckedName {
    let set = name_server_set(&delegation.name, &delegation.name_servers)?;
    Ok((vec![set], NameStatus { state: State::Published, notes: Vec::new() }))
}

pub(crate) fn name_server_set(name: &str, servers: &[String]) -> Result<RecordSet, String> {
    let set = RecordSet::simple(name, Type::Ns, NS_TTL, servers.iter().map(|server| name::normal(server)));
    if (1..=MAX_NAME_SERVERS).contains(&set.values.len()) && set.values.iter().all(|server| name::is_hostname(server)) {
        Ok(set)
    } else {
        Err(format!("a zone needs 1 to {MAX_NAME_SERVERS} name servers, each given by its hostname"))
    }
}
