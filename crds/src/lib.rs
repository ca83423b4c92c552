//! Pilotage's Kubernetes API, `pilotage.dev/v1alpha1`, and the names that hub and agent agree on.
//!
//! Doc comments on fields become `kubectl explain` text, so they are written for operators.

#![expect(clippy::duplicated_attributes, reason = "printer columns repeat their types")]

mod abilities;
mod cause;
mod certificate_policy;
mod chosen_certificate;
mod cluster_decision;
mod condition;
mod definitions;
mod delivery;
mod delivery_part;
mod dns_record;
mod gateway_placement;
mod geo;
mod health_check;
mod history;
mod key;
mod kind;
mod managed_zone;
pub mod names;
mod packed;
mod placement_policy;
mod plugin;
mod policy;
mod probe_set;
mod rollout;
mod rollout_policy;
mod selector;
mod tenant_view;
mod transform_policy;
mod zone_copy;

pub use abilities::{Abilities, alias_zone};
pub use cause::Cause;
pub use certificate_policy::{CertificateCel, CertificatePolicy, CertificatePolicySpec, IssuerReference};
pub use chosen_certificate::{ChosenCertificate, GoodKey};
pub use cluster_decision::{ClusterDecision, ClusterDecisionSpec, ClusterDecisionStatus, DecidedCluster};
pub use condition::{Condition, ConditionStatus};
pub use definitions::definitions;
pub use delivery::{
    Address, Baseline, BaselineListener, Delegation, Delivery, DeliveryGateway, DeliverySpec, DeliveryStatus,
    ListenerReport, ObjectReport, ObjectState, PreviousRevision, RouteFault, RoutesReport,
};
pub use delivery_part::{DeliveryPart, DeliveryPartSpec};
pub use dns_record::{DNSRecord, DNSRecordSpec, DNSRecordStatus, Endpoint, ProbeSocket, Standby, Withdrawal, Withheld};
pub use gateway_placement::{
    ChosenCluster, ClusterReport, ClusterState, DecidedBy, Departures, GatewayPlacement, GatewayPlacementSpec,
    GatewayPlacementStatus, Rejection,
};
pub use geo::Location;
pub use health_check::{
    DNSHealthCheck, DNSHealthCheckSpec, HealthCel, HealthCheck, ProbeFrom, ProbeProtocol, WhenAllUnhealthy,
};
pub use history::{Edit, HistoryEntry, HistoryKind};
pub use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
pub use key::{Key, ObjectId};
pub use kind::{DeclaredKind, Kind, PolicyKind};
pub use managed_zone::{ManagedZone, ManagedZoneSpec, ManagedZoneStatus, ProviderKind, ZoneProvider};
pub use packed::{Footprint, MAX_PARSED_SPEC_BYTES, PackedObject, reads_back, unparsed, unparsed_text};
pub use placement_policy::{
    PlacementCel, PlacementPolicy, PlacementPolicySpec, TaintEffect, Toleration, TolerationOperator,
};
pub use plugin::*;
pub use policy::{
    Ancestor, AncestorReference, CelVariable, Mode, ParamsConfigMap, ParamsSource, PluginReference, PolicyCommon,
    PolicyStatus, PolicyTargets, TargetReference,
};
pub use probe_set::{AgentProbe, AgentVerdict, ProbeSet, ProbeSetSpec, ProbeSetStatus};
pub use rollout::{ClustersSince, Rollout, RolloutStatus, RolloutStep, Trouble, TroubledCluster, Wait};
pub use rollout_policy::{OnFailure, RolloutPolicy, RolloutPolicySpec, RolloutStage, RolloutStrategy};
pub use selector::{LabelSelector, SelectorOperator, SelectorRequirement};
pub use tenant_view::{RefusedZone, TenantView, TenantViewSpec, TenantViewStatus};
pub use transform_policy::{TransformCel, TransformPolicy, TransformPolicySpec};
pub use zone_copy::{LeaderBeat, ZoneCopy, ZoneCopySpec, ZoneCopyStatus};
