//! Behaviour, through the binary and the library. One test program links faster than many.

mod batch;
mod build;
mod game;
mod input;
mod invasion;
mod layout;
mod picture;
mod proof;
mod simulate;
mod stored;
mod support;
mod upgrade;
mod workbench;
mod world;
