//! What can be typed after `serve` and `join`. The doc comments here are the help text.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Args, Command};

use super::match_options::{MatchOptions, output};
use crate::files::Output;
use crate::net::{Hello, LONGEST_PASSWORD, Preferences, Text};

#[derive(Args)]
pub struct Serve {
    /// Paths, or names of shipped matches. They are played in turn
    #[arg(required = true, value_name = "MATCH")]
    pub names: Vec<String>,
    /// The address and UDP port to listen on. `0.0.0.0` is every address of this machine
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0")]
    pub listen: String,
    #[command(flatten)]
    pub options: MatchOptions,
    /// What the game is called in the list of games
    #[arg(long, default_value = "BJS Arena")]
    pub name: String,
    /// Let in only those who give it
    #[arg(long, env = "BJS_PASSWORD", hide_env_values = true)]
    #[arg(value_parser = PasswordParser, default_value = "", hide_default_value = true)]
    pub password: Text,
    /// Stop after this many matches
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub rounds: Option<u64>,
    /// Write a replay of the first match to this file. Later ones are numbered
    #[arg(long, value_name = "FILE", value_parser = output(Output::Replay))]
    pub record: Option<PathBuf>,
    /// Print each result as a line of JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Join {
    /// The host's name or address, with its port if that is not 47470
    #[arg(value_name = "ADDR")]
    pub address: String,
    /// Open no window: play one match with this script, and print the scoreboard
    #[arg(long, value_name = "SCRIPT", conflicts_with = "spectate")]
    pub bot: Option<String>,
    /// What others call you [default: the name in your settings, or for a bot its seat's]
    #[arg(long)]
    pub name: Option<String>,
    #[arg(long, env = "BJS_PASSWORD", hide_env_values = true)]
    #[arg(value_parser = PasswordParser, default_value = "", hide_default_value = true)]
    password: Text,
    /// Drive this class, from the next match that starts
    #[arg(long)]
    pub class: Option<String>,
    /// Play on this team, if it has a seat
    #[arg(long)]
    pub team: Option<String>,
    /// Watch, and take no seat
    #[arg(long)]
    spectate: bool,
    /// Print the result as JSON, and nothing else, on standard output
    #[arg(long, requires = "bot")]
    pub json: bool,
}

impl Join {
    pub fn hello(&self) -> Hello {
        let [name, class, team] = [&self.name, &self.class, &self.team].map(|text| text.as_ref().map(Text::from));
        let preferences = Preferences { spectate: self.spectate, class, team, ready: false };
        Hello {
            name: name.unwrap_or_default(),
            is_script: self.bot.is_some(),
            is_nameless: false,
            password: self.password.clone(),
            key: None,
            preferences,
        }
    }
}

/// A function would not do, because its error would quote the password.
#[derive(Clone)]
struct PasswordParser;

impl TypedValueParser for PasswordParser {
    type Value = Text;

    fn parse_ref(&self, _: &Command, _: Option<&Arg>, value: &OsStr) -> Result<Text, clap::Error> {
        let fits = |text: &&str| text.chars().count() <= LONGEST_PASSWORD && !text.contains(char::is_control);
        value.to_str().filter(fits).map(Text::from).ok_or_else(|| {
            let rule = format!("`--password` and BJS_PASSWORD take up to {LONGEST_PASSWORD} printable characters\n");
            clap::Error::raw(ErrorKind::ValueValidation, rule)
        })
    }
}
