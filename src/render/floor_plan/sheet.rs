//! The drawing of each level, in blocks: x runs to the right and z down the page.

use maud::{Markup, html};

use super::levels::Levels;
use super::room_image::RoomImages;
use crate::geometry::{Bounds, Pos};
use crate::minecraft::WORLD_BORDER;
use crate::plan::{Link, PlacedRoom, Plan, Role};
use crate::render::picture::Label;
use crate::render::picture::cutaway::SceneParts;

const MARGIN: i32 = 5;

/// One level's drawing, layer by layer.
#[derive(Default)]
pub struct LevelDrawing {
    pub bounds: Option<Bounds>,
    pub rooms: usize,
    images: Vec<Markup>,
    lines: Vec<Markup>,
    marks: Vec<Markup>,
    hotspots: Vec<Markup>,
}

pub struct LevelDrawer<'a> {
    pub plan: &'a Plan,
    pub scene_parts: &'a SceneParts<'a>,
    pub levels: &'a Levels,
    pub room_images: &'a RoomImages,
}

impl LevelDrawing {
    pub fn svg(&self, title: &str) -> Markup {
        let Bounds { min, size } = self.bounds.unwrap_or_default().grown(MARGIN);
        html! {
            svg viewBox={ (min.x) " " (min.z) " " (size.x) " " (size.z) } style={ "--blocks:" (size.x) } aria-label=(title) {
                @for layer in [&self.images, &self.lines, &self.marks, &self.hotspots] {
                    @for shape in layer { (shape) }
                }
            }
        }
    }
}

impl LevelDrawer<'_> {
    pub fn sheets(&self, labels: &[Label]) -> Vec<LevelDrawing> {
        let mut sheets: Vec<LevelDrawing> =
            self.levels.heights.iter().map(|_| LevelDrawing::default()).collect();
        for (number, room) in self.plan.rooms.iter().enumerate() {
            self.draw_room(number, room, &mut sheets[self.levels.of_room[number]]);
        }
        // The route is drawn last, over any loop that it shares a passage with.
        let hubs = self.hubs();
        let loops = self
            .plan
            .links
            .iter()
            .zip(self.plan.links_in_loops())
            .filter(|(_, is_in_loop)| *is_in_loop);
        loops.for_each(|(link, _)| self.draw_line(link, "loop", &hubs, &mut sheets));
        for passage in self.plan.route() {
            self.draw_line(&self.plan.links[passage.link as usize], "route", &hubs, &mut sheets);
        }
        self.links().for_each(|link| self.draw_stairs(link, &mut sheets));
        self.draw_marks(labels, &mut sheets);
        sheets
    }

    fn draw_room(&self, number: usize, room: &PlacedRoom, drawing: &mut LevelDrawing) {
        let Bounds { min, size } = room.bounds();
        drawing.bounds = Some(drawing.bounds.unwrap_or(room.bounds()).union(room.bounds()));
        drawing.rooms += usize::from(room.role != Role::Cap);
        let images = self.room_images.of_room[number].iter();
        drawing.images.extend(
            images.map(|(image, at)| html! { use href={ "#i" (image) } x=(at.x) y=(at.z) {} }),
        );
        let depth = room
            .depth
            .filter(|_| room.role != Role::Cap)
            .map(|depth| format!(", depth {depth}"))
            .unwrap_or_default();
        let about = format!("room {number} at {min}, turned {}°{depth}", room.rotation.degrees());
        drawing.hotspots.push(html! {
            rect.room x=(min.x) y=(min.z) width=(size.x) height=(size.z) tabindex="0" aria-label=(room.name) data-about=(about) {}
        });
    }

    /// For each room, where the lines from its doors meet. In an L, that is not the middle of its
    /// box.
    fn hubs(&self) -> Vec<[f64; 2]> {
        let mut hubs: Vec<_> = self.plan.rooms.iter().map(|room| middle(room.bounds())).collect();
        for link in self.links() {
            let door = self.door(link);
            for room in [link.from.room(), link.to.room()] {
                let along_wall = usize::from(self.is_east_or_west(room, door));
                hubs[room][along_wall] = door[along_wall];
            }
        }
        hubs
    }

    fn is_east_or_west(&self, room: usize, [x, _]: [f64; 2]) -> bool {
        let bounds = self.plan.rooms[room].bounds();
        x <= f64::from(bounds.min.x + 1) || x >= f64::from(bounds.max().x)
    }

    /// From the hub of each room to the door between them, ending square to the wall.
    fn draw_line(&self, link: &Link, class: &str, hubs: &[[f64; 2]], sheets: &mut [LevelDrawing]) {
        let [x, z] = self.door(link);
        for room in [link.from.room(), link.to.room()] {
            let turn = if self.is_east_or_west(room, [x, z]) {
                format!("V{z}H{x}")
            } else {
                format!("H{x}V{z}")
            };
            let line = html! { path class=(class) d={ "M" (hubs[room][0]) " " (hubs[room][1]) (turn) } {} };
            sheets[self.levels.of_room[room]].lines.push(line);
        }
    }

    fn draw_stairs(&self, link: &Link, sheets: &mut [LevelDrawing]) {
        let [from, to] = [link.from.room(), link.to.room()].map(|room| self.levels.of_room[room]);
        for (here, there) in [(from, to), (to, from)].into_iter().filter(|_| from != to) {
            let arrow = if there < here { "↑" } else { "↓" };
            sheets[here].marks.push(badge(
                "stairs",
                self.door(link),
                &format!("{arrow}{}", there + 1),
            ));
        }
    }

    fn draw_marks(&self, labels: &[Label], sheets: &mut [LevelDrawing]) {
        let mut mark = |cell: Pos, shape: Markup| {
            // A plan that was edited by hand can put a checkpoint anywhere.
            if !Bounds::default().grown(WORLD_BORDER).contains(cell) {
                return;
            }
            let spot = Bounds::new(cell, Pos::ONE);
            let near = self
                .scene_parts
                .parts_near(spot)
                .filter(|part| (part.piece as usize) < self.plan.rooms.len());
            if let Some(part) = near.min_by_key(|part| part.bounds.gap(spot)) {
                sheets[self.levels.of_room[part.piece as usize]].marks.push(shape);
            }
        };
        let centre = |cell: Pos| middle(Bounds::new(cell, Pos::ONE));
        for seal in self.plan.seals() {
            let cells = seal.cells.iter().map(|cell| Bounds::new(*cell, Pos::ONE));
            if let Some(Bounds { min, size }) = cells.reduce(Bounds::union) {
                mark(
                    min,
                    html! { rect.seal x=(min.x) y=(min.z) width=(size.x) height=(size.z) {} },
                );
            }
        }
        for Pos { x, y, z } in self.plan.chests().map(|(cell, _)| cell) {
            mark(Pos { x, y, z }, html! { rect.chest x=(x) y=(z) width="1" height="1" {} });
        }
        let checkpoints = self.plan.checkpoints().map(|cell| (cell, "checkpoint", "C"));
        let spawn = self.plan.spawn.map(|cell| (cell, "spawn", "S"));
        let boss = self.plan.boss().map(|(cell, _)| (cell, "boss", "B"));
        let labels = labels.iter().map(|label| (label.at, "label", label.text.as_str()));
        for (cell, class, text) in checkpoints.chain(spawn).chain(boss).chain(labels) {
            mark(cell, badge(class, centre(cell), text));
        }
    }

    /// Those between rooms. A cap leads nowhere.
    fn links(&self) -> impl Iterator<Item = &Link> {
        self.plan.links.iter().filter(|link| self.plan.joins_rooms(link))
    }

    fn door(&self, link: &Link) -> [f64; 2] {
        middle(Bounds::new(self.plan.cell_of(link), Pos::ONE))
    }
}

fn middle(Bounds { min, size }: Bounds) -> [f64; 2] {
    [(min.x, size.x), (min.z, size.z)].map(|(min, size)| f64::from(min) + f64::from(size) / 2.0)
}

fn badge(class: &str, [x, z]: [f64; 2], text: &str) -> Markup {
    html! { g class={ "badge " (class) } { circle cx=(x) cy=(z) {} text x=(x) y=(z) { (text) } } }
}
