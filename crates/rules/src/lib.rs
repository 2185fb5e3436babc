//! Battles, breeding and troops, resolved from rule packs.
