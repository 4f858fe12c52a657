//! A headless Minecraft dungeon compiler: hand-built rooms in, schematics and worlds out.
//!
//! A build has four phases, with a module for each:
//!
//! 1. [`pack`] reads a folder into a validated [`Pack`](pack::Pack), or gives every fault in it.
//! 2. [`layout`] turns a pack and a seed into a [`Plan`](plan::Plan), with every random choice
//!    made, and proves where a player can walk in it.
//! 3. [`assemble`] turns a plan into a [`Scene`](minecraft::Scene) of placed blocks.
//! 4. [`formats`], [`world`] or [`render`] writes the scene.
//!
//! ```
//! use dg::formats::sponge;
//! use dg::pack::{Outside, Pack};
//! use dg::{assemble, layout::Solver, seed::Seed};
//!
//! let pack = Pack::open("configs/dungeon")?;
//! let solver = Solver::new(&pack)?;
//! for seed in 1..=3 {
//!     let plan = solver.solve(&Seed::from(seed))?.plan;
//!     let scene = assemble::scene(&plan, &pack.rooms, Outside::Air)?;
//!     let mut file = Vec::new();
//!     sponge::write(&scene, sponge::Version::V3, &plan.stamp(), &mut file)?;
//!     assert_eq!(dg::formats::open(&file)?.volume.size(), plan.bounds.size);
//! }
//! # anyhow::Ok(())
//! ```
//!
//! [`compile`](compile::compile) runs them all, as `dg build` does. It writes every output or none,
//! and replaces no file that is someone's work:
//!
//! ```
//! use dg::compile::{Build, PackOptions, PlanSource, compile};
//! use dg::export::Output;
//!
//! let folder = tempfile::tempdir()?;
//! let build = Build {
//!     pack: PackOptions::at("configs/dungeon"),
//!     plan: PlanSource::Seed(7.into()),
//!     outputs: vec![Output::new(folder.path().join("dungeon.schem"))?, Output::new(folder.path().join("plan.json"))?],
//!     ..Build::default()
//! };
//! let report = compile(&build, |step| eprintln!("{step:?}"))?;
//! report.warnings.iter().for_each(|warning| eprintln!("{warning}"));
//! assert_eq!(report.files[0].bytes, folder.path().join("dungeon.schem").metadata()?.len());
//!
//! std::fs::write(folder.path().join("plan.json"), "my own notes")?;
//! assert!(compile(&build, drop).is_err());
//! # anyhow::Ok(())
//! ```
//!
//! A pack and its solver can be shared among threads. [`batch`] runs these phases over many seeds,
//! and [`simulate`] plays towers, dungeons and invasions.

#![deny(missing_docs)]

pub mod assemble;
pub mod batch;
pub mod check;
pub mod cli;
pub mod compile;
pub mod config;
pub mod diagnostic;
pub mod export;
pub mod files;
pub mod formats;
pub mod geometry;
mod json;
pub mod layout;
pub mod minecraft;
pub mod pack;
pub mod plan;
mod populate;
pub mod render;
pub mod seed;
pub mod shard;
pub mod simulate;
mod weighted;
pub mod workbench;
pub mod world;
