//! The properties that the game works out from a block's neighbours. A paste does not, so they are saved.

use std::collections::BTreeMap;

use dg::geometry::{Facing, Pos, Rotation};
use dg::minecraft::{BlockState, facts};

type Blocks = BTreeMap<Pos, BlockState>;

#[derive(Clone, Copy, PartialEq)]
enum Railing {
    Fence,
    Wall,
    Pane,
}

impl Railing {
    fn of(block: &BlockState) -> Option<Railing> {
        match block.name().rsplit('_').next()? {
            "fence" => Some(Railing::Fence),
            "wall" => Some(Railing::Wall),
            "pane" | "bars" => Some(Railing::Pane),
            _ => None,
        }
    }
}

pub fn joined(blocks: &Blocks, cell: Pos) -> BlockState {
    let block = &blocks[&cell];
    match Railing::of(block) {
        Some(railing) => joined_railing(blocks, cell, railing),
        None if block.name().ends_with("_stairs") => block.with("shape", stair_shape(blocks, cell)),
        None => block.clone(),
    }
}

fn joined_railing(blocks: &Blocks, cell: Pos, railing: Railing) -> BlockState {
    let joins = |other: &BlockState| match Railing::of(other) {
        Some(other) => (other == Railing::Fence) == (railing == Railing::Fence),
        None => facts::shape(other).is_cube && !other.name().ends_with("leaves"),
    };
    let arms = Facing::HORIZONTAL.map(|side| blocks.get(&(cell + side.step())).is_some_and(joins));
    let (joined, free) = if railing == Railing::Wall { ("low", "none") } else { ("true", "false") };
    let sides = Facing::HORIZONTAL.into_iter().zip(arms);
    sides.fold(blocks[&cell].clone(), |block, (side, arm)| {
        block.with(side.word(), if arm { joined } else { free })
    })
}

fn stair_shape(blocks: &Blocks, cell: Pos) -> &'static str {
    let is_upside_down = |block: &BlockState| block.get("half") == Some("top");
    let facing_at = |at: Pos| {
        let is_alike = is_upside_down(blocks.get(&at)?) == is_upside_down(&blocks[&cell]);
        let stair =
            blocks.get(&at).filter(|block| block.name().ends_with("_stairs") && is_alike)?;
        Facing::from_word(stair.get("facing")?)
    };
    let facing = facing_at(cell).expect("stairs are given a facing");
    let across = |at: Pos| facing_at(at).filter(|other| other.axis() != facing.axis());
    let is_left = |other: Facing| Rotation::ALL[3].facing(facing) == other;
    let ends_run = |side: Facing| facing_at(cell + side.step()) != Some(facing);
    if let Some(behind) = across(cell + facing.step()).filter(|other| ends_run(other.opposite())) {
        if is_left(behind) { "outer_left" } else { "outer_right" }
    } else if let Some(ahead) = across(cell - facing.step()).filter(|other| ends_run(*other)) {
        if is_left(ahead) { "inner_left" } else { "inner_right" }
    } else {
        "straight"
    }
}
