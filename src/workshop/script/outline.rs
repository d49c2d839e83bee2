//! The brain that a file declares, read from its text and not by running it.

use std::ops::Range;

use super::names::{exported, flattened, followed, import_of};
use super::value::{Number, Value};
use crate::files::list_edit::List;
use crate::files::lua_syntax::{Expr, Form, Syntax, Table};

/// A local can be used twice, and so can each inside it, so an outline can be far larger than its file.
const MOST_NODES: usize = 1000;
const DEEPEST: usize = 24;

/// By module, the words that take a name and a body.
const DECLARERS: [(&str, &[&str]); 6] = [
    ("lib.machine", &["machine", "state", "to", "parallel", "alternatives"]),
    ("lib.plan", &["plan", "rule"]),
    ("lib.behaviour", &["selector", "sequence", "parallel"]),
    ("lib.decision", &["ask", "range", "choose", "random"]),
    ("lib.utility", &["utility", "option", "consider"]),
    ("lib.goap", &["planner", "goal", "step"]),
];

/// The same for those whose last argument is a node.
const WRAPPERS: [(&str, &[&str]); 2] = [
    (
        "lib.behaviour",
        &["guard", "cooldown", "timeout", "times", "retry", "invert", "succeed", "fail", "forever", "until_failure"],
    ),
    ("lib.decision", &["below", "case", "chance"]),
];

/// The fields that are drawn as branches, whatever they hold.
const BRANCHES: [&str; 3] = ["yes", "no", "otherwise"];

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The root is first, and each is followed by all that is inside it.
    pub nodes: Vec<Node>,
    /// The file's named numbers outside any function, and those of the options that it gives to a brain.
    pub numbers: Vec<(String, Number)>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub parent: Option<usize>,
    pub depth: usize,
    /// Such as `rule` or `guard`. It is empty for a leaf.
    pub word: &'static str,
    pub name: Option<(Range<usize>, String)>,
    /// Where it is declared, and what stands for it in its parent. They differ if that is a local.
    pub span: Range<usize>,
    pub used_at: Range<usize>,
    /// The field of its parent that it is the value of.
    pub key: Option<String>,
    /// Its index in its parent's body.
    pub position: Option<usize>,
    pub body: Option<List>,
    pub settings: Vec<Setting>,
    pub leaf: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub key: String,
    /// Its index in the body. An argument has none.
    pub position: Option<usize>,
    pub value: Value,
}

impl Node {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|(_, own)| own == name)
    }

    pub fn takes_children(&self) -> bool {
        self.body.is_some() && !["rule", "to", "ask", "consider", "goal", "step"].contains(&self.word)
    }

    /// Whether it is one of a list, whose order can be changed.
    pub fn is_listed(&self) -> bool {
        self.position.is_some() && self.key.is_none()
    }
}

/// How a node is written.
enum Shape<'a> {
    Declared { word: &'static str, name: &'a Expr, body: &'a Table },
    Wrapper { word: &'static str, arguments: Vec<&'a Expr> },
}

impl Outline {
    pub fn of(text: &str, syntax: &Syntax) -> Self {
        let mut reader = Reader { text, syntax, outline: Self::default() };
        let Some(root) = exported(syntax) else { return reader.outline };
        let root = match &followed(syntax, root).form {
            Form::Function { result: Some(made), .. } if reader.shape(made).is_some() => made,
            _ => root,
        };
        reader.add(root, Node::default());
        let outermost = syntax.definitions.iter().filter(|definition| definition.is_outermost);
        for (name, value) in outermost.filter_map(|definition| Some((&definition.name, definition.value.as_ref()?))) {
            reader.add_numbers(name, value);
        }
        if let Some((head, given)) = flattened(root).filter(|_| reader.outline.nodes[0].leaf.is_some())
            && let [options @ Expr { form: Form::Table(_), .. }] = given[..]
        {
            reader.outline.nodes[0].leaf = Some(Value::of(text, syntax, head));
            reader.add_numbers("", options);
        }
        reader.outline.numbers.truncate(MOST_NODES);
        reader.outline
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.inside(parent).filter(move |&index| self.nodes[index].parent == Some(parent))
    }

    /// Whether the value of a local is a node of the brain, or a function that declares one.
    pub(super) fn has_node(&self, value: &Expr) -> bool {
        let is_plain_function = matches!(value.form, Form::Function { .. });
        let names_it =
            |used: &Value| !is_plain_function && used.definition.as_ref().is_some_and(|named| named.span == value.span);
        self.nodes.iter().any(|node| {
            let acts = node.settings.iter().filter(|setting| setting.key == "act").map(|setting| &setting.value);
            value.span.contains(&node.span.start) || acts.chain(&node.leaf).any(names_it)
        })
    }

    /// All the nodes below one.
    pub fn inside(&self, index: usize) -> Range<usize> {
        let count = self.nodes[index + 1..].iter().take_while(|node| node.depth > self.nodes[index].depth).count();
        index + 1..index + 1 + count
    }

    /// The states that a transition at `index` could lead to: those of the machines around it, nearest first.
    pub fn states_around(&self, index: usize) -> impl Iterator<Item = usize> {
        let around = std::iter::successors(Some(index), |&index| self.nodes[index].parent);
        around.flat_map(|owner| self.children(owner)).filter(|&child| self.nodes[child].word == "state")
    }

    /// The transitions that lead to a state.
    pub fn transitions_to(&self, state: usize) -> Vec<usize> {
        (0..self.nodes.len())
            .filter(|&index| self.nodes[index].word == "to" && self.target_of(index) == Some(state))
            .collect()
    }

    /// A state's name after its machine's, as in `round/east post`.
    fn full_name(&self, state: usize) -> Option<String> {
        let node = &self.nodes[state];
        Some(format!("{}/{}", self.nodes[node.parent?].name.as_ref()?.1, node.name.as_ref()?.1))
    }

    /// As `lib.machine` finds it: in each machine around the transition, its own states first and then those further in.
    fn target_of(&self, transition: usize) -> Option<usize> {
        let (_, name) = self.nodes[transition].name.as_ref()?;
        let is_state = |index: &usize| self.nodes[*index].word == "state";
        let is_called = |index: &usize| self.nodes[*index].is_called(name);
        let is_meant = |index: &usize| is_called(index) || self.full_name(*index).as_ref() == Some(name);
        let around = std::iter::successors(Some(transition), |&index| self.nodes[index].parent);
        around.filter(|&index| self.nodes[index].word == "machine").find_map(|machine| {
            let own = self.children(machine).filter(is_state).find(is_called);
            own.or_else(|| self.inside(machine).filter(is_state).find(is_meant))
        })
    }
}

struct Reader<'a> {
    text: &'a str,
    syntax: &'a Syntax,
    outline: Outline,
}

impl<'a> Reader<'a> {
    /// The declaration that `expr` is, names, or calls a local function for.
    fn shape(&self, expr: &'a Expr) -> Option<(&'a Expr, Shape<'a>)> {
        let mut expr = followed(self.syntax, expr);
        if let Form::Function { result: Some(made), .. } = &followed(self.syntax, flattened(expr)?.0).form {
            expr = followed(self.syntax, made);
        }
        let (head, given) = flattened(expr)?;
        let import = import_of(self.syntax, head)?;
        let find = |all: &[(&str, &[&'static str])]| {
            all.iter().find_map(|(module, words)| words.iter().copied().find(|word| import.is(module, word)))
        };
        match (find(&DECLARERS), &given[..]) {
            (Some(word), &[name, Expr { form: Form::Table(body), .. }]) => {
                Some((expr, Shape::Declared { word, name, body }))
            }
            (_, []) => None,
            _ => Some((expr, Shape::Wrapper { word: find(&WRAPPERS)?, arguments: given })),
        }
    }

    fn value(&self, expr: &Expr) -> Value {
        Value::of(self.text, self.syntax, expr)
    }

    /// `node` has its place in its parent, and nothing else yet.
    fn add(&mut self, expr: &'a Expr, mut node: Node) {
        let index = self.outline.nodes.len();
        let child = Node { parent: Some(index), depth: node.depth + 1, ..Node::default() };
        let shape = self.shape(expr).filter(|_| index < MOST_NODES && node.depth < DEEPEST);
        node.used_at = expr.span.clone();
        node.span = shape.as_ref().map_or(expr, |(declared, _)| declared).span.clone();
        let mut children = Vec::new();
        match shape.map(|(_, shape)| shape) {
            None => node.leaf = Some(self.value(expr)),
            Some(Shape::Wrapper { word, mut arguments }) => {
                node.word = word;
                children.extend(arguments.pop().map(|inner| (inner, child)));
                let key = if word == "guard" { "when" } else { "" };
                let setting = |given| Setting { key: key.to_owned(), position: None, value: self.value(given) };
                node.settings = arguments.into_iter().map(setting).collect();
            }
            Some(Shape::Declared { word, name, body }) => {
                node.word = word;
                node.body = Some(body.list.clone());
                match &name.form {
                    Form::Text(text) => node.name = Some((name.span.clone(), text.clone())),
                    _ => node.settings.push(Setting { key: String::new(), position: None, value: self.value(name) }),
                }
                for (position, field) in body.fields.iter().enumerate() {
                    let position = Some(position);
                    let is_a_branch = |key: &str| BRANCHES.contains(&key) && word != "consider";
                    match &field.key {
                        Some(key) if !is_a_branch(key) && self.shape(&field.value).is_none() => {
                            node.settings.push(Setting { key: key.clone(), position, value: self.value(&field.value) });
                        }
                        key => children.push((&field.value, Node { key: key.clone(), position, ..child.clone() })),
                    }
                }
            }
        }
        self.outline.nodes.push(node);
        for (expr, child) in children {
            self.add(expr, child);
        }
    }

    fn add_numbers(&mut self, name: &str, value: &Expr) {
        self.outline.numbers.extend(Number::of(self.text, value).map(|number| (name.to_owned(), number)));
        let Form::Table(table) = &value.form else { return };
        for (key, value) in table.fields.iter().filter_map(|field| Some((field.key.as_ref()?, &field.value))) {
            self.add_numbers(&if name.is_empty() { key.clone() } else { format!("{name}.{key}") }, value);
        }
    }
}
