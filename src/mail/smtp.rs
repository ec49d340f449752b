//! The conversation with the mail server, step by step, so that its own faults are told from one message's.

use super::Mail;
use crate::clock::{self, Duration};
use lettre::{
    Message,
    transport::smtp::{
        Error,
        authentication::{Credentials, DEFAULT_MECHANISMS},
        client::{AsyncSmtpConnection, TlsParameters},
        commands,
        extension::{ClientId, Extension, MailParameter},
    },
};

const ANSWER_TIME: Duration = Duration::from_secs(60);
/// RFC 5321's wait for the verdict on a whole message. To give up sooner could send it twice.
const VERDICT_TIME: Duration = Duration::from_mins(10);
const MAX_REASON_CHARS: usize = 300;
/// "Authentication required", which many servers say only once they hear the recipient.
const NEEDS_LOGIN: u16 = 530;

pub(super) struct Server {
    pub host: String,
    pub port: u16,
    pub tls: Tls,
    pub login: Option<Credentials>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tls {
    FromTheStart,
    Required,
    IfOffered,
    Off,
}

/// Each holds words for the operator. They may quote an address, so they are never logged.
pub(crate) enum Failure {
    /// No message would get through.
    Server(String),
    /// This message may get through later.
    ForNow(String),
    ForGood(String),
    /// The address is wrong or its mailbox unusable, which says nothing about the server.
    NoMailbox(String),
}

impl Failure {
    pub(crate) fn into_reason(self) -> String {
        let (Self::Server(reason) | Self::ForNow(reason) | Self::ForGood(reason) | Self::NoMailbox(reason)) = self;
        reason
    }

    fn of_server(self, doing: &str) -> Self {
        Self::Server(format!("{doing} {}", self.into_reason()))
    }
}

pub(crate) struct Connection(AsyncSmtpConnection);

impl Connection {
    pub(crate) async fn open(mail: &Mail) -> Result<Self, Failure> {
        let Server { host, port, tls, login } = &mail.server;
        let name = ClientId::Domain(super::letter::ascii_domain(mail.from.email.domain()));
        let verified = || TlsParameters::new(host.clone());
        let connect = async {
            let wrapper = (*tls == Tls::FromTheStart).then(verified).transpose()?;
            AsyncSmtpConnection::connect_tokio1((host.as_str(), *port), None, &name, wrapper, None).await
        };
        let unreached = |failure: Failure| failure.of_server(&format!("Cannot connect to {}.", mail.server()));
        let mut smtp = within(ANSWER_TIME, connect).await.map_err(unreached)?;
        if *tls == Tls::Required || (*tls == Tls::IfOffered && smtp.can_starttls()) {
            let upgrade = within(ANSWER_TIME, async { smtp.starttls(verified()?, &name).await }).await;
            upgrade.map_err(|failure| failure.of_server("The connection cannot be encrypted, so nothing was sent."))?;
        }
        if let Some(login) = login {
            let answer = within(ANSWER_TIME, smtp.auth(DEFAULT_MECHANISMS, login)).await;
            answer.map_err(|failure| failure.of_server("The user name or password was not accepted."))?;
        }
        Ok(Self(smtp))
    }

    /// After a failure the connection is of no more use.
    pub(crate) async fn send(&mut self, message: &Message) -> Result<(), Failure> {
        let (smtp, envelope) = (&mut self.0, message.envelope());
        let bytes = message.formatted();
        let mut options = Vec::new();
        if !bytes.is_ascii() {
            if !smtp.server_info().supports_feature(Extension::SmtpUtfEight) {
                return Err(Failure::NoMailbox(
                    "The mail server takes only addresses in plain English letters.".into(),
                ));
            }
            options.push(MailParameter::SmtpUtfEight);
        }
        let sender = within(ANSWER_TIME, smtp.command(commands::Mail::new(envelope.from().cloned(), options))).await;
        sender.map_err(|failure| failure.of_server("The sender was not accepted."))?;
        for recipient in envelope.to() {
            within(ANSWER_TIME, smtp.command(commands::Rcpt::new(recipient.clone(), Vec::new()))).await?;
        }
        within(ANSWER_TIME, smtp.command(commands::Data)).await?;
        within(VERDICT_TIME, smtp.message(&bytes)).await.map(drop)
    }

    pub(crate) async fn close(mut self) {
        tokio::time::timeout(std::time::Duration::from_secs(1), self.0.abort()).await.ok();
    }
}

async fn within<T>(limit: Duration, step: impl Future<Output = Result<T, Error>>) -> Result<T, Failure> {
    let error = tokio::select! {
        biased;
        outcome = step => match outcome {
            Ok(answer) => return Ok(answer),
            Err(error) => error,
        },
        () = clock::sleep_until(clock::now() + limit) => {
            return Err(Failure::ForNow(format!("No answer came in {} seconds.", limit.as_secs())));
        }
    };
    let words = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
    let words: String = super::one_line(&words).chars().take(MAX_REASON_CHARS).collect();
    let reason = match error.status() {
        Some(code) => format!("The mail server said: {code} {words}"),
        None => format!("The cause: {words}"),
    };
    Err(match error.status().map(u16::from) {
        Some(NEEDS_LOGIN) => Failure::Server(reason),
        // RFC 3463's classes. 5.1.7 and 5.1.8 are about the sender.
        Some(500..)
            if ["5.1.0", "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.2."].iter().any(|class| words.starts_with(class)) =>
        {
            Failure::NoMailbox(reason)
        }
        _ if error.is_permanent() => Failure::ForGood(reason),
        _ => Failure::ForNow(reason),
    })
}
