//! Blocks as they are laid, with the floor at height 0.

use std::collections::BTreeMap;

use dg::geometry::{Bounds, Facing, Pos};
use dg::minecraft::nbt::Compound;
use dg::minecraft::snbt;
use dg::minecraft::{BlockEntity, BlockState, DataVersion, Grid, Volume, facts};

use super::design::RoomDesign;
use super::joinery;

const VERSION: DataVersion = DataVersion::V1_21_1;

/// The endings of the blocks in use that have a block entity.
#[rustfmt::skip]
const WITH_DATA: &[&str] = &[
    "chest", "barrel", "banner", "campfire", "_bed", "skull", "furnace", "smoker", "lectern", "spawner", "bell",
    "decorated_pot", "brewing_stand", "enchanting_table", "chiseled_bookshelf",
];

pub struct BlockCanvas {
    design: &'static RoomDesign,
    /// A cell that is absent lies outside the room.
    pub blocks: BTreeMap<Pos, BlockState>,
    data: BTreeMap<Pos, Compound>,
}

impl BlockCanvas {
    pub fn new(design: &'static RoomDesign) -> BlockCanvas {
        BlockCanvas { design, blocks: BTreeMap::new(), data: BTreeMap::new() }
    }

    /// Lays a stack upward from `base`. `wall` is the direction that `!` stands for.
    pub fn stack(&mut self, base: Pos, wall: Facing, stack: &str) {
        let stack = self
            .design
            .style
            .dress(stack)
            .replace('!', wall.word())
            .replace('@', wall.opposite().word());
        let (rise, stack) = stack
            .split_once(": ")
            .map_or((0, &*stack), |(rise, rest)| (rise.parse().unwrap(), rest));
        let (standing, hanging) = stack.split_once('^').unwrap_or((stack, ""));
        let hanging = courses(hanging);
        let lowest_hanging = Pos { y: self.design.ceiling - hanging.len() as i32, ..base };
        for (first, courses) in
            [(base + Pos::UP * rise, courses(standing)), (lowest_hanging, hanging)]
        {
            for (up, mix) in (0..).zip(courses).filter(|(_, mix)| *mix != ".") {
                self.lay(first + Pos::UP * up, mix);
            }
        }
    }

    /// Lays a stack that has no facing.
    pub fn put(&mut self, base: Pos, stack: &str) {
        self.stack(base, Facing::North, stack);
    }

    pub fn is_air(&self, cell: Pos) -> bool {
        self.blocks.get(&cell).is_some_and(BlockState::is_air)
    }

    pub fn bounds(&self) -> Bounds {
        self.blocks.keys().map(|cell| Bounds::new(*cell, Pos::ONE)).reduce(Bounds::union).unwrap()
    }

    pub fn to_volume(&self) -> Volume {
        let bounds = self.bounds();
        let mut volume = Volume::of_blocks(Grid::filled(bounds.size, BlockState::air()), VERSION);
        for (cell, block) in &self.blocks {
            volume
                .blocks
                .set(*cell - bounds.min, joinery::joined(&self.blocks, *cell).completed(VERSION));
            if WITH_DATA.iter().any(|ending| block.name().ends_with(ending)) {
                let data = self.data.get(cell).cloned().unwrap_or_default();
                volume.block_entities.push(BlockEntity::new(
                    &BlockEntity::id_for(block),
                    *cell - bounds.min,
                    data,
                ));
            }
        }
        volume
    }

    fn lay(&mut self, cell: Pos, mix: &str) {
        let choices: Vec<&str> = mix.split('/').collect();
        let roll = xxhash_rust::xxh3::xxh3_64(format!("{} {cell}", self.design.name).as_bytes());
        let choice = choices[(roll % choices.len() as u64) as usize];
        let (block, data) = choice.split_at(choice.find('{').unwrap_or(choice.len()));
        let block = BlockState::parse(block).unwrap();
        let is_real =
            facts::block_in(block.id(), VERSION).is_some_and(|known| known.allows(&block));
        assert!(is_real, "{}: Minecraft {VERSION} has no `{block}`", self.design.name);
        self.blocks.insert(cell, block);
        if !data.is_empty() {
            self.data.insert(cell, snbt::parse(data).unwrap());
        }
    }
}

fn courses(stack: &str) -> Vec<&str> {
    let counted =
        stack.split_whitespace().map(|course| course.split_once('*').unwrap_or((course, "1")));
    counted.flat_map(|(mix, count)| std::iter::repeat_n(mix, count.parse().unwrap())).collect()
}
