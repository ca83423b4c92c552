//! Regular expressions: `matches`, and Kubernetes' `find` and `findAll`.
//!
//! A search is charged for its worst case, the size of the pattern times that of the text, so that its cost does not
//! depend on what the regex engine has cached.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use regex_automata::meta::Regex;
use regex_automata::nfa::thompson::WhichCaptures;
use regex_syntax::ast::{self, Ast, ClassSetItem, Flag};
use regex_syntax::hir::{self, Hir, HirKind};

use super::{Arg, CallResult, Extension, boolean, string};
use crate::cel::errors::{error, quoted};
use crate::cel::meter;
use crate::cel::values::{ELEMENT_BYTES, List};

const MAX_PATTERN_BYTES: usize = 4 << 10;
const MAX_AUTOMATON_BYTES: usize = 512 << 10;
/// The memory for a search's scratch space, in each direction.
const CACHE_BYTES: usize = 32 << 10;
const COMPILE_COST: u64 = 100_000;
const AUTOMATON_BYTE_COST: u64 = 15;
/// The cost of looking up a class such as `\pL`, and of merging it with its neighbours.
const UNICODE_CLASS_COST: u64 = 100_000;
/// The cost for each character of a class that ignores case, since every one of them is looked up.
const FOLD_COST: u64 = 12;
/// The cost of matching one byte of text against one position of the pattern.
const MATCH_COST: u64 = 12;

thread_local! {
    /// The patterns that the current session has compiled and been charged for.
    static COMPILED: RefCell<BTreeMap<String, Arc<Pattern>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Clears the compiled patterns at the end of a session, so that a session's cost does not depend on earlier ones.
pub(in crate::cel) fn clear_pattern_cache() {
    COMPILED.take();
}

#[derive(Debug)]
pub(in crate::cel) struct Pattern {
    regex: Regex,
    /// The most states that a search can be in at once.
    positions: u64,
}

impl Pattern {
    pub(super) fn get(source: &str) -> Result<Arc<Self>, String> {
        if let Some(pattern) = COMPILED.with_borrow(|compiled| compiled.get(source).cloned()) {
            return Ok(pattern);
        }
        let invalid = |problem| format!("invalid regular expression {}: {problem}", quoted(source));
        let pattern = Arc::new(Self::compile(source).map_err(invalid)?);
        COMPILED.with_borrow_mut(|compiled| compiled.insert(source.to_owned(), pattern.clone()));
        Ok(pattern)
    }

    fn compile(source: &str) -> Result<Self, String> {
        if source.len() > MAX_PATTERN_BYTES {
            return Err(format!("it is longer than {MAX_PATTERN_BYTES} bytes"));
        }
        let source = super::go_syntax::translate(source)?;
        meter::spend(COMPILE_COST + source.len() as u64 * (500 + source.len() as u64 / 2));
        let tree = ast::parse::Parser::new().parse(&source).map_err(|error| error.kind().to_string())?;
        let Ok(class_cost) = ast::visit(&tree, ClassCost::default());
        meter::spend(class_cost);
        let hir =
            hir::translate::Translator::new().translate(&source, &tree).map_err(|error| error.kind().to_string())?;
        // Prefilters are off because they depend on the processor, which would make the charged size vary too.
        let config = Regex::config()
            .nfa_size_limit(Some(MAX_AUTOMATON_BYTES))
            .hybrid_cache_capacity(CACHE_BYTES)
            .which_captures(WhichCaptures::Implicit)
            .auto_prefilter(false)
            .backtrack(false)
            .onepass(false)
            .dfa(false);
        let built = Regex::builder().configure(config).build_from_hir(&hir);
        let bytes = built.as_ref().map_or(2 * MAX_AUTOMATON_BYTES, Regex::memory_usage);
        meter::spend_each(bytes, AUTOMATON_BYTE_COST);
        let regex = built.map_err(|_| "it is too large; repeat less".to_owned())?;
        meter::retain(3 * bytes + 2 * CACHE_BYTES);
        Ok(Self { regex, positions: positions(&hir) })
    }

    fn charge_search(&self, bytes: usize) {
        meter::spend_each(bytes + 1, MATCH_COST.saturating_mul(self.positions.saturating_add(2)));
    }

    fn find_all<'v>(&self, text: &str, limit: i64) -> CallResult<'v> {
        let mut matches = self.regex.find_iter(text);
        let (mut found, mut from) = (Vec::new(), 0);
        while found.len() as i64 != limit {
            // Each search may read all the remaining text, however early its match ends.
            self.charge_search(text.len() - from);
            let Some(next) = matches.next() else { break };
            meter::allocate(ELEMENT_BYTES + next.len());
            found.push(string(&text[next.range()]));
            from = next.end();
        }
        Ok(List::boxed(found))
    }
}

pub(super) fn search<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let (text, pattern, limit) = match *args {
        [Arg::Text(text), pattern] => (text, pattern, -1),
        [Arg::Text(text), pattern, Arg::Int(limit)] => (text, pattern, limit),
        _ => return None,
    };
    let computed;
    let pattern = match pattern {
        Arg::Extension(Extension::Pattern(pattern)) => pattern,
        Arg::Text(source) => {
            computed = match Pattern::get(source) {
                Ok(pattern) => pattern,
                Err(problem) => return Some(Err(error(problem))),
            };
            &computed
        }
        _ => return None,
    };
    if name == "findAll" {
        return Some(pattern.find_all(text, limit));
    }
    pattern.charge_search(text.len());
    Some(Ok(match name {
        "matches" => boolean(pattern.regex.is_match(text)),
        _ => string(pattern.regex.find(text).map_or("", |found| &text[found.range()])),
    }))
}

fn positions(hir: &Hir) -> u64 {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => 1,
        HirKind::Literal(literal) => literal.0.len() as u64,
        HirKind::Class(class) => 1 + u64::from(class.maximum_len() != Some(1)),
        HirKind::Capture(capture) => positions(&capture.sub),
        HirKind::Repetition(repeated) => {
            let copies = repeated.max.unwrap_or(repeated.min).max(1);
            positions(&repeated.sub).saturating_add(1).saturating_mul(copies.into())
        }
        HirKind::Concat(parts) | HirKind::Alternation(parts) => {
            parts.iter().map(positions).fold(1, u64::saturating_add)
        }
    }
}

/// Estimates the work of building a pattern's character classes, which no size limit covers.
#[derive(Default)]
struct ClassCost {
    cost: u64,
    /// Whether any flag so far has turned case folding on or off.
    folds: bool,
    /// For the outermost open class: the number of sets to fold, and the most characters that each may have.
    sets: u64,
    characters: u64,
}

impl ClassCost {
    const ALL_CHARACTERS: u64 = char::MAX as u64;

    fn unicode_class(&mut self) {
        self.cost += UNICODE_CLASS_COST;
        self.sets += 1;
        self.characters = Self::ALL_CHARACTERS;
    }
}

impl ast::Visitor for ClassCost {
    type Output = u64;
    type Err = Infallible;

    fn finish(self) -> Result<u64, Infallible> {
        Ok(self.cost)
    }

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Infallible> {
        let flags = match node {
            Ast::Flags(set) => Some(&set.flags),
            Ast::Group(group) => group.flags(),
            _ => None,
        };
        self.folds |= flags.is_some_and(|flags| flags.flag_state(Flag::CaseInsensitive).is_some());
        (self.sets, self.characters) = (1, 0);
        if matches!(node, Ast::ClassUnicode(_)) {
            self.unicode_class();
        }
        Ok(())
    }

    fn visit_post(&mut self, node: &Ast) -> Result<(), Infallible> {
        if self.folds && matches!(node, Ast::ClassBracketed(_) | Ast::ClassUnicode(_)) {
            self.cost += self.sets * self.characters.min(Self::ALL_CHARACTERS) * FOLD_COST;
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        self.characters += match item {
            ClassSetItem::Range(range) => u64::from(range.end.c).abs_diff(range.start.c.into()) + 1,
            ClassSetItem::Ascii(class) if class.negated => Self::ALL_CHARACTERS,
            ClassSetItem::Ascii(_) => 128,
            ClassSetItem::Bracketed(class) => {
                self.sets += 1;
                if class.negated { Self::ALL_CHARACTERS } else { 0 }
            }
            ClassSetItem::Unicode(_) | ClassSetItem::Perl(_) => {
                self.unicode_class();
                0
            }
            _ => 1,
        };
        Ok(())
    }
}
