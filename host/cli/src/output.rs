//! Results go to stdout, all else to stderr. What users wrote is printed as text, never as control codes.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use clap::ValueEnum;
use comfy_table::{ContentArrangement, Table, presets};
use pilotage_planner::text::printable;
use pilotage_telemetry::LogFormat;
use serde::Serialize;

use crate::manifests::to_yaml;

static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// How a command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Answer {
    /// Fine, perhaps with warnings.
    Yes,
    /// Something is held, refused or failed.
    No,
    /// No answer could be given.
    None,
}

impl From<Answer> for ExitCode {
    fn from(answer: Answer) -> Self {
        Self::from(answer as u8)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    #[value(alias = "table")]
    Text,
    /// For programs
    Json,
    /// The same fields as JSON
    Yaml,
}

impl Format {
    /// Prints `data`, or as text what `for_people` makes.
    pub(crate) fn print(self, data: &impl Serialize, for_people: impl FnOnce() -> String) -> anyhow::Result<()> {
        match self {
            Self::Text => print(&for_people()),
            Self::Yaml => print(&to_yaml(&serde_json::to_value(data)?)),
            Self::Json => write(|stdout| {
                serde_json::to_writer_pretty(EscapeControls(&mut *stdout), data)
                    .map_err(io::Error::from)
                    .and_then(|()| writeln!(stdout))
            }),
        }
    }
}

/// JSON allows DEL and the C1 controls in a string as they are, and a terminal may obey them.
struct EscapeControls<W>(W);

impl<W: Write> Write for EscapeControls<W> {
    /// serde_json writes whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().any(|byte| matches!(byte, 0x7f | 0xc2)) {
            self.0.write_all(escape_controls(&String::from_utf8_lossy(bytes)).as_bytes())?;
        } else {
            self.0.write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The same JSON, with no control character left in its strings.
pub(crate) fn escape_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
                escaped += &format!("\\u{:04x}", u32::from(character))
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

pub(crate) fn print(text: &str) -> anyhow::Result<()> {
    write(|stdout| stdout.write_all(text.as_bytes()))
}

/// A reader that has seen enough, such as `head`, is no error.
fn write(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match content(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            READER_HAS_LEFT.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written.context("cannot write the result"),
    }
}

/// Whether a write has found that nobody reads stdout any more.
pub(crate) fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Ordering::Relaxed)
}

/// Tells the user something that is not the result.
pub(crate) fn tell(message: impl Display) {
    // There is nowhere left to say that stderr is closed.
    let _ = writeln!(io::stderr(), "{}", indented(&message.to_string(), "  "));
}

/// Says why the answer is no.
pub(crate) fn refuse(why: impl Display) -> Answer {
    tell(format_args!("error: {why}"));
    Answer::No
}

pub(crate) fn fail(error: &anyhow::Error) -> Answer {
    tell(format_args!("error: {error:#}"));
    Answer::None
}

/// Text that may have several lines, made safe, with those after the first indented alike so that a caret still points.
pub(crate) fn indented(text: &str, indent: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join(&format!("\n{indent}"))
}

pub(crate) fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_content_arrangement(ContentArrangement::Disabled).set_header(header);
    table.add_rows(rows.into_iter().map(|row| row.map(|cell| printable(&cell))));
    for column in table.column_iter_mut() {
        column.set_padding((0, 3));
    }
    format!("{}\n", table.trim_fmt())
}

/// A YAML stream.
pub(crate) fn documents<'a>(objects: impl IntoIterator<Item = &'a serde_json::Value>) -> String {
    objects.into_iter().map(to_yaml).collect::<Vec<_>>().join("---\n")
}

/// `PILOTAGE_LOG` overrides the level.
pub(crate) fn start_logging(level: &str) {
    pilotage_telemetry::start_logging(level, LogFormat::Text, None);
}

/// `text` as one word of a command that the user may paste.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = &*path.to_string_lossy();
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
