//! `rulepack FOLDER`, which is what Windows runs when a folder is dropped on the program.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use rulepack::pbs::{Lang, text};

use super::common::message;

/// Whether the first argument is a file or a folder, and no command. A command wins over a folder of its name.
pub fn starts_with_a_game(arguments: &[OsString], commands: &clap::Command) -> bool {
    let Some(first) = arguments.get(1) else { return false };
    let is_command = first == "help" || commands.find_subcommand(first).is_some();
    let is_option = first.as_encoded_bytes().starts_with(b"-");
    // A path that does not exist still gets `check`'s message about it, but a misspelt command gets clap's.
    let is_path = Path::new(first).exists() || Path::new(first).components().count() > 1;
    is_path && !is_command && !is_option
}

/// Waits for Enter, because Windows closes the window that it opened for us as soon as we end.
pub fn keep_window_open(lang: Lang) {
    let is_watched = io::stdin().is_terminal() && io::stdout().is_terminal();
    if cfg!(windows) && is_watched {
        message(text!("\nPress Enter to close.", "\nPulsa Intro para cerrar.").get(lang));
        // However the input ends, the person is done.
        let _ = io::stdin().read_line(&mut String::new());
    }
}
