//! The rule of a CertificatePolicy.

use pilotage_crds::{CertificatePolicySpec, IssuerReference, Key, Kind, ObjectId};

use super::{Cel, Form};
use crate::evaluator::Hook;
use crate::problem::{Blame, Problem};
use crate::text::{did_you_mean, quote};
use crate::zone::{is_domain, normalise};

pub(crate) struct CertificateRule {
    pub(crate) issuer: Option<IssuerReference>,
    /// Built in, it has the names to prefer to the host's own.
    pub(crate) form: Form<Vec<String>, Cel>,
}

impl CertificateRule {
    pub(super) fn read(id: &ObjectId, spec: CertificatePolicySpec, plugin: Option<Key>) -> Result<Self, Problem> {
        let names = spec.names.iter().enumerate();
        let names =
            names.map(|(index, name)| read_name(name).map_err(|why| id.error(format!("spec.names[{index}]"), why)));
        let names = names.collect::<Result<_, _>>()?;
        let select =
            spec.cel.map(|cel| cel.select.map(|source| Cel::new(Hook::Certificate, "spec.cel.select", source)));
        Ok(Self { issuer: read_issuer(id, spec.issuer_ref)?, form: Form::of(id, names, select, plugin)? })
    }
}

/// A name that a certificate can have.
pub(crate) fn read_name(name: &str) -> Result<String, String> {
    let name = normalise(name);
    if name.len() > 253 || !is_domain(name.strip_prefix("*.").unwrap_or(&name)) {
        return Err(format!("{} is not a DNS name; only its whole first label can be *", quote(&name)));
    }
    Ok(name)
}

/// An issuer in one spelling, since the names of Secrets are made from it.
pub(crate) fn read_issuer(id: &ObjectId, issuer: Option<IssuerReference>) -> Result<Option<IssuerReference>, Problem> {
    let Some(mut issuer) = issuer else { return Ok(None) };
    if issuer.is_embedded() {
        return Ok(Some(IssuerReference { kind: issuer.kind, ..IssuerReference::default() }));
    }
    if issuer.group.is_empty() {
        issuer.group = Kind::Certificate.group().to_owned();
    }
    if issuer.group == Kind::Certificate.group() && !["Issuer", "ClusterIssuer"].contains(&issuer.kind.as_str()) {
        let hint = did_you_mean(&issuer.kind, ["Embedded", "Issuer", "ClusterIssuer"]);
        let message = format!("must be Embedded, Issuer or ClusterIssuer, not {}{hint}", quote(&issuer.kind));
        return Err(id.error("spec.issuerRef.kind", message));
    }
    if issuer.name.is_empty() {
        return Err(id.error("spec.issuerRef.name", "is required, unless kind is Embedded"));
    }
    Ok(Some(issuer))
}
