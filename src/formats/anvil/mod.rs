//! Anvil, the format of worlds from 1.18 on: region files, the chunks in them, and `level.dat`.

mod chunk;
mod compression;
mod position;
mod raw;
mod region;
mod section;

pub use chunk::{Chunk, entities_of};
pub use position::{ChunkPos, RegionPos};
pub use region::{Region, Stored};
pub use section::Section;
