//! Generates random expressions from `grammar.txt`. Most are well typed, so that they evaluate to a value.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::rounds::pick;

/// One placeholder in this many is filled with an expression of any type.
const MISTYPED: u8 = 40;

#[derive(Clone, Copy)]
struct Rule {
    text: &'static str,
    plain: Option<&'static str>,
}

static RULES: LazyLock<BTreeMap<char, Vec<Rule>>> = LazyLock::new(|| {
    let mut rules: BTreeMap<char, Vec<Rule>> = BTreeMap::new();
    for line in include_str!("grammar.txt").lines() {
        let Some(kind) = line.chars().next().filter(char::is_ascii_uppercase) else { continue };
        rules.entry(kind).or_default().extend(line[2..].split(" ;; ").map(|rule| match rule.split_once(" ~> ") {
            Some((text, plain)) => Rule { text, plain: Some(plain) },
            None => Rule { text: rule, plain: None },
        }));
    }
    rules
});

#[derive(Debug)]
pub(super) struct Expression {
    pub(super) source: String,
    /// An equivalent expression without the macros and functions that the other evaluators lack.
    pub(super) plain: String,
}

pub(super) fn variables() -> Value {
    json!({
        "i": 2, "s": "a.b", "l": [3, 1, 2], "m": {"b": 0, "a": 1, "1": 5},
        "p": {
            "on": true, "nothing": null, "ratio": 0.5, "names": ["b", "", "a", "b"], "pattern": "^[a-z]",
            "inner": {"name": "eu-1", "list": [0, 1]}, "rows": [{"a": 1}, {"a": 2, "b": -3}],
        },
    })
}

pub(super) fn expression(random: &mut Rng) -> Expression {
    let (kind, depth) = (pick(random, &['A', 'B', 'B', 'I', 'S', 'L', 'M']), random.usize(1..5));
    expand(random, kind, depth, true)
}

fn expand(random: &mut Rng, kind: char, depth: usize, may_mistype: bool) -> Expression {
    let wanted = |rule: &&Rule| placeholders(rule.text).next().is_none() == (depth == 0);
    let fitting: Vec<Rule> = RULES[&kind].iter().filter(wanted).copied().collect();
    let rule = pick(random, if fitting.is_empty() { &RULES[&kind] } else { &fitting });
    // The plain forms are equivalent only if their operands have the right types.
    let may_mistype = may_mistype && rule.plain.is_none();
    let fill = |kind| {
        let kind = if may_mistype && random.u8(..MISTYPED) == 0 { 'X' } else { kind };
        let depth = if random.u8(..4) == 0 { 0 } else { depth.saturating_sub(1) };
        expand(random, kind, depth, may_mistype)
    };
    let parts: Vec<_> = placeholders(rule.text).map(fill).collect();
    Expression {
        source: substitute(rule.text, parts.iter().map(|part| &part.source).collect()),
        plain: substitute(rule.plain.unwrap_or(rule.text), parts.iter().map(|part| &part.plain).collect()),
    }
}

fn placeholders(text: &str) -> impl Iterator<Item = char> {
    text.split('$').skip(1).filter_map(|rest| rest.chars().next().filter(char::is_ascii_uppercase))
}

fn substitute(template: &str, parts: Vec<&String>) -> String {
    let (mut pieces, mut in_order) = (template.split('$'), parts.iter());
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let part = match piece.as_bytes() {
            [b'A'..=b'Z', ..] => in_order.next(),
            [digit @ b'1'..=b'9', ..] => parts.get(usize::from(digit - b'1')),
            _ => None,
        };
        match part {
            Some(name) if name.chars().all(char::is_alphabetic) => format!("{text}{name}{}", &piece[1..]),
            Some(part) => format!("{text}({part}){}", &piece[1..]),
            None => format!("{text}${piece}"),
        }
    })
}
