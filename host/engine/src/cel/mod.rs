//! Metered, deterministic CEL.
