//! The fields that an expression names. Unlike its paths, these are known however a value reaches the place where its
//! field is read.

use std::collections::BTreeSet;

use cel_interpreter::IdedExpr;

use cel_interpreter::common::ast::{Expr, operators};

use super::tree::{children, constant_text, dotted_name, lookup};

const PROPERTIES: &str = "properties";
/// The fields that the planner fills in only for an expression that names them.
const ON_DEMAND: [&str; 3] = [PROPERTIES, "latency", "flaps"];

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
            if is_computed_field(expr) {
                for word in ON_DEMAND {
                    self.add_word(Some(word));
                }
            }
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

/// Whether this reads a field of a cluster or an endpoint by a name that is not a constant.
fn is_computed_field(expr: &IdedExpr) -> bool {
    let Expr::Call(call) = &expr.expr else { return false };
    [operators::INDEX, operators::OPT_INDEX].contains(&call.func_name.as_str())
        && dotted_name(&call.args[0]).is_some_and(|name| ["cluster", "endpoint", "endpoint.cluster"].contains(&&*name))
}
