//! `gutguide set-password`

use crate::{
    admin::password,
    db::{Databases, changes},
    settings::Storage,
};
use anyhow::{anyhow, ensure};
use std::io::{IsTerminal, stdin};

pub(super) async fn run(storage: Storage) -> anyhow::Result<()> {
    ensure!(password::from_environment().is_none(), password::SET_BY_ENVIRONMENT);
    let new = read_password()?;
    password::check_strength(&new).map_err(|problem| anyhow!(problem))?;
    let db = Databases::open(&storage).await?;
    let hash = password::hash(&new);
    password::store(changes::begin(&db.site).await?, hash).await?;
    db.close().await;
    println!("The password of the site in {} is set, and all admin sessions have ended.", storage.describe());
    Ok(())
}

fn read_password() -> anyhow::Result<String> {
    if !stdin().is_terminal() {
        return Ok(stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let first = rpassword::prompt_password("New admin password: ")?;
    ensure!(first == rpassword::prompt_password("The same again: ")?, "the two passwords differ");
    Ok(first)
}
