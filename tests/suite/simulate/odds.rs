//! The odds of a room sequence, against counting every sequence and against drawing many.

use dg::layout::tower::{DeadEnd, Sequencer};
use dg::pack::tower::Generation;
use dg::simulate::tower::Odds;
use proptest::prelude::*;

use super::{assert_finds, assert_near};
use crate::support::Project;

fn rooms(rooms: &[(usize, usize, u32)]) -> Vec<Generation> {
    rooms
        .iter()
        .map(|&(min, max, chance)| Generation { positions: min..=max, chance: chance.into() })
        .collect()
}

fn options(rooms: &[Generation], drawn: &[usize]) -> Vec<usize> {
    let fits =
        |room: &usize| rooms[*room].positions.contains(&drawn.len()) && rooms[*room].chance > 0.0;
    (0..rooms.len()).filter(|room| fits(room) && !drawn.contains(room)).collect()
}

/// Every way in which drawing can stop, whole or not, with its probability.
fn enumerate(rooms: &[Generation], drawn: Vec<usize>, probability: f64) -> Vec<(Vec<usize>, f64)> {
    let options = options(rooms, &drawn);
    if options.is_empty() {
        return vec![(drawn, probability)];
    }
    let total: f64 = options.iter().map(|&room| rooms[room].chance).sum();
    let onward = |room: usize| {
        enumerate(rooms, [&drawn[..], &[room]].concat(), probability * rooms[room].chance / total)
    };
    options.into_iter().flat_map(onward).collect()
}

proptest! {
    #![proptest_config(crate::support::seeded(300))]

    #[test]
    fn exact_odds_agree_with_counting_every_sequence(
        spans in prop::collection::vec((0..4usize, 0..4usize, 0..4u32), 1..8),
    ) {
        let rooms = rooms(&Vec::from_iter(spans.into_iter().map(|(a, b, chance)| (a.min(b), a.max(b), chance))));
        let odds = Odds::of(&Sequencer::new(rooms.clone()));
        let (whole, stuck): (Vec<_>, Vec<_>) =
            enumerate(&rooms, Vec::new(), 1.0).into_iter().partition(|(drawn, _)| drawn.len() == odds.positions.len());
        let success: f64 = whole.iter().map(|(_, probability)| probability).sum();
        prop_assert!(odds.sample.is_none());
        assert_near(odds.failure, 1.0 - success, 1e-12);
        for (position, found) in odds.positions.iter().enumerate() {
            for (room, &found) in found.iter().enumerate() {
                let through = whole.iter().filter(|(drawn, _)| drawn[position] == room);
                assert_near(found, through.map(|(_, probability)| probability / success).sum(), 1e-12);
            }
        }
        match odds.dead_end {
            Some(DeadEnd(example)) => prop_assert!(stuck.iter().any(|(drawn, _)| *drawn == example)),
            None => prop_assert!(stuck.is_empty()),
        }
    }
}

#[test]
fn exact_odds_agree_with_sampling() {
    let sequencer = Sequencer::new(rooms(&[
        (0, 2, 90),
        (0, 1, 3),
        (0, 3, 5),
        (1, 3, 25),
        (1, 2, 2),
        (0, 2, 5),
    ]));
    let exact = Odds::of(&sequencer);
    let sampled = Odds::sampled(&sequencer, 40_000);
    assert!(exact.failure > 0.05);
    assert_near(sampled.failure, exact.failure, 0.008);
    exact
        .positions
        .concat()
        .iter()
        .zip(sampled.positions.concat())
        .for_each(|(a, b)| assert_near(b, *a, 0.01));
}

#[test]
fn many_rooms_that_are_alike_still_have_exact_odds() {
    let odds = Odds::of(&Sequencer::new(rooms(&[(0, 99, 10); 200])));
    assert_eq!((odds.sample, odds.failure), (None, 0.0));
    assert_near(odds.positions[57][123], 0.005, 1e-12);
}

#[test]
fn odds_with_too_many_states_are_estimated_and_say_so() {
    let project = Project::new();
    let room =
        |n| format!("  r{n}: {{type: LOBBY, generation: {{min: 0, max: 19, chance: {n}}}}}\n");
    project.write("t/rooms.yml", format!("rooms:\n{}", String::from_iter((1..=300).map(room))));
    let text = &project.dg("simulate tower t --runs 1").succeeds().stdout.clone();
    assert!(text.contains("Estimated from 100,000 sequences"), "{text}");
}

/// `wide` is drawn first a quarter of the time, and then nothing is left for position 1.
pub const FALLIBLE: &str = "rooms:
  narrow: {type: LOBBY, generation: {min: 0, max: 0, chance: 30}}
  wide: {type: LOBBY, generation: {min: 0, max: 1, chance: 10}}
";

#[test]
fn a_tower_that_can_fail_leads_with_its_odds_and_a_dead_end() {
    let project = Project::new();
    let results = project
        .write("t/rooms.yml", FALLIBLE)
        .dg("simulate tower t --runs 4000 --seed 1 --json")
        .json();
    assert_eq!(results["sequence"]["failureProbability"], 0.25);
    assert_eq!(
        results["sequence"]["positions"],
        serde_json::json!([{"narrow": 1.0}, {"wide": 1.0}])
    );
    assert_near(results["outcomes"]["sequenceFailed"].as_f64().unwrap(), 1000.0, 90.0);
    assert_eq!(results["findings"][0]["level"], "problem");
    assert_finds(&results, "fails 25.0% of the time: after wide, no unused room fits position 1");
}

#[test]
fn a_sweep_shows_a_problem_that_only_a_later_value_has() {
    let project = Project::new();
    let swept = project
        .write("t/rooms.yml", FALLIBLE)
        .dg("simulate tower t --runs 5 --sweep rooms.wide.generation.min=1,0");
    assert!(
        swept
            .succeeds()
            .stdout
            .contains("With rooms.wide.generation.min=0: Creating the tower fails 25.0%")
    );
}
