//! The operations that answer a command: one line for each function of [`query`](crate::query).
//!
//! - An operation has its command's name, with `_` between two words, and gives the JSON that it prints.

use std::sync::LazyLock;

use super::query_table::Query;
#[allow(unused_imports)]
use crate::query;

pub(super) static QUERIES: LazyLock<Vec<Query>> = LazyLock::new(|| {
    vec![
        // Checking and looking up
        Query::on_pack("check", query::check),
        Query::alone("explain", query::explain),
        Query::on_pack("show", query::show),
        Query::on_two_packs("diff", "old", query::diff),
        Query::on_pack("export", query::export),
        // Battles
        Query::on_pack("battle_trainers", query::battle_trainers),
        Query::on_pack("battle_watch", query::battle_watch),
        Query::on_pack("battle_play", query::battle_play),
        Query::on_pack("battle_run", query::battle_run),
        // The lab
        Query::on_pack("damage", query::damage),
        Query::on_pack("sim", query::sim),
        Query::alone("sim_merge", query::sim_merge),
        Query::on_two_packs("tournament", "against", query::tournament),
        // Breeding and troops

        // A pack's own rules
        Query::on_pack("coverage", query::coverage),
        Query::on_pack("test", query::test),
        Query::alone("new", query::new_pack),
        Query::alone("rules_list", query::rules_list),
        Query::alone("rules_eject", query::rules_eject),
        // The editor
        Query::on_project("complete", query::editor::complete),
        Query::on_project("hover", query::editor::hover),
        Query::on_project("definition", query::editor::definition),
        Query::on_project("references", query::editor::references),
        Query::on_project("rename", query::editor::rename),
        Query::on_project("code_actions", query::editor::code_actions),
    ]
});
