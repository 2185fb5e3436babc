//! What the caller has been given and has not yet released.
//!
//! - An empty table holds no memory, so a program that releases everything is clean under a leak checker.
//! - The lock is held only to look up, never while a request runs or a value is dropped.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Table<K, V>(Mutex<BTreeMap<K, V>>);

/// Locks, even after a panic: nothing here is left half changed by one.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: Ord, V> Table<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn insert(&self, key: K, value: V) {
        lock(&self.0).insert(key, value);
    }

    pub fn get(&self, key: &K) -> Option<V>
    where
        V: Clone,
    {
        lock(&self.0).get(key).cloned()
    }

    pub fn remove(&self, key: &K) -> Option<V> {
        let mut entries = lock(&self.0);
        let removed = entries.remove(key);
        if entries.is_empty() {
            *entries = BTreeMap::new();
        }
        removed
    }
}
