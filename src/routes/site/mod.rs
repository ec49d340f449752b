//! The site settings, as visitors read them and as the admin changes them.

pub(crate) mod admin;
pub(crate) mod public;
