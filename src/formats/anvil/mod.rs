//! Anvil, the format of worlds from 1.18 on: region files and the chunks in them.

mod chunk;
mod compression;
mod edit;
mod encoder;
mod legacy;
mod light;
mod overlay;
mod pack;
mod position;
mod raw;
mod region;
mod section;
mod slice;
mod write;

pub(crate) use chunk::StateCache;
pub use chunk::{Chunk, entities_of};
pub use edit::{ChunkEditor, PasteCounts, void_chunk};
pub use encoder::ChunkEncoder;
pub use legacy::LegacyChunk;
pub(crate) use light::{DARK, LightArray, LightEngine, LightKind, NewArrays};
pub use light::{StoredLight, encode_unlit};
pub use overlay::{ChunkOverlay, Overlay};
pub use position::{ChunkPos, RegionPos};
pub use region::{Placement, Region, RegionWriter, StoredChunk};
pub(crate) use section::{CELLS, Section};
pub(crate) use slice::SceneSlice;
pub(crate) use write::{ChunkWriter, PreparedScene};
