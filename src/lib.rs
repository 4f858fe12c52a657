//! A headless Minecraft dungeon compiler.

pub mod atomic;
pub mod cli;
pub mod diagnostic;
pub mod geometry;
pub mod render;
pub mod seed;
pub mod simulate;
pub mod source;
pub mod yaml;
