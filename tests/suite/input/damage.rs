//! What fuzzing has found.

use dg::formats;
use dg::formats::anvil::{Chunk, ChunkPos};
use dg::minecraft::snbt;

fn open(snbt: &str) -> Result<formats::Opened, String> {
    formats::open(&fastnbt::to_bytes(&snbt::parse(snbt).unwrap()).unwrap())
        .map_err(|fault| fault.message)
}

#[test]
fn a_state_that_no_schematic_could_hold_is_refused() {
    let structure =
        |state: &str| open(&format!("{{size: [1, 1, 1], blocks: [], palette: [{state}]}}"));
    assert!(structure(r#"{Name: "mod:a", Properties: {b: "c"}}"#).is_ok());
    for state in
        [r#"{Name: "st one"}"#, r#"{Name: "a[b"}"#, r#"{Name: "stone", Properties: {a: "b,c"}}"#]
    {
        assert!(structure(state).unwrap_err().contains("not a block state"), "{state}");
    }
}

#[test]
fn a_chunk_whose_palette_a_paste_would_alter_is_refused() {
    let sections = |state: &str| {
        let root = snbt::parse(&format!(
            "{{sections: [{{Y: 0b, block_states: {{palette: [{state}]}}}}]}}"
        ))
        .unwrap();
        Chunk::read(&fastnbt::to_bytes(&root).unwrap(), ChunkPos { x: 0, z: 0 })
            .unwrap()
            .sections(0..=0)
    };
    assert_eq!(
        sections(r#"{Name: "mod:a", Properties: {b: "-1"}}"#).unwrap()[0].palette[0].as_str(),
        "mod:a[b=-1]"
    );
    for state in
        ["{Name: \"a\u{2}b\"}", r#"{Name: "a[b"}"#, r#"{Name: "stone", Properties: {a: "b,c"}}"#]
    {
        assert!(sections(state).unwrap_err().message.contains("no usable palette"), "{state}");
    }
}
