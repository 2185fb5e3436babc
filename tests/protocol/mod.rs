//! The JSON protocol as a client sees it, and the library as a game uses it.

mod battles;
mod client;
mod command_line;
mod crossing;
mod day_care;
mod details;
mod editor;
mod library;
mod long_operations;
mod long_work;
mod mistakes;
mod packs;
mod project;
mod same_json;
mod saves;
mod transcript;
mod troops;
