//! Words into a MIME message.

use super::{Failure, Mail};
use crate::clock;
use lettre::{
    Address, Message,
    message::{
        Mailbox, MultiPart,
        header::{HeaderName, HeaderValue},
    },
};

pub(crate) struct Letter {
    pub subject: String,
    pub html: String,
    pub text: String,
    /// Where a POST unsubscribes the reader (RFC 8058).
    pub one_click: Option<String>,
}

impl Mail {
    /// `site_name` is the sender's name, unless the settings give one.
    pub(crate) fn message(&self, id: &str, site_name: &str, to: &str, letter: Letter) -> Result<Message, Failure> {
        let unusable = || Failure::NoMailbox("Mail cannot be addressed to this.".into());
        let address = |text: &str| {
            let (user, domain) = text.rsplit_once('@').ok_or_else(unusable)?;
            Address::new(user, ascii_domain(domain)).map_err(|_| unusable())
        };
        let from = address(self.from.email.as_ref())?;
        let header = |name, value| HeaderValue::new(HeaderName::new_from_ascii_str(name), value);
        let mut message = Message::builder()
            .message_id(Some(format!("<{id}@{}>", from.domain())))
            .date(clock::now().into())
            .from(Mailbox::new(Some(one_line(self.from.name.as_deref().unwrap_or(site_name))), from))
            .to(address(to)?.into())
            .subject(one_line(&letter.subject))
            // Asks for no out-of-office replies.
            .raw_header(header("Auto-Submitted", "auto-generated".into()));
        if let Some(url) = letter.one_click {
            message = message
                .raw_header(header("List-Unsubscribe", format!("<{url}>")))
                .raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click".into()));
        }
        message.multipart(MultiPart::alternative_plain_html(letter.text, letter.html)).map_err(|_| unusable())
    }
}

/// What goes into a header.
pub(crate) fn one_line(text: &str) -> String {
    crate::text::one_line(&text.replace(char::is_control, " "))
}

/// The one spelling of a domain, which every mail server takes.
pub(crate) fn ascii_domain(domain: &str) -> String {
    match url::Host::parse(domain) {
        Ok(url::Host::Domain(ascii)) => ascii,
        _ => domain.to_owned(),
    }
}
