//! The cookie that is a visitor's only claim to their reports, and the encryption it keys.

use super::LIFETIME;
use crate::secret;
use axum::{
    extract::OptionalFromRequestParts,
    http::{header, request::Parts},
};
use chacha20poly1305::{
    XChaCha20Poly1305,
    aead::{Aead, KeyInit, Payload},
};
use cookie::{Cookie, SameSite};
use hkdf::Hkdf;
use sha2::Sha256;
use std::convert::Infallible;

const COOKIE: &str = "gutguide_reports";
/// The first byte of a sealed report. 1: a 24-byte nonce, then XChaCha20-Poly1305 over LZ4 over JSON.
const FORMAT: u8 = 1;

#[derive(Clone)]
pub(crate) struct Visitor {
    cookie: [u8; 32],
}

impl Visitor {
    pub(super) fn new() -> Self {
        Self { cookie: secret::random() }
    }

    /// Finds the visitor's rows, and tells nothing of their key.
    pub(super) fn lookup_id(&self) -> String {
        secret::encode(&self.derive("gutguide reports lookup"))
    }

    pub(super) fn set_cookie(&self, https: bool) -> String {
        Cookie::build((COOKIE, secret::encode(&self.cookie)))
            .path("/api/test-reports")
            .http_only(true)
            .same_site(SameSite::Strict)
            .secure(https)
            .max_age(cookie::time::Duration::seconds(LIFETIME.as_secs()))
            .to_string()
    }

    /// Encrypts a report, bound to its id so that rows cannot be swapped.
    pub(super) fn seal(&self, id: &str, json: &[u8]) -> Vec<u8> {
        let nonce = secret::random::<24>();
        let payload = Payload { msg: &lz4_flex::compress_prepend_size(json), aad: id.as_bytes() };
        let ciphertext =
            self.cipher().encrypt(&nonce.into(), payload).expect("a report is far below the cipher's limit");
        [&[FORMAT][..], &nonce, &ciphertext].concat()
    }

    pub(super) fn open(&self, id: &str, sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, ciphertext) = sealed.strip_prefix(&[FORMAT])?.split_first_chunk::<24>()?;
        let packed = self.cipher().decrypt(nonce.into(), Payload { msg: ciphertext, aad: id.as_bytes() }).ok()?;
        lz4_flex::decompress_size_prepended(&packed).ok()
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&self.derive("gutguide reports key").into())
    }

    fn derive(&self, purpose: &str) -> [u8; 32] {
        let mut derived = [0; 32];
        Hkdf::<Sha256>::new(None, &self.cookie)
            .expand(purpose.as_bytes(), &mut derived)
            .expect("32 bytes is a valid length");
        derived
    }
}

/// A missing or damaged cookie is a new visitor.
impl<S: Sync> OptionalFromRequestParts<S> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Option<Self>, Infallible> {
        let lines = parts.headers.get_all(header::COOKIE).into_iter();
        Ok(lines
            .flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())).flatten())
            .filter(|cookie| cookie.name() == COOKIE)
            .find_map(|cookie| secret::decode(cookie.value()))
            .map(|cookie| Self { cookie }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_cookie_and_id_open_a_report() {
        let visitor = Visitor::new();
        let mut sealed = visitor.seal("a", b"calprotectin 412");
        assert_eq!(visitor.open("a", &sealed).unwrap(), b"calprotectin 412");
        assert_eq!(visitor.open("b", &sealed), None);
        assert_eq!(Visitor::new().open("a", &sealed), None);
        sealed[30] ^= 1;
        assert_eq!(visitor.open("a", &sealed), None);
    }
}
