//! Making and maintaining packs: starting one, writing down the doors of its rooms, and changing
//! manifests and configs.

mod door_file;
mod edit;
mod editor;
mod find;
mod import;
mod init;
mod proposal;
mod room;
pub(crate) mod schemas;
mod sections;
mod settings;
mod splice;

pub use door_file::{Detection, DoorOutcome};
pub(crate) use edit::open_configs;
pub use edit::{EditReport, RoomChange, detect_doors, edit_configs, edit_rooms, open_rooms};
pub use editor::Editor;
pub(crate) use find::rooms_under;
pub use import::Imported;
pub use init::{Starter, init, init_from};
pub use proposal::Proposal;
pub use room::EditableRoom;
pub use sections::{ManifestEntry, Selection};
pub use settings::ConfigFile;
