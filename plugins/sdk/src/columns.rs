//! Reads the fleet by column. A column is fetched the first time that any cluster's value in it is read.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use crate::Cluster;

const BUCKETS: usize = 32;

/// One field of every cluster, as in the contract's `column`.
pub(crate) struct Column {
    pub(crate) values: Vec<String>,
    /// For each cluster, 0 if it has no value, and otherwise its index in `values` plus one.
    pub(crate) codes: Vec<u32>,
}

/// Where columns come from: the host, or the clusters of a test.
pub(crate) trait Source {
    fn column(&self, field: &str, key: &str) -> Column;
    fn label_keys(&self) -> Vec<String>;
}

/// The columns of one field that have been fetched so far, by key. This is a hash table that only grows, so that values
/// can be borrowed from it.
pub(crate) struct Columns {
    field: &'static str,
    buckets: [OnceCell<Box<Entry>>; BUCKETS],
}

struct Entry {
    key: String,
    column: Column,
    next: OnceCell<Box<Entry>>,
}

impl Columns {
    pub(crate) fn new(field: &'static str) -> Self {
        Self { field, buckets: [const { OnceCell::new() }; BUCKETS] }
    }

    /// Returns one cluster's value. This is inlined so that, for a literal key, the hash is a constant and the
    /// comparison is a few loads.
    #[inline(always)]
    pub(crate) fn value(&self, source: &dyn Source, key: &str, cluster: u32) -> Option<&str> {
        let bucket = &self.buckets[hash(key.as_bytes()) % BUCKETS];
        let column = match bucket.get() {
            Some(entry) if entry.key == key => &entry.column,
            _ => self.find_or_fetch(source, bucket, key),
        };
        let code = *column.codes.get(cluster as usize)?;
        column.values.get((code as usize).wrapping_sub(1)).map(String::as_str)
    }

    #[cold]
    fn find_or_fetch<'a>(&self, source: &dyn Source, mut link: &'a OnceCell<Box<Entry>>, key: &str) -> &'a Column {
        loop {
            let entry = link.get_or_init(|| {
                Box::new(Entry { key: key.to_owned(), column: source.column(self.field, key), next: OnceCell::new() })
            });
            if entry.key == key {
                return &entry.column;
            }
            link = &entry.next;
        }
    }
}

/// Hashes only the length and three bytes, so that even a key that is not a literal needs no loop.
#[inline(always)]
fn hash(key: &[u8]) -> usize {
    let byte = |index: usize| key.get(index).map_or(0, |byte| usize::from(*byte));
    key.len().wrapping_add(byte(0) * 3 + byte(key.len() / 2) * 5 + byte(key.len().wrapping_sub(1)) * 7)
}

impl Source for Vec<Cluster> {
    fn column(&self, field: &str, key: &str) -> Column {
        let mut values = Vec::new();
        let mut encode = |cluster: &Cluster| {
            values.push(match field {
                "labels" => cluster.label(key)?.to_owned(),
                "annotations" => cluster.annotation(key)?.to_owned(),
                "properties" => cluster.property(key)?.to_owned(),
                "state" => cluster.standing.as_ref().map_or("", |(state, _)| state).to_owned(),
                "since" => cluster.standing.as_ref().map_or(crate::cluster::EPOCH, |(_, since)| since).to_owned(),
                "gateways" => cluster.gateways.join(","),
                "name" => cluster.name.clone(),
                "shared" => cluster.shared.to_string(),
                "placed" => cluster.placed.to_string(),
                "ready" => cluster.ready.to_string(),
                _ => return None,
            });
            Some(values.len() as u32)
        };
        let codes = self.iter().map(|cluster| encode(cluster).unwrap_or(0)).collect();
        Column { values, codes }
    }

    fn label_keys(&self) -> Vec<String> {
        let keys: BTreeSet<_> = self.iter().flat_map(|cluster| cluster.labels.keys()).collect();
        keys.into_iter().cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    struct Counting(Cell<usize>);

    impl Source for Counting {
        fn column(&self, _: &str, key: &str) -> Column {
            self.0.set(self.0.get() + 1);
            Column { values: vec![key.to_owned()], codes: vec![0, 1] }
        }

        fn label_keys(&self) -> Vec<String> {
            Vec::new()
        }
    }

    #[test]
    fn keys_that_share_a_bucket_keep_their_own_column_and_fetch_it_once() {
        let (source, columns) = (Counting(Cell::new(0)), Columns::new("labels"));
        let keys: Vec<_> = (0..BUCKETS * 4).map(|n| format!("key-{n}")).chain([String::new()]).collect();
        for key in keys.iter().chain(&keys) {
            assert_eq!(columns.value(&source, key, 0), None);
            assert_eq!(columns.value(&source, key, 1), Some(key.as_str()));
        }
        assert_eq!(source.0.get(), keys.len());
    }
}
