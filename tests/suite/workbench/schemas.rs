//! The JSON Schemas know every key that `dg` reads.

use dg::pack::{CONFIG_KEYS, Section};
use dg::simulate::{party, tower};
use serde_json::Value;

use crate::support::Project;

/// Whether a path of keys is described under `node`. `*` is any name or list index.
fn describes(root: &Value, node: &Value, path: &[&str]) -> bool {
    let [key, rest @ ..] = path else { return node.is_object() };
    let referred = node["$ref"].as_str().map(|pointer| root.pointer(&pointer[1..]).unwrap());
    let mut same_level = node["anyOf"].as_array().into_iter().flatten().chain(referred);
    let below =
        if *key == "*" { vec![&node["additionalProperties"], &node["items"]] } else { vec![&node["properties"][key]] };
    same_level.any(|other| describes(root, other, path)) || below.iter().any(|next| describes(root, next, rest))
}

#[test]
fn every_key_is_in_its_files_schema() {
    let owned = |keys: &[&str]| Vec::from_iter(keys.iter().map(|key| key.to_string()));
    let files = [
        ("config", CONFIG_KEYS.iter().map(|key| format!("dungeonInstance.{key}")).collect()),
        (
            "room",
            [owned(&Section::ALL.map(Section::key)), owned(&["use.inBoss", "doors.*.connect.deny.*.doorid"])].concat(),
        ),
        ("rooms", owned(tower::ROOMS_KEYS)),
        ("mobs", owned(tower::MOBS_KEYS)),
        ("rewards", owned(tower::REWARDS_KEYS)),
        ("party", owned(party::KEYS)),
    ];
    let project = Project::new();
    project.dg("schema -o schemas").succeeds();
    for (name, keys) in files {
        let schema = project.dg(&format!("schema {name}")).json();
        assert_eq!(
            schema,
            serde_json::from_str::<Value>(&project.text(&format!("schemas/{name}.schema.json"))).unwrap()
        );
        assert!(!describes(&schema, &schema, &["noSuchKey"]));
        for key in keys {
            assert!(describes(&schema, &schema, &Vec::from_iter(key.split('.'))), "{name}.schema.json lacks {key}");
        }
    }
}
