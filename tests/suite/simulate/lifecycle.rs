//! A player's state machine, and the safety of what they bring.

use dg::simulate::dungeon::Action::{self, *};
use dg::simulate::dungeon::{
    BackupState, GRACE, Inventory, InventoryRules, ItemEffect, Player, State,
};
use proptest::prelude::*;

const ISOLATED: InventoryRules = InventoryRules { deep_clone: true, keep_on_death: false };
const LOOT: Action = PickUp { item: 1, count: 3 };

fn own() -> Inventory {
    Inventory::from([(0, 5)])
}

fn after(actions: &[Action], rules: InventoryRules) -> Player {
    let mut player = Player::new(own());
    actions.iter().for_each(|action| _ = player.apply(*action, 0, rules));
    player
}

#[test]
fn finishing_leaving_and_quitting_restore_the_inventory_and_only_finishing_wins() {
    for (exit, state, wins) in
        [(Finish, State::Overworld, 1), (Leave, State::Overworld, 0), (Quit, State::Offline, 0)]
    {
        let player = after(&[Enter, LOOT, exit], ISOLATED);
        assert_eq!(
            (player.state(), player.inventory(), player.backup(), player.wins()),
            (state, &own(), None, wins)
        );
    }
}

#[test]
fn without_a_backup_players_keep_what_they_carry() {
    let rules = InventoryRules::default();
    assert_eq!(after(&[Enter], rules).backup(), None);
    assert_eq!(
        after(&[Enter, LOOT, Finish], rules).inventory(),
        &Inventory::from([(0, 5), (1, 3)])
    );
    assert_eq!(after(&[Enter, Die, Leave], rules).inventory(), &Inventory::new());
}

#[test]
fn keep_inventory_alone_decides_drops_and_a_death_never_restores() {
    for (deep_clone, keep_on_death) in [(false, false), (false, true), (true, false), (true, true)]
    {
        let rules = InventoryRules { deep_clone, keep_on_death };
        let mut player = after(&[Enter, Touch(4), LOOT], rules);
        let carried = player.inventory().clone();
        let effect = player.apply(Die, 0, rules);
        assert_eq!(
            effect,
            if keep_on_death { ItemEffect::None } else { ItemEffect::Dropped(carried.clone()) }
        );
        assert_eq!(player.inventory(), &if keep_on_death { carried } else { Inventory::new() });
        assert_eq!(
            (player.state(), player.checkpoint(), player.backup().is_some()),
            (State::Dungeon, Some(4), deep_clone)
        );
    }
}

#[test]
fn joining_within_five_minutes_leads_back_in() {
    let joined_at = |tick, before: &[Action]| {
        let mut player = after(before, ISOLATED);
        player.apply(Join, tick, ISOLATED);
        (player.state(), player.backup().is_some())
    };
    assert_eq!(GRACE, 6000);
    assert_eq!(joined_at(GRACE, &[Enter, Quit]), (State::Dungeon, true));
    assert_eq!(joined_at(GRACE + 1, &[Enter, Quit]), (State::Overworld, false));
    for before in [&[Enter, Quit, Close][..], &[Enter, Quit, Crash], &[Enter, Leave, Quit]] {
        assert_eq!(joined_at(1, before), (State::Overworld, false));
    }
}

#[test]
fn a_crash_leaves_the_backup_pending_until_the_next_join() {
    let mut player = after(&[Enter, Finish, Enter, LOOT, Crash, Crash], ISOLATED);
    assert_eq!(player.backup().unwrap().state, BackupState::PendingRestore);
    assert_eq!(player.apply(Join, 0, ISOLATED), ItemEffect::Restored);
    assert_eq!(
        (player.state(), player.inventory(), player.backup(), player.wins()),
        (State::Overworld, &own(), None, 1)
    );
}

#[test]
fn a_new_entry_forgets_the_old_checkpoint_but_a_rejoin_keeps_it() {
    assert_eq!(after(&[Enter, Touch(2), Leave, Enter], ISOLATED).checkpoint(), None);
    assert_eq!(after(&[Enter, Touch(2), Quit, Join], ISOLATED).checkpoint(), Some(2));
}

proptest! {
    #![proptest_config(crate::support::seeded(1000))]

    /// A player owns what they had and what they picked up in the overworld. At every step that is
    /// either their inventory, with no backup beside it, or their backup.
    #[test]
    fn no_order_of_events_loses_or_duplicates_a_backed_up_item(
        steps in prop::collection::vec((0..11usize, 0..2 * GRACE), 0..60),
        keep_on_death: bool,
    ) {
        let actions = [Enter, Enter, Touch(1), LOOT, Die, Finish, Leave, Quit, Join, Close, Crash];
        let rules = InventoryRules { deep_clone: true, keep_on_death };
        let mut player = Player::new(own());
        let mut owned = own();
        let mut now = 0;
        for (action, wait) in steps.into_iter().map(|(action, wait)| (actions[action], wait)).chain([(Join, 0), (Leave, 0)]) {
            now += wait;
            if (player.state(), action) == (State::Overworld, LOOT) {
                *owned.entry(1).or_default() += 3;
            }
            player.apply(action, now, rules);
            prop_assert_eq!(player.backup().map_or(player.inventory(), |backup| &backup.items), &owned);
            prop_assert!(player.state() != State::Overworld || player.backup().is_none());
            prop_assert!(player.state() != State::Dungeon || player.backup().is_some());
        }
        prop_assert_eq!((player.state(), player.inventory()), (State::Overworld, &owned));
    }
}
