//! Anvil, the format of worlds from 1.18 on: region files, the chunks in them, and `level.dat`.

mod chunk;
mod compression;
mod draft;
mod pack;
mod parcel;
mod position;
mod raw;
mod region;
mod section;
mod write;

pub use chunk::{Chunk, entities_of};
use draft::Draft;
pub use parcel::Parcel;
pub use position::{ChunkPos, RegionPos};
pub use region::{Placement, Region, RegionWriter, Stored};
pub use section::Section;
pub use write::{ChunkWriter, Source};
