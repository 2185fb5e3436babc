//! Follows a name to its definitions and to its uses.

use rulepack_pbs::{Role, Span};

use super::Analysis;

impl Analysis {
    /// The records and the rules that define the name at `cursor`.
    pub fn definitions(&self, cursor: Span) -> Vec<Span> {
        self.places_of_name(cursor, |role| role == Role::Defines)
    }

    /// Every use of the name at `cursor`, and its definitions too if `with_definitions` is set.
    pub fn references(&self, cursor: Span, with_definitions: bool) -> Vec<Span> {
        self.places_of_name(cursor, |role| with_definitions || role != Role::Defines)
    }

    fn places_of_name(&self, cursor: Span, is_wanted: impl Fn(Role) -> bool) -> Vec<Span> {
        let Some(index) = self.index() else { return Vec::new() };
        let Some((symbol, _)) = index.at(cursor) else { return Vec::new() };
        let wanted = index.of(symbol).filter(|name| is_wanted(name.role));
        let mut places: Vec<_> = wanted.map(|name| name.span).collect();
        places.dedup();
        // Some editors go straight to the first, which should be the user's own.
        places.sort_by_key(|span| self.is_built_in(span.file));
        places
    }
}
