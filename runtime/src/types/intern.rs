//! Keeping one copy of each expression, and remembering what was worked out from them.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, Hash, Hasher},
    sync::{Mutex, PoisonError},
};

/// A multiplicative hash. Keys are a few words, mostly addresses.
#[derive(Clone, Copy, Default)]
pub(super) struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

type Words = BuildHasherDefault<WordHasher>;
pub(super) type Map<K, V> = HashMap<K, V, Words>;

#[inline]
pub(super) fn hash_of(value: impl Hash) -> u64 {
    Words::new().hash_one(value)
}

/// Values that live as long as the process, so that equal ones have one address.
pub(super) struct Interner<T: 'static>(Mutex<HashSet<&'static T, Words>>);

impl<T: Eq + Hash> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(HashSet::with_hasher(Words::new())))
    }

    pub fn find<K: Eq + Hash>(&self, key: &K) -> Option<&'static T>
    where
        &'static T: std::borrow::Borrow<K>,
    {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(key).copied()
    }

    pub fn intern(&self, value: T) -> &'static T {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(&value).copied().unwrap_or_else(|| {
            let kept = &*Box::leak(Box::new(value));
            all.insert(kept);
            kept
        })
    }
}

/// The recent results of a pure function. It is emptied when it is full.
pub(super) struct Memo<K, V>(RefCell<Map<K, V>>);

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    const CAPACITY: usize = 1 << 14;

    pub const fn new() -> Self {
        Self(RefCell::new(Map::with_hasher(Words::new())))
    }

    #[inline]
    pub fn get_or(&self, key: K, compute: impl FnOnce() -> V) -> V {
        if let Some(&value) = self.0.borrow().get(&key) {
            return value;
        }
        let value = compute();
        let mut results = self.0.borrow_mut();
        if results.len() >= Self::CAPACITY {
            results.clear();
        }
        results.insert(key, value);
        value
    }
}
