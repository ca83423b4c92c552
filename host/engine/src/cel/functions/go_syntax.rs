//! Translates a regular expression from Go's syntax, which Kubernetes' CEL uses, to Rust's.
//!
//! The two differ where Go takes a character literally and Rust gives it a meaning, and in `\d`, `\s`, `\w` and `\b`,
//! which in Go match only ASCII. A pattern that Go refuses is refused here too, even if Rust would accept it.

use std::str::Chars;

/// Go's limit on a counted repetition.
const MAX_COUNT: u32 = 1000;

pub(super) fn translate(source: &str) -> Result<String, String> {
    let mut translator = Translator { rest: source.chars(), out: String::with_capacity(source.len()) };
    translator.pattern().map(|()| translator.out)
}

struct Translator<'a> {
    rest: Chars<'a>,
    out: String,
}

/// What an escape, or a member of a class, stands for.
enum Item {
    /// One character, in Rust's syntax.
    Character(String),
    Class(String),
}

fn literal(character: char) -> String {
    regex_syntax::escape(character.encode_utf8(&mut [0; 4]))
}

impl<'a> Translator<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.as_str().strip_prefix(prefix) else { return false };
        self.rest = rest.chars();
        true
    }

    /// Consumes the text up to and including `end`, and returns the part before `end`.
    fn until(&mut self, end: &str) -> Option<&'a str> {
        let (text, rest) = self.rest.as_str().split_once(end)?;
        self.rest = rest.chars();
        Some(text)
    }

    fn pattern(&mut self) -> Result<(), String> {
        let mut follows_repetition = false;
        while let Some(character) = self.rest.next() {
            let repetition = self.repetition(character)?;
            if follows_repetition && repetition.is_some() {
                return Err("a repetition cannot be repeated; put it in parentheses".into());
            }
            follows_repetition = repetition.is_some();
            if let Some(repetition) = repetition {
                let laziness = if self.eat("?") { "?" } else { "" };
                self.out.extend([&repetition, laziness]);
                continue;
            }
            match character {
                '{' | '}' | ']' => self.out.push_str(&literal(character)),
                '[' => self.class()?,
                '(' => self.group()?,
                '\\' if self.eat("Q") => {
                    let text =
                        self.until(r"\E").unwrap_or_else(|| std::mem::replace(&mut self.rest, "".chars()).as_str());
                    self.out.push_str(&regex_syntax::escape(text));
                }
                '\\' if self.eat("b") => self.out.push_str(r"(?-u:\b)"),
                '\\' if self.eat("B") => self.out.push_str(r"(?-u:\B)"),
                '\\' if self.eat("A") => self.out.push_str(r"\A"),
                '\\' if self.eat("z") => self.out.push_str(r"\z"),
                '\\' => {
                    let (Item::Character(text) | Item::Class(text)) = self.escape()?;
                    self.out.push_str(&text);
                }
                _ => self.out.push(character),
            }
        }
        Ok(())
    }

    /// Parses the repetition operator that starts with `first`, if there is one. A brace starts one only in the forms
    /// `{n}`, `{n,}` and `{n,m}`.
    fn repetition(&mut self, first: char) -> Result<Option<String>, String> {
        if first != '{' {
            return Ok(matches!(first, '*' | '+' | '?').then(|| first.to_string()));
        }
        let rest = self.rest.as_str();
        let (counts, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ',').unwrap_or(rest.len()));
        let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
        let is_count = |text: &str| text == "0" || (!text.is_empty() && !text.starts_with('0') && !text.contains(','));
        if !after.starts_with('}') || !is_count(least) || !(most.is_empty() || is_count(most)) {
            return Ok(None);
        }
        if [least, most]
            .iter()
            .any(|count| !count.is_empty() && !count.parse().is_ok_and(|count: u32| count <= MAX_COUNT))
        {
            return Err(format!("a count can be at most {MAX_COUNT}"));
        }
        self.rest = after[1..].chars();
        Ok(Some(format!("{{{counts}}}")))
    }

    fn group(&mut self) -> Result<(), String> {
        self.out.push('(');
        if !self.eat("?") {
            return Ok(());
        }
        self.out.push('?');
        let rest = self.rest.as_str();
        let is_named = rest.starts_with("P<") || rest.starts_with('<');
        match rest.trim_start_matches(['i', 'm', 's', 'U', '-']).chars().next() {
            Some(flag) if flag.is_alphabetic() && !is_named => {
                Err(format!("there is no flag {flag}; use i, m, s or U"))
            }
            _ => Ok(()),
        }
    }

    /// Translates a character class. In Go, a class has no set operators, and can contain only named classes.
    fn class(&mut self) -> Result<(), String> {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        loop {
            match self.member()? {
                Item::Character(low) if !self.rest.as_str().starts_with("-]") && self.eat("-") => {
                    let Item::Character(high) = self.character()? else {
                        return Err("a range must end in one character".into());
                    };
                    self.out.extend([&low, "-", &high]);
                }
                Item::Character(text) | Item::Class(text) => self.out.push_str(&text),
            }
            if self.eat("]") {
                self.out.push(']');
                return Ok(());
            }
        }
    }

    fn member(&mut self) -> Result<Item, String> {
        let rest = self.rest.as_str();
        if !rest.strip_prefix("[:").is_some_and(|rest| rest.contains(":]")) {
            return self.character();
        }
        self.eat("[:");
        let name = self.until(":]").unwrap_or_default();
        match regex_syntax::ast::ClassAsciiKind::from_name(name.strip_prefix('^').unwrap_or(name)) {
            Some(_) => Ok(Item::Class(format!("[:{name}:]"))),
            None => Err("unknown class between [: and :]".into()),
        }
    }

    fn character(&mut self) -> Result<Item, String> {
        match self.rest.next().ok_or("unclosed character class")? {
            '\\' => self.escape(),
            // Escape the colon, or Rust would read `[:alpha:]` at the start of a class as a named class.
            ':' => Ok(Item::Character(r"\:".into())),
            character => Ok(Item::Character(literal(character))),
        }
    }

    /// Translates what follows a backslash, inside or outside a class.
    fn escape(&mut self) -> Result<Item, String> {
        let class = |text: &str| Ok(Item::Class(text.to_owned()));
        match self.rest.next().ok_or("it ends in a backslash")? {
            'd' => class("[0-9]"),
            'D' => class("[^0-9]"),
            's' => class(r"[\t\n\f\r\x20]"),
            'S' => class(r"[^\t\n\f\r\x20]"),
            'w' => class("[0-9A-Za-z_]"),
            'W' => class("[^0-9A-Za-z_]"),
            letter @ ('p' | 'P') => {
                let name = self.argument(1)?;
                let is_negated = (letter == 'P') != name.starts_with('^');
                class(&format!(
                    r"\{}{{{}}}",
                    if is_negated { 'P' } else { 'p' },
                    name.strip_prefix('^').unwrap_or(name)
                ))
            }
            'x' => Ok(Item::Character(format!(r"\x{{{}}}", self.argument(2)?))),
            letter @ ('a' | 'f' | 'n' | 'r' | 't' | 'v') => Ok(Item::Character(format!(r"\{letter}"))),
            other if other.is_ascii() && !other.is_ascii_alphanumeric() => Ok(Item::Character(literal(other))),
            other => Err(format!(r"the escape \{other} is not supported")),
        }
    }

    /// Consumes the argument of an escape: the text in braces, or else the next `length` bytes.
    fn argument(&mut self, length: usize) -> Result<&'a str, String> {
        if self.eat("{") {
            return self.until("}").ok_or_else(|| "an escape lacks its closing brace".into());
        }
        let (text, rest) = self.rest.as_str().split_at_checked(length).ok_or("an escape is incomplete")?;
        self.rest = rest.chars();
        Ok(text)
    }
}
