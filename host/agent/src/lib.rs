//! Pilotage's cluster agent.
