//! Tests of `pilotage plan` that need no API server.
//!
//! The planner's own decisions are pinned in `tests/golden`. A test belongs here if it needs the binary, a real plugin,
//! outside data or random input, or if it checks what a preview supposes in place of a hub.

mod binary;
mod certificates;
mod command_line;
mod flags;
mod guardrails;
mod health;
mod hub;
mod instances;
mod listener_sets;
mod listeners;
mod manifests;
mod outside_data;
mod placement;
mod plugins;
mod properties;
mod released;
mod replanning;
mod stored_objects;
mod tenants;
mod transforms;
mod zones;

use pilotage_crds::names;
use pilotage_tests::world::{items, text};
use serde_json::{Value, json};

use crate::binary::*;
use crate::manifests::*;
