//! Lists every text file under `data/`, so that the built-in packs are compiled into the library.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn list(folder: &str, found: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if Path::new(&path).is_dir() {
            list(&path, found)?;
        } else if path.ends_with(".txt") {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=data");
    // Windows gives a program an eighth of the stack that Linux does, and rules are compiled by recursion.
    if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
    let mut paths = Vec::new();
    list("data", &mut paths)?;
    paths.sort();
    let mut code = String::from("&[\n");
    for path in &paths {
        if let Some((pack, within)) = path.trim_start_matches("data/").split_once('/') {
            let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})");
            writeln!(code, "({pack:?}, {within:?}, include_bytes!({file})),")?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("built_in.rs"), code + "]")?)
}
