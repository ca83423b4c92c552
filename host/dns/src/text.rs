//! Others' words, made fit for a message.

/// Someone else's text, on one line and short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LIMIT: usize = 400;
    let mut line: String = text.chars().take(LIMIT).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(LIMIT).is_some() {
        line.push_str("...");
    }
    line
}

/// The first few of `items`, and how many more there are.
pub(crate) fn some_of<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(3).map(|item| excerpt(item.as_ref())).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
