//! A small monster RPG on the demo pack. It has no rule of its own: it keeps the records and asks the player.
//!
//! Run it with `cargo run --example rpg`, and type `help`. It saves to `rpg-save.json`, or to the file that you name.

mod battle;
mod game;
mod pack;
mod saving;

use std::io::{BufRead, stdin};
use std::time::{SystemTime, UNIX_EPOCH};

fn main() -> game::Result<()> {
    let save_file = std::env::args_os().nth(1).unwrap_or("rpg-save.json".into());
    let seed = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();
    let mut game = game::Game::new(save_file.into(), seed)?;
    println!("{}", game::HELP);
    for line in stdin().lock().lines() {
        let line = line?;
        if line.trim() == "quit" {
            break;
        }
        match game.command(&line) {
            Ok(lines) => println!("{}", lines.join("\n")),
            Err(error) => println!("{error}"),
        }
    }
    Ok(())
}
