//! Expressions that would run for very long, or fill the memory. The benchmark times them too.

use serde_json::{Value, json};

/// The variable `obj`.
pub(crate) fn input() -> Value {
    let items: Vec<Value> = (0..2000).map(|index| json!({"name": format!("n{index}"), "v": "v".repeat(100)})).collect();
    json!({"items": items, "s": "a".repeat(200_000)})
}

/// What a line of `runaway.txt` can use: each is bound only if the line names it.
const BINDINGS: [(&str, &str); 9] = [
    ("INTS", "lists.range(5000)"),
    ("WORDS", "obj.items.map(item, item.name)"),
    ("DIGITS", "obj.s.replace('a', '0')"),
    ("TABLE", "obj.items.transformMapEntry(i, item, {item.name: item})"),
    (
        "DOUBLED",
        "[1].map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])\
        .map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])\
        .map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])\
        .map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])",
    ),
    (
        "LINK",
        "url('https://example.com/' + obj.s.substring(190000).replace('a', ' ') + '?' + \
        lists.range(2000).map(i, string(i)).join('&'))",
    ),
    ("VERSION", "semver('1.0.0-' + obj.s.substring(195000).replace('a', '1.') + '1')"),
    ("AMOUNT", "quantity('12345678901234567890123456789012345678n')"),
    ("NOW", "timestamp('2024-12-31T23:59:59Z')"),
];

/// Each line of `runaway.txt`, and an expression that evaluates it a hundred million times, errors or not.
pub(crate) fn cases() -> Vec<(String, String)> {
    let lines = include_str!("runaway.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines
        .map(|line| {
            let mut source = format!("cel.bind(n, lists.range(10000), n.exists(i, n.exists(j, ({line}) == null)))");
            for (name, value) in BINDINGS.iter().filter(|(name, _)| line.contains(name)) {
                source = format!("cel.bind({name}, {value}, {source})");
            }
            (line.to_owned(), source)
        })
        .collect()
}
