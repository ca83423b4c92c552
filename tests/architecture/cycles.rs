//! Finds the cycles in a [`ModuleGraph`].

use std::collections::BTreeSet;

use crate::module_graph::ModuleGraph;

/// Describes each group of modules that all depend on each other, with one line for each use within the group.
pub(crate) fn find(graph: &ModuleGraph) -> Vec<String> {
    let mut groups = BTreeSet::new();
    for module in graph.0.keys() {
        let mut group = dependencies(graph, module);
        group.retain(|other| dependencies(graph, other).contains(module.as_str()));
        if !group.is_empty() {
            groups.insert(group);
        }
    }
    groups.iter().map(|group| describe(graph, group)).collect()
}

/// The modules that a module uses, directly or through others.
fn dependencies<'a>(graph: &'a ModuleGraph, module: &'a str) -> BTreeSet<&'a str> {
    let (mut found, mut pending) = (BTreeSet::new(), vec![module]);
    while let Some(user) = pending.pop() {
        for (used, _) in graph.0.get(user).into_iter().flatten() {
            if found.insert(used.as_str()) {
                pending.push(used);
            }
        }
    }
    found
}

fn describe(graph: &ModuleGraph, group: &BTreeSet<&str>) -> String {
    let mut lines = String::new();
    for user in group {
        for (used, example) in &graph.0[*user] {
            if group.contains(used.as_str()) {
                lines += &format!("  {user} uses {used}: {example}\n");
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cycles of a crate in which `a` uses `b`, with this further code in `lib.rs`, `b/mod.rs` and `b/inner.rs`.
    fn cycles_with(root: &str, b: &str, inner: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("b")).unwrap();
        for (file, code) in [
            ("lib.rs", format!("mod a; mod b; {root}")),
            ("a.rs", "use crate::b::B; pub struct A;".to_owned()),
            ("b/mod.rs", format!("mod inner; pub struct B; {b}")),
            ("b/inner.rs", inner.to_owned()),
        ] {
            std::fs::write(folder.path().join(file), code).unwrap();
        }
        find(&ModuleGraph::read(&folder.path().join("lib.rs"))).concat()
    }

    #[test]
    fn a_cycle_is_found_however_the_path_is_written() {
        for (root, b, inner) in [
            ("", "use crate::a::A;", ""),
            ("", "use crate::a;", ""),
            ("", "use super::a::A;", ""),
            ("", "", "use super::super::a::A;"),
            ("", "mod inline { use super::super::a::*; }", ""),
            ("", "use crate::{b::B as C, {a::{self, A}}};", ""),
            ("", "fn f() -> Vec<crate::a::A> {}", ""),
            ("", "fn f() { use crate::a; }", ""),
            ("", "fn f() { vec![(1, crate::a::A)]; }", ""),
            ("", "macro_rules! m { () => { $crate::a::A } }", ""),
            ("", r#"struct S(#[serde(with = "crate::a")] u8);"#, ""),
            ("", "#[cfg(not(test))] use crate::a::A;", ""),
            ("pub use a::A;", "use crate::A;", ""),
            ("pub use self::a::{A as Renamed};", "use super::Renamed;", ""),
            ("pub use crate::a::*;", "", "use crate::A;"),
            ("pub use a::A;", "use crate::*; fn f(_: A) {}", ""),
        ] {
            let found = cycles_with(root, b, inner);
            assert!(
                found.contains("a uses b: crate::b::B") && found.contains("b uses a: "),
                "{root}{b}{inner}: {found}"
            );
        }
    }

    #[test]
    fn a_cycle_is_found_through_a_third_module_or_an_item_of_the_root() {
        let found = cycles_with("mod c { use crate::a::A; }", "use crate::c;", "");
        assert!(found.contains("b uses c: ") && found.contains("c uses a: "), "{found}");
        for root in ["struct Shared(a::A);", "use a::A; struct Shared(A);"] {
            let found = cycles_with(root, "use crate::Shared;", "");
            assert!(found.contains("b uses the crate root: ") && found.contains("the crate root uses a: "), "{found}");
        }
    }

    #[test]
    fn test_code_comments_and_uses_in_one_direction_are_no_cycle() {
        for (root, b, inner) in [
            ("fn main() { a::run(b::B) }", "", ""),
            ("pub use a::A; struct Shared;", "use crate::Shared;", ""),
            ("use other::A;", "use crate::A;", ""),
            ("fn shared(a: u8) -> u8 { a }", "use crate::shared;", ""),
            ("", "mod a {}", "use super::a;"),
            ("", "#[cfg(test)] mod tests { use crate::a::A; }", ""),
            ("", "#[cfg(all(test, unix))] mod in_a_file_that_is_not_read;", ""),
            ("", "#[test] fn t() { crate::a::A; }", ""),
            ("", "impl B { #[cfg(test)] fn f(_: crate::a::A) {} }", ""),
            ("", "/// See [`crate::a::A`].\nconst C: &str = \"crate::a::A\";", ""),
        ] {
            assert_eq!(cycles_with(root, b, inner), "", "{root}{b}{inner}");
        }
    }
}
