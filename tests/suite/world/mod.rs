//! New worlds, pastes into played ones, and their undoing.

mod command;
mod content;
mod create;
pub mod fixture;
mod light;
mod paste;
mod regions;
mod restore;
