//! Real local API servers and data planes for trying and testing Pilotage.
