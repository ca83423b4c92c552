//! Turns UTF-8 or UTF-16 into text with plain line feeds and no byte order marks.

use super::Fault;

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, Fault> {
    // Without a mark, an ASCII first character gives UTF-16 away (YAML 1.2, section 5.2).
    let mut text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => {
            String::from_utf8(bytes).map_err(|error| not_text(&error.as_bytes()[..error.utf8_error().valid_up_to()]))?
        }
    };
    // The parser would take it for the end of the input.
    if let Some(at) = text.find('\0') {
        return Err(not_text(&text.as_bytes()[..at]));
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains('\u{FEFF}') {
        // `cat` leaves the marks of later files at the starts of lines.
        text = text.split_inclusive('\n').map(|line| line.trim_start_matches('\u{FEFF}')).collect();
    }
    // As kubectl does; it shows in a block scalar at the end of the file.
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Fault> {
    let (pairs, rest) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| not_text(text.as_bytes()))?);
    }
    if rest.is_empty() { Ok(text) } else { Err(not_text(text.as_bytes())) }
}

fn not_text(good_start: &[u8]) -> Fault {
    let line = 1 + good_start.iter().filter(|byte| **byte == b'\n').count();
    Fault { line, message: "this is neither UTF-8 nor UTF-16 text; save the file as UTF-8".into() }
}
