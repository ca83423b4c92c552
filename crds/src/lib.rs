//! Pilotage's Kubernetes API, `pilotage.dev/v1alpha1`, and the names that hub and agent agree on.
//!
//! Doc comments on fields become `kubectl explain` text. Structs gain fields as the API grows, so
//! build them with `..Default::default()`.

#![expect(clippy::duplicated_attributes, reason = "printer columns repeat their types")]

mod condition;
mod definitions;
mod delivery;
mod gateway_placement;
mod key;
mod kind;
pub mod names;
mod placement_policy;
mod plugin;
mod policy;
mod selector;
mod transform_policy;

pub use condition::{Condition, ConditionStatus};
pub use definitions::definitions;
pub use delivery::{
    Address, Delivery, DeliveryGateway, DeliverySpec, DeliveryStatus, ListenerReport, ObjectReport, ObjectState,
};
pub use gateway_placement::{
    ChosenCluster, ClusterReport, ClusterState, DecidedBy, GatewayPlacement, GatewayPlacementSpec,
    GatewayPlacementStatus, Rejection,
};
pub use key::{Key, ObjectId};
pub use kind::Kind;
pub use placement_policy::{
    PlacementCel, PlacementPolicy, PlacementPolicySpec, TaintEffect, Toleration, TolerationOperator,
};
pub use plugin::{ConfigMapKey, LocalReference, Plugin, PluginSource, PluginSpec, PluginStatus, Verification};
pub use policy::{Ancestor, AncestorReference, Mode, PluginReference, PolicyCommon, PolicyStatus, TargetReference};
pub use selector::{LabelSelector, SelectorOperator, SelectorRequirement};
pub use transform_policy::{TransformCel, TransformPolicy, TransformPolicySpec};
