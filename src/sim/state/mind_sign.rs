//! What a tank shows of its driver's mind, to whoever can see it. It changes nothing in the battle.

use std::sync::Arc;

use super::field::Coding;
use super::{Coder, StateField};
use crate::files::text::printable;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum MindSign {
    #[default]
    None,
    Spotted,
    Searching,
    Fleeing,
    Life,
    Ammo,
    Armour,
    Bonus,
    Objective,
    /// A script's own.
    Words(Arc<str>),
}

/// Those with a name. They are coded by their place here, so a new one goes at the end.
const NAMED: [(MindSign, &str); 9] = [
    (MindSign::None, ""),
    (MindSign::Spotted, "spotted"),
    (MindSign::Searching, "searching"),
    (MindSign::Fleeing, "fleeing"),
    (MindSign::Life, "life"),
    (MindSign::Ammo, "ammo"),
    (MindSign::Armour, "armour"),
    (MindSign::Bonus, "bonus"),
    (MindSign::Objective, "objective"),
];

/// What stands for [`MindSign::Words`] in place of an index.
const WORDS: i32 = -1;

impl MindSign {
    /// In characters.
    pub const LONGEST: usize = 20;

    /// The sign with that name, or else those words, made safe to show and cut to length.
    pub fn of(text: &str) -> Self {
        let name = if text == "armor" { "armour" } else { text };
        match NAMED.into_iter().find(|(_, known)| *known == name) {
            Some((sign, _)) => sign,
            None => Self::Words(printable(text).chars().take(Self::LONGEST).collect::<String>().into()),
        }
    }

    /// `None` for no sign.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::None => None,
            Self::Words(words) => Some(words),
            named => Some(NAMED[named.index() as usize].1),
        }
    }

    fn index(&self) -> i32 {
        NAMED.iter().position(|(sign, _)| sign == self).map_or(WORDS, |index| index as i32)
    }
}

impl StateField for MindSign {
    fn write_bits(&self, bytes: &mut Vec<u8>) {
        let text = self.text().unwrap_or_default();
        bytes.push(text.len() as u8);
        bytes.extend(text.as_bytes());
    }

    fn code(&mut self, coder: &mut impl Coder, _: Coding) {
        let mut index = self.index();
        coder.whole(&mut index);
        if index != WORDS {
            let named = NAMED.into_iter().nth(index as usize);
            coder.require(named.is_some());
            *self = named.unwrap_or_default().0;
            return;
        }
        let mut letters: Vec<u32> = self.text().unwrap_or_default().chars().map(u32::from).collect();
        coder.about(("a sign's words", 0), |coder| letters.code(coder, Coding::Exact));
        let words: Option<String> = letters.iter().map(|&letter| char::from_u32(letter)).collect();
        coder.require(words.is_some() && letters.len() <= Self::LONGEST);
        *self = Self::of(&words.unwrap_or_default());
    }
}
