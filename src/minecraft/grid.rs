//! A box of cells that share a palette.

use crate::geometry::{Bounds, Pos, Rotation};

/// Each cell holds an index into `palette`. Cells are stored in the order of [`Pos::index_in`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    /// How many cells it has on each axis.
    pub size: Pos,
    /// The values that cells refer to. Some may be unused.
    pub palette: Vec<T>,
    /// An index into the palette for each cell, in the order of [`Pos::index_in`].
    pub cells: Vec<u16>,
}

impl<T> Grid<T> {
    /// A grid that has one value everywhere.
    pub fn filled(size: Pos, value: T) -> Grid<T> {
        Grid { size, palette: vec![value], cells: vec![0; size.cell_count()] }
    }

    /// Its box, at the origin.
    pub fn bounds(&self) -> Bounds {
        Bounds::of_size(self.size)
    }

    /// `None` outside the box.
    pub fn get(&self, cell: Pos) -> Option<&T> {
        self.bounds().contains(cell).then(|| self.at_index(cell.index_in(self.size)))
    }

    /// The value of the cell that is stored at `index`.
    pub fn at_index(&self, index: usize) -> &T {
        &self.palette[usize::from(self.cells[index])]
    }

    /// Sets every cell of `area` that is in the box.
    pub fn fill(&mut self, area: Bounds, value: T)
    where
        T: PartialEq,
    {
        let id =
            self.palette.iter().position(|known| *known == value).unwrap_or(self.palette.len());
        if id == self.palette.len() {
            self.palette.push(value);
        }
        for cell in area.intersection(self.bounds()).into_iter().flat_map(Bounds::cells) {
            self.cells[cell.index_in(self.size)] = id as u16;
        }
    }

    /// Changes one cell, and adds the value to the palette if it is new.
    pub fn set(&mut self, cell: Pos, value: T)
    where
        T: PartialEq,
    {
        self.fill(Bounds::new(cell, Pos::ONE), value);
    }

    /// The same cells with each palette entry translated.
    pub fn map<U>(&self, translate: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            size: self.size,
            palette: self.palette.iter().map(translate).collect(),
            cells: self.cells.clone(),
        }
    }

    /// A value for each cell, worked out once for each palette entry.
    pub fn per_cell<U: Copy>(&self, translate: impl FnMut(&T) -> U) -> Vec<U> {
        let values: Vec<U> = self.palette.iter().map(translate).collect();
        self.cells.iter().map(|id| values[usize::from(*id)]).collect()
    }

    /// Turns the cells; `turn_value` turns what they hold.
    pub fn turned(&self, rotation: Rotation, turn_value: impl FnMut(&T) -> T) -> Grid<T> {
        let size = rotation.size(self.size);
        let source =
            |x, y, z| rotation.inverse().cell(Pos::new(x, y, z), size).index_in(self.size) as isize;
        let step = if size.x > 1 { source(1, 0, 0) - source(0, 0, 0) } else { 0 };
        let mut cells = Vec::with_capacity(self.cells.len());
        for (y, z) in (0..size.y).flat_map(|y| (0..size.z).map(move |z| (y, z))) {
            let first = source(0, y, z);
            cells.extend((0..size.x as isize).map(|x| self.cells[(first + x * step) as usize]));
        }
        Grid { size, palette: self.palette.iter().map(turn_value).collect(), cells }
    }

    /// Drops the palette entries that no cell holds.
    pub fn compact(&mut self) {
        let mut used = vec![false; self.palette.len()];
        self.cells.iter().for_each(|id| used[usize::from(*id)] = true);
        if used.contains(&false) {
            let count_before = |kept: &mut u32, used: &bool| {
                Some(std::mem::replace(kept, *kept + u32::from(*used)))
            };
            let new_ids: Vec<u32> = used.iter().scan(0, count_before).collect();
            self.cells.iter_mut().for_each(|id| *id = new_ids[usize::from(*id)] as u16);
            let mut used = used.into_iter();
            self.palette.retain(|_| used.next() == Some(true));
        }
    }
}
