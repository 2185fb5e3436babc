//! A record of the names that loading resolves, for editors.
//!
//! - The log is off unless asked for, and then costs one test for each name.
//! - A name is logged with the kind that was sought, whether or not it was found, and may be logged twice.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::{Sources, Span};

/// What a place does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// It defines it, or adds to its definition.
    Defines,
    /// It refers to it.
    Uses,
    /// It is a flag. The kind is that of the record that has it.
    Flag,
    /// It is a value that only the game's scripts read, so it may hold any name.
    Opaque,
}

/// One name in one file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Mention {
    /// Where the name is.
    pub span: Span,
    /// What the place does with it.
    pub role: Role,
    /// What it names. A kind of ID is spelt as in rule files, such as `Move`. Anything else is in lower case,
    /// such as `hook` or `field of Side`.
    pub kind: Cow<'static, str>,
}

/// A part of a flag that is an ID, and its kind.
type FlagPart = (Range<u32>, String);

#[derive(Debug, Default)]
struct Found {
    mentions: Vec<Mention>,
    /// By the kind that has the flag and the flag.
    in_flags: FxHashMap<(String, String), Vec<FlagPart>>,
    offers: BTreeSet<(String, String)>,
}

#[derive(Debug)]
struct Shared {
    probe: Option<String>,
    found: Mutex<Found>,
}

/// Where the loaders note each [`Mention`]. Clones share their contents, and the default notes nothing.
#[derive(Clone, Debug, Default)]
pub struct MentionLog(Option<Arc<Shared>>);

impl MentionLog {
    /// A log that keeps every mention.
    pub fn recording() -> Self {
        Self(Some(Arc::new(Shared { probe: None, found: Mutex::default() })))
    }

    /// A log that keeps only the names that would have been right where the made-up name `probe` stands.
    pub fn probing(probe: &str) -> Self {
        Self(Some(Arc::new(Shared { probe: Some(probe.to_owned()), found: Mutex::default() })))
    }

    /// Whether it notes anything.
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Whether mentions are kept.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.0.as_ref().is_some_and(|shared| shared.probe.is_none())
    }

    /// What has been found, if the log is on.
    fn found(&self) -> Option<MutexGuard<'_, Found>> {
        let shared = self.0.as_ref()?;
        // A panic in another thread leaves the lists whole, so they can still be used.
        Some(shared.found.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Notes a mention.
    #[inline]
    pub fn note(&self, role: Role, kind: &'static str, span: Span) {
        if self.is_recording() {
            self.keep(Mention { span, role, kind: kind.into() });
        }
    }

    /// Notes a mention of a kind whose name has to be made.
    #[inline]
    pub fn note_with(&self, role: Role, kind: impl FnOnce() -> String, span: Span) {
        if self.is_recording() {
            self.keep(Mention { span, role, kind: kind().into() });
        }
    }

    fn keep(&self, mention: Mention) {
        if let Some(mut found) = self.found() {
            found.mentions.push(mention);
        }
    }

    /// Notes that, wherever a record of the kind `owner` has `flag`, that part of it is an ID of `kind`.
    pub fn note_in_flag(&self, owner: &str, flag: &str, part: Range<usize>, kind: &str) {
        // Forms are records of the same files as species.
        let owner = if owner == "Form" { "Species" } else { owner };
        let Some(mut found) = self.found() else { return };
        let range = part.start as u32..part.end as u32;
        let parts = found.in_flags.entry((owner.into(), flag.into())).or_default();
        parts.push((range, kind.to_owned()));
    }

    /// Whether `name` is the probe.
    #[inline]
    pub fn is_probe(&self, name: &str) -> bool {
        self.0.as_ref().is_some_and(|shared| shared.probe.as_deref() == Some(name))
    }

    /// Says which names of `kind` could stand in place of `name`, which is unknown. An empty name stands for
    /// every name of the kind.
    pub fn offer<'n>(&self, name: &str, kind: &str, names: impl IntoIterator<Item = &'n str>) {
        if !self.is_probe(name) {
            return;
        }
        let Some(mut found) = self.found() else { return };
        for known in names {
            if known != name {
                found.offers.insert((known.to_owned(), kind.to_owned()));
            }
        }
    }

    /// Takes the names offered for the probe, sorted, each with its kind if that was given.
    pub fn take_offers(&self) -> Vec<(String, String)> {
        let Some(mut found) = self.found() else { return Vec::new() };
        std::mem::take(&mut found.offers).into_iter().collect()
    }

    /// Takes the mentions, sorted by place and without repeats.
    pub fn take(&self, sources: &Sources) -> Vec<Mention> {
        let Some(mut found) = self.found() else { return Vec::new() };
        let Found { mut mentions, in_flags, .. } = std::mem::take(&mut *found);

        // Only the rules know which part of a flag is an ID, and they are loaded after the flags are noted.
        let mut arguments = Vec::new();
        for flag in mentions.iter().filter(|mention| mention.role == Role::Flag) {
            let key = (flag.kind.to_string(), sources.slice(flag.span).to_owned());
            let Some(parts) = in_flags.get(&key) else { continue };
            for (part, kind) in parts {
                let span = Span {
                    start: flag.span.start + part.start,
                    end: flag.span.start + part.end,
                    ..flag.span
                };
                arguments.push(Mention { span, role: Role::Uses, kind: kind.clone().into() });
            }
        }
        mentions.extend(arguments);
        mentions.sort();
        mentions.dedup();
        mentions
    }
}
