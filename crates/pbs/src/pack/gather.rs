//! Follows `Extends` and `Needs` to find a pack's layers.
//!
//! - Bases come before what extends them, in the order listed, and a shared base comes once.
//! - The pack itself comes after its bases, and only mods come after it.

use super::listing::Listing;
use super::manifest::{Bases, Manifest};
use super::names::MANIFEST;
use super::source::Identity;
use super::{LoadError, MAX_FILES, MAX_NESTING, PackSource, Stack, StackOptions};
use crate::Decoded;

impl Stack {
    /// Finds `pack`'s layers and decodes their files.
    pub fn gather(pack: &PackSource, options: &StackOptions) -> Result<Self, LoadError> {
        let stack = Stack { mentions: options.mentions.clone(), ..Stack::default() };
        let mut gatherer = Gatherer { options, stack, open: Vec::new(), done: Vec::new(), at_mods: false };
        gatherer.add(pack, false, None)?;
        gatherer.at_mods = true;
        for pack in &options.mods {
            let built_in = options.built_in.values().any(|known| known.is_same_as(pack));
            gatherer.add(pack, built_in, None)?;
        }
        Ok(gatherer.stack)
    }
}

struct Gatherer<'a> {
    options: &'a StackOptions,
    stack: Stack,
    /// The packs whose bases are being added, with their labels.
    open: Vec<(Identity, String)>,
    done: Vec<Identity>,
    /// Whether the pack itself is done, so that its rule sets are settled.
    at_mods: bool,
}

/// A base that is asked for.
struct Wanted {
    name: String,
    /// The file and line that name it. A default and `--rules` have none.
    place: Option<String>,
}

impl Wanted {
    fn listed(bases: &Bases) -> impl Iterator<Item = Self> {
        bases.names.iter().map(|name| Self { name: name.clone(), place: Some(bases.place.clone()) })
    }

    fn chosen(names: &[String]) -> impl Iterator<Item = Self> {
        names.iter().map(|name| Self { name: name.clone(), place: None })
    }
}

impl Gatherer<'_> {
    /// Adds `pack` after its bases. `asked_at` is the file and line that name it.
    fn add(&mut self, pack: &PackSource, built_in: bool, asked_at: Option<&str>) -> Result<(), LoadError> {
        let identity = pack.identity();
        if let Some(start) = self.open.iter().position(|(open, _)| *open == identity) {
            // Only an `Extends` line can be at fault: a default or `--rules` may well name the pack itself.
            let Some(place) = asked_at else { return Ok(()) };
            let chain = self.open[start..].iter().map(|(_, label)| label.clone()).chain([pack.label()]);
            return Err(LoadError::Cycle { place: place.to_owned(), chain: chain.collect() });
        }
        if self.done.contains(&identity) {
            return Ok(());
        }
        if self.open.len() > MAX_NESTING || self.done.len() > MAX_FILES {
            return Err(LoadError::too_many(pack.label()));
        }
        let listing = Listing::of(pack)?;
        let mut manifest = Manifest::default();
        if listing.has(MANIFEST) {
            let bytes = pack.read(MANIFEST)?;
            manifest = Manifest::parse(&pack.shown_path(MANIFEST), Decoded::new(&bytes).text())?;
        }
        let bases = self.bases(&manifest);
        self.open.push((identity.clone(), pack.label()));
        for wanted in bases {
            let base = self.find(&wanted, pack)?;
            let is_built_in = self.options.built_in.contains_key(&wanted.name);
            self.add(&base, is_built_in, wanted.place.as_deref())?;
        }
        self.open.pop();
        self.done.push(identity);
        self.stack.add_layer(pack, &listing, manifest, built_in)
    }

    /// The bases of the pack that is about to be opened, in order.
    fn bases(&self, manifest: &Manifest) -> Vec<Wanted> {
        let mut bases: Vec<_> = manifest.needs.iter().flat_map(Wanted::listed).collect();
        let is_the_pack_itself = self.open.is_empty() && !self.at_mods;
        if is_the_pack_itself && !self.options.rules.is_empty() {
            bases.extend(Wanted::chosen(&self.options.rules));
        } else if let Some(extends) = &manifest.extends {
            bases.extend(Wanted::listed(extends));
        } else if !self.at_mods {
            bases.extend(Wanted::chosen(&self.options.default_bases));
        }
        bases
    }

    fn find(&self, wanted: &Wanted, asker: &PackSource) -> Result<PackSource, LoadError> {
        if let Some(pack) = self.options.built_in.get(&wanted.name) {
            return Ok(pack.clone().seen_from(asker));
        }
        let found = match wanted.place {
            // A pack.txt written on one system must work on the others.
            Some(_) => asker.relative(&wanted.name.replace('\\', "/")),
            None => asker.neighbour(&wanted.name),
        };
        found.ok_or_else(|| LoadError::UnknownBase {
            name: wanted.name.clone(),
            place: wanted.place.clone(),
            built_in: self.options.built_in.keys().cloned().collect(),
        })
    }
}
