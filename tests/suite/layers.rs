//! The import graph of `src` has no cycle at any level, and its layers are those of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, ItemMod, ItemUse, UseTree, Visibility};

use crate::specs::{ROOT, find_files};

/// The segments of a module's path, or of an item's.
type ModulePath = Vec<String>;

/// The names that one file refers to, as written.
#[derive(Default)]
struct Module {
    references: Vec<ModulePath>,
    /// The target of each name that a `use` binds.
    bindings: BTreeMap<String, ModulePath>,
    test_modules: Vec<String>,
}

impl Module {
    fn add_use_tree(&mut self, mut prefix: ModulePath, tree: &UseTree, is_reexport: bool) {
        let (target, alias) = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use_tree(prefix, &path.tree, is_reexport);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.add_use_tree(prefix.clone(), tree, is_reexport));
            }
            UseTree::Glob(_) => return self.references.push(prefix),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        prefix.extend((target != "self").then(|| target.to_string()));
        self.bindings.insert(alias.unwrap_or_else(|| prefix[prefix.len() - 1].clone()), prefix.clone());
        // A re-export is no dependency: its users depend on the file that defines the item.
        self.references.extend((!is_reexport).then_some(prefix));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use_tree(Vec::new(), &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        let is_test_only = |attribute: &Attribute| {
            attribute
                .meta
                .require_list()
                .is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
        };
        if item.attrs.iter().any(is_test_only) {
            self.test_modules.push(item.ident.to_string());
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.references.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

/// Every file of the library and of the binary, other than unit tests.
struct SourceTree(BTreeMap<ModulePath, Module>);

impl SourceTree {
    fn read() -> Self {
        let source_directory = Path::new(ROOT).join("src");
        let mut modules = BTreeMap::new();
        for file in find_files(&source_directory, "rs") {
            let stem = file.strip_prefix(&source_directory).unwrap().with_extension("");
            let mut path: ModulePath = stem.iter().map(|segment| segment.to_str().unwrap().into()).collect();
            path.pop_if(|name| matches!(name.as_str(), "mod" | "lib" | "main"));
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
            modules.insert(path, module);
        }
        let test_modules: Vec<ModulePath> = modules
            .iter()
            .flat_map(|(path, module)| {
                module.test_modules.iter().map(|name| [&path[..], std::slice::from_ref(name)].concat())
            })
            .collect();
        modules.retain(|path, _| !test_modules.iter().any(|test_module| path.starts_with(test_module)));
        Self(modules)
    }

    /// The module that defines what `reference` names in the module `scope`; `None` for another crate's item.
    fn resolve_reference(&self, scope: &[String], reference: &[String]) -> Option<ModulePath> {
        let mut current = scope.to_vec();
        for (index, segment) in reference.iter().enumerate() {
            match segment.as_str() {
                // The binary is a crate of its own, with `app` as its root.
                "crate" => current.truncate(usize::from(scope.first().is_some_and(|name| name == "app"))),
                "super" => _ = current.pop(),
                "self" => {}
                _ => {
                    let child = [&current[..], &reference[index..=index]].concat();
                    match self.0[&current].bindings.get(segment) {
                        _ if self.0.contains_key(&child) => current = child,
                        Some(target) if target[0] != *segment => {
                            return self
                                .resolve_reference(&current, &[target, &reference[index + 1..]].concat());
                        }
                        _ => return (index > 0).then_some(current),
                    }
                }
            }
        }
        Some(current)
    }

    /// Each pair of a file and another file whose items it uses.
    fn list_dependencies(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let dependencies = self.0.iter().flat_map(|(path, module)| {
            module
                .references
                .iter()
                .filter_map(|reference| Some((path.clone(), self.resolve_reference(path, reference)?)))
        });
        dependencies.filter(|(user, used)| user != used).collect()
    }
}

/// Lifts a dependency to the two entries of the deepest directory that holds both files.
fn lift_to_siblings(user: &[String], used: &[String]) -> [String; 2] {
    let depth = user.iter().zip(used).take_while(|(left, right)| left == right).count();
    [user, used].map(|path| match path.get(..=depth) {
        Some(entry) => entry.join("/"),
        None => format!("{}/mod.rs", path.join("/")),
    })
}

#[test]
fn imports_have_no_cycle_at_any_level() {
    let dependencies = SourceTree::read().list_dependencies();
    assert!(dependencies.len() > 500, "only {} dependencies were found", dependencies.len());
    let edges: BTreeSet<_> = dependencies.iter().map(|(user, used)| lift_to_siblings(user, used)).collect();
    let graph: petgraph::graphmap::DiGraphMap<&str, ()> =
        edges.iter().map(|[user, used]| (&user[..], &used[..])).collect();
    let mut cycles = petgraph::algo::tarjan_scc(&graph);
    cycles.retain(|component| component.len() > 1);
    assert!(cycles.is_empty(), "these import each other: {cycles:#?}");
}

#[test]
fn imports_follow_the_documented_layers() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let table = page
        .lines()
        .skip_while(|line| !line.starts_with("| Module |"))
        .take_while(|line| line.starts_with('|'));
    let layers: Vec<ModulePath> =
        table.filter_map(|row| Some(row.split('`').nth(1)?.split('/').map(String::from).collect())).collect();
    // The most specific row counts, so that `engine/graph` takes precedence over `engine`.
    let get_rank = |path: &ModulePath| {
        let ranks = (0..layers.len()).filter(|&rank| path.starts_with(&layers[rank]));
        ranks.max_by_key(|&rank| layers[rank].len()).unwrap_or_else(|| panic!("{path:?} has no row"))
    };
    for (user, used) in SourceTree::read().list_dependencies().iter().filter(|(user, _)| !user.is_empty()) {
        assert!(get_rank(used) <= get_rank(user), "{user:?} imports from {used:?}");
    }
}

#[test]
fn solvers_do_not_import_each_other() {
    for (user, used) in SourceTree::read().list_dependencies() {
        let is_solver = |path: &ModulePath| path.len() > 2 && path[..2] == ["engine", "solvers"];
        assert!(
            !(is_solver(&user) && is_solver(&used)) || user[2] == used[2],
            "{user:?} imports from {used:?}"
        );
    }
}
