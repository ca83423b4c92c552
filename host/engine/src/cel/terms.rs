//! Splits an expression's source into the terms that `&&` joins.
//!
//! This works on the text, because the parser's tree records only one token of each node, and a term has to be shown as
//! its author wrote it. The source must be one that compiles.

/// One token, as far as splitting has to tell them apart.
struct Token<'a> {
    text: &'a str,
    /// Whether white space or a comment precedes it.
    is_spaced: bool,
    /// How many brackets enclose it. A bracket does not enclose itself.
    depth: usize,
}

/// Returns the terms that must all be true for `source` to be true, in order, each on one line and without comments.
pub(super) fn split(source: &str) -> Vec<String> {
    let mut terms = Vec::new();
    collect(&tokens(source), &mut terms);
    terms
}

/// The recursion is as deep as the brackets, which the parser has limited.
fn collect(tokens: &[Token<'_>], terms: &mut Vec<String>) {
    let Some(depth) = tokens.first().map(|first| first.depth) else { return };
    if let [open, inner @ .., _] = tokens
        && open.text == "("
        && inner.iter().all(|token| token.depth > depth)
    {
        return collect(inner, terms);
    }
    let is_outermost = |token: &Token<'_>, text: &str| token.depth == depth && token.text == text;
    let has = |text| tokens.iter().any(|token| is_outermost(token, text));
    // Both `||` and `? :` bind less tightly than `&&`. The colon is looked for, since `?` also marks optional fields.
    if has("&&") && !has("||") && !has(":") {
        for term in tokens.split(|token| is_outermost(token, "&&")) {
            collect(term, terms);
        }
    } else {
        let text: String =
            tokens.iter().flat_map(|token| [if token.is_spaced { " " } else { "" }, token.text]).collect();
        terms.push(text.trim_start().to_owned());
    }
}

fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut depth, mut is_spaced) = (Vec::new(), source, 0_usize, false);
    while let Some(first) = rest.chars().next() {
        let is_comment = rest.starts_with("//");
        let length = match first {
            _ if is_comment => rest.find('\n').unwrap_or(rest.len()),
            '"' | '\'' | '`' => quoted_length(rest, is_raw_prefix(&source[..source.len() - rest.len()])),
            _ if rest.starts_with("&&") || rest.starts_with("||") => 2,
            _ => first.len_utf8(),
        };
        let text;
        (text, rest) = rest.split_at(length);
        if is_comment || first.is_whitespace() {
            is_spaced = true;
            continue;
        }
        depth = depth.saturating_sub(usize::from(matches!(first, ')' | ']' | '}')));
        tokens.push(Token { text, is_spaced: std::mem::take(&mut is_spaced), depth });
        depth += usize::from(matches!(first, '(' | '[' | '{'));
    }
    tokens
}

/// Whether a string that follows this text is raw, so that a backslash in it escapes nothing.
fn is_raw_prefix(before: &str) -> bool {
    before.strip_suffix(['b', 'B']).unwrap_or(before).ends_with(['r', 'R'])
}

/// The length in bytes of the string, or the quoted name, with which `text` begins.
fn quoted_length(text: &str, is_raw: bool) -> usize {
    let is_triple = text.starts_with("\"\"\"") || text.starts_with("'''");
    let (bytes, mut at) = (text.as_bytes(), if is_triple { 3 } else { 1 });
    let quote = &bytes[..at];
    while at < bytes.len() {
        if bytes[at..].starts_with(quote) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' && !is_raw { 2 } else { 1 };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn conjunctions_are_split_through_their_brackets() {
        assert_eq!(split("a && (b.?c.hasValue() && ((d)))"), ["a", "b.?c.hasValue()", "d"]);
        assert_eq!(split("(a || b) && (c) == (d) && {1: e && f}[1]"), ["a || b", "(c) == (d)", "{1: e && f}[1]"]);
        assert_eq!(split("a // it's && no term\n  && b ==\n  1\n"), ["a", "b == 1"]);
    }

    #[test]
    fn an_expression_that_is_no_conjunction_stays_whole() {
        for source in ["a && b || c", "a && b ? c : d", "!(a && b)", "list.all(x, x && y)", "(a && b) == (c && d)"] {
            assert_eq!(split(source), [source]);
        }
    }

    #[test]
    fn strings_hide_operators_and_comments() {
        for string in [r#""a\" && (é""#, r"r'\'", r#"'''it's "&&" // 1'''"#, "''", r"bR'\'", "a.`b//c`"] {
            assert_eq!(split(&format!("x == {string} && y")), [&format!("x == {string}"), "y"]);
        }
    }
}
