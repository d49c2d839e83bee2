//! A user's folder, and the real program run in it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

/// What a run of the program did.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Process {
    /// Sends it Ctrl-C, and requires that it ends by that.
    #[cfg(unix)]
    pub fn interrupt(&mut self) {
        use std::os::unix::process::ExitStatusExt;
        assert!(Command::new("bash").args(["-c", &format!("kill -INT {}", self.0.id())]).status().unwrap().success());
        assert_eq!(self.wait().signal(), Some(2));
    }

    /// Waits for it to end. One that will not fails the test, and does not hang it.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        let deadline = Instant::now() + Duration::from_secs(90);
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            assert!(Instant::now() < deadline, "the process does not end");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// The lines of its standard error, as they come.
    pub fn log(&mut self) -> Receiver<String> {
        let lines = BufReader::new(self.0.stderr.take().unwrap()).lines();
        let (sender, log) = mpsc::channel();
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        log
    }
}

/// A file of this checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()))
}

/// Every file under `folder` with this extension, sorted.
pub fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> =
        paths.flat_map(|path| if path.is_dir() { files_under(&path, extension) } else { vec![path] }).collect();
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected `{part}` in:\n{text}");
    }
}

impl Folder {
    /// Its name has a space and an accent, as users' folders do.
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("má hra ").tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
        self
    }

    /// The values of a JSON Lines file.
    pub fn lines(&self, relative: &str) -> Vec<Value> {
        read(self.path(relative)).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// A PNG file's width, and its pixels row by row.
    pub fn picture(&self, relative: &str) -> (usize, Vec<[u8; 3]>) {
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(std::fs::read(self.path(relative)).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut bytes).unwrap().width as usize, bytes.as_chunks().0.to_vec())
    }

    /// `bjs`, with no display and none of this machine's own content. Arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.run(env!("CARGO_BIN_EXE_bjs"));
        command.args(arguments.split_whitespace());
        command
    }

    /// A line of bash, in which `$BJS` is the program.
    pub fn shell(&self, line: &str) -> Ran {
        let mut command = self.run("bash");
        Ran::of(command.args(["-o", "pipefail", "-c", line]).env("BJS", env!("CARGO_BIN_EXE_bjs")).output().unwrap())
    }

    /// The names in a folder, hidden ones too, sorted.
    pub fn names(&self, relative: &str) -> Vec<String> {
        let entries = self.path(relative).read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Any program, in the same surroundings.
    pub fn run(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("BJS_DATA_DIR", self.path("data"))
            .env("XDG_CONFIG_HOME", self.path("config"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn bjs(&self, arguments: &str) -> Ran {
        Ran::of(self.command(arguments).output().unwrap())
    }

    /// The result of `bjs run ARGUMENTS --json`.
    #[track_caller]
    pub fn result(&self, arguments: &str) -> Value {
        self.bjs(&format!("run {arguments} --json")).json()
    }
}

impl Ran {
    pub fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeded().out).unwrap()
    }

    /// It was refused as bad input, with these words.
    #[track_caller]
    pub fn refused(self, parts: &[&str]) {
        assert_eq!(self.status, Some(1), "{self:?}");
        assert_says(&self.err, parts);
    }
}
