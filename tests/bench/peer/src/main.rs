//! nucleation-peer ROOMS_DIR PLAN.json OUT   (OUT.schem => Sponge v3, otherwise a world folder)
//! PEER_LEVEL=n     gzip level of the .schem (default 3, nucleation's own default)
//! PEER_WORLD=api   stamp + save_world (the one-call route). Default: fill nucleation's ChunkData
//!                  by hand and call McaFile::to_bytes, one region per thread (its best shot).
//! PEER_AIR=1       stamp air too; PEER_TIMES=1 prints phase times
use nucleation::formats::{anvil, schematic, world};
use nucleation::{BlockState, BoundingBox, UniversalSchematic};
use std::collections::{BTreeMap, HashMap};
use std::{env, fs, path::Path, sync::Mutex, time::Instant};

type P = (i32, i32, i32);
type Res<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Res<()> {
    let a: Vec<String> = env::args().collect();
    if a.len() != 4 {
        return Err("usage: nucleation-peer ROOMS_DIR PLAN.json OUT".into());
    }
    let t0 = Instant::now();
    let lap = |s: &str| {
        if env::var_os("PEER_TIMES").is_some() {
            eprintln!("{s} {:.2?}", t0.elapsed())
        }
    };
    let plan: serde_json::Value = serde_json::from_slice(&fs::read(&a[2])?)?;
    let mut loaded: HashMap<&str, UniversalSchematic> = HashMap::new();
    let mut index: HashMap<(&str, i32), usize> = HashMap::new();
    let mut rooms: Vec<UniversalSchematic> = vec![];
    let mut places: Vec<(usize, P)> = vec![];
    for r in plan["rooms"].as_array().ok_or("rooms")? {
        let name = r["name"].as_str().ok_or("name")?;
        let rot = r["rotation"].as_i64().ok_or("rotation")? as i32;
        let o = |i: usize| r["origin"][i].as_i64().map(|v| v as i32).ok_or("origin");
        if !index.contains_key(&(name, rot)) {
            if !loaded.contains_key(name) {
                let bytes = fs::read(format!("{}/{name}.schem", a[1]))?;
                loaded.insert(name, schematic::from_schematic(&bytes)?);
            }
            let mut s = loaded[name].clone();
            if rot != 0 {
                s.rotate_y(rot)?;
            }
            index.insert((name, rot), rooms.len());
            rooms.push(s);
        }
        places.push((index[&(name, rot)], (o(0)?, o(1)?, o(2)?)));
    }
    lap("load+rotate");
    let version = rooms.first().and_then(|r| r.metadata.mc_version).unwrap_or(4790);
    let dv = env::var("PEER_DATA_VERSION").ok().and_then(|v| v.parse().ok()).unwrap_or(version);
    let opts = world::WorldExportOptions { data_version: dv, ..Default::default() };
    let schem = a[3].ends_with(".schem");
    if !schem && env::var("PEER_WORLD").as_deref() != Ok("api") {
        return direct_world(&rooms, &places, Path::new(&a[3]), opts);
    }
    // Exact content bounds, so that the writer needs no compaction copy.
    let mut all: Option<BoundingBox> = None;
    for &(i, o) in &places {
        let m = rooms[i].default_region.get_bounding_box().min;
        if let Some(t) = rooms[i].get_content_bounds() {
            let f = |p: P| (p.0 - m.0 + o.0, p.1 - m.1 + o.1, p.2 - m.2 + o.2);
            let b = BoundingBox::new(f(t.min), f(t.max));
            all = Some(all.map_or(b.clone(), |x| x.union(&b)));
        }
    }
    let all = all.ok_or("empty")?;
    let mut out = UniversalSchematic::new("dungeon".into());
    out.metadata.mc_version = Some(dv);
    out.ensure_bounds(all.min, all.max);
    let air = [BlockState::new("minecraft:air".to_string())];
    let skip = if env::var_os("PEER_AIR").is_some() { &air[..0] } else { &air[..] };
    for &(i, o) in &places {
        out.stamp_box(&rooms[i], &rooms[i].default_region.get_bounding_box(), o, skip)?;
    }
    lap("paste");
    if schem {
        let level = env::var("PEER_LEVEL").ok().and_then(|v| v.parse().ok()).unwrap_or(3);
        let c = flate2::Compression::new(level);
        fs::write(
            &a[3],
            schematic::to_schematic_with_options(&out, schematic::SchematicVersion::V3, c)?,
        )?;
    } else {
        world::save_world(&out, Path::new(&a[3]), Some(opts))?;
    }
    lap("write");
    std::mem::forget(out);
    Ok(())
}

fn direct_world(
    rooms: &[UniversalSchematic],
    places: &[(usize, P)],
    dir: &Path,
    opts: world::WorldExportOptions,
) -> Res<()> {
    let dv = opts.data_version;
    world::save_world(&UniversalSchematic::new("empty".into()), dir, Some(opts))?; // level.dat
    fs::create_dir_all(dir.join("region"))?;
    // One global palette; each rotated room becomes a list of its non-air cells.
    let mut states = vec![BlockState::new("minecraft:air".to_string())];
    let mut cells: Vec<Vec<(P, u16)>> = vec![];
    for r in rooms {
        let g = &r.default_region;
        let m = g.get_bounding_box().min;
        let map: Vec<u16> = g
            .get_palette()
            .into_iter()
            .map(|b| {
                states.iter().position(|s| *s == b).unwrap_or_else(|| {
                    states.push(b);
                    states.len() - 1
                }) as u16
            })
            .collect();
        cells.push(
            g.content_cells()
                .map(|(p, i)| ((p.0 - m.0, p.1 - m.1, p.2 - m.2), map[i as usize]))
                .filter(|c| c.1 != 0)
                .collect(),
        );
    }
    let mut regions: BTreeMap<(i32, i32), Vec<(usize, P)>> = BTreeMap::new();
    for &(i, o) in places {
        let d = rooms[i].default_region.get_dimensions();
        for rx in o.0 >> 9..=(o.0 + d.0 - 1) >> 9 {
            for rz in o.2 >> 9..=(o.2 + d.2 - 1) >> 9 {
                regions.entry((rx, rz)).or_default().push((i, o));
            }
        }
    }
    let mut jobs: Vec<_> = regions.into_iter().collect();
    jobs.sort_by_key(|j| j.1.len());
    let jobs = Mutex::new(jobs);
    let work = || loop {
        let Some(((rx, rz), list)) = jobs.lock().unwrap().pop() else { return };
        let slot = |x: i32, z: i32| {
            (x >> 9 == rx && z >> 9 == rz)
                .then_some((((z >> 4) & 31) * 32 + ((x >> 4) & 31)) as usize)
        };
        let mut chunks: Vec<Option<anvil::ChunkData>> = vec![None; 1024];
        let mut entities: BTreeMap<(i32, i32), Vec<nucleation::Entity>> = BTreeMap::new();
        for (i, o) in list {
            for &(p, id) in &cells[i] {
                let (x, y, z) = (p.0 + o.0, p.1 + o.1, p.2 + o.2);
                let Some(k) = slot(x, z) else { continue };
                let c = chunks[k].get_or_insert_with(|| anvil::ChunkData {
                    x: x >> 4,
                    z: z >> 4,
                    data_version: dv,
                    status: "minecraft:full".into(),
                    sections: vec![],
                    block_entities: vec![],
                    entities: vec![],
                    y_pos: -4,
                });
                let sy = (y >> 4) as i8;
                let s = c.sections.iter().position(|s| s.y == sy).unwrap_or_else(|| {
                    c.sections.push(anvil::ChunkSection {
                        y: sy,
                        palette: vec![],
                        block_states: vec![0; 4096],
                        biomes: None,
                    });
                    c.sections.len() - 1
                });
                c.sections[s].block_states[((y & 15) * 256 + (z & 15) * 16 + (x & 15)) as usize] =
                    id;
            }
            let g = &rooms[i].default_region;
            let m = g.get_bounding_box().min;
            let d = (o.0 - m.0, o.1 - m.1, o.2 - m.2);
            for (p, be) in g.block_entities.iter() {
                let mut be = be.clone();
                be.position = (p.0 + d.0, p.1 + d.1, p.2 + d.2);
                if let Some(c) = slot(be.position.0, be.position.2).and_then(|k| chunks[k].as_mut())
                {
                    c.block_entities.push(be);
                }
            }
            for e in &g.entities {
                let mut e = e.clone();
                e.position = (
                    e.position.0 + d.0 as f64,
                    e.position.1 + d.1 as f64,
                    e.position.2 + d.2 as f64,
                );
                let (x, z) = (e.position.0.floor() as i32, e.position.2.floor() as i32);
                if slot(x, z).is_some() {
                    entities.entry((x >> 4, z >> 4)).or_default().push(e);
                }
            }
        }
        for c in chunks.iter_mut().flatten() {
            c.sections.sort_by_key(|s| s.y);
            for s in &mut c.sections {
                let mut local = vec![u16::MAX; states.len()];
                local[0] = 0;
                s.palette.push(states[0].clone());
                for v in &mut s.block_states {
                    if local[*v as usize] == u16::MAX {
                        local[*v as usize] = s.palette.len() as u16;
                        s.palette.push(states[*v as usize].clone());
                    }
                    *v = local[*v as usize];
                }
            }
        }
        let bytes = anvil::McaFile { chunks, region_x: rx, region_z: rz }.to_bytes().unwrap();
        fs::write(dir.join(format!("region/r.{rx}.{rz}.mca")), bytes).unwrap();
        if !entities.is_empty() {
            let e: Vec<_> = entities
                .into_iter()
                .map(|((chunk_x, chunk_z), entities)| anvil::EntityChunkData {
                    chunk_x,
                    chunk_z,
                    entities,
                })
                .collect();
            fs::create_dir_all(dir.join("entities")).unwrap();
            fs::write(
                dir.join(format!("entities/r.{rx}.{rz}.mca")),
                anvil::write_entity_mca(&e, rx, rz, dv).unwrap(),
            )
            .unwrap();
        }
    };
    std::thread::scope(|s| {
        for _ in 1..std::thread::available_parallelism().map_or(1, |n| n.get()) {
            s.spawn(work);
        }
        work();
    });
    Ok(())
}
