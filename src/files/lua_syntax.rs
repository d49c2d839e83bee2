//! What a script defines and returns, with the bytes that each part stands at. The workshop edits through those.
//!
//! It is read from `full_moon`'s lossless tree. Whatever is not a plain value, name, call or table is only `Code`.

use std::collections::HashSet;
use std::ops::Range;

use full_moon::LuaVersion;
use full_moon::ast::{self, Expression, FunctionArgs, Prefix, Suffix};
use full_moon::node::Node;
use full_moon::tokenizer::{TokenReference, TokenType};
use full_moon::visitors::Visitor;

use super::list_edit::{Item, List};

/// The parser recurses, with large frames. This is enough for the deepest script that Luau compiles.
const STACK_BYTES: usize = 256 << 20;

/// What is nested deeper than this is `Code`.
const DEEPEST: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct Syntax {
    /// In the order of the text.
    pub definitions: Vec<Definition>,
    /// What the file returns.
    pub result: Option<Expr>,
}

/// A local, a parameter, or a function or value that is put in a table or a global.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Such as `hurt`, `target.select` or `Tank:go_to`.
    pub name: String,
    /// `None` if it is not plain to see, or is given another later.
    pub value: Option<Expr>,
    pub statement: Range<usize>,
    /// Where the name means this.
    pub scope: Range<usize>,
    /// Whether it is in no function or block.
    pub is_outermost: bool,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(f64),
    /// Of its escapes, only those of quotes and backslashes are undone.
    Text(String),
    Flag(bool),
    /// With any dots, as in `is.life_below`.
    Name(String),
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    Table(Table),
    /// `result` is what its last statement returns.
    Function {
        parameters: Vec<String>,
        result: Option<Box<Expr>>,
    },
    Code,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub list: List,
    /// One for each item of the list.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: Option<String>,
    pub value: Expr,
}

impl Syntax {
    /// `None` unless all of it is understood. Luau must have compiled `text`, which limits how deep it is.
    pub fn of(text: &str) -> Option<Self> {
        let read = || {
            let tree = full_moon::parse_fallible(text, LuaVersion::luau()).into_result().ok()?;
            let mut reader = Reader { length: text.len(), ..Reader::default() };
            reader.visit_ast(&tree);
            Some(reader.finish(result_of(tree.nodes(), 0)))
        };
        std::thread::scope(|scope| {
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, read).ok()?.join().ok()?
        })
    }

    /// What `name` means at the byte `at`.
    pub fn definition(&self, name: &str, at: usize) -> Option<&Definition> {
        let named = self.definitions.iter().filter(|definition| definition.name == name);
        named.filter(|definition| definition.scope.contains(&at)).max_by_key(|definition| definition.scope.start)
    }
}

#[derive(Default)]
struct Reader {
    length: usize,
    definitions: Vec<Definition>,
    /// The names that are assigned to.
    changed: HashSet<String>,
    depth: usize,
}

impl Reader {
    fn finish(mut self, result: Option<Expr>) -> Syntax {
        for definition in self.definitions.iter_mut().filter(|definition| self.changed.contains(&definition.name)) {
            definition.value = None;
        }
        self.definitions.sort_by_key(|definition| definition.statement.start);
        Syntax { definitions: self.definitions, result }
    }

    fn define(&mut self, name: String, value: Option<Expr>, statement: &Range<usize>, scope: Range<usize>) {
        let is_outermost = self.depth == 1 && statement.start != scope.start;
        self.definitions.push(Definition { name, value, statement: statement.clone(), scope, is_outermost });
    }

    fn define_unknown<'a>(&mut self, names: impl IntoIterator<Item = &'a TokenReference>, scope: Range<usize>) {
        for name in names {
            self.define(word(name), None, &scope, scope.clone());
        }
    }

    fn read_statement(&mut self, statement: &ast::Stmt, block_end: usize) {
        let whole = span(statement);
        let after = whole.end..block_end;
        match statement {
            ast::Stmt::LocalAssignment(locals) => {
                let mut values = locals.expressions().iter();
                for name in locals.names() {
                    self.define(word(name), values.next().map(|value| expr(value, 0)), &whole, after.clone());
                }
            }
            ast::Stmt::LocalFunction(local) => {
                let value = function(local.body(), whole.clone(), 0);
                self.define(word(local.name()), Some(value), &whole, whole.start + 1..block_end);
            }
            ast::Stmt::FunctionDeclaration(declaration) => {
                let path: Vec<String> = declaration.name().names().iter().map(word).collect();
                let method = declaration.name().method_name().map_or(String::new(), |name| format!(":{}", word(name)));
                let value = function(declaration.body(), whole.clone(), 0);
                self.define(path.join(".") + &method, Some(value), &whole, after);
            }
            ast::Stmt::Assignment(assignment) => {
                let mut values = assignment.expressions().iter();
                for variable in assignment.variables() {
                    let value = values.next().map(|value| expr(value, 0));
                    match variable_form(variable, 0) {
                        Form::Name(name) if name.contains('.') => self.define(name, value, &whole, after.clone()),
                        Form::Name(name) => drop(self.changed.insert(name)),
                        _ => {}
                    }
                }
            }
            ast::Stmt::CompoundAssignment(assignment) => {
                if let ast::Var::Name(name) = assignment.lhs() {
                    self.changed.insert(word(name));
                }
            }
            ast::Stmt::GenericFor(repeat) => self.define_unknown(repeat.names(), whole),
            ast::Stmt::NumericFor(repeat) => self.define_unknown([repeat.index_variable()], whole),
            _ => {}
        }
    }
}

impl Visitor for Reader {
    fn visit_block(&mut self, block: &ast::Block) {
        self.depth += 1;
        let end = if self.depth == 1 { self.length + 1 } else { span(block).end };
        for statement in block.stmts() {
            self.read_statement(statement, end);
        }
    }

    fn visit_block_end(&mut self, _: &ast::Block) {
        self.depth -= 1;
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        self.define_unknown(parameters(body), span(body));
    }
}

/// From its first token to its last. A node's own range leaves out a closing bracket in places.
fn span(node: &impl Node) -> Range<usize> {
    let start = node.start_position().map_or(0, |position| position.bytes());
    let end = node.tokens().map(|token| token.token().end_position().bytes()).max();
    start..end.unwrap_or(start)
}

fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

fn parameters(body: &ast::FunctionBody) -> impl Iterator<Item = &TokenReference> {
    body.parameters().iter().filter_map(|parameter| match parameter {
        ast::Parameter::Name(name) => Some(name),
        _ => None,
    })
}

fn result_of(block: &ast::Block, depth: usize) -> Option<Expr> {
    let ast::LastStmt::Return(statement) = block.last_stmt()? else { return None };
    statement.returns().iter().next().map(|value| expr(value, depth))
}

fn function(body: &ast::FunctionBody, span: Range<usize>, depth: usize) -> Expr {
    let parameters = parameters(body).map(word).collect();
    Expr { span, form: Form::Function { parameters, result: result_of(body.block(), depth + 1).map(Box::new) } }
}

fn expr(expression: &Expression, depth: usize) -> Expr {
    let form = match expression {
        _ if depth > DEEPEST => Form::Code,
        Expression::Number(token) => word(token).parse().map_or(Form::Code, Form::Number),
        Expression::UnaryOperator { unop: ast::UnOp::Minus(_), expression } => match expr(expression, depth + 1).form {
            Form::Number(number) => Form::Number(-number),
            _ => Form::Code,
        },
        Expression::String(token) => text(token),
        Expression::Symbol(token) => word(token).parse().map_or(Form::Code, Form::Flag),
        Expression::TableConstructor(constructor) => table(constructor, depth),
        Expression::Function(anonymous) => return function(anonymous.body(), span(expression), depth),
        Expression::FunctionCall(call) => chain(call.prefix(), call.suffixes(), depth),
        Expression::Var(variable) => variable_form(variable, depth),
        _ => Form::Code,
    };
    Expr { span: span(expression), form }
}

fn text(token: &TokenReference) -> Form {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } => {
            let runs: Vec<String> =
                literal.split("\\\\").map(|run| run.replace("\\\"", "\"").replace("\\'", "'")).collect();
            Form::Text(runs.join("\\"))
        }
        _ => Form::Code,
    }
}

fn variable_form(variable: &ast::Var, depth: usize) -> Form {
    match variable {
        ast::Var::Name(name) => Form::Name(word(name)),
        ast::Var::Expression(indexed) => chain(indexed.prefix(), indexed.suffixes(), depth),
        _ => Form::Code,
    }
}

/// A name with its dots and calls. A field of a call's result, as in `require("m").f`, is a call of `.f` on it.
fn chain<'a>(prefix: &Prefix, suffixes: impl Iterator<Item = &'a Suffix>, depth: usize) -> Form {
    let Prefix::Name(name) = prefix else { return Form::Code };
    let mut so_far = Expr { span: span(name), form: Form::Name(word(name)) };
    for (count, suffix) in suffixes.enumerate() {
        let whole = so_far.span.start..span(suffix).end;
        let form = match (suffix, &so_far.form) {
            _ if count > DEEPEST => return Form::Code,
            (Suffix::Index(ast::Index::Dot { name, .. }), Form::Name(path)) => {
                Form::Name(format!("{path}.{}", word(name)))
            }
            (Suffix::Index(ast::Index::Dot { name, .. }), _) => {
                let field = Expr { span: span(suffix), form: Form::Name(format!(".{}", word(name))) };
                Form::Call { callee: Box::new(field), arguments: vec![so_far] }
            }
            (Suffix::Call(ast::Call::AnonymousCall(given)), _) => {
                Form::Call { arguments: arguments(given, depth + 1), callee: Box::new(so_far) }
            }
            _ => return Form::Code,
        };
        so_far = Expr { span: whole, form };
    }
    so_far.form
}

fn arguments(given: &FunctionArgs, depth: usize) -> Vec<Expr> {
    match given {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().map(|argument| expr(argument, depth)).collect(),
        FunctionArgs::String(token) => vec![Expr { span: span(token), form: text(token) }],
        FunctionArgs::TableConstructor(constructor) => {
            vec![Expr { span: span(given), form: table(constructor, depth) }]
        }
        _ => Vec::new(),
    }
}

fn table(constructor: &ast::TableConstructor, depth: usize) -> Form {
    let mut table = Table { list: List { span: span(constructor), items: Vec::new() }, fields: Vec::new() };
    for pair in constructor.fields().pairs() {
        let whole = span(pair.value());
        table.fields.push(match pair.value() {
            ast::Field::NameKey { key, value, .. } => Field { key: Some(word(key)), value: expr(value, depth + 1) },
            ast::Field::NoKey(value) => Field { key: None, value: expr(value, depth + 1) },
            _ => Field { key: None, value: Expr { span: whole.clone(), form: Form::Code } },
        });
        table.list.items.push(Item { span: whole, comma: pair.punctuation().map(|comma| span(comma).start) });
    }
    Form::Table(table)
}
