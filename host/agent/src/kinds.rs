//! The kinds of object that the agent applies, and their order.

use std::collections::BTreeSet;

use pilotage_crds::Kind;

/// Whether objects of this kind only supply a Gateway with data, or with the permission to use data.
pub(crate) fn is_supporting(kind: Kind) -> bool {
    matches!(kind, Kind::Secret | Kind::ConfigMap | Kind::ReferenceGrant)
}

/// Whether any Gateway may need this kind. The agent works without the CRDs of the others, and without access to them.
pub(crate) fn is_core(kind: Kind) -> bool {
    kind == Kind::Gateway || is_supporting(kind)
}

/// Returns every kind that the agent applies, in the order in which it applies them. It prunes in the reverse order.
///
/// An object comes after what it refers to. The exception is an AuthPolicy, which comes before its Gateway so that the
/// Gateway never serves unprotected. Routes come last, after the policies on them.
pub(crate) fn apply_order(extra_policy_kinds: &[Kind]) -> Vec<Kind> {
    let mut order = vec![
        Kind::Secret,
        Kind::ConfigMap,
        Kind::ReferenceGrant,
        Kind::AuthPolicy,
        Kind::Gateway,
        Kind::ListenerSet,
        Kind::Limitador,
    ];
    let policy_kinds: BTreeSet<Kind> = Kind::ATTACHED.iter().chain(extra_policy_kinds).copied().collect();
    order.extend(policy_kinds.into_iter().filter(|kind| *kind != Kind::AuthPolicy));
    order.extend(Kind::ROUTES);
    order
}
