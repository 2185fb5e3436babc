//! `check`, `explain`, `diff` and `show`, on a small game of our own.

mod advice;
mod baseline;
mod catalogue;
mod command;
mod comments;
mod config;
mod damage;
mod fix;
mod formats;
pub mod game;
mod inspect;
mod memory;
mod scripts;
mod unread;
