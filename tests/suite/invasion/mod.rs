//! `dg simulate invasion`: the mod's files, its cycle, its spawner, and the terrain under them.

mod command;
mod cycle;
mod files;
mod fixture;
mod light;
mod reach;
mod sampler;
mod waves;
mod worlds;
