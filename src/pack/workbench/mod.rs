//! Making and maintaining packs: finding doors, changing manifests and configs, and starting a pack from bare rooms.

mod door_file;
mod editor;
mod find;
mod proposal;
mod sections;
mod settings;
mod splice;
mod workpiece;

pub use super::detect::{Doorway, Evidence, detect, serialize_facing};
pub use door_file::{Detection, Outcome};
pub use editor::{Editor, save};
pub use find::{configs_under, rooms_under};
pub use proposal::{Proposal, propose};
pub use sections::{Entry, Selection};
pub use settings::ConfigFile;
pub use splice::quoted;
pub use workpiece::Workpiece;
