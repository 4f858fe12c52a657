//! Where inputs come from, and how outputs reach the disk.

pub(crate) mod atomic;
pub mod source;
