//! A small world that is lit by a plain flood fill, which shares no code with `dg`.

use std::collections::{BTreeSet, VecDeque};

use dg::geometry::{Bounds, Pos};
use dg::minecraft::nbt::{Compound, Fields, Value};
use dg::minecraft::{BlockState, Grid};
use dg::world::Pasted;
use fastnbt::{ByteArray, LongArray};

use super::stored::{Stored, TAGS, touches};
use crate::world::fixture::*;

/// Nine chunks in four regions. Blocks stay out of the lowest and highest section.
pub const AREA: Bounds = Bounds::new(Pos::new(-16, -16, -16), Pos::new(48, 112, 48));

/// A state, the light that it gives and takes, and a bit for each eighth of it that stops light, by
/// `x + 2z + 4y`.
pub const BLOCKS: [(&str, u8, u8, u8); 14] = [
    ("air", 0, 0, 0),
    ("stone", 0, 15, 0),
    ("glass", 0, 0, 0),
    ("water[level=0]", 0, 1, 0),
    ("torch", 14, 0, 0),
    ("glowstone", 15, 15, 0),
    ("magma_block", 3, 15, 0),
    ("oak_slab[type=bottom,waterlogged=false]", 0, 0, 0b0000_1111),
    ("oak_slab[type=top,waterlogged=true]", 0, 1, 0b1111_0000),
    ("oak_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]", 0, 0, 0b1010_1111),
    ("oak_stairs[facing=south,half=top,shape=inner_right,waterlogged=false]", 0, 0, 0b1111_1101),
    ("oak_stairs[facing=north,half=bottom,shape=outer_left,waterlogged=false]", 0, 0, 0b0001_1111),
    ("mod:crystal", 12, 15, 0),
    ("mod:fern", 0, 0, 0),
];
/// The first of [`BLOCKS`] that are the game's own.
pub const VANILLA_BLOCKS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Server {
    Vanilla,
    Paper,
}

#[derive(Clone)]
pub struct Model {
    /// Places in [`BLOCKS`].
    cells: Vec<u8>,
    pub server: Server,
    pub has_sky: bool,
    /// Chunks that the game has yet to light.
    pub unlit: Vec<Column>,
}

pub fn columns() -> impl Iterator<Item = Column> {
    (0..9).map(|at| (at % 3 - 1, at / 3 - 1))
}

fn sections((x, z): Column) -> impl Iterator<Item = (Pos, Bounds)> {
    (-1..6)
        .map(move |y| Pos::new(x, y, z))
        .map(|place| (place, Bounds::new(place * 16, Pos::ONE * 16)))
}

fn index(cell: Pos) -> usize {
    (cell - AREA.min).index_in(AREA.size)
}

impl Model {
    /// Nothing but air.
    pub fn new(server: Server) -> Model {
        Model { cells: vec![0; AREA.size.cell_count()], server, has_sky: true, unlit: Vec::new() }
    }

    /// Stone from height 0 to 9.
    pub fn plain(server: Server) -> Model {
        let mut model = Model::new(server);
        model.fill(Bounds::new(Pos::new(-16, 0, -16), Pos::new(48, 10, 48)), "stone");
        model
    }

    pub fn fill(&mut self, area: Bounds, block: &str) {
        let number = BLOCKS.iter().position(|(name, ..)| *name == block).unwrap();
        area.cells().for_each(|cell| self.cells[index(cell)] = number as u8);
    }

    pub fn set(&mut self, cell: Pos, block: &str) {
        self.fill(Bounds::new(cell, Pos::ONE), block);
    }

    /// Pastes into a world what this holds in a box.
    pub fn paste(&self, save: &Save, area: Bounds) -> Pasted {
        let palette = BLOCKS.iter().map(|(name, ..)| state(name)).collect();
        let cells = area.cells().map(|cell| self.cells[index(cell)].into()).collect();
        let blocks: Grid<BlockState> = Grid { size: area.size, palette, cells };
        save.paste(&scene_of(&blocks, V1_21_1, Pos::ZERO), area.min).unwrap()
    }

    fn block(&self, cell: Pos) -> (&str, u8, u8, u8) {
        BLOCKS[usize::from(self.cells[index(cell)])]
    }

    fn is_lit(&self, cell: Pos) -> bool {
        !self.unlit.contains(&(cell.x >> 4, cell.z >> 4))
    }

    /// Whether the eighths of two cells that meet at a face close all of it.
    fn is_sealed(&self, cell: Pos, step: Pos) -> bool {
        let (low, high) =
            if step.x + step.y + step.z > 0 { (cell, cell + step) } else { (cell + step, cell) };
        let low = self.block(low).3;
        let high = self.block(high).3;
        let across = step.x.abs() + 2 * step.z.abs() + 4 * step.y.abs();
        low | high != 0
            && (0..8)
                .filter(|at| at & across == 0)
                .all(|at| (low >> (at + across) | high >> at) & 1 == 1)
    }

    /// The sky's light, then block light.
    fn light(&self) -> [Vec<u8>; 2] {
        self.sources().map(|levels| self.flood(levels, |_| true))
    }

    fn sources(&self) -> [Vec<u8>; 2] {
        let mut sky = vec![0; self.cells.len()];
        let roof = Bounds::new(Pos { y: AREA.max().y, ..AREA.min }, Pos { y: 1, ..AREA.size });
        for mut cell in roof.cells().filter(|cell| self.has_sky && self.is_lit(*cell)) {
            sky[index(cell)] = 15;
            while cell.y > AREA.min.y
                && self.block(cell - Pos::UP).2 == 0
                && !self.is_sealed(cell, -Pos::UP)
            {
                cell.y -= 1;
                sky[index(cell)] = 15;
            }
        }
        let lamps = AREA.cells().map(|cell| if self.is_lit(cell) { self.block(cell).1 } else { 0 });
        [sky, lamps.collect()]
    }

    /// Spreads the light of the cells that `starts` accepts, and of each that this brightens.
    fn flood(&self, mut levels: Vec<u8>, starts: impl Fn(Pos) -> bool) -> Vec<u8> {
        let steps = [Pos::new(1, 0, 0), Pos::UP, Pos::new(0, 0, 1)].map(|step| [step, -step]);
        let mut queue: VecDeque<Pos> = AREA
            .cells()
            .zip(&levels)
            .filter(|it| *it.1 > 1 && starts(it.0))
            .map(|it| it.0)
            .collect();
        while let Some(cell) = queue.pop_front() {
            let level = levels[index(cell)];
            for &step in steps.as_flattened() {
                let next = cell + step;
                if !AREA.contains(next) || levels[index(next)] >= level {
                    continue;
                }
                let left = level.saturating_sub(self.block(next).2.max(1));
                let is_open = self.server == Server::Vanilla || self.is_lit(next);
                if left > levels[index(next)] && is_open && !self.is_sealed(cell, step) {
                    levels[index(next)] = left;
                    queue.push_back(next);
                }
            }
        }
        levels
    }

    fn filled_sections(&self) -> BTreeSet<Pos> {
        let filled = columns()
            .flat_map(sections)
            .filter(|(_, cube)| cube.cells().any(|it| self.cells[index(it)] != 0));
        filled.map(|(place, _)| place).collect()
    }

    /// The world as its server would save it.
    pub fn save(&self) -> Save {
        let save = Save::empty();
        save.write_level("{DataVersion: 3955}");
        self.save_chunks(&save, columns());
        save
    }

    pub fn save_chunks(&self, save: &Save, columns: impl IntoIterator<Item = Column>) {
        let light = self.light();
        let filled = self.filled_sections();
        for column @ (x, z) in columns {
            let is_lit = !self.unlit.contains(&column);
            let flags = match self.server {
                _ if !is_lit => "",
                Server::Vanilla => ", isLightOn: 1b",
                Server::Paper => ", isLightOn: 0b, starlight.light_version: 10",
            };
            let mut chunk = snbt(&format!(
                "{{DataVersion: 3955, xPos: {x}, zPos: {z}, Status: full, LastUpdate: 1L{flags}}}"
            ));
            let section = |(place, cube): (Pos, Bounds)| {
                let mut section = self.blocks_of(place.y, cube);
                for (kind, levels) in light.iter().enumerate().skip(usize::from(!self.has_sky)) {
                    if touches(&filled, place) && (is_lit || self.server == Server::Vanilla) {
                        self.store(
                            &mut section,
                            kind,
                            cube.cells().map(|cell| levels[index(cell)]).collect(),
                        );
                    }
                }
                Value::Compound(section)
            };
            chunk.set("sections", Value::List(sections(column).map(section).collect()));
            save.put("region", column, &chunk);
        }
    }

    fn blocks_of(&self, level: i32, cube: Bounds) -> Compound {
        let cells: Vec<u8> = cube.cells().map(|cell| self.cells[index(cell)]).collect();
        let used: Vec<u8> =
            (0..BLOCKS.len() as u8).filter(|number| cells.contains(number)).collect();
        let entry =
            |number: &u8| Value::Compound(state(BLOCKS[usize::from(*number)].0).to_nbt(V1_21_1));
        let long = |row: &[u8]| {
            row.iter().rfold(0, |long, cell| long << 4 | used.binary_search(cell).unwrap() as i64)
        };
        let mut states = Compound::new();
        states.set("palette", Value::List(used.iter().map(entry).collect()));
        if used.len() > 1 {
            states.set(
                "data",
                Value::LongArray(LongArray::new(cells.chunks(16).map(long).collect())),
            );
        }
        let mut section = snbt(&format!("{{Y: {level}b}}"));
        section.set("block_states", Value::Compound(states));
        section
    }

    fn store(&self, section: &mut Compound, kind: usize, levels: Vec<u8>) {
        let [array, state] = TAGS[kind];
        let is_dark = levels.iter().all(|level| *level == 0);
        if !is_dark {
            let bytes = levels.chunks(2).map(|pair| (pair[0] | pair[1] << 4) as i8);
            section.set(array, Value::ByteArray(ByteArray::new(bytes.collect())));
        }
        if self.server == Server::Paper {
            section.set(state, if is_dark { 1 } else { 2 });
        }
    }

    /// Compares every cell of a world with the flood fill, and the flags of every chunk.
    #[track_caller]
    pub fn assert_light_of(&self, save: &Save, case: &str) {
        let stored = Stored::read(save, "region", columns());
        let light = self.light();
        let mut found = [0, 1].map(|_| vec![0; self.cells.len()]);
        for column in columns() {
            let is_lit = !self.unlit.contains(&column);
            let flags = ["isLightOn", "starlight.light_version"]
                .map(|flag| stored.chunks[&column].int(flag));
            let expected =
                if self.server == Server::Paper { [Some(0), Some(10)] } else { [Some(1), None] };
            assert_eq!(flags, if is_lit { expected } else { [None; 2] }, "{case}: {column:?}");
            for (place, cube) in sections(column) {
                for (kind, levels) in found.iter_mut().enumerate().skip(usize::from(!self.has_sky))
                {
                    cube.cells()
                        .zip(stored.section(place, kind))
                        .for_each(|(at, level)| levels[index(at)] = level);
                }
            }
        }
        assert_same(&found, &light, |cell| self.is_lit(cell), case);
        if self.server == Server::Paper || self.unlit.is_empty() {
            return;
        }

        // The game goes on to light the other chunks from their own sources alone, and nothing may
        // be missing then.
        let all_lit = Model { unlit: Vec::new(), ..self.clone() };
        for (levels, sources) in found.iter_mut().zip(all_lit.sources()) {
            let is_new_source = |cell: Pos| !self.is_lit(cell) && sources[index(cell)] > 0;
            for cell in AREA.cells().filter(|cell| is_new_source(*cell)) {
                levels[index(cell)] = levels[index(cell)].max(sources[index(cell)]);
            }
            *levels = all_lit.flood(std::mem::take(levels), is_new_source);
        }
        let filled = self.filled_sections();
        let kept: BTreeSet<Pos> = columns()
            .flat_map(sections)
            .map(|it| it.0)
            .filter(|it| touches(&filled, *it))
            .collect();
        let is_kept = |cell: Pos| kept.contains(&Pos::new(cell.x >> 4, cell.y >> 4, cell.z >> 4));
        assert_same(&found, &all_lit.light(), is_kept, &format!("{case}, once all is lit"));
    }
}

#[track_caller]
fn assert_same(
    found: &[Vec<u8>; 2],
    expected: &[Vec<u8>; 2],
    counts: impl Fn(Pos) -> bool,
    case: &str,
) {
    for kind in 0..2 {
        let mut cells = AREA.cells().zip(found[kind].iter().zip(&expected[kind]));
        if let Some((cell, (found, expected))) =
            cells.find(|(cell, (found, expected))| found != expected && counts(*cell))
        {
            panic!("{case}: {} at {cell} is {found}, not {expected}", TAGS[kind][0]);
        }
    }
}
