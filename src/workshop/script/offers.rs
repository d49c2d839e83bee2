//! The palette: what can be put in each place of a diagram.

use std::ops::Range;

use super::bot_files::Parsed;
use super::skills::{Member, Role, Skills};
use super::snippet::{Snippet, quoted};

/// What a transition can wait for.
const MESSAGES: [&str; 7] = ["success", "failure", "hit", "heard", "pickup", "kill", "message"];

#[derive(Clone, Debug)]
pub struct Offer {
    pub label: String,
    pub help: String,
    pub code: Snippet,
}

/// How a condition that is picked joins the one that is there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Combination {
    #[default]
    Replace,
    And,
    Or,
    AndNot,
}

fn offer(label: &str, help: &str, code: Snippet) -> Offer {
    Offer { label: label.to_owned(), help: help.to_owned(), code }
}

fn word(module: &str, word: &str) -> Snippet {
    Snippet::import(module, Some(word))
}

fn some_action() -> Snippet {
    Snippet::import("skills.search", None).then("()")
}

fn some_condition() -> Snippet {
    word("skills.conditions", "life_below").then("(0.3)")
}

fn some_measure() -> Snippet {
    word("skills.senses", "life")
}

impl Role {
    /// That of what a setting holds.
    pub fn of_key(key: &str) -> Option<Self> {
        match key {
            "when" | "test" => Some(Self::Condition),
            "act" | "yes" | "no" => Some(Self::Action),
            "input" | "value" | "priority" => Some(Self::Measure),
            _ => None,
        }
    }
}

impl Parsed {
    /// What can fill `role` at the byte `at`: the script's own first, and then the skills.
    pub fn offers(&self, skills: &Skills, role: Role, at: usize) -> Vec<Offer> {
        let described = |name: &str, member: &Member, code: Snippet| {
            offer(&format!("{name}{}", member.example), &member.help, code.then(&member.example))
        };
        let mut offers = Vec::new();
        for local in
            self.syntax.definitions.iter().filter(|local| local.scope.contains(&at) && local.statement.end <= at)
        {
            let member =
                skills.member(&self.text, &self.syntax, &local.name, local.statement.start, local.value.as_ref());
            // A node can be in only one place of a brain.
            let is_placed = local.value.as_ref().is_some_and(|value| self.outline.has_node(value));
            if member.role == Some(role) && !is_placed && !local.name.contains(':') {
                offers.push(described(&local.name, &member, Snippet::text(&local.name)));
            }
        }
        for (module, members) in
            skills.modules.iter().filter(|(module, _)| !module.starts_with("lib.") && !module.starts_with("brains."))
        {
            let short = module.strip_prefix("skills.").unwrap_or(module);
            for member in members.iter().filter(|member| member.role == Some(role)) {
                let name = match &member.name {
                    Some(name) if short == "conditions" => name.clone(),
                    Some(name) => format!("{short}.{name}"),
                    None => short.to_owned(),
                };
                offers.push(described(&name, member, Snippet::import(module, member.name.as_deref())));
            }
        }
        if role == Role::Action {
            offers.extend(nested());
        }
        offers
    }

    /// What a setting can be changed to.
    pub fn values(&self, skills: &Skills, key: &str, span: &Range<usize>) -> Vec<Offer> {
        let plain = |code: &str| offer(code, "", Snippet::text(code));
        let mut offers = match key {
            "priority" => vec![plain("10")],
            "on" => MESSAGES.map(|message| plain(&quoted(message))).into(),
            _ if ["true", "false"].contains(&&self.text[span.clone()]) => vec![plain("true"), plain("false")],
            _ => Vec::new(),
        };
        offers.extend(Role::of_key(key).into_iter().flat_map(|role| self.offers(skills, role, span.start)));
        offers
    }

    /// The condition at `span`, joined with `new`.
    pub fn combined(&self, span: &Range<usize>, how: Combination, new: Snippet) -> Snippet {
        let joined = |by: &str, new: &Snippet| {
            word("lib.condition", by).then(&format!("({}, ", &self.text[span.clone()])).with(new).then(")")
        };
        match how {
            Combination::Replace => new,
            Combination::And => joined("all", &new),
            Combination::Or => joined("any", &new),
            Combination::AndNot => joined("all", &word("lib.condition", "none").then("(").with(&new).then(")")),
        }
    }

    /// What can be added to the list of the node at `index`.
    pub fn additions(&self, skills: &Skills, index: usize) -> Vec<Offer> {
        let node = &self.outline.nodes[index];
        let is_free =
            |name: &String| self.outline.children(index).all(|child| !self.outline.nodes[child].is_called(name));
        let named = |module: &str, kind: &str| {
            let name = (1..).map(|number| format!("{kind} {number}")).find(is_free).unwrap_or_default();
            word(module, kind).then(&format!(" {} {{ ", quoted(&name)))
        };
        let acting =
            |start: Snippet, settings: &str| start.then(settings).then("act = ").with(&some_action()).then(" }");
        let branch = |kind: &str, key: usize| {
            word("lib.decision", kind).then(&format!("({key}, ")).with(&some_action()).then(")")
        };
        let count = self.outline.children(index).count();
        let mut offers = match node.word {
            "plan" => {
                let start = named("lib.plan", "rule").then("priority = 10, when = ").with(&some_condition());
                vec![offer("A rule", "It bids while its condition holds.", acting(start, ", "))]
            }
            "machine" => vec![offer(
                "A state",
                "Add a transition to it from another.",
                acting(named("lib.machine", "state"), ""),
            )],
            "utility" => vec![offer(
                "An option",
                "The one that scores highest runs.",
                acting(named("lib.utility", "option"), "weight = 0.5, "),
            )],
            "option" => {
                let code = named("lib.utility", "consider")
                    .then("input = ")
                    .with(&some_measure())
                    .then(", from = 0, to = 1 }");
                vec![offer("A consideration", "It multiplies the option's score.", code)]
            }
            "planner" => self.planner_additions(index, named("lib.goap", "step"), named("lib.goap", "goal")),
            "range" => vec![offer("A branch", "It is taken below its limit.", branch("below", 100 * count.max(1)))],
            "choose" => vec![offer("A branch", "It is taken for one value.", branch("case", count + 1))],
            "random" => vec![offer("A branch", "It is taken by chance, by its weight.", branch("chance", 1))],
            "selector" | "sequence" | "parallel" | "alternatives" => {
                let guard = word("lib.behaviour", "guard")
                    .then("(")
                    .with(&some_condition())
                    .then(", ")
                    .with(&some_action())
                    .then(")");
                let mut offers = vec![offer("A guarded branch", "It runs only while its condition holds.", guard)];
                offers.extend(
                    [Role::Action, Role::Condition]
                        .into_iter()
                        .flat_map(|role| self.offers(skills, role, node.span.start)),
                );
                offers
            }
            _ => Vec::new(),
        };
        let targets = self
            .outline
            .states_around(index)
            .filter(|&state| state != index && ["machine", "state"].contains(&node.word));
        for (_, name) in targets.filter_map(|state| self.outline.nodes[state].name.as_ref()) {
            let code = word("lib.machine", "to")
                .then(&format!(" {} {{ when = ", quoted(name)))
                .with(&some_condition())
                .then(" }");
            offers.push(offer(&format!("A transition to {name}"), "", code));
        }
        offers
    }

    /// Both are about the planner's first fact, if that is plain to see.
    fn planner_additions(&self, index: usize, step: Snippet, goal: Snippet) -> Vec<Offer> {
        let facts = self.outline.nodes[index].settings.iter().find(|setting| setting.key == "facts");
        let words = facts.map(|facts| crate::files::lua_tokens::words(&self.text[facts.value.span.clone()]));
        let Some([(_, "{"), (_, fact), (_, "="), ..]) = words.as_deref() else { return Vec::new() };
        let step = step.then(&format!("gives = {{ {fact} = true }}, act = ")).with(&some_action()).then(" }");
        let goal = goal.then(&format!("wants = {{ {fact} = true }}, priority = 1 }}"));
        vec![
            offer("A step", "Say in the text what it needs and gives.", step),
            offer("A goal", "Say in the text what it wants.", goal),
        ]
    }

    /// The settings and branches that the node at `index` lacks. Each one's label is its key.
    pub fn missing_settings(&self, index: usize) -> Vec<Offer> {
        let node = &self.outline.nodes[index];
        let keys: &[&str] = match node.word {
            "rule" => &["when", "act", "priority", "releaser_safe", "interrupt_safe", "sticky", "weight"],
            "state" | "step" => &["act"],
            "to" => &["when", "on", "after"],
            "machine" => &["history"],
            "ask" => &["test", "yes", "no"],
            "range" | "choose" => &["otherwise"],
            "random" => &["hold"],
            "option" => &["when", "act", "weight"],
            "goal" => &["when", "priority"],
            _ => &[],
        };
        let is_given = |key: &str| {
            node.settings.iter().any(|setting| setting.key == key)
                || self.outline.children(index).any(|child| self.outline.nodes[child].key.as_deref() == Some(key))
        };
        let usual = |key: &str| match key {
            "when" | "test" => some_condition(),
            "act" | "yes" | "no" | "otherwise" => some_action(),
            "on" => Snippet::text("\"success\""),
            "releaser_safe" | "interrupt_safe" | "history" => Snippet::text("true"),
            _ => Snippet::text("2"),
        };
        keys.iter().filter(|key| !is_given(key)).map(|key| offer(key, "", usual(key))).collect()
    }
}

/// Brains to put where an action can go.
fn nested() -> Vec<Offer> {
    let around = |module: &str, kind: &str, inside: Snippet| {
        word(module, kind).then(&format!(" \"new {kind}\" {{ ")).with(&inside).then(" }")
    };
    let one = |module: &str, kind: &str| {
        word(module, kind).then(&format!(" \"{kind} 1\" {{ act = ")).with(&some_action()).then(" }")
    };
    let question = Snippet::text("test = ")
        .with(&some_condition())
        .then(", yes = ")
        .with(&some_action())
        .then(", no = ")
        .with(&some_action());
    vec![
        offer("A new plan", "Rules that bid.", around("lib.plan", "plan", one("lib.plan", "rule"))),
        offer(
            "A new machine",
            "States and transitions.",
            around("lib.machine", "machine", one("lib.machine", "state")),
        ),
        offer(
            "A new selector",
            "The first branch that does not fail.",
            around("lib.behaviour", "selector", some_action()),
        ),
        offer("A new sequence", "One step after another.", around("lib.behaviour", "sequence", some_action())),
        offer("A new question", "One branch for yes, and one for no.", around("lib.decision", "ask", question)),
    ]
}
