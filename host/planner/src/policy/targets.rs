//! Which gateways a policy applies to.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{LabelSelector, ObjectId};
use serde_json::Value;

use super::typed;
use crate::meta::items;
use crate::problem::{Blame, Problem};
use crate::selector::Selector;

type Labels = BTreeMap<String, String>;

#[derive(Debug)]
pub(crate) enum Targets {
    Named {
        names: BTreeSet<String>,
        namespaces: Selector,
    },
    Selected {
        gateways: Selector,
        namespaces: Selector,
    },
    /// The targets cannot be read. The policy then holds the gateways that it last applied to, or all that it may bind.
    Unknown,
}

impl Targets {
    /// Reads the targets even of a policy that has other `problems`, and adds its own.
    pub(super) fn of(id: &ObjectId, spec: &Value, shared: bool, problems: &mut Vec<Problem>) -> Self {
        let is_about_targets = |problem: &Problem| {
            ["spec.target", "spec.namespaceSelector"].iter().any(|prefix| problem.field.starts_with(prefix))
        };
        if !spec.is_object() || problems.iter().any(is_about_targets) {
            return Self::Unknown;
        }
        if !shared && !spec["namespaceSelector"].is_null() {
            problems.push(
                id.error("spec.namespaceSelector", "only a policy in the hub's namespace can have one; remove it"),
            );
        }
        Self::read(id, spec, shared).unwrap_or_else(|problem| {
            problems.push(problem);
            Self::Unknown
        })
    }

    fn read(id: &ObjectId, spec: &Value, shared: bool) -> Result<Self, Problem> {
        let selector = |name: &str| -> Result<Option<Selector>, Problem> {
            let field = format!("spec.{name}");
            let selector: Option<LabelSelector> = typed(id, &field, &spec[name])?;
            selector.as_ref().map(Selector::try_from).transpose().map_err(|message| id.error(field, message))
        };
        let namespaces = if shared { selector("namespaceSelector")? } else { None }.unwrap_or_default();
        match (items(&spec["targetRefs"]), selector("targetSelector")?) {
            ([], Some(gateways)) => Ok(Self::Selected { gateways, namespaces }),
            (references @ [_, ..], None) => {
                let names = references.iter().filter_map(|reference| reference["name"].as_str());
                Ok(Self::Named { names: names.map(str::to_owned).collect(), namespaces })
            }
            _ => Err(id.error("spec", "set exactly one of targetRefs and targetSelector")),
        }
    }

    /// Whether a gateway with this name and these labels, in a namespace with those, is a target.
    /// `None` if that cannot be told.
    pub(crate) fn include(&self, name: &str, labels: &Labels, namespace_labels: &Labels) -> Option<bool> {
        match self {
            Self::Named { names, namespaces } => Some(names.contains(name) && namespaces.matches(namespace_labels)),
            Self::Selected { gateways, namespaces } => {
                Some(gateways.matches(labels) && namespaces.matches(namespace_labels))
            }
            Self::Unknown => None,
        }
    }

    pub(crate) fn names(&self) -> Option<&BTreeSet<String>> {
        match self {
            Self::Named { names, .. } => Some(names),
            _ => None,
        }
    }
}
