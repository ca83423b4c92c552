//! Shortens text from outside sources, so that it can be quoted in a message.

/// Puts untrusted text on one line, and cuts it to a length that suits a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LIMIT: usize = 400;
    let mut line: String = text.chars().take(LIMIT).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LIMIT).is_some() {
        line.push_str("...");
    }
    line
}

/// Lists the first few of `items`, and says how many more there are.
pub(crate) fn some_of<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(3).map(|item| excerpt(item.as_ref())).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
