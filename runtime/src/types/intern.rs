//! Keeping one copy of each expression, and remembering what was worked out from them.
//!
//! An entry is kept for the life of the process, unless it is made inside [`scoped`]. It then belongs
//! to that call, and is reached only through a handle that no later entry gets. So a handle that
//! outlives its entry finds nothing, and never something else.

use std::{
    borrow::Borrow,
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, Hash, Hasher},
    ops::Deref,
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    thread::LocalKey,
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

/// Names an entry in one word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle(u64);

impl Handle {
    /// Kept entries are numbered from here. The handles below are for their users' constants.
    const FIRST_KEPT: u64 = 1 << 8;
    const FIRST_TEMPORARY: u64 = 1 << 63;

    pub const fn reserved(number: u8) -> Self {
        Self(number as u64)
    }

    #[inline]
    pub fn is_reserved(self) -> bool {
        self.0 < Self::FIRST_KEPT
    }

    /// Which chunk a kept entry is in, and where. Chunk `n` has `2^n` places.
    #[inline]
    fn place(self) -> (usize, usize) {
        let chunk = (self.0 | 1).ilog2();
        (chunk as usize, (self.0 ^ 1 << chunk) as usize)
    }
}

/// A key, with what was worked out from it when it was first seen.
pub struct Entry<K, S> {
    pub handle: Handle,
    pub key: K,
    pub summary: S,
}

/// An entry that is being read. It stands for its key.
pub enum Held<K: 'static, S: 'static = ()> {
    Kept(&'static Entry<K, S>),
    Temporary(Arc<Entry<K, S>>),
}

impl<K, S> Held<K, S> {
    #[inline]
    pub fn entry(&self) -> &Entry<K, S> {
        match self {
            Self::Kept(entry) => entry,
            Self::Temporary(entry) => entry,
        }
    }
}

impl<K, S> Clone for Held<K, S> {
    fn clone(&self) -> Self {
        match self {
            Self::Kept(entry) => Self::Kept(entry),
            Self::Temporary(entry) => Self::Temporary(Arc::clone(entry)),
        }
    }
}

impl<K, S> Deref for Held<K, S> {
    type Target = K;

    #[inline]
    fn deref(&self) -> &K {
        &self.entry().key
    }
}

impl<K, S> Borrow<K> for Held<K, S> {
    fn borrow(&self) -> &K {
        self
    }
}

impl<K: PartialEq, S> PartialEq for Held<K, S> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<K: Eq, S> Eq for Held<K, S> {}

impl<K: Hash, S> Hash for Held<K, S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        K::hash(self, state);
    }
}

static NEXT_TEMPORARY: AtomicU64 = AtomicU64::new(Handle::FIRST_TEMPORARY);

thread_local! {
    /// How often this thread has entered or left [`scoped`], so that it is odd inside.
    static EPOCH: Cell<u64> = const { Cell::new(0) };
}

/// Runs `work`, whose new entries are temporary, and then `release`. Within another such call, it
/// only runs `work`.
pub(super) fn scoped<R>(work: impl FnOnce() -> R, release: fn()) -> R {
    struct Leave(fn());
    impl Drop for Leave {
        fn drop(&mut self) {
            EPOCH.set(EPOCH.get() + 1);
            self.0();
        }
    }
    if is_scoped() {
        return work();
    }
    EPOCH.set(EPOCH.get() + 1);
    let _leave = Leave(release);
    work()
}

fn is_scoped() -> bool {
    EPOCH.get() % 2 == 1
}

/// The entries of one thread's scope.
pub(super) struct Temporaries<K: 'static, S: 'static = ()> {
    by_key: HashSet<Held<K, S>, Words>,
    by_handle: Map<Handle, Held<K, S>>,
}

impl<K, S> Temporaries<K, S> {
    pub const fn new() -> Self {
        Self {
            by_key: HashSet::with_hasher(Words::new()),
            by_handle: Map::with_hasher(Words::new()),
        }
    }
}

type Chunk<K, S> = Box<[OnceLock<&'static Entry<K, S>>]>;

/// One entry for each distinct key, so that keys compare by handle.
pub(super) struct Interner<K: 'static, S: 'static = ()> {
    by_key: Mutex<HashSet<Held<K, S>, Words>>,
    /// In chunks that never move, so that reading takes no lock.
    by_handle: [OnceLock<Chunk<K, S>>; u64::BITS as usize],
    temporaries: &'static LocalKey<RefCell<Temporaries<K, S>>>,
}

impl<K: Eq + Hash, S> Interner<K, S> {
    pub const fn new(temporaries: &'static LocalKey<RefCell<Temporaries<K, S>>>) -> Self {
        Self {
            by_key: Mutex::new(HashSet::with_hasher(Words::new())),
            by_handle: [const { OnceLock::new() }; _],
            temporaries,
        }
    }

    /// The entry, if it is a kept one.
    #[inline]
    pub fn kept(&self, handle: Handle) -> Option<&'static Entry<K, S>> {
        let (chunk, at) = handle.place();
        self.by_handle[chunk].get()?.get(at)?.get().copied()
    }

    /// The entry, unless its scope has ended or is another thread's.
    pub fn get(&self, handle: Handle) -> Option<Held<K, S>> {
        let temporary = || self.temporaries.with_borrow(|all| all.by_handle.get(&handle).cloned());
        self.kept(handle).map(Held::Kept).or_else(temporary)
    }

    /// The entry for a key. `summarize` may intern other keys, and may refuse this one.
    pub fn intern(&self, key: K, summarize: impl FnOnce(&K) -> Option<S>) -> Option<Held<K, S>> {
        if let Some(held) = self.find(&key) {
            return Some(held);
        }
        let summary = summarize(&key)?;
        Some(if is_scoped() { self.lend(key, summary) } else { self.keep(key, summary) })
    }

    /// Temporary entries come first, since another thread may have kept an equal one since.
    fn find(&self, key: &K) -> Option<Held<K, S>> {
        let temporary = self.temporaries.with_borrow(|all| all.by_key.get(key).cloned());
        let kept = || self.by_key.lock().unwrap_or_else(PoisonError::into_inner).get(key).cloned();
        temporary.or_else(kept)
    }

    fn keep(&self, key: K, summary: S) -> Held<K, S> {
        let mut all = self.by_key.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(held) = all.get(&key) {
            return held.clone();
        }
        let handle = Handle(Handle::FIRST_KEPT + all.len() as u64);
        let entry = &*Box::leak(Box::new(Entry { handle, key, summary }));
        let (chunk, at) = handle.place();
        let empty = || (0..1_usize << chunk).map(|_| OnceLock::new()).collect();
        self.by_handle[chunk].get_or_init(empty)[at].get_or_init(|| entry);
        all.insert(Held::Kept(entry));
        Held::Kept(entry)
    }

    fn lend(&self, key: K, summary: S) -> Held<K, S> {
        self.temporaries.with_borrow_mut(|all| {
            if let Some(held) = all.by_key.get(&key) {
                return held.clone();
            }
            let handle = Handle(NEXT_TEMPORARY.fetch_add(1, Ordering::Relaxed));
            let held = Held::Temporary(Arc::new(Entry { handle, key, summary }));
            all.by_key.insert(held.clone());
            all.by_handle.insert(handle, held.clone());
            held
        })
    }

    /// Frees this thread's temporary entries.
    pub fn release(&self) {
        self.temporaries.set(Temporaries::new());
    }
}

/// The recent results of a pure function. It is emptied when it is full, and between scopes.
pub(super) struct Memo<K, V> {
    results: RefCell<Map<K, V>>,
    epoch: Cell<u64>,
}

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    const CAPACITY: usize = 1 << 14;

    pub const fn new() -> Self {
        Self { results: RefCell::new(Map::with_hasher(Words::new())), epoch: Cell::new(0) }
    }

    #[inline]
    pub fn get_or(&self, key: K, compute: impl FnOnce() -> V) -> V {
        if self.epoch.replace(EPOCH.get()) != EPOCH.get() {
            self.results.borrow_mut().clear();
        }
        if let Some(&value) = self.results.borrow().get(&key) {
            return value;
        }
        let value = compute();
        let mut results = self.results.borrow_mut();
        if results.len() >= Self::CAPACITY {
            results.clear();
        }
        results.insert(key, value);
        value
    }
}
