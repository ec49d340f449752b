use super::Client;
use sea_orm::{ConnectionTrait, Database, DatabaseConnection};
use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
};
use tempfile::TempDir;

pub(crate) const PASSWORD: &str = "correct horse battery staple";

/// A site with its own folder, database and clock.
pub(crate) struct Site {
    folder: TempDir,
    pub postgres: Option<String>,
    pub env: Vec<(&'static str, String)>,
    server: Option<Child>,
    pub url: String,
}

impl Site {
    pub(crate) async fn start() -> Self {
        let mut site = Self::new().await;
        site.launch();
        site
    }

    /// Not yet running.
    pub(crate) async fn new() -> Self {
        let mut site = Self::on_sqlite();
        if let Ok(server) = std::env::var("GUTGUIDE_TEST_POSTGRES") {
            let name = format!("test_{:x}", getrandom::u64().unwrap());
            let admin = Database::connect(format!("{server}/postgres")).await.unwrap();
            admin.execute_unprepared(&format!("CREATE DATABASE {name}")).await.unwrap();
            admin.close().await.unwrap();
            site.postgres = Some(format!("{server}/{name}"));
        }
        site
    }

    pub(crate) fn on_sqlite() -> Self {
        Self { folder: TempDir::new().unwrap(), postgres: None, env: Vec::new(), server: None, url: String::new() }
    }

    pub(crate) fn with(mut self, name: &'static str, value: &str) -> Self {
        self.env.push((name, value.to_owned()));
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gutguide"));
        command
            .args(args)
            .current_dir(self.folder.path())
            .env_clear()
            .env("GUTGUIDE_LISTEN", "127.0.0.1:0")
            .env("GUTGUIDE_ADMIN_PASSWORD", PASSWORD)
            .env("GUTGUIDE_LOG_LEVEL", "debug")
            .env("GUTGUIDE_FETCH_MODELS", "off")
            .env("GUTGUIDE_RATE_LIMITS", "off")
            .env("GUTGUIDE_TEST_CLOCK", self.path("clock"))
            .envs(self.postgres.iter().map(|url| ("GUTGUIDE_DATABASE_URL", url)))
            .envs(self.env.clone());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// Runs a command that must fail with one line, and returns the line.
    pub(crate) fn refusal(&self, args: &[&str]) -> String {
        let output = self.run(args);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success(), "{args:?} succeeded");
        assert_eq!(error.lines().count(), 1, "{error}");
        error
    }

    /// Starts the server and returns what it printed before its address.
    pub(crate) fn launch(&mut self) -> String {
        self.launch_as(self.command(&[]))
    }

    /// The server's command, run by a shell line that ends in `exec "$0"`.
    pub(crate) fn through(&self, shell: &[&str]) -> Command {
        let (server, mut command) = (self.command(&[]), Command::new(shell[0]));
        command.args(&shell[1..]).arg(server.get_program()).current_dir(self.path(""));
        command.envs(server.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command
    }

    pub(crate) fn pid(&self) -> u32 {
        self.server.as_ref().unwrap().id()
    }

    pub(crate) fn launch_as(&mut self, mut command: Command) -> String {
        let log = fs::File::options().create(true).append(true).open(self.path("log")).unwrap();
        let server = self.server.insert(command.stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let mut printed = String::new();
        for line in BufReader::new(server.stdout.as_mut().unwrap()).lines().map(Result::unwrap) {
            if let Some(url) = line.strip_prefix("Gut Guide is running at ") {
                self.url = url.to_owned();
                return printed;
            }
            printed += &format!("{line}\n");
        }
        panic!("the server did not start: {}", self.log());
    }

    pub(crate) fn kill(&mut self) {
        if let Some(mut server) = self.server.take() {
            server.kill().ok();
            server.wait().ok();
        }
    }

    pub(crate) fn restart(&mut self) {
        self.kill();
        self.launch();
    }

    /// Asks the server to stop, as a service manager would.
    pub(crate) fn terminate(&mut self) -> Child {
        let server = self.server.take().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill {}", server.id())]).status().unwrap().success());
        server
    }

    /// A browser that has not been here before.
    pub(crate) fn visitor(&self) -> Client {
        Client::new(&self.url)
    }

    pub(crate) async fn admin(&self) -> Client {
        self.visitor().logged_in(PASSWORD).await
    }

    /// Puts the server's clock this far ahead of the real one.
    pub(crate) fn set_clock(&self, ahead: jiff::SignedDuration) {
        self.write("clock.new", ahead.as_secs().to_string());
        fs::rename(self.path("clock.new"), self.path("clock")).unwrap();
    }

    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    /// Every byte of the data folder and the log.
    pub(crate) fn written(&self) -> Vec<u8> {
        let files = walkdir::WalkDir::new(self.folder.path()).into_iter().flatten();
        files.filter_map(|file| fs::read(file.path()).ok()).flatten().collect()
    }

    /// A connection of the test's own; `file` says which database on SQLite.
    pub(crate) async fn database(&self, file: &str) -> DatabaseConnection {
        let sqlite = format!("sqlite://{}", self.path("data").join(file).display());
        Database::connect(self.postgres.clone().unwrap_or(sqlite)).await.unwrap()
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        self.kill();
    }
}
