//! Deployment settings: flags, each also a `GUTGUIDE_*` variable.

use crate::data_dir::DataDir;
use anyhow::bail;
use clap::{Args, ValueEnum};
use ipnet::IpNet;
use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
};
use url::Url;

/// Where things are stored.
#[derive(Args, Clone)]
pub(crate) struct Storage {
    #[command(flatten)]
    pub data_dir: DataDir,

    /// A postgres:// address to use instead of SQLite
    #[arg(long, env = "GUTGUIDE_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<String>,
}

impl Storage {
    /// Checked here and not by clap, whose message would repeat a password.
    pub(crate) fn postgres_url(&self) -> anyhow::Result<Option<&str>> {
        let Some(text) = self.database_url.as_deref().filter(|text| !text.is_empty()) else {
            return Ok(None);
        };
        match Url::parse(text) {
            Ok(url) if matches!(url.scheme(), "postgres" | "postgresql") => Ok(Some(text)),
            _ => bail!(
                "--database-url must look like postgres://USER:PASSWORD@HOST/DATABASE; leave it out to use SQLite"
            ),
        }
    }

    /// For commands to say which site they worked on: a forgotten setting means another, empty one.
    pub(crate) fn describe(&self) -> String {
        match self.postgres_url() {
            Ok(Some(_)) => "PostgreSQL".into(),
            _ => format!("SQLite at {}", std::path::absolute(&self.data_dir.path).unwrap_or_default().display()),
        }
    }
}

/// Where the photo models are kept, and where they come from.
#[derive(Args, Clone)]
pub(crate) struct Models {
    /// Folder of the models that read photos [default: DATA_DIR/ocr-models]
    #[arg(long, env = "GUTGUIDE_OCR_MODELS", value_name = "DIR")]
    pub ocr_models: Option<PathBuf>,

    /// Whether the server downloads missing models when it starts
    #[arg(long, env = "GUTGUIDE_FETCH_MODELS", default_value = "on", value_name = "SWITCH")]
    pub fetch_models: Switch,

    /// The Hugging Face hub, or a mirror of it, to download the models from
    #[arg(
        long,
        env = "GUTGUIDE_MODEL_HUB",
        default_value = "https://huggingface.co",
        value_name = "URL",
        hide_env_values = true
    )]
    pub model_hub: Url,
}

impl Models {
    pub(crate) fn folder(&self, storage: &Storage) -> PathBuf {
        self.ocr_models.clone().unwrap_or_else(|| storage.data_dir.path.join("ocr-models"))
    }
}

#[derive(Args, Clone)]
pub(crate) struct Settings {
    /// Address and port to listen on
    #[arg(long, env = "GUTGUIDE_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    pub listen: SocketAddr,

    #[command(flatten)]
    pub storage: Storage,

    #[command(flatten)]
    pub models: Models,

    #[command(flatten)]
    pub mail: crate::mail::MailSettings,

    /// The address visitors use, such as https://example.org
    #[arg(long, env = "GUTGUIDE_PUBLIC_URL", value_name = "URL", value_parser = parse_origin)]
    pub public_url: Option<String>,

    /// Proxies whose X-Forwarded-For is believed: addresses or networks, separated by commas
    #[arg(long, env = "GUTGUIDE_TRUSTED_PROXIES", value_name = "LIST", value_delimiter = ',', value_parser = parse_network)]
    pub trusted_proxies: Vec<IpNet>,

    /// Limits for each address; turn them off only for load tests
    #[arg(long, env = "GUTGUIDE_RATE_LIMITS", default_value = "on", value_name = "SWITCH")]
    pub rate_limits: Switch,

    /// Past this much in visitors' reports, an analysis is shown but not kept
    #[arg(long, env = "GUTGUIDE_MAX_STORED_REPORTS_MB", default_value = "1024", value_name = "MB")]
    pub max_stored_reports_mb: u32,

    /// Serve Prometheus metrics at /metrics on this separate address
    #[arg(long, env = "GUTGUIDE_METRICS_LISTEN", value_name = "ADDRESS")]
    pub metrics_listen: Option<SocketAddr>,

    /// How log lines are written to standard error
    #[arg(long, env = "GUTGUIDE_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    pub log_format: LogFormat,

    /// The least severe lines to log: error, warn, info or debug
    #[arg(long, env = "GUTGUIDE_LOG_LEVEL", default_value = "info", value_name = "LEVEL")]
    pub log_level: tracing::Level,
}

impl Settings {
    /// Scheme, host and port of the site, without a final slash.
    pub(crate) fn origin(&self) -> String {
        self.public_url.clone().unwrap_or_else(|| format!("http://{}", self.listen))
    }

    pub(crate) fn is_https(&self) -> bool {
        self.public_url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }
}

#[derive(ValueEnum, Clone, Copy)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub(crate) enum Switch {
    On,
    Off,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "write each like 127.0.0.1 or 10.0.0.0/8")
}

fn parse_origin(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    match url {
        Some(url) if url.path() == "/" && url.query().is_none() => Ok(url.origin().ascii_serialization()),
        Some(_) => Err("the site must be at the root of its host, with no path"),
        None => Err("it must start with http:// or https://"),
    }
}
