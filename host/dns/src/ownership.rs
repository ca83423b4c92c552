//! Ownership records and helper names. An ownership record is a TXT record that says who owns a name. A helper name
//! holds some of a host's addresses, behind a weighted or geo CNAME. Both are stored in users' zones, so neither format
//! may change.
//!
//! Both lie directly below the apex, and are named by a digest of the name that they belong to. So they fit however
//! long that name is, never collide with a CNAME, and are not hidden by a delegation.

use pilotage_crds::names;
use pilotage_crds::names::digest;

use crate::record::{RecordSet, Role, Type, text_strings};
use crate::text::excerpt;
use crate::{Error, Result, name};

const VERSION: &str = "pilotage/v1";
const OWNERSHIP_PREFIX: &str = "_pilotage-";
const HELPER_PREFIX: &str = "pilotage-";
const OWNERSHIP_TTL: u32 = 300;
const DIGEST_LENGTH: usize = 32;
/// The longest domain that leaves room for the longest helper label, `pilotage-<digest>-continent-eu-ip`.
const MAX_DOMAIN_LENGTH: usize = 190;

/// Separates the owner from its installation in an ownership record.
const INSTALLATION_SEPARATOR: char = '/';

/// Qualifies an owner with its installation, so that two hubs never take each other's names.
pub fn owner_with_installation(owner: &str, installation: &str) -> String {
    format!("{owner}{INSTALLATION_SEPARATOR}{installation}")
}

/// A zone's domain, and the owner as which we write to it.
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

    /// A digest that identifies this pair of owner and domain.
    pub(crate) fn digest(&self) -> String {
        digest([&self.owner, &self.domain])
    }

    /// The same zone under its legacy owner, which names no installation. Only an installation that was upgraded from
    /// that format has one.
    pub(crate) fn legacy(&self) -> Option<Self> {
        let (owner, installation) = self.owner.rsplit_once(INSTALLATION_SEPARATOR)?;
        installation.starts_with(names::UPGRADED).then(|| Self { domain: self.domain.clone(), owner: owner.to_owned() })
    }

    /// If an ownership record names our owner in a different installation, returns that installation.
    pub(crate) fn other_installation(&self, ownership_record: &RecordSet) -> Option<String> {
        let (owner, _) = self.owner.rsplit_once(INSTALLATION_SEPARATOR)?;
        let text: String = text_strings(ownership_record.values.first()?).collect();
        let rest = text.strip_prefix(&format!("{VERSION} owner={owner}{INSTALLATION_SEPARATOR}"))?;
        Some(excerpt(rest.split(' ').next()?).to_string())
    }

    /// Checks a zone id, for the providers that use the domain as the id.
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

    pub(crate) fn ownership_record_name(&self, name: &str) -> String {
        format!("{OWNERSHIP_PREFIX}{}.{}", digest([name]), self.domain)
    }

    /// Builds the ownership record that claims `name` for this owner.
    pub(crate) fn ownership_record(&self, name: &str, role: Role) -> RecordSet {
        let text = format!("{VERSION} owner={} {}={name}", self.owner, role.as_str());
        let strings: Vec<_> =
            text.as_bytes().chunks(255).map(|chunk| format!("\"{}\"", String::from_utf8_lossy(chunk))).collect();
        RecordSet::simple(&self.ownership_record_name(name), Type::Txt, OWNERSHIP_TTL, [strings.join(" ")])
    }

    /// If `set` is one of our ownership records, returns the name that it claims, the role, and whether it names the
    /// [legacy](Self::legacy) owner.
    pub(crate) fn parse_ownership_record(&self, set: &RecordSet) -> Option<(String, Role, bool)> {
        if set.key.kind != Type::Txt || set.values.len() != 1 {
            return None;
        }
        let text: String = text_strings(set.values.first()?).collect();
        let (owner, claim) = text.strip_prefix(&format!("{VERSION} owner="))?.split_once(' ')?;
        let is_legacy = owner != self.owner;
        if is_legacy && self.legacy().is_none_or(|legacy| legacy.owner != owner) {
            return None;
        }
        let (role, name) = claim.split_once('=')?;
        let role = [Role::Host, Role::Delegation].into_iter().find(|known| known.as_str() == role)?;
        (self.check_name(name, role).is_ok() && set.key.name == self.ownership_record_name(name))
            .then(|| (name.to_owned(), role, is_legacy))
    }

    /// The helper name for the group of `host`'s targets that `tag` stands for.
    pub(crate) fn helper_name(&self, host: &str, tag: &str) -> String {
        format!("{HELPER_PREFIX}{}-{tag}.{}", digest([host]), self.domain)
    }

    /// If `name` is a helper name, returns the digest of its host.
    pub(crate) fn helper_host_digest<'a>(&self, name: &'a str) -> Option<&'a str> {
        let label = name.strip_suffix(&self.domain)?.strip_suffix('.')?.strip_prefix(HELPER_PREFIX)?;
        let (digest, tag) = label.split_once('-')?;
        (digest.len() == DIGEST_LENGTH && digest.bytes().all(|b| b.is_ascii_hexdigit()) && !tag.contains('.'))
            .then_some(digest)
    }

    /// Checks that `name` can have this role in this zone. The error says why not.
    pub(crate) fn check_name(&self, name: &str, role: Role) -> Result<(), String> {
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
        } else if name::suffixes(name).any(|suffix| self.helper_host_digest(suffix).is_some()) {
            Err("names of this form are kept for Pilotage's helper records; choose another".into())
        } else {
            Ok(())
        }
    }
}
