//! Limits concurrency in total and for each key, so that no single caller can use up the whole limit.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

type Counts<K> = Arc<Mutex<HashMap<K, usize>>>;

pub(super) struct Limiter<K> {
    max_total: usize,
    max_per_key: usize,
    in_use: Counts<K>,
}

/// A permit is returned when it is dropped.
pub(super) struct Permit<K: Eq + Hash> {
    key: K,
    in_use: Counts<K>,
}

impl<K: Clone + Eq + Hash> Limiter<K> {
    pub(super) fn new(max_total: usize, max_per_key: usize) -> Self {
        Self { max_total, max_per_key, in_use: Counts::default() }
    }

    /// Returns `None` at once if either limit is reached.
    pub(super) fn try_acquire(&self, key: K) -> Option<Permit<K>> {
        let mut in_use = self.in_use.lock();
        if in_use.values().sum::<usize>() >= self.max_total
            || in_use.get(&key).is_some_and(|own| *own >= self.max_per_key)
        {
            return None;
        }
        *in_use.entry(key.clone()).or_default() += 1;
        Some(Permit { key, in_use: self.in_use.clone() })
    }
}

impl<K: Eq + Hash> Drop for Permit<K> {
    fn drop(&mut self) {
        let mut in_use = self.in_use.lock();
        match in_use.get_mut(&self.key) {
            Some(own) if *own > 1 => *own -= 1,
            _ => {
                in_use.remove(&self.key);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Limiter;

    #[test]
    fn one_key_leaves_room_for_others_and_all_permits_are_returned() {
        let limiter = Limiter::new(3, 2);
        let in_use = ["a", "a", "a", "b", "c"].map(|key| limiter.try_acquire(key));
        assert_eq!(in_use.each_ref().map(Option::is_some), [true, true, false, true, false]);
        drop(in_use);
        assert!(limiter.in_use.lock().is_empty());
    }
}
