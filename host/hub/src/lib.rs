//! Pilotage's hub controller.
