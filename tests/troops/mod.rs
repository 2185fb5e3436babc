//! Troops: the tables, one hit, sheets, fights, counters, the checks and the commands.

mod checks;
mod commands;
mod counters;
mod empires;
mod fights;
mod hits;
mod live;
mod manual;
mod models;
mod openings;
mod packs;
mod sheets;
mod tables;
