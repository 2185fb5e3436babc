//! Looks up what a host's prelude declares, once, at load.
//!
//! - A lookup fails only if a pack has deleted one of those declarations. The error is its name.

use rulepack_lang::{Entry, Field, KindId, MessageId, Program, TableId};

pub(crate) type Found<T> = Result<T, &'static str>;

#[derive(Clone, Copy)]
pub(crate) struct Contract<'p>(pub &'p Program);

impl Contract<'_> {
    pub fn table(self, name: &'static str) -> Found<TableId> {
        self.0.table(name).ok_or(name)
    }

    pub fn field(self, table: TableId, name: &'static str) -> Found<Field> {
        self.0.field(table, name).ok_or(name)
    }

    pub fn hook(self, name: &'static str) -> Found<Entry> {
        self.0.entry(name).ok_or(name)
    }

    pub fn kind(self, name: &'static str) -> Found<KindId> {
        self.0.kind(name).ok_or(name)
    }

    pub fn id(self, kind: KindId, name: &'static str) -> Found<rulepack_lang::Cell> {
        self.0.id(kind, name).ok_or(name)
    }

    pub fn message(self, name: &'static str) -> Found<MessageId> {
        self.0.message_named(name).ok_or(name)
    }
}

/// Declares a struct with a table's ID and a [`Field`] for each name, and `find`, which looks them up.
macro_rules! table {
    ($name:ident = $table:literal { $($field:ident),* $(,)? }) => {
        pub(crate) struct $name {
            #[allow(dead_code, reason = "some tables are only reached through a field")]
            pub table: rulepack_lang::TableId,
            $(pub $field: rulepack_lang::Field,)*
        }

        impl $name {
            pub fn find(contract: $crate::contract::Contract<'_>) -> $crate::contract::Found<Self> {
                let table = contract.table($table)?;
                Ok(Self { table, $($field: contract.field(table, stringify!($field).trim_start_matches("r#"))?,)* })
            }
        }
    };
}

pub(crate) use table;
