//! The calls that read and write posts.

pub(crate) mod admin;
pub(crate) mod all;
pub(crate) mod editing;
pub(crate) mod export;
mod notes;
pub(crate) mod public;
