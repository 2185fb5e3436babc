//! The language as a rule author meets it: text in, results and diagnostics out, on a toy host.

mod advice;
mod aliases;
mod effects;
mod expressions;
mod hooks;
mod host;
mod layers;
mod mistakes;
mod robustness;
mod saving;
mod spacing;
mod toy;
mod watching;
