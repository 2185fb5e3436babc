//! The operations that answer a command: one line for each function of [`query`](crate::query).
//!
//! - An operation has its command's name, with `_` between two words, and gives the JSON that it prints.

use super::project::{self, EditRequest, FileRequest, FileTextRequest, OpenProjectRequest};
use super::query_table::Query;
use crate::query;

/// The list is made for each request, so that a game which closes its server has no memory of ours left.
pub(super) fn queries() -> Vec<Query> {
    vec![
        // Checking and looking up
        Query::on_pack("check", query::check),
        Query::alone("explain", query::explain),
        Query::on_pack("show", query::show),
        Query::on_two_packs("diff", "old", query::diff),
        Query::on_pack("export", query::export),
        // The whole game
        Query::on_pack("where", query::where_found),
        Query::on_pack("learners", query::learners),
        Query::on_pack("uses", query::uses),
        Query::on_pack("unobtainable", query::unobtainable),
        Query::on_pack("unused", query::unused),
        Query::on_pack("dex", query::dex),
        Query::on_pack("dex_index", query::dex_index),
        Query::on_pack("dex_entry", query::dex_entry),
        Query::on_pack("dex_values", query::dex_values),
        Query::on_pack("records", query::records),
        Query::on_pack("pictures", query::pictures),
        // Changing a game. The editor has the name `rename`.
        Query::on_project("rename_record", query::rename_record),
        Query::on_pack("upgrade", query::upgrade),
        Query::on_pack("export_pbs", query::export_pbs),
        Query::on_pack("sheet_export", query::sheet_export),
        Query::on_project("sheet_import", query::sheet_import),
        Query::on_pack("team_export", query::team_export),
        Query::on_project("team_import", query::team_import),
        Query::on_project("set_value", query::set_value),
        // Battles
        Query::on_pack("battle_trainers", query::battle_trainers),
        Query::on_pack("battle_watch", query::battle_watch),
        Query::on_pack("battle_play", query::battle_play),
        Query::on_pack("battle_run", query::battle_run),
        Query::on_pack("members", query::members),
        // A creature outside battle. These have no command.
        Query::on_pack("creature_make", query::creature_make),
        Query::on_pack("creature_encounter", query::creature_encounter),
        Query::on_pack("creature_change", query::creature_change),
        Query::on_pack("creature_read", query::creature_read),
        // The lab
        Query::on_pack("damage", query::damage),
        Query::on_pack("sim", query::sim),
        Query::alone("sim_merge", query::sim_merge),
        Query::on_two_packs("tournament", "against", query::tournament),
        Query::on_two_packs("difficulty", "against", query::difficulty),
        Query::on_pack("rank", query::rank),
        Query::on_two_packs("lab_part", "against", query::lab_part),
        Query::on_two_packs("lab_report", "against", query::lab_report),
        // Breeding and troops
        Query::on_pack("breed_odds", query::breed_odds),
        Query::on_pack("breed_egg", query::breed_egg),
        Query::on_pack("breed_partners", query::breed_partners),
        Query::on_pack("breed_chain", query::breed_chain),
        Query::on_pack("breed_chain_worded", query::breed_chain_worded),
        Query::on_pack("daycare_walk", query::daycare_walk),
        Query::on_pack("daycare_play", query::daycare_play),
        Query::on_pack("daycare_run", query::daycare_run),
        Query::on_pack("troops_hit", query::troops_hit),
        Query::on_pack("troops_table", query::troops_table),
        Query::on_pack("troops_show", query::troops_show),
        Query::on_pack("troops_counters", query::troops_counters),
        Query::on_pack("troops_fight", query::troops_fight),
        Query::on_pack("troops_report", query::troops_report),
        Query::on_pack("troops_overview", query::troops_overview),
        // A pack's own rules
        Query::on_pack("coverage", query::coverage),
        Query::on_pack("test", query::test),
        Query::alone("demo", query::demo),
        Query::alone("new", query::new_pack),
        Query::alone("rules_list", query::rules_list),
        Query::on_pack("rules_show", query::rules_show),
        Query::alone("rules_eject", query::rules_eject),
        // The editor
        Query::on_server::<OpenProjectRequest, _>("open_project", project::open_project),
        Query::on_server::<EditRequest, _>("edit", project::edit),
        Query::on_server::<FileTextRequest, _>("file_text", project::file_text),
        Query::on_server::<FileRequest, _>("file_changes", project::file_changes),
        Query::on_server::<FileRequest, _>("file_bytes", project::file_bytes),
        Query::on_project("complete", query::editor::complete),
        Query::on_project("hover", query::editor::hover),
        Query::on_project("definition", query::editor::definition),
        Query::on_project("references", query::editor::references),
        Query::on_project("rename", query::editor::rename),
        Query::on_project("code_actions", query::editor::code_actions),
    ]
}
