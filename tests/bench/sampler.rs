//! Prints the milliseconds that a full miss of the spawn sampler takes, which no whole process can show.
//! Its arguments are a terrain and a position in it, both optional.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use anyhow::{Error, Result, ensure};
use dg::pack::invasion::SpawnRule;
use dg::seed::Seed;
use dg::simulate::invasion::{Footprint, Land, Sampler};

const ROUNDS: usize = 201;
/// By how much night dims the sky's light.
const NIGHT: u8 = 11;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let at = arguments.get(1).map(|at| at.parse()).transpose().map_err(Error::msg)?;
    let (land, _) = Land::open(arguments.first().map(Path::new), Default::default(), at)?;
    // At night no cell has full light, so every sample of the default circles is tried.
    let rule = SpawnRule { light: [15, 15], ..SpawnRule::PRIMARY };
    let site = land.site(rule.range_xz[1], rule.range_y)?;
    let mut stream = Seed::from(1).stream("spawns");
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let sample = Sampler::new(&site, land.at(), rule, Footprint::new(0.6, 1.95))
            .scan(NIGHT)
            .sample(&mut stream);
        times.push(start.elapsed());
        ensure!(black_box(sample).hit.is_none(), "a cell of this terrain has full light at night");
    }
    times.sort();
    println!("{:.3}", times[ROUNDS / 2].as_secs_f64() * 1000.0);
    Ok(())
}
