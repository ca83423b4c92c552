//! Kubernetes label selectors, as text and as structures.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::str::FromStr;

use pilotage_crds::{LabelSelector, SelectorOperator};

use crate::meta::is_subdomain;
use crate::text::{quote, some_of};

/// Each requirement costs a pass over the fleet, and one annotation could hold tens of thousands of them.
const MAX_REQUIREMENTS: usize = 256;

/// A label selector: a list of requirements that the labels must all meet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Requirement {
    pub(crate) key: String,
    test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Test {
    In(BTreeSet<String>),
    NotIn(BTreeSet<String>),
    Exists,
    Absent,
    Above(i64),
    Below(i64),
}

impl Requirement {
    fn new(key: &str, test: Test) -> Result<Self, String> {
        check_key(key)?;
        if let Test::In(values) | Test::NotIn(values) = &test {
            values.iter().try_for_each(|value| check_value(value))?;
        }
        Ok(Self { key: key.to_owned(), test })
    }

    pub(crate) fn accepts(&self, value: Option<&str>) -> bool {
        let number = || value.and_then(|value| value.parse::<i64>().ok());
        match &self.test {
            Test::In(values) => value.is_some_and(|value| values.contains(value)),
            Test::NotIn(values) => !value.is_some_and(|value| values.contains(value)),
            Test::Exists => value.is_some(),
            Test::Absent => value.is_none(),
            Test::Above(bound) => number().is_some_and(|number| number > *bound),
            Test::Below(bound) => number().is_some_and(|number| number < *bound),
        }
    }

    fn explain(&self, value: Option<&str>) -> String {
        fn shown(value: &str) -> &str {
            if value.is_empty() { "empty" } else { value }
        }
        let key = &self.key;
        let wanted = match &self.test {
            Test::In(values) if values.len() == 1 => some_of(values.iter().map(|value| shown(value))),
            Test::In(values) => format!("one of {}", some_of(values.iter().map(|value| shown(value)))),
            Test::Above(bound) => format!("above {bound}"),
            Test::Below(bound) => format!("below {bound}"),
            Test::Exists => return format!("{key} is not set"),
            Test::NotIn(_) | Test::Absent => {
                return format!("{key} is {}, which is excluded", shown(value.unwrap_or_default()));
            }
        };
        match value {
            Some(value) => format!("{key} is {}, not {wanted}", shown(value)),
            None => format!("{key} is not set, and must be {wanted}"),
        }
    }
}

impl Selector {
    fn new(requirements: Vec<Requirement>) -> Result<Self, String> {
        if requirements.len() > MAX_REQUIREMENTS {
            return Err(format!("a selector can have at most {MAX_REQUIREMENTS} requirements"));
        }
        Ok(Self(requirements))
    }

    /// Whether these labels meet every requirement.
    pub fn matches(&self, labels: &BTreeMap<String, String>) -> bool {
        self.first_unmet(|key| labels.get(key).map(String::as_str)).is_none()
    }

    /// Explains why these labels do not match, or returns `None` if they do.
    pub(crate) fn mismatch(&self, labels: &BTreeMap<String, String>) -> Option<String> {
        let label = |key: &str| labels.get(key).map(String::as_str);
        self.first_unmet(label).map(|unmet| unmet.explain(label(&unmet.key)))
    }

    pub(crate) fn requirements(&self) -> &[Requirement] {
        &self.0
    }

    pub(crate) fn first_unmet<'a>(&self, label: impl Fn(&str) -> Option<&'a str>) -> Option<&Requirement> {
        self.0.iter().find(|requirement| !requirement.accepts(label(&requirement.key)))
    }
}

impl TryFrom<&LabelSelector> for Selector {
    type Error = String;

    fn try_from(selector: &LabelSelector) -> Result<Self, String> {
        let labels = selector.match_labels.iter();
        let labels = labels.map(|(key, value)| Requirement::new(key, Test::In([value.clone()].into())));
        let expressions = selector.match_expressions.iter().map(|expression| {
            let values = || expression.values.iter().cloned().collect();
            let test = match (expression.operator, expression.values.is_empty()) {
                (SelectorOperator::In, false) => Test::In(values()),
                (SelectorOperator::NotIn, false) => Test::NotIn(values()),
                (SelectorOperator::Exists, true) => Test::Exists,
                (SelectorOperator::DoesNotExist, true) => Test::Absent,
                (operator, true) => return Err(format!("{operator:?} on {} needs values", quote(&expression.key))),
                (operator, false) => return Err(format!("{operator:?} on {} takes no values", quote(&expression.key))),
            };
            Requirement::new(&expression.key, test)
        });
        Self::new(labels.chain(expressions).collect::<Result<_, _>>()?)
    }
}

impl FromStr for Selector {
    type Err = String;

    /// Reads the syntax of `kubectl get -l`. Blank text selects everything.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut tokens = Tokens(text).peekable();
        let mut requirements = Vec::new();
        while tokens.peek().is_some() {
            if !requirements.is_empty() {
                expect(&mut tokens, ",", "a comma between requirements")?;
            }
            requirements.push(requirement(&mut tokens)?);
        }
        Self::new(requirements)
    }
}

/// Splits a selector into words and operators, and skips the white space between them.
struct Tokens<'a>(&'a str);

const SYMBOLS: [char; 7] = ['=', '!', '(', ')', ',', '<', '>'];
const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start_matches(SPACES);
        let length = if rest.starts_with("==") || rest.starts_with("!=") {
            2
        } else if rest.starts_with(SYMBOLS) {
            1
        } else {
            rest.find(|c| SYMBOLS.contains(&c) || SPACES.contains(&c)).unwrap_or(rest.len())
        };
        let (token, rest) = rest.split_at(length);
        self.0 = rest;
        (!token.is_empty()).then_some(token)
    }
}

fn word<'a>(tokens: &mut Peekable<Tokens<'a>>) -> Option<&'a str> {
    tokens.next_if(|token| !token.starts_with(SYMBOLS))
}

fn unexpected(found: Option<&str>, wanted: &str) -> String {
    format!("expected {wanted}, found {}", found.map_or("the end".to_owned(), quote))
}

fn expect(tokens: &mut Peekable<Tokens<'_>>, symbol: &str, wanted: &str) -> Result<(), String> {
    match tokens.next() {
        Some(token) if token == symbol => Ok(()),
        found => Err(unexpected(found, wanted)),
    }
}

fn requirement(tokens: &mut Peekable<Tokens<'_>>) -> Result<Requirement, String> {
    let negated = tokens.next_if_eq(&"!").is_some();
    let key = word(tokens).ok_or_else(|| unexpected(tokens.next(), "a label key"))?;
    if negated {
        return Requirement::new(key, Test::Absent);
    }
    let test = match tokens.next_if(|token| *token != ",") {
        None => Test::Exists,
        Some("=" | "==") => Test::In([word(tokens).unwrap_or_default().to_owned()].into()),
        Some("!=") => Test::NotIn([word(tokens).unwrap_or_default().to_owned()].into()),
        Some("in") => Test::In(value_list(tokens)?),
        Some("notin") => Test::NotIn(value_list(tokens)?),
        Some(">") => Test::Above(bound(tokens)?),
        Some("<") => Test::Below(bound(tokens)?),
        found => return Err(unexpected(found, &format!("=, !=, in, notin, < or > after {}", quote(key)))),
    };
    Requirement::new(key, test)
}

fn value_list(tokens: &mut Peekable<Tokens<'_>>) -> Result<BTreeSet<String>, String> {
    expect(tokens, "(", "values in parentheses")?;
    let mut values = BTreeSet::new();
    loop {
        values.insert(word(tokens).unwrap_or_default().to_owned());
        if tokens.next_if_eq(&",").is_none() {
            return expect(tokens, ")", "a comma or a closing parenthesis").map(|()| values);
        }
    }
}

fn bound(tokens: &mut Peekable<Tokens<'_>>) -> Result<i64, String> {
    let token = tokens.next();
    let number = token.filter(|token| check_value(token).is_ok()).and_then(|token| token.parse().ok());
    number.ok_or_else(|| unexpected(token, "a whole number without a sign"))
}

const NAME_RULE: &str = "up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";

fn is_name(text: &str) -> bool {
    text.len() <= 63
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        && text.starts_with(|c: char| c.is_ascii_alphanumeric())
        && text.ends_with(|c: char| c.is_ascii_alphanumeric())
}

pub(crate) fn check_key(key: &str) -> Result<(), String> {
    let valid = match key.split_once('/') {
        Some((prefix, name)) => is_subdomain(prefix) && is_name(name),
        None => is_name(key),
    };
    if valid {
        return Ok(());
    }
    Err(format!("{} is not a valid key: use {NAME_RULE}, after an optional lower-case domain and '/'", quote(key)))
}

fn check_value(value: &str) -> Result<(), String> {
    if value.is_empty() || is_name(value) {
        return Ok(());
    }
    Err(format!("{} is not a valid label value: use {NAME_RULE}", quote(value)))
}

/// Checks a label's key and value by Kubernetes' rules.
pub fn check_label(key: &str, value: &str) -> Result<(), String> {
    check_key(key).and_then(|()| check_value(value))
}
