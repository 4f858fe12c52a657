//! What an artifact or a purchase does to a player in the combat model.

use crate::pack::tower::Boon;
use crate::simulate::Chance;
use crate::simulate::combat::Fighter;

/// Adds the figures. A curse never kills, and never takes a figure below what the game allows.
pub(super) fn grant(boon: &Boon, fighter: &mut Fighter) {
    let kit = &mut fighter.kit;
    let raise = |figure: &mut f32, by: f32, least: f32| *figure = (*figure + by).max(least);
    raise(&mut kit.damage, boon.damage, 0.0);
    raise(&mut kit.max_health, boon.max_health, 1.0);
    raise(&mut kit.defence.armor, boon.armor, 0.0);
    raise(&mut kit.defence.toughness, boon.toughness, 0.0);
    raise(&mut kit.defence.protection, boon.protection, 0.0);
    let improve = |chance: &mut Chance, points| {
        *chance = Chance::percent(100.0 * chance.probability() + points)
    };
    improve(&mut kit.skill.accuracy, boon.accuracy);
    improve(&mut kit.skill.critical, boon.critical);
    improve(&mut kit.skill.dodge, boon.dodge);
    kit.cooldown = kit.cooldown.saturating_add_signed(boon.cooldown).max(1);
    kit.healing.potions = kit.healing.potions.saturating_add_signed(boon.potions);
    fighter.heal((boon.heal + boon.max_health.max(0.0)).max(-fighter.health() / 2.0));
}
