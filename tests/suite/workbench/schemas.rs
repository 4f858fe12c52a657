//! The JSON Schemas, which are generated from the keys that `dg` reads.

use serde_json::{Value, json};

use crate::support::Project;

#[test]
fn the_committed_schemas_are_current() {
    let project = Project::new();
    project.dg("schema -o schemas").succeeds();
    for name in ["config", "room", "rooms", "mobs", "rewards", "party"] {
        let file = format!("schemas/{name}.schema.json");
        let committed =
            std::fs::read(format!("{}/configs/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let committed: Value = serde_json::from_slice(&committed).unwrap();
        assert!(project.json(&file) == committed, "run `cargo run -- schema -o configs/schemas`");
        assert_eq!(project.dg(&format!("schema {name}")).json(), committed);
    }
}

#[test]
fn a_schema_gives_each_keys_meaning_limits_and_default() {
    let schema = Project::new().dg("schema config").json();
    let settings = &schema["properties"]["dungeonInstance"];
    assert_eq!(
        settings["properties"]["disconnectedRoomDistance"],
        json!({
            "description": "The least gap between the boxes of rooms that are not linked.",
            "type": "integer", "minimum": 0, "maximum": 256, "default": 0,
        })
    );
    assert_eq!(settings["properties"]["respawnMode"]["default"], "checkpoint");
    assert_eq!(settings["additionalProperties"], false);
    assert!(settings["properties"]["msgPrefix"].is_object());

    let schema = Project::new().dg("schema rewards").json();
    assert_eq!(schema["properties"]["coins"]["properties"]["drop"]["default"], json!([10, 10]));
    let for_sale = &schema["properties"]["shop"]["properties"]["items"]["additionalProperties"];
    assert_eq!(for_sale["required"], json!(["price"]));
    assert!(for_sale["properties"]["maxHealth"].is_object());
}
