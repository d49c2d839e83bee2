//! What the modules that a bot can require offer it: the game's skills, the user's own, and the toolkit.

use std::collections::BTreeMap;

use super::annotations::Comment;
use super::names::{Import, definition_of, exported, flattened, followed, import_of};
use crate::bots::syntax_error;
use crate::files::lua_syntax::{Definition, Expr, Form, Syntax};
use crate::files::{Library, Origin, Source};

/// The toolkit's words that make a node which acts.
const ACTING: [&str; 12] = [
    "action", "machine", "plan", "selector", "sequence", "parallel", "ask", "range", "choose", "random", "utility",
    "planner",
];

/// Where in a brain something can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Condition,
    Action,
    /// A function of the tank that gives a number.
    Measure,
}

/// Something that a module exports, or a script defines.
#[derive(Clone, Debug, Default)]
pub struct Member {
    /// `None` for a module that is one function.
    pub name: Option<String>,
    /// Such as `(kind, metres)`.
    pub parameters: String,
    pub help: String,
    pub role: Option<Role>,
    /// What follows its name where it fills that role, such as `("life", 20)`.
    pub example: String,
}

#[derive(Default)]
pub struct Skills {
    pub(super) modules: BTreeMap<String, Vec<Member>>,
}

impl Skills {
    /// Those of `skills/` and the toolkit, and the bot's `own` modules. The first of those is its script.
    pub fn find(library: &Library, own: &[Source]) -> Self {
        let Some((script, own_modules)) = own.split_first() else { return Self::default() };
        let mut folders = vec![script.origin.folder()];
        folders.extend(library.beside(&script.origin).places("ai_scripts"));
        let mut origins: Vec<Origin> = own_modules.iter().map(|module| module.origin.clone()).collect();
        for folder in folders.iter().flat_map(|folder| [folder.join("skills"), folder.join("lib")]) {
            origins
                .extend(folder.file_names().iter().filter(|name| name.ends_with(".lua")).map(|name| folder.join(name)));
        }

        let mut skills = Self::default();
        for origin in origins {
            let Some(name) = module_name(&origin, &folders).filter(|name| !skills.modules.contains_key(name)) else {
                continue;
            };
            let source = own.iter().find(|source| source.origin == origin).cloned().or_else(|| origin.read().ok());
            let Some(source) = source.filter(|source| syntax_error(source).is_none()) else { continue };
            let members = Syntax::of(&source.text).map(|syntax| skills.exports(&source.text, &syntax));
            skills.modules.insert(name, members.unwrap_or_default());
        }
        skills
    }

    fn exports(&self, text: &str, syntax: &Syntax) -> Vec<Member> {
        let Some(result) = exported(syntax) else { return Vec::new() };
        let prefix = if let Form::Name(name) = &result.form { format!("{name}.") } else { String::new() };
        let named = |name: &str, at: usize, value: Option<&Expr>| Member {
            name: Some(name.to_owned()),
            ..self.member(text, syntax, name, at, value)
        };
        let mut members = Vec::new();
        match &followed(syntax, result).form {
            Form::Function { .. } => {
                let at = definition_of(syntax, result).map_or(result.span.start, |local| local.statement.start);
                let mut member = self.member(text, syntax, prefix.trim_end_matches('.'), at, Some(result));
                member.help = Some(member.help).filter(|help| !help.is_empty()).unwrap_or_else(|| first_comment(text));
                members.push(member);
            }
            Form::Table(table) => {
                let keyed = table.fields.iter().filter_map(|field| Some((field.key.as_ref()?, &field.value)));
                members.extend(keyed.map(|(key, value)| named(key, value.span.start, Some(value))));
            }
            _ => {}
        }
        for Definition { name, value, statement, .. } in syntax.definitions.iter().filter(|each| each.is_outermost) {
            if let Some(name) =
                name.strip_prefix(&prefix).filter(|name| !prefix.is_empty() && !name.contains(['.', ':']))
            {
                members.push(named(name, statement.start, value.as_ref()));
            }
        }
        members
    }

    /// What is called `name` and defined at the byte `at`.
    pub(super) fn member(&self, text: &str, syntax: &Syntax, name: &str, at: usize, value: Option<&Expr>) -> Member {
        let mut comment = Comment::above(text, at);
        let Some(value) = value.map(|value| followed(syntax, value)) else {
            return Member { help: comment.help, ..Member::default() };
        };
        let Form::Function { parameters, result } = &value.form else {
            let role =
                if comment.takes_the_tank { role_by_result(&comment) } else { self.role_of(text, syntax, value) };
            return Member { help: comment.help, role, ..Member::default() };
        };
        if comment.help.is_empty() {
            comment = Comment::above(text, value.span.start);
        }
        let mut member = Member { parameters: format!("({})", parameters.join(", ")), ..Member::default() };
        if parameters.first().is_some_and(|first| first == "tank") {
            member.role = role_by_result(&comment).filter(|_| parameters.len() == 1);
        } else {
            member.role = made_by(&comment).or_else(|| self.role_of(text, syntax, result.as_deref()?));
            member.example = registered_example(text, name).unwrap_or_else(|| guessed_example(parameters, &comment));
        }
        Member { help: comment.help, ..member }
    }

    /// That of the node which `expr` makes.
    fn role_of(&self, text: &str, syntax: &Syntax, expr: &Expr) -> Option<Role> {
        let (head, _) = flattened(expr)?;
        let Some(Import { module, member }) = import_of(syntax, head) else {
            return made_by(&Comment::above(text, definition_of(syntax, head)?.statement.start));
        };
        match member.as_deref() {
            _ if module == "lib.condition" => Some(Role::Condition),
            Some("condition") if module.starts_with("lib.") => Some(Role::Condition),
            Some(word) if module.starts_with("lib.") => ACTING.contains(&word).then_some(Role::Action),
            _ => {
                self.modules.get(&module)?.iter().find(|known| known.name == member && !known.example.is_empty())?.role
            }
        }
    }
}

/// What `require` calls a file that is in one of `folders`.
fn module_name(origin: &Origin, folders: &[Origin]) -> Option<String> {
    let within = folders
        .iter()
        .find_map(|folder| origin.path().strip_prefix(folder.path()).ok().filter(|path| path.is_relative()))?;
    let parts: Vec<_> = within.with_extension("").iter().map(|part| part.to_string_lossy().into_owned()).collect();
    Some(parts.join(".").trim_start_matches("ai_scripts.").trim_end_matches(".init").to_owned())
}

fn first_comment(text: &str) -> String {
    text.lines().next().and_then(|line| line.strip_prefix("--")).unwrap_or_default().trim().to_owned()
}

/// That of a function of the tank alone.
fn role_by_result(comment: &Comment) -> Option<Role> {
    match comment.returns.map(|name| name.trim_end_matches('?')) {
        Some("boolean") => Some(Role::Condition),
        Some("number") => Some(Role::Measure),
        Some("Status") | None => Some(Role::Action),
        Some(_) => None,
    }
}

fn made_by(comment: &Comment) -> Option<Role> {
    match comment.returns? {
        "Condition" => Some(Role::Condition),
        "Action" | "Node" => Some(Role::Action),
        _ => None,
    }
}

/// The arguments that a file gives with a function to `lib.factory`, as in `register("shoot(15)", shoot)`.
fn registered_example(text: &str, name: &str) -> Option<String> {
    let calls = text.split("factory.register(").skip(1).filter_map(|rest| rest.lines().next()?.rsplit_once(','));
    let mut own = calls.filter(|(_, function)| function.trim().trim_end_matches(')').rsplit('.').next() == Some(name));
    let (example, _) = own.next()?;
    Some(example.get(example.find('(')?..=example.rfind(')')?)?.to_owned())
}

fn guessed_example(parameters: &[String], comment: &Comment) -> String {
    let argument = |name: &String| {
        let noted = comment.parameters.iter().find(|(noted, _)| noted.trim_end_matches('?') == name);
        match noted {
            Some((noted, type_name)) if noted.ends_with('?') || type_name.ends_with('?') => None,
            Some((_, "string")) => Some("\"life\""),
            Some((_, "boolean")) => Some("true"),
            Some((_, type_name)) if type_name.starts_with('"') => type_name.split('|').next(),
            _ if name == "share" => Some("0.3"),
            _ => Some("10"),
        }
    };
    format!("({})", parameters.iter().map_while(argument).collect::<Vec<_>>().join(", "))
}
