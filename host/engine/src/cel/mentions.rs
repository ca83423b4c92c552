//! The fields that an expression names. Unlike its paths, these are known however a value reaches the place where its
//! field is read.

use std::collections::BTreeSet;

use cel_interpreter::IdedExpr;

use super::tree::{children, constant_text, lookup};

const PROPERTIES: &str = "properties";

#[derive(Default)]
pub(super) struct Mentions {
    /// Every selected field and every constant string.
    pub(super) words: BTreeSet<String>,
    /// The constant keys that are looked up in a field `properties`.
    pub(super) property_keys: BTreeSet<String>,
    /// Whether `properties` is used in any other way.
    pub(super) reads_all_properties: bool,
}

impl Mentions {
    pub(super) fn add(&mut self, expr: &IdedExpr) {
        let Some((map, key, _)) = lookup(expr) else {
            self.add_word(constant_text(expr));
            return children(expr).into_iter().for_each(|child| self.add(child));
        };
        if let Some((cluster, PROPERTIES, _)) = lookup(map) {
            self.property_keys.insert(key.to_owned());
            return self.add(cluster);
        }
        self.add_word(Some(key));
        self.add(map);
    }

    fn add_word(&mut self, word: Option<&str>) {
        self.reads_all_properties |= word == Some(PROPERTIES);
        self.words.extend(word.map(str::to_owned));
    }
}
