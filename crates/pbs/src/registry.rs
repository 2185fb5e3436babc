//! Records of one kind, in the order they were defined, and the integers that stand for them.
//!
//! - A name is looked up once; after that an [`Id`] indexes an array.
//! - A registry never shrinks, so its IDs stay in range.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

/// The most records of one kind that a pack may have.
pub const MAX_RECORDS: usize = u16::MAX as usize;

/// A record's position in its [`Registry`]. It means nothing in another pack.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T> {
    index: u16,
    #[serde(skip)]
    kind: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    /// The ID at a position. Indexing a registry with it panics if the position is out of range there.
    pub const fn from_index(index: u16) -> Self {
        Self { index, kind: PhantomData }
    }

    /// The position, counted from 0.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

// These traits are written by hand, because deriving them would demand the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

/// The first record.
impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::from_index(0)
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<T> Eq for Id<T> {}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.index.cmp(&other.index)
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index)
    }
}

/// The records of one kind, by key: the ID written in their section's header.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Registry<T>(IndexMap<Box<str>, T, FxBuildHasher>);

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<T> Registry<T> {
    /// The ID of the record with exactly this key.
    pub fn find(&self, key: &str) -> Option<Id<T>> {
        self.0.get_index_of(key).map(|index| Id::from_index(index as u16))
    }

    /// Like [`find`](Self::find), but failing an exact match it ignores ASCII case.
    pub fn find_ignoring_case(&self, key: &str) -> Option<Id<T>> {
        self.find(key).or_else(|| self.ids().find(|&id| self.key(id).eq_ignore_ascii_case(key)))
    }

    /// The record with exactly this key.
    pub fn get(&self, key: &str) -> Option<&T> {
        self.0.get(key)
    }

    /// The key of a record.
    ///
    /// # Panics
    /// If `id` comes from another pack and is out of range here.
    pub fn key(&self, id: Id<T>) -> &str {
        self.0.get_index(id.index()).expect("an ID from another pack").0
    }

    /// The key nearest to a misspelt one.
    pub fn closest(&self, key: &str) -> Option<&str> {
        crate::closest(key, self.keys())
    }

    /// How many records there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Every ID, in order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id<T>> + DoubleEndedIterator + Clone + use<T> {
        (0..self.len() as u16).map(Id::from_index)
    }

    /// Every key, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.keys().map(|key| &**key)
    }

    /// Every record, in order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.0.values()
    }

    /// Every record with its ID, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<T>, &T)> + Clone {
        self.ids().zip(self.values())
    }

    /// The ID of `key`, after adding a blank record if it is new. `None` if the registry is full.
    pub(crate) fn declare(&mut self, key: &str) -> Option<Id<T>>
    where
        T: Default,
    {
        if self.len() < MAX_RECORDS {
            let entry = self.0.entry(key.into());
            let id = Id::from_index(entry.index() as u16);
            entry.or_default();
            return Some(id);
        }
        self.find(key)
    }

    /// Makes room for so many more records.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.0.reserve(count.min(MAX_RECORDS));
    }

    pub(crate) fn edit(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<T> Index<Id<T>> for Registry<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}
