//! Finds which top-level modules of a crate use which others.
//!
//! The items that the crate root defines count as one more module, [`ROOT`]. A name that the root only imports or
//! re-exports counts for the module that it comes from. Test code does not count.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ImplItem, Item, ItemMod, Lit, Meta, UseTree};

/// The name in the graph for the items that the crate root defines.
pub(crate) const ROOT: &str = "the crate root";

/// The segments of a path. The last one is `*` for a glob import.
type Segments = Vec<String>;

/// For each module, the modules that it uses, each with one such use as an example.
pub(crate) struct ModuleGraph(pub(crate) BTreeMap<String, BTreeMap<String, String>>);

impl ModuleGraph {
    /// Reads the crate that has this `lib.rs` or `main.rs`.
    pub(crate) fn read(root_file: &Path) -> Self {
        let mut modules = Vec::new();
        load(&mut modules, Vec::new(), root_file, parent(root_file), &parse(root_file));
        let root = RootScope::of(&modules);

        let mut graph = BTreeMap::<_, BTreeMap<_, _>>::new();
        for module in &modules {
            let user = module.path.first().map_or(ROOT, String::as_str);
            let is_root = module.path.is_empty();
            let sees_root_names =
                is_root || module.imports.iter().any(|import| module.path_from_root(import) == Some(&["*".into()]));
            // An import in the root is no use by itself: it counts wherever the imported name is used.
            let imports = if is_root { &[][..] } else { &module.imports };
            for path in module.paths.iter().chain(imports) {
                let used = match module.path_from_root(path) {
                    // The path may end at a module, as in `use crate::a;`.
                    Some(from_root) => root.owner(from_root).or_else(|| root.module(from_root)),
                    None if is_root || (sees_root_names && !module.names.contains_key(&path[0])) => root.owner(path),
                    None => None,
                };
                if let Some(used) = used
                    && used != user
                {
                    let example = format!("{} in {}", path.join("::"), module.file.display());
                    graph.entry(user.to_owned()).or_default().entry(used.to_owned()).or_insert(example);
                }
            }
        }
        Self(graph)
    }
}

/// What one module declares and mentions, without its child modules.
#[derive(Default)]
struct Module {
    /// The module's own path below the crate root.
    path: Segments,
    file: PathBuf,
    /// The names in the module's scope. An imported name has the path that it was imported from.
    names: BTreeMap<String, Option<Segments>>,
    /// The paths of the `use` items at the module's top level.
    imports: Vec<Segments>,
    /// Every other path in the module's code.
    paths: Vec<Segments>,
}

impl Module {
    /// The rest of a path that reaches the crate root by `crate`, `super` or `self`.
    fn path_from_root<'a>(&self, path: &'a [String]) -> Option<&'a [String]> {
        let supers = path.iter().take_while(|segment| *segment == "super").count();
        match path.first()?.as_str() {
            "crate" => Some(&path[1..]),
            "self" if self.path.is_empty() => Some(&path[1..]),
            "super" if supers == self.path.len() => Some(&path[supers..]),
            _ => None,
        }
    }
}

/// The names that are in scope in the crate root.
struct RootScope<'a> {
    modules: BTreeSet<&'a str>,
    /// For each name of an item, the top-level module that defines it, or [`ROOT`].
    items: BTreeMap<&'a str, &'a str>,
}

impl<'a> RootScope<'a> {
    fn of(all: &'a [Module]) -> Self {
        let root = all.iter().find(|module| module.path.is_empty()).expect("the root was loaded");
        let modules: BTreeSet<&str> = all.iter().filter_map(|module| Some(module.path.first()?.as_str())).collect();
        let mut items = BTreeMap::new();
        for import in &root.imports {
            let import = root.path_from_root(import).unwrap_or(import);
            if let Some((last, source)) = import.split_last()
                && last == "*"
                && let Some(module) = all.iter().find(|module| module.path == source)
            {
                items.extend(module.names.keys().map(|name| (name.as_str(), source[0].as_str())));
            }
        }
        for (name, import) in &root.names {
            let owner = match import {
                Some(import) => root.path_from_root(import).unwrap_or(import)[0].as_str(),
                None => ROOT,
            };
            if owner == ROOT || modules.contains(owner) {
                items.insert(name, owner);
            }
        }
        Self { modules, items }
    }

    /// The module that defines the item at a path from the root, if that is an item of this crate.
    fn owner(&self, path: &[String]) -> Option<&'a str> {
        match self.module(path) {
            Some(module) if path.len() > 1 => Some(module),
            _ => self.items.get(path.first()?.as_str()).copied(),
        }
    }

    /// The top-level module that a path from the root starts with.
    fn module(&self, path: &[String]) -> Option<&'a str> {
        self.modules.get(path.first()?.as_str()).copied()
    }
}

fn parent(file: &Path) -> &Path {
    file.parent().expect("a file is in a folder")
}

fn parse(file: &Path) -> Vec<Item> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display())).items
}

/// Adds a module and its descendants to `modules`. The files of its children are in `folder`.
fn load(modules: &mut Vec<Module>, path: Segments, file: &Path, folder: &Path, items: &[Item]) {
    let mut module = Module { path, file: file.to_owned(), ..Module::default() };
    for item in items.iter().filter(|item| !is_test_code(attributes_and_name(item).0)) {
        match item {
            Item::Mod(child) => load_child(modules, &module, folder, child),
            Item::Use(import) => {
                for (name, path) in flatten(&import.tree, &[]) {
                    module.names.insert(name, Some(path.clone()));
                    module.imports.push(path);
                }
            }
            _ => {
                if let Some(name) = attributes_and_name(item).1 {
                    module.names.insert(name.to_string(), None);
                }
                PathCollector(&mut module.paths).visit_item(item);
            }
        }
    }
    modules.push(module);
}

fn load_child(modules: &mut Vec<Module>, module: &Module, folder: &Path, child: &ItemMod) {
    let name = child.ident.to_string();
    let path = [&module.path[..], std::slice::from_ref(&name)].concat();
    let own_folder = folder.join(&name);
    if let Some((_, items)) = &child.content {
        load(modules, path, &module.file, &own_folder, items);
    } else if let Some(relative) = path_attribute(&child.attrs) {
        let file = parent(&module.file).join(relative);
        load(modules, path, &file, parent(&file), &parse(&file));
    } else {
        let beside = folder.join(format!("{name}.rs"));
        let file = if beside.exists() { beside } else { own_folder.join("mod.rs") };
        load(modules, path, &file, &own_folder, &parse(&file));
    }
}

/// The value of `#[path = "..."]`.
fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    let Expr::Lit(literal) = &attribute.meta.require_name_value().ok()?.value else { return None };
    let Lit::Str(path) = &literal.lit else { return None };
    Some(path.value())
}

fn is_test_code(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::Path(path) => path.segments.last().is_some_and(|last| last.ident == "test"),
        Meta::List(list) => {
            let condition = list.tokens.to_string();
            list.path.is_ident("cfg") && (condition == "test" || condition.starts_with("all (test ,"))
        }
        Meta::NameValue(_) => false,
    })
}

fn attributes_and_name(item: &Item) -> (&[Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Mod(item) => (&item.attrs, Some(&item.ident)),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Union(item) => (&item.attrs, Some(&item.ident)),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

/// Each name that a `use` item brings into scope, with its whole path.
fn flatten(tree: &UseTree, prefix: &[String]) -> Vec<(String, Segments)> {
    let extended = |segment: String| [prefix, &[segment]].concat();
    match tree {
        UseTree::Path(path) => flatten(&path.tree, &extended(path.ident.to_string())),
        UseTree::Group(group) => group.items.iter().flat_map(|tree| flatten(tree, prefix)).collect(),
        UseTree::Name(name) => vec![(name.ident.to_string(), extended(name.ident.to_string()))],
        UseTree::Rename(rename) => vec![(rename.rename.to_string(), extended(rename.ident.to_string()))],
        UseTree::Glob(_) => vec![("*".into(), extended("*".into()))],
    }
}

/// Collects the paths in an item, including those in the arguments of macros and attributes.
struct PathCollector<'a>(&'a mut Vec<Segments>);

impl Visit<'_> for PathCollector<'_> {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.0.extend(flatten(&import.tree, &[]).into_iter().map(|(_, path)| path));
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(function) if is_test_code(&function.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    /// The path in `pub(in crate::a)` is no use of `a`.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    /// Serde and schemars take paths as strings, as in `#[serde(with = "crate::a")]`.
    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.scan(list.tokens.clone());
        for token in list.tokens.clone() {
            if let Ok(string) = syn::parse2::<syn::LitStr>(token.into())
                && let Ok(path) = string.parse::<syn::Path>()
                && path.segments.len() > 1
            {
                self.visit_path(&path);
            }
        }
    }
}

impl PathCollector<'_> {
    /// Finds the paths among tokens that have no known grammar.
    fn scan(&mut self, tokens: TokenStream) {
        let mut punctuation = String::new();
        for token in tokens {
            match token {
                TokenTree::Punct(mark) => {
                    punctuation.push(mark.as_char());
                    continue;
                }
                TokenTree::Ident(name) => match (punctuation.as_str(), self.0.last_mut()) {
                    ("::", Some(path)) => path.push(name.to_string()),
                    // A field or a method.
                    (".", _) => {}
                    _ => self.0.push(vec![name.to_string()]),
                },
                TokenTree::Group(group) => self.scan(group.stream()),
                TokenTree::Literal(_) => {}
            }
            punctuation.clear();
        }
    }
}
