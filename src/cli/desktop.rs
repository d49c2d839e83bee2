//! Being started from a desktop, where there is no terminal to read an error on.

use crate::files::Diagnostic;

const TITLE: &str = "BJS Arena";

/// Shows errors, and panics, in a dialog.
pub struct Desktop(());

impl Desktop {
    /// `None` if there is a terminal. On Windows, it closes the console that a double-click opens.
    pub fn find() -> Option<Self> {
        is_started_from_one().then(|| {
            let usual_report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                usual_report(panic);
                // The engine's other threads pass theirs on to this one.
                if std::thread::current().name() == Some("main") {
                    dialog(&format!("The game has stopped, because of a fault of its own.\n\n{panic}"));
                }
            }));
            Self(())
        })
    }

    pub fn show(&self, fault: &Diagnostic) {
        let place = fault.location().map_or(String::new(), |place| format!("{place}: "));
        let help = fault.help.as_ref().map_or(String::new(), |help| format!("\n\nWhat to do: {help}."));
        dialog(&format!("The game cannot go on: {place}{}.{help}", fault.message.trim_end_matches(['.', ' '])));
    }
}

#[cfg(windows)]
fn is_started_from_one() -> bool {
    use std::io::IsTerminal;

    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

    let mut processes = [0; 2];
    // SAFETY: the list has room for the count that is given. A console that nothing else uses was made for this program.
    std::io::stderr().is_terminal()
        && unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 }
}

#[cfg(not(windows))]
fn is_started_from_one() -> bool {
    use std::io::IsTerminal;

    !std::io::stderr().is_terminal() && crate::client::has_display()
}

#[cfg(any(windows, target_os = "macos"))]
fn dialog(text: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(TITLE).set_description(text).show();
}

/// No one program is on every desktop. Each of these is told, in its own way, that the text is not markup.
#[cfg(not(any(windows, target_os = "macos")))]
fn dialog(text: &str) {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let as_html = format!("<p>{}</p>", escaped.replace('\n', "<br>"));
    let programs: [(&str, &[&str]); 4] = [
        ("zenity", &["--error", "--no-markup", "--title", TITLE, "--text", text]),
        ("kdialog", &["--title", TITLE, "--error", &as_html]),
        ("notify-send", &["--urgency=critical", TITLE, &escaped]),
        ("xmessage", &["-center", "-title", TITLE, text]),
    ];
    programs
        .into_iter()
        .any(|(program, arguments)| std::process::Command::new(program).args(arguments).status().is_ok());
}
