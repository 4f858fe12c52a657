//! A headless Minecraft dungeon compiler.

pub mod assemble;
pub mod atomic;
pub mod batch;
pub mod check;
pub mod cli;
pub mod diagnostic;
pub mod formats;
pub mod geometry;
pub mod layout;
pub mod minecraft;
pub mod pack;
pub mod render;
pub mod seed;
pub mod shard;
pub mod simulate;
pub mod source;
pub mod world;
pub mod yaml;
