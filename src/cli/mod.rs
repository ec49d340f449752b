//! The command line.

mod analyze;
mod backup;
mod check;
mod disable_second_factor;
mod import;
mod serve;
mod set_password;

use crate::{
    settings::{Settings, Storage},
    text::one_line,
};
use clap::{Parser, Subcommand, error::ErrorKind};
use std::process::ExitCode;

/// A gut-health website with private lab-result analysis. Without a command, serves the site.
#[derive(Parser)]
#[command(name = "gutguide", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Migrate the database and serve the site
    Serve(Settings),
    /// Analyze a lab report from a text file or standard input
    Analyze(analyze::Options),
    /// Validate the settings and content
    Check(Settings),
    /// Download the models that read photos and scans
    FetchModels(crate::ocr::FetchOptions),
    /// Set the admin password, typed or from standard input, and end all admin sessions
    SetPassword(Storage),
    /// Turn off two-step login, for when the authenticator and the recovery codes are lost
    DisableSecondFactor(Storage),
    /// Write everything the operator stored to one file; the site may keep running
    Backup(backup::BackupOptions),
    /// Load a backup into SQLite or PostgreSQL
    Restore(backup::RestoreOptions),
    /// Add the posts, pages and pictures of a WordPress export, or of Hugo, Jekyll or Obsidian files
    Import(import::Options),
}

pub(crate) fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::InvalidValue) => {
            let text = error.to_string();
            eprintln!("{}", one_line(text.split("\n\n").next().unwrap_or_default()));
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.settings)) {
        Command::Serve(settings) => block_on(serve::run(settings)),
        Command::Analyze(options) => analyze::run(&options),
        Command::SetPassword(storage) => block_on(set_password::run(storage)),
        Command::DisableSecondFactor(storage) => block_on(disable_second_factor::run(storage)),
        Command::Backup(options) => block_on(backup::backup(options)),
        Command::Restore(options) => block_on(backup::restore(options)),
        Command::Import(options) => block_on(import::run(options)),
        Command::Check(settings) => block_on(check::run(settings)),
        Command::FetchModels(options) => crate::ocr::fetch_now(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", one_line(&describe(&error)));
            ExitCode::FAILURE
        }
    }
}

fn block_on(task: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Runtime::new()?.block_on(task)
}

/// The error and its causes. Database errors repeat their cause's words, which are given once.
fn describe(error: &anyhow::Error) -> String {
    error
        .chain()
        .skip(1)
        .map(ToString::to_string)
        .fold(error.to_string(), |text, cause| if text.contains(&cause) { text } else { format!("{text}: {cause}") })
}
