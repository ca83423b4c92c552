//! Pilotage's Kubernetes API types.
