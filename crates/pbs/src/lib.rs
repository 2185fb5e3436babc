//! Reads Essentials-style PBS files into typed registries.
