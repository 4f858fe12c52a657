//! Writes the tables in this folder from the npm package minecraft-data. See `README.md`.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The package's name for each set of data, newest first, with the first data version that the set
/// describes.
#[rustfmt::skip]
const RELEASES: &[(&str, i32)] = &[
    ("26.1", 4786), ("1.21.11", 4671), ("1.21.9", 4554), ("1.21.8", 4438), ("1.21.6", 4435), ("1.21.5", 4325),
    ("1.21.4", 4189), ("1.21.3", 4080), ("1.21.1", 3953), ("1.20.5", 3837), ("1.20.4", 3698), ("1.20.2", 3578),
    ("1.20", 3463), ("1.19.4", 3337), ("1.19.3", 3218), ("1.19.2", 3105), ("1.18", 2860), ("1.17", 2724),
    ("1.16.2", 2578), ("1.16.1", 2566), ("1.15.2", 2225), ("1.14.4", 1952), ("1.13.2", 1519),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SourceBlock {
    name: String,
    states: Vec<SourceProperty>,
    min_state_id: usize,
    default_state: usize,
    emit_light: u8,
    filter_light: u8,
}

#[derive(Clone, Deserialize, PartialEq)]
struct SourceProperty {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    num_values: usize,
    #[serde(default)]
    values: Vec<serde_json::Value>,
}

#[derive(Deserialize)]
struct Collisions {
    blocks: HashMap<String, serde_json::Value>,
    shapes: HashMap<String, Vec<[f64; 6]>>,
}

/// A row that holds over a span of versions.
struct Era {
    since: i32,
    until: Option<i32>,
    /// A new era starts when this changes.
    identity: String,
    columns: String,
}

/// Each name's eras, newest first. The newest data that describes an era gives its columns.
#[derive(Default)]
struct History(BTreeMap<String, Vec<Era>>);

impl History {
    fn record(
        &mut self,
        release: usize,
        name: &str,
        identity: String,
        columns: impl FnOnce() -> String,
    ) {
        let since = RELEASES[release].1;
        let until = release.checked_sub(1).map(|later| RELEASES[later].1);
        let eras = self.0.entry(name.to_owned()).or_default();
        match eras.last_mut() {
            Some(era) if era.identity == identity => era.since = since,
            _ => eras.push(Era { since, until, identity, columns: columns() }),
        }
    }

    fn table(&self) -> String {
        let row = |name: &str, era: &Era| {
            let until = era.until.map_or(String::new(), |until| until.to_string());
            format!("{name}\t{}\t{until}\t{}\n", era.since, era.columns)
        };
        self.0
            .iter()
            .flat_map(|(name, eras)| eras.iter().rev().map(move |era| row(name, era)))
            .collect()
    }
}

/// Rows that others refer to by a hexadecimal number of `digits` digits.
struct Numbered {
    digits: usize,
    rows: Vec<String>,
}

impl Numbered {
    fn number(&mut self, row: String) -> String {
        let index = self.rows.iter().position(|known| *known == row).unwrap_or(self.rows.len());
        if index == self.rows.len() {
            self.rows.push(row);
        }
        assert!(index < 1 << (4 * self.digits), "the table needs longer numbers");
        format!("{index:0digits$x}", digits = self.digits)
    }

    fn table(&self) -> String {
        let line = |(index, row)| format!("{index:0digits$x}\t{row}\n", digits = self.digits);
        self.rows.iter().enumerate().map(line).collect()
    }
}

fn main() -> Result<()> {
    let package =
        std::env::args().nth(1).context("give the folder of the npm package minecraft-data")?;
    let data = Path::new(&package).join("minecraft-data/data");
    let paths: serde_json::Value = read(data.join("dataPaths.json"))?;
    let mut blocks = History::default();
    let mut items = History::default();
    let mut entities = History::default();
    let mut states = Numbered { digits: 3, rows: Vec::new() };
    let mut shapes = Numbered { digits: 2, rows: Vec::new() };
    let mut known_values = HashMap::new();

    for (release, (name, _)) in RELEASES.iter().enumerate() {
        let file = |kind: &str| {
            data.join(paths["pc"][name][kind].as_str().unwrap_or(kind)).join(format!("{kind}.json"))
        };
        let collisions: Collisions = read(file("blockCollisionShapes"))?;
        for block in read::<Vec<SourceBlock>>(file("blocks"))? {
            let values: Vec<_> = block
                .states
                .iter()
                .map(|key| values_of(&block.name, key, &mut known_values))
                .collect();
            let identity = block.states.iter().zip(&values).map(|(property, values)| {
                format!("{}{:?}", property.name, std::collections::BTreeSet::from_iter(values))
            });
            blocks.record(release, &block.name, identity.collect(), || {
                let row = states.number(states_row(&block, &values, &collisions, &mut shapes));
                format!("{}\t{}\t{row}", block.emit_light, block.filter_light)
            });
        }
        for item in read::<Vec<serde_json::Value>>(file("items"))? {
            items.record(release, &text(&item["name"]), String::new(), || text(&item["stackSize"]));
        }
        for entity in read::<Vec<serde_json::Value>>(file("entities"))? {
            let columns = || ["width", "height", "type"].map(|key| text(&entity[key])).join("\t");
            // The oldest set has many entities under names that the game never used.
            if release + 1 < RELEASES.len() || entities.0.contains_key(&text(&entity["name"])) {
                entities.record(release, &text(&entity["name"]), String::new(), columns);
            }
        }
    }

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/minecraft/facts");
    let tables = [blocks.table(), states.table(), shapes.table(), items.table(), entities.table()];
    for (name, table) in ["blocks", "states", "shapes", "items", "entities"].into_iter().zip(tables)
    {
        fs::write(folder.join(format!("{name}.tsv")), table)?;
    }
    Ok(())
}

fn read<T: DeserializeOwned>(path: PathBuf) -> Result<T> {
    serde_json::from_slice(&fs::read(&path)?).with_context(|| path.display().to_string())
}

fn text(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_lowercase)
}

/// Older data gives only how many values a number has; they start where the same property's do in
/// newer data.
fn values_of(
    block: &str,
    property: &SourceProperty,
    first_values: &mut HashMap<String, usize>,
) -> Vec<String> {
    let listed: Vec<String> = property.values.iter().map(text).collect();
    match property.kind.as_str() {
        "bool" => vec!["true".to_owned(), "false".to_owned()],
        "int" => {
            let stated = listed.first().and_then(|first| first.parse().ok()).unwrap_or(0);
            let first = *first_values.entry(format!("{block} {}", property.name)).or_insert(stated);
            (first..first + property.num_values).map(|value| value.to_string()).collect()
        }
        _ => listed,
    }
}

fn states_row(
    block: &SourceBlock,
    values: &[Vec<String>],
    collisions: &Collisions,
    shapes: &mut Numbered,
) -> String {
    // States are numbered with the last property varying fastest.
    let stride = |property: usize| values[property + 1..].iter().map(Vec::len).product::<usize>();
    let digit = |state: usize, property: usize| state / stride(property) % values[property].len();
    let ids = collisions.blocks.get(&block.name);
    let shape_of = |state: usize| {
        let id = ids.map(|ids| ids.get(state).or(ids.get(0)).unwrap_or(ids).to_string());
        shapes.number(shape_row(
            id.and_then(|id| collisions.shapes.get(&id)).map_or(&[], Vec::as_slice),
        ))
    };
    let all: Vec<String> = (0..values.iter().map(Vec::len).product()).map(shape_of).collect();
    let decides = |key: &usize| {
        (0..all.len()).any(|state| all[state] != all[state - digit(state, *key) * stride(*key)])
    };
    let (deciding, idle): (Vec<usize>, Vec<usize>) = (0..values.len()).partition(decides);

    let describe = |key: usize| {
        let default = &values[key][digit(block.default_state - block.min_state_id, key)];
        format!("{}={default}:{}", block.states[key].name, values[key].join("|"))
    };
    let distinct = (0..all.len()).filter(|state| idle.iter().all(|key| digit(*state, *key) == 0));
    format!(
        "{}\t{}\t{}",
        Vec::from_iter((0..values.len()).map(describe)).join(" "),
        Vec::from_iter(deciding.iter().map(|key| block.states[*key].name.as_str())).join(" "),
        String::from_iter(distinct.map(|state| all[state].as_str())),
    )
}

/// Sums up collision boxes as a player, 0.6 wide, meets them.
fn shape_row(boxes: &[[f64; 6]]) -> String {
    let over = |[x0, z0, x1, z1]: [f64; 4]| {
        boxes.iter().filter(move |b| b[0] < x1 && b[3] > x0 && b[2] < z1 && b[5] > z0)
    };
    let top_of = |area| over(area).map(|b| (b[4] * 16.0).ceil() as u8).max().unwrap_or(0);
    let middle = [0.2, 0.2, 0.8, 0.8];
    let top = top_of(middle);
    let bottom = over(middle).map(|b| (b[1] * 16.0).max(0.0) as u8).min().unwrap_or(0);
    let quarters = [(0.2, 0.2), (0.2, 0.6), (0.6, 0.2), (0.6, 0.6)]
        .map(|(x, z)| top_of([x, z, x + 0.2, z + 0.2]));
    let tread = if top == 16 && quarters.contains(&8) { 8 } else { top };
    // North, east, south and west.
    let sides =
        [[0.4, 0.0, 0.6, 0.2], [0.8, 0.4, 1.0, 0.6], [0.4, 0.8, 0.6, 1.0], [0.0, 0.4, 0.2, 0.6]];
    let panels: u8 =
        (0..4).filter(|side| top == 0 && top_of(sides[*side]) > 0).map(|side| 1 << side).sum();
    format!(
        "{bottom}\t{top}\t{tread}\t{panels}\t{}",
        u8::from(boxes == [[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]])
    )
}
