//! Proving to be the administrator: to log in, or to change how that is done.

use super::{
    password,
    second_factor::{self, Refusal},
};
use crate::{
    app::App,
    db::changes,
    http::{Address, ApiError, ApiResult, Limit},
};
use axum::http::StatusCode;
use sea_orm::DatabaseTransaction;

/// Returns a transaction in which the password and the code are known to be current, and the code is used up.
///
/// A wrong password gets the error `wrong`, and a wrong code one with the same status. The code is looked at only
/// after the password, so that a stranger can neither use codes up nor bring on the wait.
pub(super) async fn prove(
    app: &App,
    address: Address,
    guess: String,
    code: &str,
    wrong: ApiError,
) -> ApiResult<DatabaseTransaction> {
    app.limits.admit(Limit::Login, address).await?;
    let stored = changes::state(&app.db.site).await?.password_hash;
    let matched = app.pools.passwords.run(move || stored.filter(|hash| password::verify(&guess, hash))).await?;
    if matched.is_none() {
        return Err(wrong);
    }
    app.settings.storage.data_dir.make_room_for_a_login().ok();
    let transaction = changes::begin(&app.db.site).await?;
    if changes::state(&transaction).await?.password_hash != matched {
        return Err(wrong);
    }
    let Err(refusal) = second_factor::spend(&transaction, code).await? else { return Ok(transaction) };
    transaction.commit().await?;
    let refused = |message| ApiError::new(wrong.status(), message);
    let error = match refusal {
        Refusal::Missing => refused("Enter the code from your authenticator app, or a recovery code."),
        Refusal::Wrong => refused("That code is not right, or is a recovery code that has been used."),
        Refusal::Used => refused("That code has been used. Wait for the app's next one."),
        Refusal::Wait(wait) => {
            let seconds = wait.as_secs().unsigned_abs() + 1;
            let time =
                if seconds < 120 { format!("{seconds} seconds") } else { format!("{} minutes", seconds.div_ceil(60)) };
            let message = format!("There have been too many wrong codes. Wait {time}, or use a recovery code.");
            ApiError::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(seconds)
        }
    };
    Err(error.at("code"))
}

pub(super) fn not_the_current_password(field: &str) -> ApiError {
    ApiError::field(field, "That is not the current password.")
}
