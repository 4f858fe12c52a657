//! Takes records out of the world in which their room was built, and finds what in them cannot
//! leave it.

use super::command::CommandEdit;
use super::nbt::{Compound, Fields};
use super::pointer::{self, Purpose, Reference};
use super::{BlockEntity, BlockState, DataVersion, Entity, vanilla_name};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::geometry::{Bounds, Pos};

const MOVE_IT_IN: &str = "only a place inside the room follows it, and only if the file says where the room was built, \
    as WorldEdit's files do";
const REMAKE_MAP: &str =
    "a schematic holds no map's picture: take the map out, or copy its file into the new world";
const TIE_TO_FENCE: &str = "tie it to a fence in the room instead";
const REWRITE_COMMAND: &str =
    "write its positions with `~` and name its mobs by tags, or check it in the game";
const CHECK_MOD: &str = "check it in the game, in a room that is turned";

/// A command block's commands are known to look the way that it faces from here on. In 1.18 they
/// look south.
const COMMAND_BLOCKS_HAVE_DIRECTION: DataVersion = DataVersion::V1_21_1;

/// The warnings for all that will not follow one room.
#[derive(Default)]
pub struct StrayWarnings(Diagnostics);

impl StrayWarnings {
    /// Makes a record's data count from its room's corner. `frame` is the room's box in the world
    /// that it comes from.
    pub fn adopt_block_entity(
        &mut self,
        record: &mut BlockEntity,
        block: &BlockState,
        version: DataVersion,
        frame: Bounds,
    ) {
        self.check(&record.id, record.pos, record.references(), &record.data, frame);
        record.rebase_data(frame);
        if record.has_commands() {
            // A file that says nothing of its place has its corner at the origin, and then no fixed
            // place is in it.
            let source = (frame.min != Pos::ZERO).then_some((frame.min + record.pos, frame));
            let has_direction = version >= COMMAND_BLOCKS_HAVE_DIRECTION
                && block.name().ends_with("command_block")
                && !matches!(block.get("facing"), Some("up" | "down"));
            let obstacle = record
                .edit(|data| CommandEdit::making_relative(source, has_direction).commands_in(data));
            self.add_command(record.pos, obstacle);
        }
    }

    /// The same for an entity, whose own position already counts from the corner.
    pub fn adopt_entity(&mut self, entity: &mut Entity, frame: Bounds) {
        let cell = Pos::containing(entity.pos);
        let references = pointer::references(&mut entity.data);
        self.check(&entity.id, cell, references, &entity.data, frame);
        entity.rebase_data(frame);
        self.add_command(
            cell,
            CommandEdit::making_relative(None, true).for_entity().commands_in(&mut entity.data),
        );
    }

    /// The caller adds the room's file.
    pub fn into_warnings(self) -> Diagnostics {
        self.0
    }

    fn check(
        &mut self,
        id: &str,
        cell: Pos,
        references: Vec<Reference>,
        data: &Compound,
        frame: Bounds,
    ) {
        let name = vanilla_name(id).unwrap_or(id);
        for reference in references {
            match reference {
                // Where an entity hangs is worked out from where it is.
                Reference::Pointer(Purpose::Tile, _) => {}
                Reference::Pointer(_, target) if frame.grown(1).contains(target) => {}
                Reference::Pointer(purpose, target) => self.add(
                    purpose.verb(),
                    MOVE_IT_IN,
                    format!("the `{name}` at {cell} {} {target}, which will not follow the room", purpose.verb()),
                ),
                Reference::LeashHolder => self.add(
                    "leash",
                    TIE_TO_FENCE,
                    format!("the `{name}` at {cell} is led by another entity, whose UUID no copy of the room keeps"),
                ),
                Reference::Map(number) => self.add(
                    "map",
                    REMAKE_MAP,
                    format!(
                        "the `{name}` at {cell} holds map {number}, whose picture stays in the world where it was made"
                    ),
                ),
            }
        }
        if vanilla_name(id).is_some() {
            return;
        }
        // Near the origin, a position cannot be told from an offset or a size.
        let is_far =
            !frame.overlaps(Bounds::of_size(frame.size).grown(frame.size.x.max(frame.size.z)));
        if let Some((key, target)) = is_far.then(|| pointer::unknown_pointer(data, frame)).flatten()
        {
            self.add(
                "mod",
                CHECK_MOD,
                format!("the `{id}` at {cell} seems to name {target} under `{key}`, which will not follow the room"),
            );
        } else if id == "create:track" && !data.list("Connections").is_empty() {
            self.add(
                "curve",
                CHECK_MOD,
                format!("the curve of the `{id}` at {cell} does not turn with the room"),
            );
        }
    }

    fn add_command(&mut self, cell: Pos, obstacle: Option<&'static str>) {
        if let Some(obstacle) = obstacle {
            self.add(obstacle, REWRITE_COMMAND, format!("the command at {cell} {obstacle}"));
        }
    }

    fn add(&mut self, kind: &'static str, help: &str, message: String) {
        self.0.push(Diagnostic::warning(message).about(kind).help(help));
    }
}
