//! `--smtp-url`, `--mail-from` and the pace. They are checked here and not by clap, whose message would repeat a password.

use super::{
    Mail,
    smtp::{Server, Tls},
};
use crate::clock::Duration;
use anyhow::{Context, bail, ensure};
use clap::Args;
use lettre::transport::smtp::authentication::Credentials;
use percent_encoding::percent_decode_str;
use url::Url;

const URL_FORM: &str = "--smtp-url must look like smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST:465";

#[derive(Args, Clone)]
pub(crate) struct MailSettings {
    /// The mail server, as smtp://USER:PASSWORD@HOST:587 (STARTTLS) or smtps://USER:PASSWORD@HOST:465
    #[arg(long, env = "GUTGUIDE_SMTP_URL", value_name = "URL", hide_env_values = true)]
    smtp_url: Option<String>,

    /// The newsletter's sender, as news@example.org or "Name <news@example.org>"
    #[arg(long, env = "GUTGUIDE_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,

    /// The most messages to send in a minute, over all instances
    #[arg(long, env = "GUTGUIDE_MAIL_PER_MINUTE", default_value = "60", value_name = "NUMBER", value_parser = clap::value_parser!(i32).range(1..))]
    mail_per_minute: i32,
}

impl MailSettings {
    /// `None` if mail is off.
    pub(crate) fn checked(&self) -> anyhow::Result<Option<Mail>> {
        let given = [&self.smtp_url, &self.mail_from].map(|text| text.as_deref().map(str::trim));
        let (url, from) = match given.map(|text| text.filter(|text| !text.is_empty())) {
            [None, None] => return Ok(None),
            [Some(url), Some(from)] => (url, from),
            _ => bail!("mail needs both --smtp-url and --mail-from; leave out both to send none"),
        };
        let from = Some(from).filter(|from| !from.contains(char::is_control)).and_then(|from| from.parse().ok());
        let from =
            from.context("--mail-from must be one address, such as news@example.org or Name <news@example.org>")?;
        Ok(Some(Mail { server: server(url)?, from, gap: Duration::from_mins(1) / self.mail_per_minute }))
    }
}

fn server(text: &str) -> anyhow::Result<Server> {
    let (scheme, rest) = text.split_once("://").context(URL_FORM)?;
    // Cut off before parsing: providers' passwords hold signs such as / and #, and are pasted as they are.
    let (login, place) = rest.rsplit_once('@').map_or((None, rest), |(login, place)| (Some(login), place));
    let login = login.map(|login| credentials(login).context(URL_FORM)).transpose()?;
    let url = Url::parse(&format!("{scheme}://{place}")).ok();
    let url = url.filter(|url| matches!(url.path(), "" | "/") && url.fragment().is_none()).context(URL_FORM)?;
    let (tls, usual_port) = match (url.scheme(), url.query(), &login) {
        ("smtps", None | Some("tls=required"), _) => (Tls::FromTheStart, 465),
        ("smtp", Some("tls=required"), _) | ("smtp", None, Some(_)) => (Tls::Required, 587),
        ("smtp", None, None) => (Tls::IfOffered, 25),
        ("smtp", Some("tls=off"), None) => (Tls::Off, 25),
        ("smtp", Some("tls=off"), Some(_)) => {
            bail!("--smtp-url cannot have tls=off with a password, which would be sent in the clear")
        }
        _ => bail!(URL_FORM),
    };
    let port = url.port().unwrap_or(usual_port);
    ensure!(
        port != 465 || tls == Tls::FromTheStart,
        "port 465 is encrypted from the start, so --smtp-url needs smtps://"
    );
    ensure!(port != 587 || tls != Tls::FromTheStart, "port 587 uses STARTTLS, so --smtp-url needs smtp://");
    let host = url.host_str().context(URL_FORM)?.trim_matches(['[', ']']).to_owned();
    Ok(Server { host, port, tls, login })
}

fn credentials(login: &str) -> Option<Credentials> {
    let decoded = |text| Some(percent_decode_str(text).decode_utf8().ok()?.into_owned());
    let (user, password) = login.split_once(':')?;
    Some(Credentials::new(decoded(user)?, decoded(password)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_is_read_as_pasted_or_as_encoded_and_always_needs_encryption() {
        for url in [
            "smtp://me@example.org:a/b+c#d?e@f:g@mail.example",
            "smtp://me%40example.org:a%2Fb+c%23d%3Fe%40f%3Ag@mail.example/",
        ] {
            let Server { host, port, tls, login } = server(url).unwrap();
            assert_eq!((host.as_str(), port, tls), ("mail.example", 587, Tls::Required));
            assert_eq!(login, Some(Credentials::new("me@example.org".into(), "a/b+c#d?e@f:g".into())));
        }
    }

    #[test]
    fn the_scheme_and_the_query_choose_the_encryption() {
        for (url, expected) in [
            ("SMTPS://a:b@[::1]", ("::1", 465, Tls::FromTheStart)),
            ("smtp://relay", ("relay", 25, Tls::IfOffered)),
            ("smtp://relay:2525?tls=required", ("relay", 2525, Tls::Required)),
            ("smtp://relay?tls=off", ("relay", 25, Tls::Off)),
        ] {
            let found = server(url).unwrap();
            assert_eq!((found.host.as_str(), found.port, found.tls), expected);
        }
    }
}
