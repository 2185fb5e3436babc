//! A data-driven rules engine for Essentials-style PBS packs.
