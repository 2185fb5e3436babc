//! Follows `Extends` and `Needs` to find a pack's layers.
//!
//! - Bases come before what extends them, in the order listed, and a shared base comes once.
//! - The pack itself comes after its bases, and only mods come after it.

use super::listing::Listing;
use super::manifest::{Bases, Manifest};
use super::names::MANIFEST;
use super::source::Identity;
use super::{LayerReason, LoadError, MAX_FILES, MAX_NESTING, PackSource, Stack, StackOptions};
use crate::{Decoded, GamePlace};

/// A game, and the rule sets for its plugins.
type Selection = (PackSource, Vec<String>);

impl Stack {
    /// Finds `pack`'s layers and decodes their files.
    pub fn gather(pack: &PackSource, options: &StackOptions) -> Result<Self, LoadError> {
        Self::gather_selected(pack, options, &[])
    }

    /// Like [`gather`](Self::gather). A game that names no bases gets its selection on top of the default ones.
    pub(crate) fn gather_selected(
        pack: &PackSource,
        options: &StackOptions,
        selections: &[Selection],
    ) -> Result<Self, LoadError> {
        let stack = Stack { mentions: options.mentions.clone(), ..Stack::default() };
        let mut gatherer =
            Gatherer { options, selections, stack, open: Vec::new(), done: Vec::new(), at_mods: false };
        gatherer.add(pack, Arrival::new(LayerReason::Own))?;
        gatherer.at_mods = true;
        for pack in &options.mods {
            let mut arrival = Arrival::new(LayerReason::Mod);
            let known = options.built_in.iter().find(|(_, known)| known.is_same_as(pack));
            arrival.built_in_name = known.map(|(name, _)| name.clone());
            gatherer.add(pack, arrival)?;
        }
        Ok(gatherer.stack)
    }
}

struct Gatherer<'a> {
    options: &'a StackOptions,
    selections: &'a [Selection],
    stack: Stack,
    /// The packs whose bases are being added, with their labels.
    open: Vec<(Identity, String)>,
    done: Vec<Identity>,
    /// Whether the pack itself is done, so that its rule sets are settled.
    at_mods: bool,
}

/// How a layer came to be in the stack. [`Layer`](super::Layer) explains each field.
pub(super) struct Arrival {
    pub reason: LayerReason,
    pub named_at: Option<GamePlace>,
    pub built_in_name: Option<String>,
    pub is_for_plugin: bool,
}

impl Arrival {
    fn new(reason: LayerReason) -> Self {
        Self { reason, named_at: None, built_in_name: None, is_for_plugin: false }
    }
}

/// A base that is asked for.
struct Wanted {
    name: String,
    reason: LayerReason,
    /// The file and line that name it. A default and `--rules` have none.
    place: Option<GamePlace>,
}

impl Wanted {
    fn listed(bases: &Bases) -> impl Iterator<Item = Self> {
        let reason = LayerReason::Manifest;
        bases.names.iter().map(move |name| Self {
            name: name.clone(),
            reason,
            place: Some(bases.place.clone()),
        })
    }

    fn chosen(names: &[String], reason: LayerReason) -> impl Iterator<Item = Self> {
        names.iter().map(move |name| Self { name: name.clone(), reason, place: None })
    }
}

impl Gatherer<'_> {
    /// Adds `pack` after its bases.
    fn add(&mut self, pack: &PackSource, arrival: Arrival) -> Result<(), LoadError> {
        let identity = pack.identity();
        if let Some(start) = self.open.iter().position(|(open, _)| *open == identity) {
            // Only an `Extends` line can be at fault: a default or `--rules` may well name the pack itself.
            let Some(place) = arrival.named_at else { return Ok(()) };
            let chain = self.open[start..].iter().map(|(_, label)| label.clone()).chain([pack.label()]);
            return Err(LoadError::Cycle { place: place.to_string(), chain: chain.collect() });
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
        let bases = self.bases(pack, &manifest);
        self.open.push((identity.clone(), pack.label()));
        for wanted in bases {
            let base = self.find(&wanted, pack)?;
            let built_in = self.options.built_in.contains_key(&wanted.name);
            let base_arrival = Arrival {
                reason: wanted.reason,
                named_at: wanted.place,
                built_in_name: built_in.then_some(wanted.name),
                is_for_plugin: arrival.is_for_plugin || wanted.reason == LayerReason::Plugin,
            };
            self.add(&base, base_arrival)?;
        }
        self.open.pop();
        self.done.push(identity);
        self.stack.add_layer(pack, &listing, manifest, arrival)
    }

    /// The bases of the pack that is about to be opened, in order.
    fn bases(&self, pack: &PackSource, manifest: &Manifest) -> Vec<Wanted> {
        let mut bases: Vec<_> = manifest.needs.iter().flat_map(Wanted::listed).collect();
        let is_the_pack_itself = self.open.is_empty() && !self.at_mods;
        if is_the_pack_itself && !self.options.rules.is_empty() {
            bases.extend(Wanted::chosen(&self.options.rules, LayerReason::Chosen));
        } else if let Some(extends) = &manifest.extends {
            bases.extend(Wanted::listed(extends));
        } else if !self.at_mods {
            bases.extend(Wanted::chosen(&self.options.default_bases, LayerReason::Default));
            for (_, names) in self.selections.iter().filter(|(game, _)| game.is_same_as(pack)) {
                bases.extend(Wanted::chosen(names, LayerReason::Plugin));
            }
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
            place: wanted.place.as_ref().map(GamePlace::to_string),
            built_in: self.options.built_in.keys().cloned().collect(),
        })
    }
}
