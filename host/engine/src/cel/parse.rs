//! Parses the source into a tree, and builds compile errors that point into the source.

use cel_interpreter::ParseError;
use cel_interpreter::common::ast::{IdedExpr, SourceInfo};
use pilotage_model::text::{printable, truncate};
use pilotage_planner::evaluator::CompileError;

use super::Limits;
use super::errors::quoted;
use super::runtime::ENV;

/// How many characters of a long line are shown on each side of the caret.
const WINDOW: usize = 40;

/// A tree, and where its nodes are in the source.
pub(super) struct Parsed {
    pub(super) tree: IdedExpr,
    pub(super) positions: Positions,
}

pub(super) struct Positions(SourceInfo);

impl Positions {
    pub(super) fn text(&self) -> &str {
        &self.0.source
    }

    /// The offset of a node's operator, or of its first token. A node that a macro has added may have none.
    pub(super) fn of(&self, id: u64) -> Option<usize> {
        self.0.offset_for(id).map(|(start, _)| self.text().floor_char_boundary(start as usize))
    }

    /// The offset of the key that this node looks up.
    pub(super) fn of_key(&self, id: u64, key: &str) -> Option<usize> {
        self.of(id).map(|from| from + self.text()[from..].find(key).unwrap_or(0))
    }

    /// The offset of the name of the function that this node calls.
    pub(super) fn of_name(&self, id: u64, name: &str) -> Option<usize> {
        self.of(id).map(|to| self.text()[..to].rfind(name).unwrap_or(to))
    }

    pub(super) fn refuse(&self, offset: Option<usize>, message: &str) -> CompileError {
        error_at(self.text(), offset.unwrap_or(0), message)
    }
}

pub(super) fn parse(source: &str, limits: &Limits) -> Result<Parsed, CompileError> {
    let refuse = |message: String| Err(CompileError::new(message));
    if source.len() > limits.expression_bytes {
        return refuse(format!(
            "the expression has {} bytes, over the limit of {} (--max-expression-bytes); move its data to params",
            source.len(),
            limits.expression_bytes
        ));
    }
    if source.trim().is_empty() {
        return refuse("the expression is empty".to_owned());
    }
    let parser = ENV
        .parser()
        .enable_ident_escape_syntax(true)
        .error_recovery_limit(1)
        .max_recursion_depth(u16::try_from(limits.nesting).unwrap_or(u16::MAX));
    let errors = match parser.parse_with_source_info(source) {
        Ok((tree, positions)) => return Ok(Parsed { tree, positions: Positions(positions) }),
        Err(failed) => failed.errors,
    };
    if errors.iter().any(is_too_deep) {
        return refuse(format!(
            "the expression nests deeper than the limit of {} (--max-expression-nesting); \
             each bracket, and each operator or call of a chain, is one level",
            limits.nesting
        ));
    }
    // Prefer the first syntax error, because later errors come from the parser's attempt to recover.
    let first = errors.iter().find(|error| error.msg.starts_with("Syntax error")).or(errors.first());
    Err(first.map_or_else(|| error_at(source, 0, "syntax error"), |error| explain(source, error)))
}

fn is_too_deep(error: &ParseError) -> bool {
    let cause = error.source.as_ref().map(ToString::to_string).unwrap_or_default();
    [&error.msg, &cause].iter().any(|text| text.contains("Recursion limit of") && !text.contains('\''))
}

/// Rewords the parser's message, which lists every token that it would have accepted.
fn explain(source: &str, error: &ParseError) -> CompileError {
    let problem = error.msg.strip_prefix("Syntax error: ");
    let offset = offset_of(source, error, problem.is_none() && error.expr_id == 0);
    let Some(problem) = problem else {
        let message = match error.msg.as_str() {
            "invalid argument to has() macro" => {
                "has() takes a field, as in has(map.key); for other keys write \"key\" in map".to_owned()
            }
            message if message.starts_with("reserved identifier") => format!("{message}; choose another name"),
            message => truncate(message, 200),
        };
        return error_at(source, offset, &message);
    };
    let rest = &source[offset..];
    let word_end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    let token = &rest[..word_end.max(rest.chars().next().map_or(0, char::len_utf8))];
    let missing = problem.strip_prefix("missing '").and_then(|rest| rest.split_once('\'')).map(|(token, _)| token);
    let message = match (token, missing) {
        ("=", _) => "unexpected \"=\"; compare with ==".to_owned(),
        ("&" | "and" | "AND", _) if !rest.starts_with("&&") => format!("unexpected \"{token}\"; write &&"),
        ("|" | "or" | "OR", _) if !rest.starts_with("||") => format!("unexpected \"{token}\"; write ||"),
        ("\"" | "'", _) if problem.starts_with("token recognition") => {
            "the string is not closed, or has an unknown escape; write a regular expression as r\"...\"".to_owned()
        }
        ("", Some(missing)) => format!("the expression ends too soon; expected {}", quoted(missing)),
        ("", None) => "the expression ends too soon".to_owned(),
        (_, Some(missing)) => format!("expected {} before {}", quoted(missing), quoted(token)),
        (_, None) => format!("unexpected {}", quoted(token)),
    };
    error_at(source, offset.min(source.trim_end().len()), &format!("syntax error: {message}"))
}

/// The byte offset of an error. Macros give its column in bytes, and the parser in characters.
fn offset_of(source: &str, error: &ParseError, from_macro: bool) -> usize {
    let [line, column] = [error.pos.0, error.pos.1].map(|from_one| from_one.max(1) as usize - 1);
    let start: usize = source.split_inclusive('\n').take(line).map(str::len).sum();
    if from_macro {
        return start + column;
    }
    source[start..].char_indices().nth(column).map_or(source.len(), |(index, _)| start + index)
}

/// Builds an error that shows `message`, the line of `source` that contains byte `offset`, and a caret under that byte.
fn error_at(source: &str, offset: usize, message: &str) -> CompileError {
    CompileError::new(printable(message) + &excerpt(source, offset))
}

/// The number of the line that contains byte `offset` if there are several, and then that line with a caret.
pub(super) fn excerpt(source: &str, offset: usize) -> String {
    let (before, after) = source.split_at(source.floor_char_boundary(offset));
    let place = if source.trim_end().contains('\n') {
        format!(" (line {})", before.matches('\n').count() + 1)
    } else {
        String::new()
    };
    let line = pointing_at(before.rsplit('\n').next().unwrap_or_default(), after.lines().next().unwrap_or_default());
    format!("{place}\n{line}")
}

/// Shows a line that is given in two parts, and below it a caret under the start of the second. A long line is cut.
pub fn pointing_at(before: &str, after: &str) -> String {
    let to_chars = |text: &str| printable(&text.replace('\t', " ")).chars().collect::<Vec<char>>();
    let (mut left, mut right) = (to_chars(before), to_chars(after));
    if left.len() + right.len() > 2 * WINDOW {
        if left.len() > WINDOW {
            left.splice(..=left.len() - WINDOW, ['…']);
        }
        if right.len() > WINDOW {
            right.splice(WINDOW - 1.., ['…']);
        }
    }
    let line: String = left.iter().chain(&right).collect();
    format!("  {line}\n  {}^", " ".repeat(left.len()))
}
