//! Sponge schematics, the format of WorldEdit and FAWE.

mod read;
mod write;

pub(super) use read::read;
pub use write::write;

/// The versions that can be written. WorldEdit reads v3 from 7.3, and FAWE from 2.11.1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Version {
    /// For older editors.
    V2,
    /// Has a biome for each block.
    #[default]
    V3,
}
