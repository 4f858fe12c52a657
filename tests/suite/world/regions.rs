use std::io::Cursor;

use dg::formats::anvil::{ChunkPos, Placement, Region, RegionWriter};
use dg::geometry::{Bounds, Pos};

use super::fixture::*;

#[test]
fn chunks_that_end_near_a_sector_boundary_spare_the_next() {
    let chunks = (4089..=4097)
        .chain([255 * 4096 - 5])
        .flat_map(|length| [vec![0xaa; length], vec![0xbb; 10]]);
    let chunks: Vec<(ChunkPos, Vec<u8>)> =
        (0..).map(|x| ChunkPos { x, z: 0 }).zip(chunks).collect();
    let mut streamed = Cursor::new(Vec::new());
    let mut edited = Region::default();
    let mut writer = RegionWriter::new(&mut streamed);
    for (pos, packed) in &chunks {
        assert_eq!(writer.push(*pos, packed).unwrap(), Placement::Inside);
        assert_eq!(edited.put(*pos, &[1]), Placement::Inside);
    }
    let checksum = writer.finish().unwrap();
    assert_eq!(checksum, crc32fast::hash(streamed.get_ref()));
    chunks
        .iter()
        .rev()
        .for_each(|(pos, packed)| assert_eq!(edited.put(*pos, packed), Placement::Inside));

    for bytes in [streamed.into_inner(), edited.into_bytes()] {
        let save = Save::empty();
        assert_eq!(bytes.len() % 4096, 0);
        save.project.write("world/region/r.0.0.mca", bytes);
        assert!(
            chunks
                .iter()
                .all(|(pos, packed)| save.stored("region", (pos.x, 0)).unwrap().1 == *packed)
        );
    }
}

#[test]
fn a_chunk_of_256_sectors_goes_outside() {
    assert_eq!(
        Region::default().put(ChunkPos { x: 0, z: 0 }, &vec![0; 255 * 4096 - 4]),
        Placement::External
    );
}

#[test]
fn a_damaged_region_is_an_error_that_names_it() {
    let save = Save::of_stone(V1_21_1, 1);
    let whole = save.project.read("world/region/r.0.0.mca");
    let with = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    for bytes in [
        whole[..5000].to_vec(),
        whole[..8200].to_vec(),
        with(2, 1),
        with(8192, 9),
        with(8196, 127),
        with(8230, 0),
    ] {
        save.project.write("world/region/r.0.0.mca", bytes);
        let outcome = save.open().terrain(Bounds::of_size(Pos::ONE));
        assert_refused(
            outcome.map_err(|fault| fault.to_string()),
            &["r.0.0.mca", "the chunk at x 0, z 0"],
        );
    }
}

#[test]
fn no_damaged_byte_in_a_chunk_causes_a_panic_or_a_lasting_change() {
    let save = Save::of_stone(V1_21_1, 1);
    let scene = room(V1_21_1, Pos::ZERO);
    let mut chunk = snbt(
        r#"{DataVersion: 3955, yPos: 0, Status: "full", PostProcessing: [[1s]], block_ticks: [{x: 1, y: 1, z: 1}],
            sections: [{Y: 0b, block_states: {palette: [{Name: "stone"}]}, biomes: {palette: ["a"]}}]}"#,
    );
    chunk.extend(snbt("{block_entities: [{x: 1, y: 1, z: 1}]}"));
    let plain = pack(3, &chunk);
    let mut refused = 0;
    for (at, byte) in (0..plain.len()).flat_map(|at| [(at, 0x7f), (at, 0x80)]) {
        save.project.write("world/region/r.0.0.mca", vec![0; 8192]);
        save.put_all("region", [((0, 0), 3, [&plain[..at], &[byte], &plain[at + 1..]].concat())]);
        let before = save.files();
        let request = dg::world::Paste { world: save.open(), at: Pos::ZERO, dry_run: true };
        refused += usize::from(dg::world::paste(&scene, &request).is_err());
        save.assert_files_are(&before);
    }
    assert!((1..2 * plain.len()).contains(&refused));
}
