//! Ownership records and helper names. Both are stored in users' zones, so neither format may change.
//!
//! Both lie directly below the apex, under a digest of the name that they are for. So they fit whatever
//! that name's length, never stand beside a CNAME, and are not hidden by a delegation.

use pilotage_crds::names;
use pilotage_crds::names::digest;

use crate::record::{RecordSet, Role, Type, text_strings};
use crate::text::excerpt;
use crate::{Error, Result, name};

const VERSION: &str = "pilotage/v1";
const MARK_PREFIX: &str = "_pilotage-";
const HELPER_PREFIX: &str = "pilotage-";
const MARK_TTL: u32 = 300;
const DIGEST_LENGTH: usize = 32;
/// Leaves room for the longest helper label, `pilotage-<digest>-continent-eu-ip`.
const MAX_DOMAIN_LENGTH: usize = 190;

/// Parts an owner from the installation that it is in.
const INSTALLATION_SEPARATOR: char = '/';

/// The owner of a zone in one installation.
pub fn owner_in(owner: &str, installation: &str) -> String {
    format!("{owner}{INSTALLATION_SEPARATOR}{installation}")
}

/// A zone, and who we are in it.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub(crate) domain: String,
    pub(crate) owner: String,
}

impl Zone {
    pub(crate) fn new(domain: &str, owner: &str) -> Result<Self> {
        let domain = name::normal(domain);
        if !name::is_hostname(&domain) || domain.len() > MAX_DOMAIN_LENGTH {
            return Err(Error::Permanent(format!(
                "{:?} cannot be a zone's domain; use a name such as example.com, of at most {MAX_DOMAIN_LENGTH} characters",
                excerpt(&domain)
            )));
        }
        if !(1..=128).contains(&owner.len())
            || !owner.bytes().all(|b| b.is_ascii_alphanumeric() || b"-._/:".contains(&b))
        {
            return Err(Error::Permanent(format!(
                "{:?} cannot be an owner; use 1 to 128 letters, digits and characters of -._/:",
                excerpt(owner)
            )));
        }
        Ok(Self { domain, owner: owner.to_owned() })
    }

    /// Tells this owner's use of this domain from any other.
    pub(crate) fn digest(&self) -> String {
        digest([&self.owner, &self.domain])
    }

    /// This zone as it was owned before owners named their installation, if this installation is that old.
    pub(crate) fn former(&self) -> Option<Self> {
        let (owner, installation) = self.owner.rsplit_once(INSTALLATION_SEPARATOR)?;
        installation.starts_with(names::UPGRADED).then(|| Self { domain: self.domain.clone(), owner: owner.to_owned() })
    }

    /// The installation that an ownership record names, if that is all in which its owner differs from us.
    pub(crate) fn other_installation(&self, mark: &RecordSet) -> Option<String> {
        let (owner, _) = self.owner.rsplit_once(INSTALLATION_SEPARATOR)?;
        let text: String = text_strings(mark.values.first()?).collect();
        let rest = text.strip_prefix(&format!("{VERSION} owner={owner}{INSTALLATION_SEPARATOR}"))?;
        Some(excerpt(rest.split(' ').next()?).to_string())
    }

    /// For providers at which a zone's id is its domain.
    pub(crate) fn check_id(&self, id: Option<&str>) -> Result<()> {
        match id.filter(|id| name::normal(id) != self.domain) {
            None => Ok(()),
            Some(id) => Err(Error::Permanent(format!(
                "the id {:?} is not this zone's; with this provider the id is the domain, {}, and may be left out",
                excerpt(id),
                self.domain
            ))),
        }
    }

    pub(crate) fn not_ensured(&self) -> Error {
        Error::Transient(format!("the zone {} is not set up yet", self.domain))
    }

    pub(crate) fn mark_name(&self, name: &str) -> String {
        format!("{MARK_PREFIX}{}.{}", digest([name]), self.domain)
    }

    /// The record that says that `name` is ours.
    pub(crate) fn mark(&self, name: &str, role: Role) -> RecordSet {
        let text = format!("{VERSION} owner={} {}={name}", self.owner, role.as_str());
        let strings: Vec<_> =
            text.as_bytes().chunks(255).map(|chunk| format!("\"{}\"", String::from_utf8_lossy(chunk))).collect();
        RecordSet::simple(&self.mark_name(name), Type::Txt, MARK_TTL, [strings.join(" ")])
    }

    /// The name that `set` says is ours, if it is one of our ownership records, and whether it is a [former](Self::former) one.
    pub(crate) fn read_mark(&self, set: &RecordSet) -> Option<(String, Role, bool)> {
        if set.key.kind != Type::Txt || set.values.len() != 1 {
            return None;
        }
        let text: String = text_strings(set.values.first()?).collect();
        let (owner, claim) = text.strip_prefix(&format!("{VERSION} owner="))?.split_once(' ')?;
        let is_former = owner != self.owner;
        if is_former && self.former().is_none_or(|former| former.owner != owner) {
            return None;
        }
        let (role, name) = claim.split_once('=')?;
        let role = [Role::Host, Role::Delegation].into_iter().find(|known| known.as_str() == role)?;
        (self.can_hold(name, role).is_ok() && set.key.name == self.mark_name(name))
            .then(|| (name.to_owned(), role, is_former))
    }

    /// A name of our own for some of `host`'s targets.
    pub(crate) fn helper_name(&self, host: &str, tag: &str) -> String {
        format!("{HELPER_PREFIX}{}-{tag}.{}", digest([host]), self.domain)
    }

    /// The digest of the host that `name` is a helper of.
    pub(crate) fn helped_digest<'a>(&self, name: &'a str) -> Option<&'a str> {
        let label = name.strip_suffix(&self.domain)?.strip_suffix('.')?.strip_prefix(HELPER_PREFIX)?;
        let (digest, tag) = label.split_once('-')?;
        (digest.len() == DIGEST_LENGTH && digest.bytes().all(|b| b.is_ascii_hexdigit()) && !tag.contains('.'))
            .then_some(digest)
    }

    /// Says why, if `name` cannot have this role here.
    pub(crate) fn can_hold(&self, name: &str, role: Role) -> Result<(), String> {
        let is_valid = match role {
            Role::Host => name::is_host(name),
            Role::Delegation => name::is_hostname(name),
        };
        if !is_valid {
            Err("this is not a valid name; use lower-case labels of 1 to 63 letters, digits and hyphens".into())
        } else if !name::is_within(name, &self.domain) {
            Err(format!("this name is not in the zone {}", self.domain))
        } else if role == Role::Delegation && name == self.domain {
            Err("a zone cannot delegate its own apex".into())
        } else if name::suffixes(name).any(|suffix| self.helped_digest(suffix).is_some()) {
            Err("names of this form are kept for Pilotage's helper records; choose another".into())
        } else {
            Ok(())
        }
    }
}
