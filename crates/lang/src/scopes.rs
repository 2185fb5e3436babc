//! Which hooks and handlers are open at each point of the code, worked out as it is compiled.
//!
//! - A running program keeps no record of them: the chain is read off its return addresses when needed.

use crate::{Site, SiteInfo, SiteKind};

/// A point in compiled code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub site: Site,
    /// The innermost scope of its own function.
    scope: Option<u32>,
}

#[derive(Debug)]
struct Scope {
    site: Site,
    parent: Option<u32>,
    /// The innermost handler among this scope and its parents.
    handler: Option<Site>,
}

/// The scopes of all functions.
#[derive(Debug, Default)]
pub(crate) struct Scopes {
    all: Vec<Scope>,
    open: Option<u32>,
}

impl Scopes {
    pub fn enter(&mut self, site: Site, sites: &[SiteInfo]) {
        let is_handler = matches!(sites[site.0 as usize].kind, SiteKind::Handler(..));
        let handler = if is_handler { Some(site) } else { self.handler(self.place(site)) };
        self.all.push(Scope { site, parent: self.open, handler });
        self.open = Some(self.all.len() as u32 - 1);
    }

    pub fn leave(&mut self) {
        self.open = self.open.and_then(|scope| self.all[scope as usize].parent);
    }

    /// Opens again the scopes that were open at `place`.
    pub fn return_to(&mut self, place: Place) {
        self.open = place.scope;
    }

    /// `site`, inside the scopes that are open now.
    pub fn place(&self, site: Site) -> Place {
        Place { site, scope: self.open }
    }

    /// The innermost handler around a place, within its function.
    pub fn handler(&self, place: Place) -> Option<Site> {
        self.all[place.scope? as usize].handler
    }

    /// All that is open, outermost first, given the place of each active function, innermost first.
    pub fn chain(&self, places: impl Iterator<Item = Place>) -> Vec<Site> {
        let parent = |&scope: &u32| self.all[scope as usize].parent;
        let scopes = places.flat_map(|place| std::iter::successors(place.scope, parent));
        let mut chain: Vec<_> = scopes.map(|scope| self.all[scope as usize].site).collect();
        chain.reverse();
        chain
    }
}
