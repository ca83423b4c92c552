//! What a function costs before it runs.
//!
//! A rule covers what grows faster than the rest: arguments were paid for when they were read,
//! lists and maps charge for each element that they hand out or compare, and the result is paid
//! for afterwards. So a rule must also make sure that the result will fit.

use cel_interpreter::common::types::Kind;
use cel_interpreter::common::value::Val;

use super::Arg;
use crate::cel::meter::{descend, reserve, spend, spend_each};
use crate::cel::values::{ELEMENT_BYTES, ELEMENT_COST, elements, entries, kind, length, width};

/// The cost of reaching a function through the table.
const DISPATCH_COST: u64 = 400;

#[derive(Clone, Copy)]
pub(in crate::cel) enum Cost {
    /// Reads its arguments at most once, and returns a scalar or one of them. It is called directly.
    Flat,
    /// This much for each byte of its arguments, and a box for each element.
    PerByte(u64),
    /// Its second argument is a regular expression, which pays for its compilation and each search.
    Regex,
    Rule(fn(&[Arg<'_, '_>])),
}

impl Cost {
    pub(super) fn pay(self, args: &[Arg<'_, '_>]) {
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
            Arg::Extension(extension) => bytes += extension.width(),
            Arg::Other(value) => bytes += width(value),
            Arg::List(list) => count += length(list),
            Arg::Int(_) | Arg::Bool(_) => {}
        }
    }
    spend_each(bytes, per_byte);
    spend_each(count, ELEMENT_COST / 2);
    // Room for a copy of the arguments, and for scratch space or a result of a few times their size.
    reserve(6 * bytes + count * ELEMENT_BYTES);
}

/// For a function that reads one element of a list, however long.
pub(super) fn one_element(_: &[Arg<'_, '_>]) {
    spend(ELEMENT_COST);
}

/// `indexOf` on strings compares the needle at every place.
pub(super) fn search(args: &[Arg<'_, '_>]) {
    linear(args, 6);
    if let [Arg::Text(text), Arg::Text(needle), ..] = args {
        spend_each(text.len(), needle.len() as u64 / 4);
    }
}

/// How often `needle` occurs, up to the limit among `rest`.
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
        reserve(elements(*list).map(|item| width(item) + separator).sum());
    }
}

pub(super) fn format(args: &[Arg<'_, '_>]) {
    linear(args, 10);
    if let [Arg::Text(template), Arg::List(list)] = args {
        // The crate formats hexadecimal one byte at a time.
        let per_byte = if template.contains(['x', 'X']) { 80 } else { 2 };
        let mut bytes = 0;
        visit(*list, 0, &mut |value, depth| {
            let (cost, printed) = match kind(value) {
                // A precision of 100 digits on the largest double takes arbitrary precision.
                Kind::Double => (25_000, 420),
                Kind::Int | Kind::UInt => (2_000, 128),
                _ => (400, 64 + 3 * width(value)),
            };
            // Each level copies the text of the one below.
            spend(cost + width(value) as u64 * (per_byte + depth as u64));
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

/// The keys, which come last, are each compared about log n times.
pub(super) fn sort(args: &[Arg<'_, '_>]) {
    linear(args, 1);
    if let [.., Arg::List(keys)] = args {
        let comparing_all = elements(*keys).map(|key| 14 + width(key) as u64 / 4).sum();
        spend_each(2 * (length(*keys).max(1).ilog2() as usize + 1), comparing_all);
    }
}

/// Calls `each` with `value` and with everything in it, and their depths.
fn visit(value: &dyn Val, depth: usize, each: &mut dyn FnMut(&dyn Val, usize)) {
    each(value, depth);
    match kind(value) {
        Kind::List => elements(value).for_each(|item| visit(item, descend(depth), each)),
        Kind::Map => entries(value).for_each(|(key, item)| {
            each(key, depth);
            visit(item.as_ref(), descend(depth), each);
        }),
        _ => {}
    }
}
