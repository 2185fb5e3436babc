//! The commands of the balance lab.

pub mod sim;
