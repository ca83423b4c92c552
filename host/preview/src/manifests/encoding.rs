//! Decodes a file's bytes into text with plain line feeds and no byte order marks.

use super::LineError;

/// Decodes UTF-8, or UTF-16 if the file starts with a byte order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<String, LineError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let error_at = |offset: usize, message: &str| LineError {
        line: 1 + text[..offset].matches('\n').count(),
        column: None,
        message: format!("{message}; save the file as UTF-8"),
    };
    // The parser would take a NUL for the end of the input.
    if let Some(offset) = text.find('\0') {
        return Err(error_at(offset, "this has a NUL character, as UTF-16 without a byte order mark does"));
    }
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return Err(error_at(offset, "this is neither UTF-8 nor UTF-16 text"));
    }

    let mut text = text.into_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains('\u{FEFF}') {
        // Joining files with `cat` leaves the byte order marks of the later files at the start of lines.
        text = text.split_inclusive('\n').map(|line| line.trim_start_matches('\u{FEFF}')).collect();
    }
    // kubectl adds a final line feed too. It becomes part of a block scalar that ends the file.
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}
