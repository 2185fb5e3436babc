//! Reads rule files: into sections and keys first, and a key's value only once its meaning is known.
//!
//! - A bad key never hides the next one.
//! - Nesting is bounded here, so later passes can recurse.

mod arguments;
mod ast;
mod expr;
mod heads;
mod lexer;
mod parser;
mod sections;
mod stmt;
mod strays;
mod whitespace;

pub(crate) use ast::*;
pub(crate) use parser::Parser;
pub(crate) use sections::{Edit, Line, NamingLine, RawSection, read};
