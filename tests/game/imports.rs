//! Which file of `src/` uses which, read from the source. A name counts toward the file that defines it,
//! whichever `mod.rs` hands it on. Unit tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The names from the crate's root down to a module or an item, such as `["sim", "arena"]`.
pub type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each name that is brought in by `use` stands for.
    aliases: BTreeMap<String, ModulePath>,
    /// Each path that it imports or writes out, apart from those that it only re-exports.
    paths: Vec<ModulePath>,
}

#[derive(Default)]
pub struct Imports {
    modules: BTreeMap<ModulePath, Module>,
}

impl Imports {
    pub fn of_folder(folder: &Path) -> Self {
        let mut imports = Self::default();
        imports.read_folder(folder, &[]);
        imports
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let file = entry.unwrap().path();
            let name = file.file_stem().unwrap().to_str().unwrap();
            let path = match name {
                "main" | "tests" => continue,
                "mod" | "lib" => parent.to_vec(),
                name => [parent, &[name.to_owned()]].concat(),
            };
            if file.is_dir() {
                self.read_folder(&file, &path);
            } else if file.extension().is_some_and(|extension| extension == "rs") {
                self.add(&path.join("::"), &std::fs::read_to_string(&file).unwrap());
            }
        }
    }

    pub fn add(&mut self, name: &str, source: &str) {
        let mut module = Module::default();
        module.read(source.parse().unwrap());
        self.modules.insert(name.split_terminator("::").map(str::to_owned).collect(), module);
    }

    /// Each module, with another whose items it uses.
    pub fn uses(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut uses = BTreeSet::new();
        for (user, module) in &self.modules {
            for path in &module.paths {
                if let Some(definer) = self.definer(user, path)
                    && definer != *user
                {
                    uses.insert((user.clone(), definer));
                }
            }
        }
        uses
    }

    /// The module that defines the item at `path`, as that is written in `module`. `None` if it names a module.
    fn definer(&self, module: &[String], path: &[String]) -> Option<ModulePath> {
        let (first, rest) = path.split_first()?;
        let child = [module, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.definer(&[], rest),
            "super" => self.definer(&module[..module.len() - 1], rest),
            "self" => self.definer(module, rest),
            "*" => panic!("a glob hides what is imported from {module:?}"),
            _ if self.modules.contains_key(&child) && !rest.is_empty() => self.definer(&child, rest),
            _ => match self.modules[module].aliases.get(first) {
                Some(meant) if self.is_ours(module, meant) => self.definer(module, &[meant, rest].concat()),
                _ if self.modules.contains_key(&child) => None,
                _ => Some(module.to_vec()),
            },
        }
    }

    fn is_ours(&self, module: &[String], path: &[String]) -> bool {
        ["crate", "super", "self"].contains(&path[0].as_str())
            || self.modules.contains_key(&[module, &path[..1]].concat())
    }

    /// For each module, which of its parts uses which. Its own file is the part called `mod`.
    pub fn between_parts(&self) -> BTreeMap<ModulePath, BTreeSet<(String, String)>> {
        let mut modules: BTreeMap<ModulePath, BTreeSet<(String, String)>> = BTreeMap::new();
        for (user, definer) in self.uses() {
            let depth = user.iter().zip(&definer).take_while(|(a, b)| a == b).count();
            let part = |path: &ModulePath| path.get(depth).cloned().unwrap_or("mod".to_owned());
            modules.entry(user[..depth].to_vec()).or_default().insert((part(&user), part(&definer)));
        }
        modules
    }

    /// Each use that is a step in a circle, as `module: user -> definer`.
    pub fn circles(&self) -> Vec<String> {
        let mut steps = Vec::new();
        for (module, uses) in self.between_parts() {
            for (user, definer) in &uses {
                if leads_to(&uses, definer, user) {
                    steps.push(format!("{}: {user} -> {definer}", module.join("::")));
                }
            }
        }
        steps
    }
}

fn leads_to(uses: &BTreeSet<(String, String)>, from: &str, to: &str) -> bool {
    let mut reached = BTreeSet::from([from]);
    let mut waiting = vec![from];
    while let Some(part) = waiting.pop() {
        for (user, definer) in uses {
            if user == part && reached.insert(definer) {
                waiting.push(definer);
            }
        }
    }
    reached.contains(to)
}

impl Module {
    fn read(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let before = &tokens[at.saturating_sub(2)..at];
            at += 1;
            match token {
                TokenTree::Group(_) if matches!(before, [a, b] if is(a, "mod") && is(b, "tests")) => {}
                TokenTree::Group(group) => self.read(group.stream()),
                // `use<>` is a bound.
                token if is(token, "use") && !is(&tokens[at], "<") => {
                    let length = tokens[at..].iter().position(|token| is(token, ";")).unwrap();
                    let is_handed_on = before.iter().any(|token| is(token, "pub"));
                    self.read_use(&tokens[at..at + length], Vec::new(), is_handed_on);
                    at += length;
                }
                TokenTree::Ident(first) => {
                    let mut path = vec![first.to_string()];
                    while let [colon, second_colon, TokenTree::Ident(next), ..] = &tokens[at..]
                        && is(colon, ":")
                        && is(second_colon, ":")
                    {
                        path.push(next.to_string());
                        at += 3;
                    }
                    if path.len() > 1 || first.to_string().starts_with(char::is_uppercase) {
                        self.paths.push(path);
                    }
                }
                _ => {}
            }
        }
    }

    /// Reads what follows `use`, or one item of a list in braces, which goes on from `path`.
    fn read_use(&mut self, tokens: &[TokenTree], mut path: ModulePath, is_handed_on: bool) {
        let mut alias = None;
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(list) if list.delimiter() == Delimiter::Brace => {
                    let items: Vec<TokenTree> = list.stream().into_iter().collect();
                    for item in items.split(|token| is(token, ",")).filter(|item| !item.is_empty()) {
                        self.read_use(item, path.clone(), is_handed_on);
                    }
                    return;
                }
                token if is(token, "as") => {
                    alias = Some(tokens[index + 1].to_string());
                    break;
                }
                token if is(token, ":") || (is(token, "self") && !path.is_empty()) => {}
                token => path.push(token.to_string()),
            }
        }
        self.aliases.insert(alias.unwrap_or(path[path.len() - 1].clone()), path.clone());
        if !is_handed_on {
            self.paths.push(path);
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(mark) => text.starts_with(mark.as_char()),
        _ => false,
    }
}
