//! Authenticator codes (RFC 6238) and recovery codes. Each works once.

use crate::{
    clock::{self, Duration},
    db::tables::second_factor::{Entity, Model},
    secret,
};
use sea_orm::{DatabaseTransaction, IntoActiveModel, prelude::*};
use totp_rs::{Builder, Secret, Totp};

const SECRET_BYTES: usize = 20;
const RECOVERY_CODES: usize = 10;
/// Too many to guess, so a recovery code needs no throttle, and nobody can lock the owner out.
const RECOVERY_BYTES: usize = 10;
const FREE_GUESSES: i32 = 5;
const FIRST_WAIT: Duration = Duration::from_secs(30);
const LONGEST_WAIT: Duration = clock::days(1);

pub(super) enum Refusal {
    Missing,
    Wrong,
    Used,
    Wait(Duration),
}

pub(super) fn new_secret() -> String {
    Secret::new_stack(secret::random::<SECRET_BYTES>()).to_base32()
}

/// Six digits each half minute, which every app supports. A code from the half minute before or after passes too.
pub(super) fn authenticator(secret: &str, site: &str) -> Option<Totp> {
    let secret = Secret::try_from_base32(secret).ok().filter(|secret| secret.as_bytes().len() == SECRET_BYTES)?;
    // A colon parts the issuer from the account.
    let issuer = Some(site.replace(':', " "));
    Builder::new().with_secret(secret).with_skew(1).with_issuer(issuer).with_account_name("admin").build().ok()
}

/// The half minute that the code is right for.
pub(super) fn step_of(secret: &str, code: &str) -> Option<i64> {
    let step = authenticator(secret, "site")?.check(&plain(code), clock::now().unix_seconds().try_into().ok()?)?;
    step.try_into().ok()
}

fn plain(code: &str) -> String {
    code.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_uppercase()
}

/// The codes, to be shown once, and what is stored of them.
pub(super) fn new_recovery_codes() -> (Vec<String>, String) {
    let code = |_| {
        let letters = Secret::new(secret::random::<RECOVERY_BYTES>().into()).to_base32();
        [0, 4, 8, 12].map(|start| &letters[start..start + 4]).join("-")
    };
    let codes: Vec<_> = (0..RECOVERY_CODES).map(code).collect();
    let hashes = codes.iter().map(|code| secret::fingerprint(&plain(code))).collect::<Vec<_>>().join(" ");
    (codes, hashes)
}

/// Uses the code up, or counts it as a guess. Anything passes while the factor is off.
pub(super) async fn spend(transaction: &DatabaseTransaction, code: &str) -> Result<Result<(), Refusal>, DbErr> {
    let Some(mut factor) = Entity::find().one(transaction).await? else { return Ok(Ok(())) };
    let outcome = judge(&mut factor, &plain(code));
    factor.into_active_model().reset_all().update(transaction).await?;
    Ok(outcome)
}

fn judge(factor: &mut Model, code: &str) -> Result<(), Refusal> {
    let (now, hash) = (clock::now(), secret::fingerprint(code));
    let (matching, unused): (Vec<_>, Vec<_>) = factor.recovery_hashes.split_whitespace().partition(|one| *one == hash);
    if code.is_empty() {
        return Err(Refusal::Missing);
    } else if !matching.is_empty() {
        factor.recovery_hashes = unused.join(" ");
    } else {
        let wait = factor.last_wrong_at + wait_after(factor.wrong_codes) - now;
        if factor.wrong_codes >= FREE_GUESSES && wait > Duration::ZERO {
            return Err(Refusal::Wait(wait));
        }
        match step_of(&factor.secret, code) {
            Some(step) if step > factor.last_step => factor.last_step = step,
            Some(_) => return Err(Refusal::Used),
            None => {
                (factor.wrong_codes, factor.last_wrong_at) = (factor.wrong_codes + 1, now);
                return Err(Refusal::Wrong);
            }
        }
    }
    factor.wrong_codes = 0;
    Ok(())
}

fn wait_after(wrong_codes: i32) -> Duration {
    std::cmp::min(FIRST_WAIT * (1 << (wrong_codes - FREE_GUESSES).clamp(0, 20)), LONGEST_WAIT)
}

/// Returns whether it was on.
pub(crate) async fn turn_off(db: &impl ConnectionTrait) -> Result<bool, DbErr> {
    Ok(Entity::delete_many().exec(db).await?.rows_affected > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_those_of_the_rfc() {
        let authenticator = authenticator("GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", "A: B").unwrap();
        assert_eq!(authenticator.check("081804", 1_111_111_109), Some(37_037_036));
    }
}
