//! The cost rules, which charge for a function before it runs.
//!
//! A rule needs to cover only the work that nothing else charges for. Arguments are charged when they are read, lists
//! and maps charge for each element that they yield or compare, and the result is charged afterwards. Because the
//! result is charged only afterwards, a rule must also check that it will fit in memory.

use cel_interpreter::common::types::Kind;
use cel_interpreter::common::value::Val;

use super::Arg;
use crate::cel::meter::{descend, reserve, spend, spend_each};
use crate::cel::values::{ELEMENT_BYTES, ELEMENT_COST, byte_size, elements, entries, kind, length};

/// The cost of calling a function through the table.
const DISPATCH_COST: u64 = 400;

#[derive(Clone, Copy)]
pub(in crate::cel) enum Cost {
    /// The function reads its arguments at most once, and returns a scalar or one of them. The interpreter calls it
    /// directly, without going through the table.
    Flat,
    /// The function costs this much for each byte of its arguments, plus a fixed amount for each list element.
    PerByte(u64),
    /// The second argument is a regular expression, which charges for its own compilation and for each search.
    Regex,
    /// The function has a cost rule of its own.
    Rule(fn(&[Arg<'_, '_>])),
}

impl Cost {
    pub(super) fn charge(self, args: &[Arg<'_, '_>]) {
        spend(DISPATCH_COST);
        match self {
            Self::Flat | Self::Regex => {}
            Self::PerByte(cost) => linear(args, cost),
            Self::Rule(rule) => rule(args),
        }
    }
}

fn linear(args: &[Arg<'_, '_>], per_byte: u64) {
    let (mut bytes, mut count) = (0, 0);
    for arg in args {
        match *arg {
            Arg::Text(text) => bytes += text.len(),
            Arg::Extension(extension) => bytes += extension.byte_size(),
            Arg::Other(value) => bytes += byte_size(value),
            Arg::List(list) => count += length(list),
            Arg::Int(_) | Arg::Bool(_) => {}
        }
    }
    spend_each(bytes, per_byte);
    spend_each(count, ELEMENT_COST / 2);
    // Leave room for a copy of the arguments, and for scratch space or a result of a few times their size.
    reserve(6 * bytes + count * ELEMENT_BYTES);
}

/// The rule for a function that reads one element of a list, however long the list is.
pub(super) fn one_element(_: &[Arg<'_, '_>]) {
    spend(ELEMENT_COST);
}

/// The rule for `hash`, which works through a whole block even for an empty string.
pub(super) fn hash(args: &[Arg<'_, '_>]) {
    linear(args, 10);
    spend(500);
}

/// The rule for `validate`, whose checks build a message for a string that they refuse.
pub(super) fn validate(args: &[Arg<'_, '_>]) {
    linear(args, 20);
    spend(1_000);
}

/// The rule for `indexOf`, which on strings may compare the needle at every position.
pub(super) fn search(args: &[Arg<'_, '_>]) {
    linear(args, 6);
    if let [Arg::Text(text), Arg::Text(needle), ..] = args {
        spend_each(text.len(), needle.len() as u64 / 4);
    }
}

/// Counts the occurrences of `needle`, up to the optional limit argument in `rest`.
fn occurrences(text: &str, needle: &str, rest: &[Arg<'_, '_>]) -> usize {
    let limit = match rest {
        [Arg::Int(limit)] => usize::try_from(*limit).unwrap_or(usize::MAX),
        _ => usize::MAX,
    };
    text.matches(needle).take(limit).inspect(|_| spend(ELEMENT_COST)).count()
}

pub(super) fn replace(args: &[Arg<'_, '_>]) {
    linear(args, 5);
    if let [Arg::Text(text), Arg::Text(from), Arg::Text(to), rest @ ..] = args {
        let bytes = occurrences(text, from, rest).saturating_mul(to.len()).saturating_add(text.len());
        reserve(bytes.saturating_add(text.len()));
    }
}

pub(super) fn split(args: &[Arg<'_, '_>]) {
    linear(args, 5);
    if let [Arg::Text(text), Arg::Text(separator), rest @ ..] = args {
        let parts = occurrences(text, separator, rest);
        spend_each(parts, ELEMENT_COST);
        reserve(2 * (text.len() + parts * ELEMENT_BYTES));
    }
}

pub(super) fn join(args: &[Arg<'_, '_>]) {
    linear(args, 1);
    if let [Arg::List(list), rest @ ..] = args {
        let separator = if let [Arg::Text(separator)] = rest { separator.len() } else { 0 };
        reserve(elements(*list).map(|item| byte_size(item) + separator).sum());
    }
}

pub(super) fn format(args: &[Arg<'_, '_>]) {
    linear(args, 10);
    if let [Arg::Text(template), Arg::List(list)] = args {
        // The cel crate formats hexadecimal one byte at a time.
        let per_byte = if template.contains(['x', 'X']) { 80 } else { 2 };
        let mut bytes = 0;
        visit(*list, 0, &mut |value, depth| {
            let (cost, printed) = match kind(value) {
                // Printing the largest double with 100 digits needs arbitrary-precision arithmetic.
                Kind::Double => (25_000, 420),
                Kind::Int | Kind::UInt => (2_000, 128),
                _ => (400, 64 + 3 * byte_size(value)),
            };
            // Each level of nesting copies the text of the level below.
            spend(cost + byte_size(value) as u64 * (per_byte + depth as u64));
            bytes += 3 * printed;
            reserve(bytes);
        });
    }
}

pub(super) fn flatten(args: &[Arg<'_, '_>]) {
    let (list, levels) = match *args {
        [Arg::List(list)] => (list, 1),
        [Arg::List(list), Arg::Int(levels)] => (list, levels),
        _ => return,
    };
    count_flattened(list, levels, 0, &mut 0);
}

fn count_flattened(list: &dyn Val, levels: i64, depth: usize, count: &mut usize) {
    *count += length(list);
    spend_each(length(list) + 1, ELEMENT_COST);
    reserve(*count * ELEMENT_BYTES);
    if levels > 0 {
        for inner in elements(list).filter(|item| kind(*item) == Kind::List) {
            count_flattened(inner, levels - 1, descend(depth), count);
        }
    }
}

pub(super) fn range(args: &[Arg<'_, '_>]) {
    if let [Arg::Int(count)] = args {
        reserve(usize::try_from(*count).unwrap_or(0).saturating_mul(ELEMENT_BYTES));
    }
}

/// The rule for sorting. The keys are the last argument, and each is compared about log n times.
pub(super) fn sort(args: &[Arg<'_, '_>]) {
    linear(args, 1);
    if let [.., Arg::List(keys)] = args {
        let comparing_all = elements(*keys).map(|key| 14 + byte_size(key) as u64 / 4).sum();
        spend_each(2 * (length(*keys).max(1).ilog2() as usize + 1), comparing_all);
    }
}

/// Calls `each` with `value` and with every value nested in it, together with their depths.
fn visit(value: &dyn Val, depth: usize, each: &mut dyn FnMut(&dyn Val, usize)) {
    each(value, depth);
    match kind(value) {
        Kind::List => {
            for item in elements(value) {
                visit(item, descend(depth), each);
            }
        }
        Kind::Map => {
            for (key, item) in entries(value) {
                each(key, depth);
                visit(item.as_ref(), descend(depth), each);
            }
        }
        _ => {}
    }
}
