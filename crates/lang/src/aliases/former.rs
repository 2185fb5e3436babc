//! The old names that a compiled program still answers to, for hosts, scenarios and saves.

use super::{Aliases, Sort};

/// The sorts that a host can ask for by name.
const VISIBLE: [Sort; 4] = [Sort::Hook, Sort::Field, Sort::Message, Sort::Id];

/// Old names, and what each stands for now.
pub(crate) struct FormerNames(Vec<FormerName>);

struct FormerName {
    sort: Sort,
    owner: String,
    old: String,
    current: String,
}

impl FormerNames {
    pub fn new(aliases: &Aliases<'_>) -> Self {
        let mut names = Vec::new();
        for entry in aliases.names.iter().filter(|entry| VISIBLE.contains(&entry.sort)) {
            names.extend(entry.old_names.iter().map(|&old| FormerName {
                sort: entry.sort,
                owner: entry.owner.to_owned(),
                old: old.to_owned(),
                current: entry.filed_as().to_owned(),
            }));
        }
        Self(names)
    }

    /// What `name` is called now, which is mostly `name` itself.
    pub fn current<'a>(&'a self, sort: Sort, owner: &str, name: &'a str) -> &'a str {
        let found =
            self.0.iter().find(|known| known.sort == sort && known.old == name && known.owner == owner);
        found.map_or(name, |known| &known.current)
    }
}
