//! A second opinion on a written dungeon of plain cubes and air. It shares no code with `dg`'s own
//! walk.

use std::collections::BTreeSet;

use dg::geometry::Pos;
use dg::minecraft::Volume;

const SIDES: [Pos; 4] =
    [Pos::new(1, 0, 0), Pos::new(-1, 0, 0), Pos::new(0, 0, 1), Pos::new(0, 0, -1)];

pub struct Walker<'a> {
    pub volume: &'a Volume,
    /// The widest gap that it jumps.
    pub leap: i32,
}

impl Walker<'_> {
    fn is_free(&self, cell: Pos) -> bool {
        self.volume.blocks.get(cell).is_none_or(|block| block.is_nothing())
    }

    fn fits(&self, feet: Pos) -> bool {
        self.is_free(feet) && self.is_free(feet + Pos::UP)
    }

    /// Where a fall ends. Below the schematic, it is in the void.
    fn land(&self, mut feet: Pos) -> Pos {
        while feet.y >= 0 && self.is_free(feet - Pos::UP) {
            feet.y -= 1;
        }
        feet
    }

    /// Every place that can be reached from one, with those in the void.
    pub fn reach(&self, from: Pos) -> BTreeSet<Pos> {
        let mut seen = BTreeSet::from([self.land(from)]);
        let mut pending = vec![self.land(from)];
        while let Some(feet) = pending.pop() {
            for side in SIDES.into_iter().filter(|_| feet.y >= 0) {
                let mut targets = Vec::new();
                for height in
                    [0, 1].into_iter().filter(|height| self.fits(feet + Pos::UP * *height))
                {
                    let line = (1..=self.leap + 1).map(|far| feet + Pos::UP * height + side * far);
                    targets.extend(line.take_while(|cell| self.fits(*cell)));
                }
                pending.extend(
                    targets
                        .into_iter()
                        .map(|cell| self.land(cell))
                        .filter(|cell| seen.insert(*cell)),
                );
            }
        }
        seen
    }

    pub fn falls_out(&self, from: Pos) -> bool {
        self.reach(from).iter().any(|cell| cell.y < 0)
    }
}
