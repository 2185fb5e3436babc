//! `--help`, and mistakes in a command line, in the user's language.
//!
//! clap writes only English. So its text is translated phrase by phrase, from a list that a test keeps complete.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::io::Write;

use clap::builder::{Arg, Command};
use rulepack::pbs::Lang;

use super::common::{message, stdout, system_lang};

/// For each language but English, by its code: a phrase on one line, and its translation on the next.
const TRANSLATIONS: [(&str, &str); 1] = [("es", include_str!("es.txt"))];

/// Each English phrase with its translation. The longest come first, since they may hold shorter ones.
fn phrases(lang: Lang) -> Vec<(&'static str, &'static str)> {
    let list = TRANSLATIONS.iter().find(|(code, _)| *code == lang.code()).map_or("", |(_, list)| list);
    let lines = Vec::from_iter(list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')));
    let mut phrases = Vec::from_iter(lines.as_chunks().0.iter().map(|&[english, other]| (english, other)));
    phrases.sort_by_key(|(english, _)| Reverse(english.len()));
    phrases
}

/// The language that a command line asks for. It is needed before the line is parsed, and when it cannot be.
pub fn lang_of(arguments: &[OsString]) -> Lang {
    let mut parts =
        arguments.iter().filter_map(|argument| argument.to_str()).flat_map(|it| it.splitn(2, '='));
    let code = parts.find(|part| *part == "--lang").and_then(|_| parts.next());
    code.and_then(Lang::from_code).unwrap_or_else(system_lang)
}

/// Translates names such as `<FILE>` before clap lays out the help, so that its columns stay straight.
pub fn with_value_names(command: Command, lang: Lang) -> Command {
    rename_values(command, &phrases(lang))
}

fn rename_values(command: Command, phrases: &[(&'static str, &'static str)]) -> Command {
    let rename = |argument: Arg| {
        let Some([name]) = argument.get_value_names() else { return argument };
        let shown = format!("<{name}>");
        match phrases.iter().find(|(english, _)| *english == shown) {
            Some((_, translated)) => argument.value_name(translated.trim_matches(['<', '>'])),
            None => argument,
        }
    };
    command.mut_args(rename).mut_subcommands(|inner| rename_values(inner, phrases))
}

fn translate(english: &str, lang: Lang) -> String {
    let mut text = english.to_owned();
    for (phrase, translation) in phrases(lang) {
        text = text.replace(phrase, translation);
    }
    text
}

/// Prints the help, the version or the mistake that stopped clap.
pub fn print(stopped: &clap::Error, lang: Lang) {
    // With the stream closed there is nobody left to tell.
    if phrases(lang).is_empty() {
        let _ = stopped.print();
        return;
    }
    let text = translate(&stopped.to_string(), lang);
    if stopped.use_stderr() {
        message(text.trim_end());
    } else {
        let _ = stdout().write_all(text.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    /// Every line of prose in the help of a command and of those under it.
    fn prose(command: &Command, lines: &mut Vec<String>) {
        let mut texts = vec![command.get_about(), command.get_long_about(), command.get_after_help()];
        let values = Vec::from_iter(command.get_arguments().flat_map(Arg::get_possible_values));
        texts.extend(values.iter().map(|value| value.get_help()));
        for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
            texts.extend([argument.get_help(), argument.get_long_help()]);
        }
        for text in texts.into_iter().flatten().map(ToString::to_string) {
            lines.extend(text.lines().map(|line| line.trim().trim_end_matches('.').to_owned()));
        }
        command.get_subcommands().for_each(|inner| prose(inner, lines));
    }

    #[test]
    fn all_of_the_help_is_translated() {
        let mut lines = Vec::new();
        prose(&Cli::command(), &mut lines);
        let known = phrases(Lang::Es);
        lines.retain(|line| !line.is_empty() && !known.iter().any(|(english, _)| english == line));
        assert!(lines.is_empty(), "add these to es.txt:\n{}", lines.join("\n"));
    }

    #[test]
    fn mistakes_in_a_command_line_are_translated_whole() {
        for (line, wanted) in [
            ("chek", "error: no existe la orden 'chek'\n\n  consejo: hay una orden parecida: 'check'"),
            ("damage", "error: faltan estos argumentos obligatorios:\n  <PAQUETE>\n  <ATACANTE>"),
            ("check --fix --watch", "error: el argumento '--fix' no se puede usar con '--watch'"),
            ("check --config", "error: falta un valor para '--config <ARCHIVO>'\n"),
            ("check a b", "error: no se esperaba el argumento 'b'\n"),
            (
                "sim --size 7",
                "error: no sirve el valor '7' para '--size <1..3>': 7 no está en el intervalo 1-3",
            ),
            ("sim --shard 3", "error: no sirve el valor '3' para '--shard <I/N>': escribe "),
            (
                "tournament --policy x",
                "error: no sirve el valor 'x' para '--policy <POLÍTICA>': usa `random`",
            ),
            (
                "sim --battles x",
                "error: no sirve el valor 'x' para '--battles <N>': escribe un número entero",
            ),
        ] {
            let arguments = ["rulepack"].into_iter().chain(line.split(' '));
            let command = with_value_names(Cli::command(), Lang::Es);
            let shown =
                translate(&command.try_get_matches_from(arguments).unwrap_err().to_string(), Lang::Es);
            assert!(shown.starts_with(wanted), "{shown}");
            assert!(shown.ends_with("Para saber más, prueba con '--help'.\n"), "{shown}");
        }
    }

    #[test]
    fn the_language_is_found_in_either_spelling() {
        for line in ["rulepack --lang es check", "rulepack check --help --lang=es"] {
            assert_eq!(lang_of(&Vec::from_iter(line.split(' ').map(OsString::from))), Lang::Es);
        }
    }
}
