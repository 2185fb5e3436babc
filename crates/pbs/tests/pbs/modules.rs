//! No files of the crate import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The code of each module, without comments, by a path such as `crate::read::legacy`.
struct Modules(BTreeMap<String, String>);

impl Modules {
    fn add_folder(&mut self, folder: &Path, parent: &str) {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let module = match path.file_stem().unwrap().to_str().unwrap() {
                "lib" | "mod" => parent.to_owned(),
                name => format!("{parent}::{name}"),
            };
            if path.is_dir() {
                self.add_folder(&path, &module);
                continue;
            }
            let text = std::fs::read_to_string(path).unwrap();
            let before_tests = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code: Vec<_> = before_tests.filter(|line| !line.trim_start().starts_with("//")).collect();
            self.0.insert(module, code.join("\n"));
        }
    }

    /// The paths in a module that lead into the crate, with `a::{b, c}` written out as two.
    fn paths(&self, module: &str) -> Vec<String> {
        let code = self.0[module].replace("pub(in crate::", "");
        let is_in_path = |c: char| c.is_alphanumeric() || "_:*".contains(c);
        let mut paths = Vec::new();
        let mut rest = code.as_str();
        while let Some(start) = rest.find(is_in_path) {
            let length = rest[start..].find(|c| !is_in_path(c)).unwrap_or(rest.len() - start);
            let path = &rest[start..start + length];
            rest = &rest[start + length..];
            let Some((first, _)) = path.split_once("::") else { continue };
            if !matches!(first, "crate" | "super") && !self.0.contains_key(&format!("{module}::{first}")) {
                continue;
            }
            match rest.strip_prefix('{').filter(|_| path.ends_with("::")) {
                Some(group) => {
                    let names = group[..group.find('}').unwrap()].split(',').map(str::trim);
                    paths.extend(names.filter(|name| !name.is_empty()).map(|name| format!("{path}{name}")));
                }
                None => paths.push(path.to_owned()),
            }
        }
        paths
    }

    /// The modules that `path`, written in `module`, stands for. Re-exports are followed.
    fn resolve(&self, module: &str, path: &str) -> Vec<String> {
        let mut here = module.to_owned();
        for name in path.split("::") {
            let child = format!("{here}::{name}");
            match name {
                "crate" => here = name.to_owned(),
                "super" => here.truncate(here.rfind("::").unwrap()),
                "self" | "*" => {}
                _ if self.0.contains_key(&child) => here = child,
                _ => return self.definers(here, name),
            }
        }
        // A whole module stands for all that is in it.
        let inside = format!("{here}::");
        self.0.keys().filter(|other| **other == here || other.starts_with(&inside)).cloned().collect()
    }

    fn definers(&self, module: String, name: &str) -> Vec<String> {
        let ending = format!("::{name}");
        for path in self.paths(&module) {
            // A macro names the items of its own module by their full paths.
            if path.ends_with(&ending) && path != format!("{module}{ending}") {
                return self.resolve(&module, &path);
            }
        }
        // The root re-exports the records with a `*`. Its other names come from other crates.
        if module == "crate" {
            let found = self.definers("crate::records".to_owned(), name);
            return found.into_iter().filter(|found| found != "crate::records").collect();
        }
        vec![module]
    }

    /// The modules that are in a cycle, or between two cycles.
    fn in_cycles(&self) -> Vec<String> {
        let mut imports = BTreeMap::new();
        for module in self.0.keys() {
            let paths = self.paths(module);
            let mut used: BTreeSet<_> = paths.iter().flat_map(|path| self.resolve(module, path)).collect();
            used.remove(module);
            imports.insert(module.clone(), used);
        }
        // A module that uses none of those that are left, or that none of them uses, is in no cycle.
        loop {
            let left = imports.clone();
            imports.retain(|module, used| {
                let is_used = left.values().any(|others| others.contains(module));
                is_used && used.iter().any(|other| left.contains_key(other))
            });
            if imports.len() == left.len() {
                return imports.into_keys().collect();
            }
        }
    }
}

fn this_crate() -> Modules {
    let mut modules = Modules(BTreeMap::new());
    modules.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "crate");
    modules
}

#[test]
fn the_imports_form_no_cycle() {
    assert_eq!(this_crate().in_cycles(), [""; 0]);
}

#[test]
fn a_cycle_through_a_name_of_the_root_would_be_found() {
    let mut modules = this_crate();
    modules.0.get_mut("crate::registry").unwrap().push_str("\nuse crate::{Span, Species};");
    assert!(modules.in_cycles().contains(&"crate::records::species".to_owned()));
}
