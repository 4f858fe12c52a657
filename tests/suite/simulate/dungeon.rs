//! Dungeon runs, on a corridor whose every length is known.

use std::collections::BTreeSet;

use dg::diagnostic::Diagnostic;
use dg::seed::Seed;
use dg::simulate::dungeon::{Dungeon, Event, Tally};
use dg::simulate::{Events, Level, Request, Run, Simulation, Verdict};
use serde_json::{Value, json};

use super::{FLAWLESS, assert_finds, assert_near, events_of, tick_of, told};
use crate::support::Project;
use crate::support::Room;

/// The boss kills with one blow at tick 10, and dies to the fourth of the player's, which takes
/// several lives.
const DEADLY: &str = r#"bossNbt: '{attributes: [{id: "attack_damage", base: 999d}]}'"#;
const MORTAL: &str = "--set dodge=0 --set dungeon.leaveChance=0";

/// A start, a hall with a chest, and a zombie's room, each 7 blocks long, for one player.
fn corridor(settings: &str) -> Project {
    let project = Project::new();
    let hall = Room::cell("x- x+")
        .block([3, 1, 5], "chest")
        .with("chests: [{pos: [3, 1, 5], loot: 100 DIAMOND 3}]");
    project.room("start", &Room::cell("x+").with("spawn: [3, 1, 3]"));
    project.room("hall", &hall).room("boss", &Room::cell("x-").with("spawn: [3, 1, 3]"));
    project.config(&format!(
        "maxRoomAmount: 3; startToBossRoomAmmount: 2; bossType: zombie; {settings}"
    ));
    project.write("pack/party.yml", format!("{FLAWLESS}players: 1"));
    project
}

fn run(project: &Project, more: &str) -> Vec<Value> {
    events_of(project, &format!("dungeon pack --runs 1 {more}"))
}

fn results(project: &Project, more: &str) -> Value {
    project.dg(&format!("simulate dungeon pack --seed 1 --json {more}")).json()
}

fn states(events: &[Value]) -> Vec<String> {
    told(events, "StateChange", &["reason", "to"])
}

#[test]
fn the_party_walks_real_distances() {
    let project = corridor("");
    project.room("hall", &Room::cell("x- x+")).write("pack/hall.yml", "");
    // 3 blocks to the door and 1 through it, then 6 and 1, at 4.317 a second.
    assert_eq!(
        told(&run(&project, ""), "RoomEnter", &["tick", "room"]),
        ["0 start", "19 hall", "51 boss"]
    );
    // A wall across most of the hall makes the way 4 blocks longer.
    project.room("hall", &Room::cell("x- x+").fill([3, 1, 1], [3, 3, 4], "stone"));
    assert_eq!(tick_of(&run(&project, ""), "RoomEnter"), 19 + 51);
}

#[test]
fn a_finish_pays_each_player_and_counts_a_win() {
    let rewards = "rewards: {vault: {Mob: 10, Boss: 100}, playerPoints: {boss: 7}, consoleCommands: [say hi]}";
    let project = corridor(&format!("{rewards}; lobby: hub 1 2 3"));
    let spawner = "{SpawnCount: 2s, SpawnData: {entity: {id: \"minecraft:spider\"}}}";
    let guarded = Room::cell("x+").entity("husk", [1.5, 1.0, 1.5], "{}").entity(
        "wolf",
        [2.5, 1.0, 1.5],
        "{}",
    );
    project.room("start", &guarded.block_with([1, 1, 5], "spawner", spawner));
    let events = events_of(&project, "dungeon pack --runs 3 --players 2 --stats wins.yml");
    assert_eq!(
        told(&events, "MobSpawn", &["mob", "boss"])[..4],
        ["husk false", "spider false", "spider false", "zombie true"]
    );
    let rewards = told(&events, "Reward", &["player", "money", "points", "commands"]);
    assert_eq!(rewards[..2], ["0 130.0 7.0 [say hi]", "1 130.0 7.0 [say hi]"]);
    assert_eq!(
        told(&events, "StateChange", &["reason", "to", "lobby"])[2],
        "FINISH OVERWORLD hub 1 2 3"
    );
    assert!(project.text("wins.yml").ends_with("runs: 3\nwins:\n  player0: 3\n  player1: 3\n"));
}

#[test]
fn the_mode_picks_who_enters() {
    let project = corridor("");
    let wins =
        |more: &str| results(&project, &format!("--players 3 --runs 200 {more}"))["wins"].clone();
    assert_eq!(wins("--mode single"), json!([200, 0, 0]));
    assert_eq!(wins("--mode party"), json!([200, 200, 200]));
    let sneaking = wins("--mode multi --set dungeon.sneakChance=25");
    assert_eq!(sneaking[0], 200);
    (1..3).for_each(|player| assert_near(sneaking[player].as_f64().unwrap(), 50.0, 20.0));
}

#[test]
fn loot_is_kept_only_without_inventory_isolation() {
    let plain = results(&corridor(""), "--runs 2");
    assert_eq!((&plain["lootKept"], &plain["lifecycle"]["restores"]), (&json!(3.0), &json!(0)));
    assert_eq!(plain["loot"], json!([{"item": "minecraft:diamond", "placed": 3.0, "found": 3.0}]));
    let isolated = results(&corridor("deepCloneInventory: true"), "--runs 2");
    assert_eq!(
        (&isolated["lootKept"], &isolated["lifecycle"]["restores"]),
        (&json!(0.0), &json!(2))
    );
    assert_finds(&isolated, "keep nothing from the chests");
}

#[test]
fn the_dead_respawn_at_the_last_checkpoint_or_else_the_spawn() {
    let project = corridor(&format!("{DEADLY}; deepCloneInventory: true; deathCooldown: 2"));
    let events = run(&project, MORTAL);
    assert_eq!(told(&events, "Respawn", &["checkpoint"])[0], "null");
    assert_eq!(tick_of(&events, "Respawn") - tick_of(&events, "PlayerDeath"), 40);
    // They drop their gear and three diamonds, and walk 11 blocks back to them.
    assert_eq!(told(&events, "ItemsDrop", &["count"])[0], "4");
    assert_eq!(tick_of(&events, "ItemsRecover") - tick_of(&events, "Respawn"), 51);
    assert_eq!(states(&events), ["ENTER DUNGEON", "FINISH OVERWORLD"]);
    assert_eq!(
        told(&events, "InventoryRestore", &["tick"]),
        [tick_of(&events, "InstanceEnd").to_string()]
    );

    project.write("pack/hall_checkpoint.yml", "{x: 3, y: 1, z: 3}");
    let events = run(&project, &format!("{MORTAL} --set keepInventory=true"));
    assert_eq!(told(&events, "Respawn", &["checkpoint"])[0], "hall");
    assert!(told(&events, "ItemsDrop", &[]).is_empty());
}

#[test]
fn a_player_whose_drops_have_despawned_fights_bare_handed() {
    let deaths = |more: &str| {
        results(&corridor(DEADLY), &format!("--runs 1 {MORTAL} {more}"))["lifecycle"].clone()
    };
    let prompt = deaths("--set deathCooldown=290");
    let late = deaths("--set deathCooldown=300 --set bossType=endermite");
    assert_eq!((&prompt["deaths"], &prompt["gearLost"]), (&json!(3), &json!(0)));
    assert_eq!(late["gearLost"], 1);
}

#[test]
fn leaving_restores_the_inventory_and_the_instance_goes_five_minutes_later() {
    let project = corridor(DEADLY);
    let gives_up = "--set dodge=0 --set dungeon.leaveChance=100";
    let events = run(&project, &format!("{gives_up} --set deepCloneInventory=true"));
    assert_eq!(states(&events), ["ENTER DUNGEON", "LEAVE OVERWORLD"]);
    assert_eq!(told(&events, "InstanceEnd", &["outcome"]), ["left"]);
    assert_eq!(tick_of(&events, "InstanceDestroy") - tick_of(&events, "InventoryRestore"), 6000);
    assert_finds(
        &results(&project, &format!("--runs 5 {gives_up}")),
        "100% of players lose all that they brought",
    );
}

#[test]
fn other_respawn_modes_keep_the_dead_out_of_the_fight() {
    for mode in ["lobby", "SPECTATOR"] {
        let events = run(&corridor(&format!("{DEADLY}; respawnMode: {mode}")), MORTAL);
        assert_eq!(told(&events, "InstanceEnd", &["outcome"]), ["defeated"]);
        assert!(told(&events, "Respawn", &[]).is_empty());
    }
}

#[test]
fn a_boss_that_takes_the_last_player_with_it_is_no_win_for_one_who_left() {
    let project = corridor("respawnMode: lobby; bossNbt: '{powered: 1b}'");
    let blast = results(
        &project,
        &format!("--runs 1 {MORTAL} --set accuracy=0 --set gear.armor=none --set bossType=creeper"),
    );
    assert_eq!((&blast["outcomes"]["defeated"], &blast["wins"]), (&json!(1), &json!([0])));
}

#[test]
fn a_player_who_quit_gets_back_in_only_within_five_minutes() {
    let project = corridor("deepCloneInventory: true");
    let away = |seconds| {
        run(
            &project,
            &format!(
                "--set quitChance=100 --set dungeon.rejoinChance=100 --set dungeon.rejoinSeconds={seconds}"
            ),
        )
    };
    let events = away(300);
    assert_eq!(
        told(&events, "StateChange", &["tick", "to"])[..3],
        ["0 DUNGEON", "0 OFFLINE", "6000 DUNGEON"]
    );
    assert_eq!(told(&events, "InventoryRestore", &["tick"])[0], "0");
    assert_eq!(told(&events, "InstanceEnd", &["outcome"]), ["completed"]);
    let events = away(301);
    assert_eq!(states(&events), ["ENTER DUNGEON", "QUIT OFFLINE", "JOIN OVERWORLD"]);
    assert_eq!(told(&events, "InstanceEnd", &["outcome"]), ["quit"]);
}

#[test]
fn after_a_crash_the_next_join_restores_the_backup() {
    let events = run(
        &corridor("deepCloneInventory: true"),
        "--set dungeon.crashChance=100 --set dungeon.rejoinSeconds=60",
    );
    assert_eq!(told(&events, "InventoryBackup", &["state"]), ["ACTIVE", "PENDING_RESTORE"]);
    assert_eq!(states(&events), ["ENTER DUNGEON", "CRASH OFFLINE", "JOIN OVERWORLD"]);
    assert_eq!(told(&events, "InventoryRestore", &["tick"]), ["1200"]);
}

#[test]
fn the_time_limit_sends_everyone_home_unpaid() {
    let project = corridor("time: 7; rewards: {vault: 5}");
    let events = run(&project, "");
    assert_eq!(told(&events, "InstanceEnd", &["tick", "outcome"]), ["140 timedOut"]);
    assert_eq!(states(&events), ["ENTER DUNGEON", "LEAVE OVERWORLD"]);
    assert!(told(&events, "Reward", &[]).is_empty());
    let swept = results(&project, "--runs 3 --sweep time=7,0");
    assert_finds(&swept, "100% of runs pass the time limit of 7s");
    assert_eq!(swept["sweep"]["results"][1]["money"], 5.0);
}

#[test]
fn a_boss_that_cannot_be_killed_is_cut_off_and_reported() {
    let project = corridor("bossNbt: '{Invulnerable: 1b}'; deathCooldown: 0");
    for more in ["", MORTAL] {
        let results = results(&project, &format!("--runs 1 {more}"));
        assert_eq!(results["outcomes"]["cutOff"], 1);
        assert_finds(&results, "A fight cannot end in boss");
    }
}

#[test]
fn the_packs_health_tells_sizes_routes_variety_and_unused_rooms() {
    let project = corridor("structureChoose: {banned: 0}");
    project
        .room("banned", &Room::cell("x- x+"))
        .room("odd", &Room::cell("").door("x-", "type: arch"));
    project.room(
        "boss",
        &Room::hollow([30, 10, 30]).door_at([0, 1, 3], "x-", "").with("spawn: [3, 1, 3]"),
    );
    let results = results(&project, "--runs 100");
    let medians = ["roomCount", "routeDoors", "routeBlocks", "width", "height", "pasteTicks"]
        .map(|key| &results["pack"][key]["p50"]);
    // 2 x 245 + 9,000 cells take five ticks at 2,000 a tick.
    assert_eq!(json!(medians), json!([3, 2, 14, 44, 10, 5]));
    assert_eq!(results["pack"]["neverPlaced"], json!(["odd"]));
    assert_finds(&results, "No player died in 100 runs");
    // The hall fits either way round.
    assert_finds(&results, "100 runs met only 2 different layouts");
}

#[test]
fn a_route_that_cannot_be_walked_is_a_problem() {
    let project = corridor("");
    project
        .room("hall", &Room::cell("x- x+").fill([3, 1, 1], [3, 3, 5], "stone"))
        .write("pack/hall.yml", "");
    assert_finds(
        &results(&project, "--runs 2"),
        "In 100% of layouts there is no way to the boss on foot",
    );
}

#[test]
fn a_run_is_played_in_the_dungeon_that_its_layout_seed_builds() {
    let project = Project::grid_pack("minRoomAmount: 15");
    let events = run(&project, "--set dungeon.exploreChance=100");
    project
        .dg(&format!(
            "build pack -o plan.json --seed {}",
            told(&events, "InstanceCreate", &["seed"])[0]
        ))
        .succeeds();
    let plan = project.json("plan.json");
    let rooms = plan["rooms"].as_array().unwrap().iter().enumerate();
    let built = rooms.map(|(index, room)| format!("{index} {}", room["name"].as_str().unwrap()));
    assert_eq!(
        BTreeSet::from_iter(told(&events, "RoomEnter", &["index", "room"])),
        built.collect()
    );
}

/// A search that really fails takes seconds, so the failure is handed in.
#[test]
fn a_seed_with_no_layout_is_a_loss_that_the_other_figures_leave_out() {
    let project = corridor("");
    let (dungeon, _) =
        Dungeon::load(&Request::new(Some(&project.path("pack")), Dungeon::NAME)).unwrap();
    let seed = Seed::from(7);
    let mut tally = Tally::default();
    let mut sentences = Vec::new();
    let mut listen = |_, event: &Event| {
        sentences.push(event.to_string());
        Verdict::Proceed
    };
    let fault = Diagnostic::error("no loop closes");
    let failed = dungeon.play_in(
        Err(fault),
        Run { seed: &seed, index: 3 },
        &mut tally,
        &mut Events::to(&mut listen),
    );
    assert_eq!(sentences, ["The seed 7-3 gives no layout: no loop closes."]);
    assert_eq!(dungeon.row(&failed)[..2], ["layoutFailed", "7-3"]);
    let measures = Vec::from_iter(Dungeon::METRICS.iter().map(|metric| (metric.of)(&failed)));
    assert_eq!(measures, [(0, 1), (0, 0), (0, 0), (0, 0), (0, 0)]);
    let findings = Dungeon::findings(&Dungeon::summarize(&dungeon.facts(), &tally));
    assert_eq!(Vec::from_iter(findings.iter().map(|finding| finding.level)), [Level::Problem]);

    let won = dungeon.play(Run { seed: &seed, index: 4 }, &mut tally, &mut Events::ignored());
    assert!(Dungeon::rank(&failed) < Dungeon::rank(&won));
    let summary = Dungeon::summarize(&dungeon.facts(), &tally);
    let finding = &Dungeon::findings(&summary)[0];
    assert_eq!(finding.message, "50.0% of seeds give no layout: no loop closes.");
    assert!(finding.advice.as_ref().unwrap().contains("dg build with --seed 7-3"));
    assert_eq!((summary.pack.layouts, summary.loot_found.mean, summary.loot_kept), (1, 3.0, 3.0));
    assert_eq!(json!(summary.outcomes)["layoutFailed"], 1);
}

#[test]
fn a_hasty_party_skips_rooms() {
    let explored = |chance| {
        results(&Project::grid_pack(""), &format!("--runs 50 --set dungeon.exploreChance={chance}"))
    };
    assert_eq!(explored(100)["metrics"]["explored"]["value"], 1.0);
    assert!(explored(0)["metrics"]["explored"]["value"].as_f64().unwrap() < 0.95);
}

#[test]
fn whatever_befalls_them_isolated_players_get_every_backup_back() {
    let project = Project::grid_pack(
        "deepCloneInventory: true; bossType: [ravager, creeper]; time: 200; loops: [0, 2]",
    );
    let mishaps = "--set quitChance=8 --set dungeon.crashChance=1 --set dungeon.rejoinSeconds=0..320 --set gear.armor=none";
    let events = events_of(&project, &format!("dungeon pack --runs 150 --players 3 {mishaps}"));
    assert!(events.is_sorted_by_key(|event| (event["run"].as_u64(), event["tick"].as_u64())));
    let mut backups = told(&events, "InventoryBackup", &["run", "player", "state"]);
    backups.retain(|backup| backup.ends_with("ACTIVE"));
    let mut restores = Vec::from_iter(
        told(&events, "InventoryRestore", &["run", "player"])
            .iter()
            .map(|who| format!("{who} ACTIVE")),
    );
    backups.sort();
    restores.sort();
    assert_eq!(backups, restores);
    assert!(BTreeSet::from_iter(told(&events, "InstanceEnd", &["outcome"])).len() >= 4);
}

#[test]
fn faults_in_the_play_settings_get_their_lines() {
    let project = corridor("time: soon; respawnMode: bed; rewards: {vault: {Boss: -1}}");
    project.write("pack/party.yml", "dungeon: {leaveChance: 150}");
    project.dg("simulate dungeon pack").fails_with(&[
        "config.yml:5",
        "config.yml:6",
        "config.yml:7",
        "party.yml:1",
    ]);
    corridor("")
        .dg("simulate dungeon pack --set startToBossRoomAmmount=9")
        .fails_with(&["startToBossRoomAmmount"]);
}

#[test]
fn a_party_file_among_the_rooms_draws_no_warning() {
    assert_eq!(corridor("").dg("simulate dungeon pack --runs 1").succeeds().stderr, "");
}
