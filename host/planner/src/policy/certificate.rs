//! The rule of a CertificatePolicy.

use pilotage_crds::{CertificatePolicySpec, IssuerReference, Key, ObjectId};
use pilotage_model::hostname::{is_domain, normalise};
use pilotage_model::text::quote;

use super::{Cel, Form, HookRule, Rule};
use crate::crd::read_issuer;
use crate::evaluator::{Hook, ResultKind};
use crate::problem::{Problem, ProblemExt};

pub(crate) struct CertificateRule {
    pub(crate) issuer: Option<IssuerReference>,
    /// The built-in form has the certificate names to use in preference to the host's own name.
    pub(crate) form: Form<Vec<String>, Cel>,
}

impl CertificateRule {
    pub(super) fn read(id: &ObjectId, spec: CertificatePolicySpec, plugin: Option<Key>) -> Result<Self, Problem> {
        let names = spec.names.iter().enumerate();
        let names = names.map(|(index, name)| {
            read_certificate_name(name).map_err(|why| id.error(format!("spec.names[{index}]"), why))
        });
        let names = names.collect::<Result<_, _>>()?;
        let select = spec.cel.map(|cel| cel.select.map(|source| Cel::new("spec.cel.select", ResultKind::Map, source)));
        Ok(Self { issuer: read_issuer(id, spec.issuer_ref)?, form: Form::of(id, names, select, plugin)? })
    }
}

/// Normalises a name for a certificate, or says why it cannot be one.
pub(crate) fn read_certificate_name(name: &str) -> Result<String, String> {
    let name = normalise(name);
    if name.len() > 253 || !is_domain(name.strip_prefix("*.").unwrap_or(&name)) {
        return Err(format!("{} is not a DNS name; only its whole first label can be *", quote(&name)));
    }
    Ok(name)
}

impl HookRule for CertificateRule {
    const HOOK: Hook = Hook::Certificate;
    type BuiltIn = Vec<String>;
    type Cel = Cel;

    fn of(rule: &Rule) -> Option<&Self> {
        if let Rule::Certificate(rule) = rule { Some(rule) } else { None }
    }

    fn form(&self) -> &Form<Vec<String>, Cel> {
        &self.form
    }
}
