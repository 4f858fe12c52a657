//! Anvil, the format of worlds from 1.18 on: region files and the chunks in them.

mod chunk;
mod compression;
mod draft;
mod edit;
mod legacy;
mod light;
mod overlay;
mod pack;
mod parcel;
mod position;
mod raw;
mod region;
mod section;
mod write;

pub(crate) use chunk::StateCache;
pub use chunk::{Chunk, entities_of};
pub use draft::Draft;
pub use edit::{ChunkEditor, Tally, void_chunk};
pub use legacy::LegacyChunk;
pub(crate) use light::{DARK, LightArray, LightEngine, LightKind, NewArrays};
pub use light::{StoredLight, draft_unlit};
pub use overlay::{Cover, Overlay};
pub(crate) use parcel::Parcel;
pub use position::{ChunkPos, RegionPos};
pub use region::{Placement, Region, RegionWriter, Stored};
pub(crate) use section::{CELLS, Section};
pub(crate) use write::{ChunkWriter, Source};
