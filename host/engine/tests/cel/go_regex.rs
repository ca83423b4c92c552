//! Regular expressions where Go's syntax and Rust's differ. The answers follow Go's `regexp/syntax`.

use serde_json::json;

use crate::eval;

#[test]
fn a_pattern_finds_what_it_would_in_go() {
    for (pattern, text, found) in [
        ("^{tenant}", "{tenant}.example.com", "{tenant}"),
        ("a{,2}", "aa{,2}", "a{,2}"),
        ("a{1, 2}", "aa{1, 2}", "a{1, 2}"),
        ("a{01}", "a{01}", "a{01}"),
        ("a{2}b{1,}?c{0,1}", "aabbc", "aab"),
        (r"\Qa.b\E+", "axb a.bb", "a.bb"),
        (r"x\Q(*", "x(*", "x(*"),
        ("[a-z&&]+", "1a&b", "a&b"),
        ("[a-c&&b]+", "abc", "abc"),
        ("[a~~b]+", "a~b", "a~b"),
        ("[+--]+", "a+,-", "+,-"),
        ("[[a]]", "a]", "a]"),
        ("[]a]+", "x]a", "]a"),
        ("[^]a]+", "]axy", "xy"),
        ("[:alpha:]+", "xyz:pa", ":pa"),
        ("[[:^alpha:][:upper:]]+", "a1Bc", "1B"),
        (r"[\d-x]+", "a1-x", "1-x"),
        (r"\b{start}", "a{start}", "{start}"),
        (r"\<\w+\>", "é<aé><b>", "<b>"),
        (r"\p{^Greek}\pL\x41\x{42}", "αaβAB", "aβAB"),
        ("(?i:a)(?P<x>b)(?<y>c)", "Abc", "Abc"),
    ] {
        let variables = [("pattern", &json!(pattern)), ("text", &json!(text))];
        assert_eq!(eval("text.find(pattern)", &variables), Ok(json!(found)), "{pattern}");
    }
}

#[test]
fn what_go_refuses_is_refused() {
    for pattern in [
        "a**",
        "a++",
        "a{2}{3}",
        "a{1001}",
        "(?x)a b",
        "(?-u)a",
        r"\u0041",
        r"[\b]",
        "[[:word2:]]",
        r"[a-\d]",
        "[a",
        "a\\",
    ] {
        let error = eval("'a'.matches(pattern)", &[("pattern", &json!(pattern))]).expect_err(pattern);
        assert!(format!("{error:?}").contains("invalid regular expression"), "{pattern}: {error:?}");
    }
}
