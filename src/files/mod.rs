//! Where inputs come from, and how outputs reach the disk.
//!
//! Every output takes the same way. The guard decides whether it may replace what has its name, by
//! the mark that each kind of file carries. It is written under a scratch name, and appears whole
//! or not at all.

pub(crate) mod atomic;
mod guard;
mod kind;
pub(crate) mod lock;
pub(crate) mod owner;
pub(crate) mod scratch;
pub mod source;

pub(crate) use guard::Guard;
pub(crate) use kind::{FileKind, STAMP_OPENING, STAMP_REACH};
