//! Random values and their text form.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};

pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system provides randomness");
    bytes
}

/// So many random bytes, as text.
pub(crate) fn token<const N: usize>() -> String {
    encode(&random::<N>())
}

/// A short name that only these words have.
pub(crate) fn fingerprint(words: &str) -> String {
    encode(&<sha2::Sha256 as sha2::Digest>::digest(words)[..15])
}

/// Text that is safe in a URL, a cookie and a header.
pub(crate) fn encode(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) fn decode<const N: usize>(text: &str) -> Option<[u8; N]> {
    URL_SAFE_NO_PAD.decode(text).ok()?.try_into().ok()
}

/// Bytes as base64 in JSON.
pub(crate) mod as_text {
    use super::*;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(crate) fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&encode(bytes))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        URL_SAFE_NO_PAD.decode(String::deserialize(deserializer)?).map_err(Error::custom)
    }
}
