//! New worlds, pastes into played ones, and their undoing.

mod create;
mod fixture;
mod paste;
mod regions;
mod restore;
