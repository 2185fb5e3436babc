//! The sorts of name that a rule set can change. Each sort has its own set of names.

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Function,
    Argument,
    Trait,
    Template,
    Hook,
    Step,
    Gate,
    Constant,
    Lifetime,
    Field,
    Property,
    Message,
    Id,
}

/// The word for each sort in an `Alias`, `Added` or `Replaces` key.
pub(crate) const SORT_WORDS: &[(&str, Sort)] = &[
    ("function", Sort::Function),
    ("argument", Sort::Argument),
    ("trait", Sort::Trait),
    ("template", Sort::Template),
    ("hook", Sort::Hook),
    ("step", Sort::Step),
    ("gate", Sort::Gate),
    ("constant", Sort::Constant),
    ("lifetime", Sort::Lifetime),
    ("field", Sort::Field),
    ("property", Sort::Property),
    ("message", Sort::Message),
    ("id", Sort::Id),
    // `condition X` is short for `id Condition.X`.
    ("condition", Sort::Id),
];

impl Sort {
    pub fn word(self) -> &'static str {
        SORT_WORDS.iter().find(|(_, sort)| *sort == self).map_or("", |(word, _)| word)
    }

    /// Whether the name belongs to something, as a step does to its hook.
    pub fn has_owner(self) -> bool {
        matches!(self, Self::Argument | Self::Step | Self::Field | Self::Id)
    }

    /// Whether names of the two different sorts can stand in the same place.
    ///
    /// In `b has X`, `X` may be a trait, a constant or an ID. In `Order = X`, it may be a step or an ID.
    pub fn competes_with(self, other: Self) -> bool {
        let follows_has = |sort| matches!(sort, Self::Trait | Self::Constant | Self::Id);
        let is_an_entry = |sort| matches!(sort, Self::Step | Self::Id);
        self != other
            && ((follows_has(self) && follows_has(other)) || (is_an_entry(self) && is_an_entry(other)))
    }
}
