//! Converts between paths and the `file:` URIs by which editors name files.
//!
//! - The conversions work on text, so that those of Windows are tested on every system.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The path that a URI names, if it names a file that this system can reach.
pub fn path_of_uri(uri: &str) -> Option<PathBuf> {
    decode(uri, cfg!(windows)).map(PathBuf::from)
}

/// The URI of an absolute path.
pub fn uri_of_path(path: &Path) -> String {
    encode(&path.to_string_lossy(), cfg!(windows))
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic())
}

fn decode(uri: &str, windows: bool) -> Option<String> {
    let (_, rest) = uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let decoded = percent_decode_str(rest).decode_utf8().ok()?;
    let (host, path) = match decoded.strip_prefix("//") {
        Some(rest) if windows && has_drive(rest) => return Some(rest.replace('/', "\\")),
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", &*decoded),
    };
    let without_slash = path.strip_prefix('/')?;
    let is_local = matches!(host, "" | "localhost");
    if !windows {
        return is_local.then(|| path.to_owned());
    }
    let local = if has_drive(without_slash) { without_slash } else { path };
    let whole = if is_local { local.to_owned() } else { format!("//{host}{path}") };
    Some(whole.replace('/', "\\"))
}

fn encode(path: &str, windows: bool) -> String {
    let path = if windows { path.replace('\\', "/") } else { path.to_owned() };
    let on_share = path.strip_prefix("//?/UNC/");
    let local = path.strip_prefix("//?/").unwrap_or(&path);
    let (start, rest) = match on_share.or_else(|| local.strip_prefix("//")) {
        Some(on_share) if windows => ("file://", on_share),
        _ => ("file:///", local.trim_start_matches('/')),
    };
    format!("{start}{}", utf8_percent_encode(rest, ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editors_spelling_of_a_windows_path_is_read() {
        for uri in [
            "file:///C%3A/Mi%20Pok%C3%A9mon/PBS/moves.txt",
            "file:///C:/Mi%20Pok%c3%a9mon/PBS/moves.txt",
            "file:/C:/Mi Pokémon/PBS/moves.txt",
            "file://C:/Mi%20Pokémon/PBS/moves.txt",
            "FILE://localhost/C:/Mi%20Pokémon/PBS/moves.txt",
        ] {
            assert_eq!(decode(uri, true).unwrap(), r"C:\Mi Pokémon\PBS\moves.txt", "{uri}");
        }
        assert_eq!(decode("file://nas/juegos/a.txt", true).unwrap(), r"\\nas\juegos\a.txt");
    }

    #[test]
    fn windows_paths_lose_the_prefix_of_a_canonical_path() {
        for path in [r"C:\Mi Pokémon\#1.txt", r"\\?\C:\Mi Pokémon\#1.txt"] {
            assert_eq!(encode(path, true), "file:///C:/Mi%20Pok%C3%A9mon/%231.txt");
        }
        for path in [r"\\nas\juegos\a.txt", r"\\?\UNC\nas\juegos\a.txt"] {
            assert_eq!(encode(path, true), "file://nas/juegos/a.txt");
        }
    }

    #[test]
    fn only_local_files_have_a_path_on_unix() {
        assert_eq!(decode(&encode("/año 1/100%?.txt", false), false).unwrap(), "/año 1/100%?.txt");
        for uri in ["untitled:Untitled-1", "git:/a.txt", "file://nas/a.txt", "file:a.txt", "file:///%FF", ""]
        {
            assert_eq!(decode(uri, false), None, "{uri}");
        }
    }
}
