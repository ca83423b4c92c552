//! Which gateways a policy applies to.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{LabelSelector, ObjectId};
use pilotage_model::{ObjectRef, Selector};
use serde_json::Value;

use crate::crd::parse_field;
use crate::problem::{Problem, ProblemExt};

type Labels = BTreeMap<String, String>;

#[derive(Debug)]
pub(crate) enum TargetGateways {
    Named {
        names: BTreeSet<String>,
        namespaces: Selector,
    },
    Selected {
        gateways: Selector,
        namespaces: Selector,
    },
    /// The targets cannot be read. The policy then holds the gateways that it last applied to, or all of them if it is
    /// a shared policy that restricts tenants.
    Unknown,
}

impl TargetGateways {
    /// Reads the targets, even of a policy that has other `problems`, and adds any problem with the targets to those.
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
            let selector: Option<LabelSelector> = parse_field(id, &field, &spec[name])?;
            selector.as_ref().map(Selector::try_from).transpose().map_err(|message| id.error(field, message))
        };
        let namespaces = if shared { selector("namespaceSelector")? } else { None }.unwrap_or_default();
        let references = ObjectRef::list(&spec["targetRefs"]);
        match (references.len(), selector("targetSelector")?) {
            (0, Some(gateways)) => Ok(Self::Selected { gateways, namespaces }),
            (1.., None) => Ok(Self::Named {
                names: references.filter_map(ObjectRef::name).map(str::to_owned).collect(),
                namespaces,
            }),
            _ => Err(id.error("spec", "set exactly one of targetRefs and targetSelector")),
        }
    }

    /// Whether a gateway with this name, these labels and these Namespace labels is a target. Returns `None` if the
    /// targets cannot be read.
    pub(crate) fn include(&self, name: &str, labels: &Labels, namespace_labels: &Labels) -> Option<bool> {
        match self {
            Self::Named { names, namespaces } => Some(names.contains(name) && namespaces.matches(namespace_labels)),
            Self::Selected { gateways, namespaces } => {
                Some(gateways.matches(labels) && namespaces.matches(namespace_labels))
            }
            Self::Unknown => None,
        }
    }

    /// Whether any gateway in a Namespace with these labels could be a target.
    pub(crate) fn may_include(&self, namespace_labels: &Labels) -> bool {
        match self {
            Self::Named { namespaces, .. } | Self::Selected { namespaces, .. } => namespaces.matches(namespace_labels),
            Self::Unknown => true,
        }
    }

    pub(crate) fn names(&self) -> Option<&BTreeSet<String>> {
        match self {
            Self::Named { names, .. } => Some(names),
            _ => None,
        }
    }
}
