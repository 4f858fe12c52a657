//! A dungeon as one HTML page that loads nothing: a floor plan for each level, with the route,
//! loops and seals.

mod levels;
mod room_image;
mod sheet;

use std::io::Write;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use levels::Levels;
use room_image::RoomImages;
use sheet::LevelDrawer;

use super::picture::Label;
use super::picture::cutaway::SceneParts;
use crate::diagnostic::counted;
use crate::geometry::Pos;
use crate::minecraft::Scene;
use crate::plan::{PlacedRoom, Plan, Role};

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// `scene` is the one that was assembled from `plan`.
pub fn write(plan: &Plan, scene: &Scene, out: &mut impl Write) -> Result<()> {
    let title = plan
        .seed
        .as_ref()
        .map_or("Dungeon".to_owned(), |seed| format!("Dungeon, seed {}", seed.as_str()));
    write_page(&title, plan, scene, &[], out)
}

/// Draws a scene that has no plan, such as one room with its doors labelled.
pub fn write_scene(
    title: &str,
    scene: &Scene,
    labels: &[Label],
    out: &mut impl Write,
) -> Result<()> {
    let rooms = scene.blocks.pieces().enumerate().map(|(number, bounds)| PlacedRoom {
        name: if number == 0 {
            title.into()
        } else {
            format!("{title}, piece {}", number + 1).into()
        },
        origin: bounds.min,
        size: bounds.size,
        ..PlacedRoom::default()
    });
    let mut plan = Plan::new(rooms.collect(), Vec::new());
    plan.bounds = scene.bounds;
    write_page(title, &plan, scene, labels, out)
}

fn write_page(
    title: &str,
    plan: &Plan,
    scene: &Scene,
    labels: &[Label],
    out: &mut impl Write,
) -> Result<()> {
    let scene_parts = SceneParts::of(&scene.blocks);
    let levels = Levels::of(plan, &scene_parts);
    let room_images = RoomImages::of(plan, &scene_parts)?;
    let sheets =
        LevelDrawer { plan, scene_parts: &scene_parts, levels: &levels, room_images: &room_images }
            .sheets(labels);
    let widest =
        sheets.iter().filter_map(|drawing| Some(drawing.bounds?.size.x)).max().unwrap_or(1);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(plan.stamp());
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header { h1 { (title) } (summary(plan)) }
                (toolbar())
                (definitions(&room_images))
                main style={ "--widest:" (widest) } {
                    @for ((number, drawing), height) in (1..).zip(&sheets).zip(&levels.heights) {
                        section {
                            h2 { "Level " (number) small { "y " (height) ", " (counted(drawing.rooms, "room")) } }
                            .sheet { (drawing.svg(&format!("Floor plan of level {number}"))) }
                        }
                    }
                }
                #tip role="tooltip" hidden { b {} span {} }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    Ok(out.write_all(page.0.as_bytes())?)
}

fn summary(plan: &Plan) -> Markup {
    let route = plan.route();
    let Pos { x, y, z } = plan.bounds.size;
    let facts = [
        counted(plan.rooms.iter().filter(|room| room.role != Role::Cap).count(), "room"),
        counted(plan.loops(), "loop"),
        counted(plan.seals().count(), "seal"),
        counted(plan.chests().count(), "chest"),
        format!("{x} × {y} × {z} blocks"),
    ];
    html! {
        p #summary { (facts.join(" · ")) }
        @if let Some(first) = route.first() {
            details {
                summary { "The route to the boss crosses " (counted(route.len(), "door")) }
                ol #route start="0" {
                    li { (plan.rooms[first.near.room()].name) }
                    @for passage in &route { li { (plan.rooms[passage.far.room()].name) } }
                }
            }
        }
    }
}

/// The key to the marks, in which each can be switched off.
fn toolbar() -> Markup {
    html! {
        nav {
            @for (class, name) in [("route", "Route"), ("loop", "Loops"), ("seal", "Seals"), ("chest", "Chests")] {
                label { input type="checkbox" id={ "show-" (class) } checked; i class=(class) {} (name) }
            }
            @for (class, letter, name) in [("spawn", "S", "Spawn"), ("checkpoint", "C", "Checkpoint"), ("boss", "B", "Boss")] {
                span { b class=(class) { (letter) } (name) }
            }
            span { b.stairs { "↓" } "To level" }
            label { "Zoom" input #zoom type="range" min="-1" max="3" step="0.25" value="0"; }
        }
    }
}

fn definitions(room_images: &RoomImages) -> Markup {
    html! {
        svg #rooms aria-hidden="true" {
            defs {
                @for (number, image) in room_images.images.iter().enumerate() {
                    image id={ "i" (number) } width=(image.size.x) height=(image.size.z) href=(image.data_url) {}
                }
            }
        }
    }
}
