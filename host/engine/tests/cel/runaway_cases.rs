//! Expressions that would run for a very long time or fill the memory. The `cel` benchmark uses this file too.

use serde_json::{Value, json};

/// The variable `obj`.
pub(crate) fn input() -> Value {
    let items: Vec<Value> = (0..2000).map(|index| json!({"name": format!("n{index}"), "v": "v".repeat(100)})).collect();
    json!({"items": items, "s": "a".repeat(200_000)})
}

/// A list that takes little memory and has billions of elements.
const DOUBLED: &str = "[1].map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])\
        .map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])\
        .map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])\
        .map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s]).map(s, [s, s, s, s, s, s, s, s])";

/// The names that a line of `runaway.txt` can use. Each is bound only if the line has it.
const BINDINGS: [(&str, &str); 10] = [
    ("BITS", "lists.range(1000).map(i, '%b'.format([i * 2654435761 % 4294967291])).join()"),
    ("INTS", "lists.range(5000)"),
    ("WORDS", "obj.items.map(item, item.name)"),
    ("DIGITS", "obj.s.replace('a', '0')"),
    ("TABLE", "obj.items.transformMapEntry(i, item, {item.name: item})"),
    ("DOUBLED", DOUBLED),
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

/// Sources of the maximum length that are slow to compile, and expressions whose results are slow to return.
pub(crate) fn outsized() -> Vec<(String, String)> {
    let filled = |start: &str, item: &str, end: &str| {
        let count = (10 * 1024 - start.len() - end.len()) / item.len();
        (format!("{start:.8}{item}{item}...").escape_debug().to_string(), format!("{start}{}{end}", item.repeat(count)))
    };
    let (open, close) = ("[".repeat(60), format!("1{}", "]".repeat(60)));
    let alias = |inner: String, depth: usize| format!("cel.bind(obj, obj{}, {inner})", ".a".repeat(60 - depth));
    let mut cases = vec![
        filled("[", "-1,", "1]"),
        filled(&open, "-1,", &close),
        filled(&open, "obj.a,", &close),
        filled(&open, "[],", &close),
        filled("obj", ".a", ""),
        filled("obj", ".a", "{}"),
        filled("1", "-1", ""),
        filled("1", "<1", ""),
        filled("", "!-", "1"),
        filled("", "#", ""),
        filled("", "'\n", ""),
        filled("[", r"''.find(r'\pL{9}x'),", "1]"),
        ("a long path through bindings".to_owned(), (0..55).rev().fold("obj".to_owned(), alias)),
    ];
    let results =
        ["obj.items.map(x, obj.items)", "obj.items.map(x, obj.s)", "lists.range(200000).map(x, {1: 1})", DOUBLED];
    cases.extend(results.map(|source| (format!("the result {source:.40}"), source.to_owned())));
    cases
}
