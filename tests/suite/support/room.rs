//! Small rooms for tests: hollow boxes with doorways cut into them.

use dg::formats::{Stamp, sponge};
use dg::geometry::{Bounds, Facing, Pos};
use dg::minecraft::nbt::{Compound, int_array};
use dg::minecraft::snbt;
use dg::minecraft::{BlockEntity, BlockState, DataVersion, Entity, Grid, Scene, Volume};
use dg::pack::Pack;

use super::Project;

pub fn state(text: &str) -> BlockState {
    BlockState::parse(text).unwrap()
}

#[derive(Clone)]
pub struct Room {
    pub volume: Volume,
    doors: Vec<String>,
    sections: String,
    source_corner: Option<Pos>,
}

impl Room {
    /// Stone, one block thick, around air.
    pub fn hollow(size: [i32; 3]) -> Room {
        Room::solid(size).fill([1; 3], size.map(|side| side - 2), "air")
    }

    pub fn solid(size: [i32; 3]) -> Room {
        let volume =
            Volume::of_blocks(Grid::filled(size.into(), state("stone")), DataVersion::V1_21_1);
        Room { volume, doors: Vec::new(), sections: String::new(), source_corner: None }
    }

    /// A 7 x 5 x 7 room with a doorway in the middle of each named side, such as `"x- z+"`.
    pub fn cell(sides: &str) -> Room {
        sides.split_whitespace().fold(Room::hollow([7, 5, 7]), |room, side| room.door(side, ""))
    }

    /// Both corners are included.
    pub fn fill(mut self, from: [i32; 3], to: [i32; 3], block: &str) -> Room {
        self.volume.blocks.fill(Bounds::spanning(from.into(), to.into()), state(block));
        self
    }

    pub fn block(self, cell: [i32; 3], block: &str) -> Room {
        self.fill(cell, cell, block)
    }

    pub fn block_with(mut self, cell: [i32; 3], block: &str, data: &str) -> Room {
        let id = BlockEntity::id_for(&state(block));
        self.volume.block_entities.push(BlockEntity::new(
            &id,
            cell.into(),
            snbt::parse(data).unwrap(),
        ));
        self.block(cell, block)
    }

    pub fn entity(mut self, id: &str, pos: [f64; 3], data: &str) -> Room {
        self.volume.entities.push(Entity::new(id, pos, snbt::parse(data).unwrap()));
        self
    }

    /// A door in the middle of a side. `keys` are more of its entry, such as `type: arch`.
    pub fn door(self, side: &str, keys: &str) -> Room {
        let facing = Facing::parse(side).unwrap();
        let size = self.volume.size();
        let mut cell = Pos::new(size.x / 2, 1, size.z / 2);
        cell[facing.axis()] = facing.step()[facing.axis()].max(0) * (size[facing.axis()] - 1);
        self.door_at(cell.into(), side, keys)
    }

    /// Cuts a doorway that is one block wide and two high, or a hole of one block.
    pub fn door_at(self, [x, y, z]: [i32; 3], side: &str, keys: &str) -> Room {
        let top = if side.starts_with('y') { y } else { y + 1 };
        self.fill([x, y, z], [x, top, z], "air").declare([x, y, z], side, keys)
    }

    /// Lists a door without touching any block.
    pub fn declare(mut self, [x, y, z]: [i32; 3], side: &str, keys: &str) -> Room {
        self.doors.push(format!("  - {{x: {x}, y: {y}, z: {z}, facing: \"{side}\", {keys}}}\n"));
        self
    }

    /// Adds lines to its `<room>.yml`.
    pub fn with(mut self, lines: &str) -> Room {
        self.sections += &format!("{lines}\n");
        self
    }

    /// Makes its file say where in a world it was copied from, as WorldEdit's Sponge v2 files do.
    pub fn built_at(self, corner: [i32; 3]) -> Room {
        Room { source_corner: Some(corner.into()), ..self }
    }

    /// A Sponge file with no mark of `dg` on it.
    pub fn to_bytes(&self, version: sponge::Version) -> Vec<u8> {
        if let Some(corner) = self.source_corner {
            let at_origin =
                Room { source_corner: None, ..self.clone() }.to_bytes(sponge::Version::V2);
            let mut root: Compound = fastnbt::from_bytes(&gunzip(&at_origin)).unwrap();
            root.insert("Offset".to_owned(), int_array(corner));
            return gzip(&fastnbt::to_bytes(&root).unwrap());
        }
        let mut stamped = Vec::new();
        sponge::write(
            &Scene::of_volume(&self.volume).unwrap(),
            version,
            &Stamp::default(),
            &mut stamped,
        )
        .unwrap();
        gzip(&gunzip(&stamped))
    }
}

pub fn gunzip(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(bytes), &mut plain).unwrap();
    plain
}

pub fn gzip(mut plain: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::copy(&mut plain, &mut encoder).unwrap();
    encoder.finish().unwrap()
}

impl Project {
    /// Saves a room of the pack in `pack/`.
    pub fn room(&self, name: &str, room: &Room) -> &Project {
        self.write(&format!("pack/{name}.schem"), room.to_bytes(sponge::Version::V3));
        if !room.sections.is_empty() {
            self.write(&format!("pack/{name}.yml"), &room.sections);
        }
        self.write(&format!("pack/{name}_door.yml"), format!("doors:\n{}", room.doors.concat()))
    }

    /// Saves the pack's config. `settings` are its lines, parted by `;`.
    pub fn config(&self, settings: &str) -> &Project {
        let lines = settings.split(';').map(|line| format!("  {}\n", line.trim()));
        self.write("pack/config.yml", format!("dungeonInstance:\n{}", lines.collect::<String>()))
    }

    pub fn pack(&self) -> Pack {
        Pack::open(self.path("pack")).unwrap_or_else(|faults| panic!("{faults}"))
    }

    /// A pack of equal cells, from which nearly any layout can be made. Rooms may be reused.
    pub fn grid_pack(settings: &str) -> Project {
        let project = Project::new();
        let rooms = [
            ("start", "x+ z+"),
            ("boss", "x-"),
            ("halls/straight", "x- x+"),
            ("halls/corner", "x- z+"),
            ("halls/tee", "x- x+ z+"),
            ("cross", "x- x+ z- z+"),
            ("closet", "x-"),
        ];
        rooms.iter().for_each(|(name, sides)| _ = project.room(name, &Room::cell(sides)));
        project.config(&format!("allowRoomReuse: true; {settings}"));
        project
    }

    pub fn volume(&self, name: &str) -> Volume {
        dg::formats::open(&self.read(name)).unwrap().volume
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }
}
