//! The admin password, stored as an Argon2id hash. There is no default.

use crate::{
    db::{
        changes,
        tables::{admin_sessions, site_state},
    },
    secret,
};
use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use sea_orm::{DatabaseTransaction, prelude::*};

const MIN_CHARS: usize = 12;
pub(crate) const SET_BY_ENVIRONMENT: &str =
    "The password is set by GUTGUIDE_ADMIN_PASSWORD. Change it there, or remove that variable first.";

/// A variable and not a flag, which every user of the machine could read.
pub(crate) fn from_environment() -> Option<String> {
    std::env::var("GUTGUIDE_ADMIN_PASSWORD").ok().filter(|password| !password.is_empty())
}

pub(crate) fn check_strength(password: &str) -> Result<(), String> {
    if password.chars().count() >= MIN_CHARS {
        Ok(())
    } else {
        Err(format!("Use a password of at least {MIN_CHARS} characters."))
    }
}

pub(crate) fn hash(password: &str) -> String {
    with_argon2(|argon2| {
        argon2.hash_password(password.as_bytes()).expect("the default parameters are valid").to_string()
    })
}

pub(super) fn verify(password: &str, hash: &str) -> bool {
    PasswordHash::new(hash)
        .is_ok_and(|hash| with_argon2(|argon2| argon2.verify_password(password.as_bytes(), &hash).is_ok()))
}

fn with_argon2<T>(work: impl FnOnce(Argon2) -> T) -> T {
    let done = work(Argon2::default());
    // The allocator would hold on to the 19 MB that it takes.
    mimalloc::collect(true);
    done
}

/// Stores a new hash and ends every session.
pub(crate) async fn store(transaction: DatabaseTransaction, hash: String) -> Result<(), DbErr> {
    site_state::Entity::update_many()
        .col_expr(site_state::Column::PasswordHash, Expr::value(hash))
        .exec(&transaction)
        .await?;
    admin_sessions::Entity::delete_many().exec(&transaction).await?;
    transaction.commit().await
}

/// At start: takes over the environment's password, or makes a first one and returns it.
pub(crate) async fn ensure(db: &DatabaseConnection) -> Result<Option<String>, DbErr> {
    let transaction = changes::begin(db).await?;
    let stored = changes::state(&transaction).await?.password_hash;
    match (from_environment(), stored) {
        (Some(given), stored) => {
            if let Err(problem) = check_strength(&given) {
                tracing::warn!("GUTGUIDE_ADMIN_PASSWORD is easy to guess. {problem}");
            }
            if !stored.is_some_and(|stored| verify(&given, &stored)) {
                store(transaction, hash(&given)).await?;
            }
            Ok(None)
        }
        (None, Some(_)) => Ok(None),
        (None, None) => {
            let made = secret::token::<15>();
            store(transaction, hash(&made)).await?;
            Ok(Some(made))
        }
    }
}
