//! Everything that the commands print. Results go to stdout, and all other messages to stderr.
//!
//! Control characters in users' text are escaped, so that a manifest cannot send commands to the terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use clap::ValueEnum;
use comfy_table::{ContentArrangement, Table, presets};
use pilotage_model::text::printable;
use pilotage_preview::manifests::{escape_controls, to_yaml};
use pilotage_telemetry::LogFormat;
use serde::Serialize;

static STDOUT_IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// The exit code of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    /// Exit code 0: all is fine, perhaps with warnings.
    Success,
    /// Exit code 1: something is held, refused or failed.
    Failure,
    /// Exit code 2: the command could not find out, for instance because its input is unreadable.
    NoAnswer,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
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
    /// Prints `data` as JSON or YAML, or the result of `render_text` in the text format.
    pub(crate) fn print(self, data: &impl Serialize, render_text: impl FnOnce() -> String) -> anyhow::Result<()> {
        match self {
            Self::Text => print(&render_text()),
            Self::Yaml => print(&to_yaml(&serde_json::to_value(data)?)),
            Self::Json => write(|stdout| {
                serde_json::to_writer_pretty(EscapeControls(&mut *stdout), data)
                    .map_err(io::Error::from)
                    .and_then(|()| writeln!(stdout))
            }),
        }
    }
}

/// A writer that escapes DEL and the C1 control characters. JSON allows them in strings, but a terminal may obey them.
struct EscapeControls<W>(W);

impl<W: Write> Write for EscapeControls<W> {
    /// Each call can be decoded separately, because serde_json never splits a character between two writes.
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

pub(crate) fn print(text: &str) -> anyhow::Result<()> {
    write(|stdout| stdout.write_all(text.as_bytes()))
}

/// Writes to stdout. A closed pipe is not an error, because a reader such as `head` may stop early.
fn write(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    match content(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            STDOUT_IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written.context("cannot write the result"),
    }
}

/// Whether an earlier write found that stdout is closed.
pub(crate) fn stdout_is_closed() -> bool {
    STDOUT_IS_CLOSED.load(Ordering::Relaxed)
}

/// Prints a message on stderr, indenting every line after the first.
pub(crate) fn eprint(message: impl Display) {
    // If stderr is closed, there is nowhere to report that.
    let _ = writeln!(io::stderr(), "{}", indented(&message.to_string(), "  "));
}

/// Prints why the request was refused, and returns exit code 1.
pub(crate) fn print_refusal(why: impl Display) -> Exit {
    eprint(format_args!("error: {why}"));
    Exit::Failure
}

/// Prints an error with its causes, and returns exit code 2.
pub(crate) fn print_error(error: &anyhow::Error) -> Exit {
    eprint(format_args!("error: {error:#}"));
    Exit::NoAnswer
}

/// Escapes control characters, and indents all lines after the first equally so that a caret stays under its column.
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

/// Formats objects as YAML documents separated by `---`.
pub(crate) fn documents<'a>(objects: impl IntoIterator<Item = &'a serde_json::Value>) -> String {
    objects.into_iter().map(to_yaml).collect::<Vec<_>>().join("---\n")
}

/// Starts logging at `level`, unless `PILOTAGE_LOG` sets another level.
pub(crate) fn start_logging(level: &str) {
    pilotage_telemetry::start_logging(level, LogFormat::Text, None);
}

/// Quotes a path, if necessary, for a shell command that the user may paste.
pub(crate) fn shell_quote(path: &Path) -> String {
    let text = &*path.to_string_lossy();
    if text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
