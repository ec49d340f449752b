//! Sending one message through the operator's SMTP server. What to send, and when, is in `newsletter`.

mod letter;
mod settings;
mod smtp;

pub(crate) use {
    letter::{Letter, ascii_domain, one_line},
    settings::MailSettings,
    smtp::{Connection, Failure},
};

use crate::clock::Duration;
use lettre::message::Mailbox;

/// The mail settings, checked.
pub(crate) struct Mail {
    server: smtp::Server,
    pub from: Mailbox,
    /// From the start of one message to the start of the next.
    pub gap: Duration,
}

impl Mail {
    /// Without the login.
    pub(crate) fn server(&self) -> String {
        format!("{}:{}", self.server.host, self.server.port)
    }
}
