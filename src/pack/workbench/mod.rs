//! Making and maintaining packs: finding doors, changing manifests and configs, and starting a pack from bare rooms.

mod detect;
mod door_file;
mod editor;
mod find;
mod proposal;
mod sections;
mod settings;
mod splice;
mod workpiece;

pub use detect::{Doorway, Evidence, detect};
pub use door_file::{Detection, Outcome};
pub use editor::{Editor, save};
pub use find::{configs_under, rooms_under};
pub use proposal::{Proposal, propose};
pub use sections::{Entry, Selection};
pub use settings::ConfigFile;
pub use splice::quoted;
pub use workpiece::Workpiece;

use crate::geometry::Facing;

/// Writes a facing as a manifest does.
pub fn serialize_facing<S: serde::Serializer>(facing: &Facing, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(facing.sign())
}
