//! Works through the outbox, one message at a time.

use super::{
    compose,
    outbox::{self, Turn},
};
use crate::{
    app::App,
    clock::{self, Duration},
    db::tables::{
        mailings,
        outbox::{Model, State},
    },
    mail::{Connection, Failure, Mail},
};
use sea_orm::{DbErr, EntityTrait};
use std::{sync::Arc, time::Duration as RealTime};
use tokio::{
    sync::{Mutex, MutexGuard, Notify, watch},
    time::{sleep, timeout},
};

/// How soon another instance's messages, and retries, are noticed.
const POLL_INTERVAL: RealTime = RealTime::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_mins(5);
/// Providers end a connection that idles or carries many messages.
const IDLE_TIME: Duration = Duration::from_secs(5);
const MESSAGES_A_CONNECTION: usize = 50;
const FAILURES_IN_A_ROW: usize = 5;
const SHUTDOWN_TIME: RealTime = RealTime::from_secs(20);

#[derive(Default)]
pub(crate) struct Sender {
    work: Notify,
    /// Held from a message's claim until its outcome is stored.
    sending: Mutex<()>,
    /// Why this instance can send nothing at present.
    problem: watch::Sender<Option<String>>,
}

impl Sender {
    pub(super) fn wake(&self) {
        self.work.notify_one();
    }

    pub(super) fn problem(&self) -> Option<String> {
        self.problem.borrow().clone()
    }

    /// Lets the message on its way finish. No other starts while the result is kept.
    pub(crate) async fn finish(&self) -> Option<MutexGuard<'_, ()>> {
        timeout(SHUTDOWN_TIME, self.sending.lock()).await.ok()
    }
}

enum Stop {
    Server(String),
    Database(DbErr),
}

impl From<DbErr> for Stop {
    fn from(cause: DbErr) -> Self {
        Self::Database(cause)
    }
}

pub(crate) async fn send_forever(app: Arc<App>) {
    let Some(mail) = &app.mail else { return };
    let mut run = Run { app: &app, mail, pause: Duration::ZERO, failures: 0 };
    loop {
        match run.send_some().await {
            Ok(()) => continue,
            Err(Stop::Server(reason)) => {
                if app.sender.problem.send_replace(Some(reason)).is_none() {
                    tracing::warn!("cannot send mail, and will keep trying; /admin/subscribers gives the cause");
                }
            }
            Err(Stop::Database(cause)) => tracing::error!(%cause, "cannot work on the outbox"),
        }
        run.pause = (run.pause * 2).clamp(Duration::from_secs(1), LONGEST_PAUSE);
        clock::sleep_until(clock::now() + run.pause).await;
    }
}

struct Run<'a> {
    app: &'a App,
    mail: &'a Mail,
    /// How long it last waited for the mail server to get better.
    pause: Duration,
    /// Messages in a row that failed their first try, for some other reason than their address.
    failures: usize,
}

impl Run<'_> {
    /// Sends what one connection can carry, or else waits a moment for work.
    async fn send_some(&mut self) -> Result<(), Stop> {
        if !self.wait_for_turn().await? {
            timeout(POLL_INTERVAL, self.app.sender.work.notified()).await.ok();
            return Ok(());
        }
        let mut connection =
            Connection::open(self.mail).await.map_err(|failure| Stop::Server(failure.into_reason()))?;
        let outcome = self.send_through(&mut connection).await;
        connection.close().await;
        outcome
    }

    async fn send_through(&mut self, connection: &mut Connection) -> Result<(), Stop> {
        let db = &self.app.db.site;
        for earlier in 0..MESSAGES_A_CONNECTION {
            if !self.wait_for_turn().await? {
                break;
            }
            let _sending = self.app.sender.sending.lock().await;
            let Some(message) = outbox::claim(db, self.mail.gap).await? else { continue };
            if outbox::is_withdrawn(db, &message.batch).await? {
                outbox::turn_over(db, &message.batch, State::Waiting).await?;
                continue;
            }
            let outcome = deliver(self.app, self.mail, connection, &message).await?;
            let outcome = self.weigh(&message, outcome);
            // To move on without storing it would send the message again.
            while outbox::record(db, &message, &outcome).await.is_err() {
                sleep(POLL_INTERVAL).await;
            }
            return match outcome {
                Ok(()) => continue,
                // Later on, it may only be this connection's limit.
                Err(Failure::Server(reason)) if earlier == 0 => Err(Stop::Server(reason)),
                Err(Failure::ForNow(reason)) if self.failures > FAILURES_IN_A_ROW && message.tries == 0 => {
                    Err(Stop::Server(reason))
                }
                Err(_) => Ok(()),
            };
        }
        Ok(())
    }

    /// When one message after another fails, the cause is the server's, such as a daily quota. None is then given up.
    fn weigh(&mut self, message: &Model, outcome: Result<(), Failure>) -> Result<(), Failure> {
        match &outcome {
            Ok(()) => {
                self.failures = 0;
                self.clear_problem();
            }
            Err(Failure::ForNow(_) | Failure::ForGood(_)) if message.tries == 0 => self.failures += 1,
            Err(_) => {}
        }
        match outcome {
            Err(Failure::ForGood(reason)) if self.failures > FAILURES_IN_A_ROW => Err(Failure::ForNow(reason)),
            outcome => outcome,
        }
    }

    fn clear_problem(&mut self) {
        self.pause = Duration::ZERO;
        self.app.sender.problem.send_replace(None);
    }

    /// Whether a message may go now or, after waiting, could go soon.
    async fn wait_for_turn(&mut self) -> Result<bool, DbErr> {
        match outbox::whose_turn(&self.app.db.site).await? {
            Turn::Of(_) => {}
            Turn::At(time) if time - clock::now() <= IDLE_TIME => {
                sleep((time - clock::now()).try_into().unwrap_or_default()).await
            }
            Turn::At(_) => return Ok(false),
            Turn::Nobody => {
                self.clear_problem();
                return Ok(false);
            }
        }
        Ok(true)
    }
}

async fn deliver(
    app: &App,
    mail: &Mail,
    connection: &mut Connection,
    message: &Model,
) -> Result<Result<(), Failure>, DbErr> {
    let letter = if message.batch == outbox::CONFIRMATIONS {
        compose::confirmation(app, &message.token)
    } else {
        let gone = || DbErr::RecordNotFound("a mailing has gone".into());
        let mailing = mailings::Entity::find_by_id(&message.batch).one(&app.db.site).await?.ok_or_else(gone)?;
        compose::Issue { subject: mailing.subject, html: mailing.html, text: mailing.text }.letter(app, &message.token)
    };
    let sending =
        async { connection.send(&mail.message(&message.id, &app.site().name, &message.email, letter)?).await };
    tokio::pin!(sending);
    loop {
        tokio::select! {
            outcome = &mut sending => return Ok(outcome),
            () = clock::sleep_until(clock::now() + outbox::CLAIM_TIME / 3) => outbox::hold(&app.db.site, message).await.ok(),
        };
    }
}
