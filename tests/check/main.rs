//! `check`, `explain`, `diff` and `show`, on a small game of our own.

mod baseline;
mod catalogue;
mod command;
mod comments;
mod config;
mod fix;
mod formats;
mod game;
mod inspect;
mod scripts;
