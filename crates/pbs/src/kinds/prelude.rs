//! What the files of kinds import.

pub(super) use serde_json::{Value, json};

pub(super) use super::behaviour::Behaviour;
pub(super) use crate::codecs::*;
pub(super) use crate::context::{Context, Entry, Section};
pub(super) use crate::csv::{Cell, Cells};
pub(super) use crate::records::*;
pub(super) use crate::schema::{Codec, Schema, keys};
pub(super) use crate::{Data, Diagnostic, FieldView, Id, Role, Version, checks, text};
