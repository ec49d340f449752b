//! Gut Guide's one binary. `docs/architecture.md` explains how the parts fit.

mod admin;
mod app;
mod backup;
mod cli;
mod clock;
mod content;
mod counts;
mod data_dir;
mod db;
mod edits;
mod http;
mod images;
mod import;
mod library;
mod live;
mod mail;
mod markdown;
mod newsletter;
mod ocr;
mod pages;
mod pool;
mod posts;
mod redirects;
mod reports;
mod routes;
mod scratch;
mod search;
mod secret;
mod settings;
mod site;
mod sitemap;
mod text;

/// An analysis makes thousands of small allocations, which took a fifth of its time with glibc.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
