//! A room's `SPAWNING` and `COMBAT` phases.

use rand::{Rng, RngExt, SeedableRng};

use super::{Instance, Step};
use crate::pack::tower::Scale;
use crate::seed::Stream;
use crate::simulate::combat::{Incident, STALEMATE};
use crate::simulate::stats::slot;
use crate::simulate::tower::{Cause, Event, Phase};
use crate::simulate::{Ticks, Verdict};

/// The share of their health with which the fallen get up once the room is clear.
const REVIVED_HEALTH: f32 = 0.5;

impl Instance<'_, '_> {
    pub(super) fn battle(&mut self) -> Step {
        // Each room has streams of its own, so that a longer fight in one changes no roll in the
        // next.
        let mut mobs = Stream::seed_from_u64(self.streams.mobs.next_u64());
        let mut blows = Stream::seed_from_u64(self.streams.combat.next_u64());
        if self.spawn_all(&mut mobs, &mut blows)? == 0 {
            return Ok(());
        }
        self.change_to(Phase::Combat);
        while self.fight.mobs_left() > 0 {
            if !self.fight_until(self.now + STALEMATE, &mut blows)? {
                self.wait(STALEMATE)?;
                return Err(Cause::CutOff);
            }
        }
        (0..self.purses.len())
            .for_each(|player| self.fight.revive(player, self.now, REVIVED_HEALTH));
        Ok(())
    }

    /// A batch spawns in each tick, of 1, 1, 2, 2, 3 and so on. Gives the number that spawned.
    fn spawn_all(&mut self, mobs: &mut Stream, blows: &mut Stream) -> Step<usize> {
        let roster = &self.tower.design.roster;
        let room = self.room();
        let scale = roster.scaling.at(self.position, self.purses.len());
        let mut spawned = room.boss.map_or(0, |boss| self.spawn(roster.bosses[boss], None, scale));
        let Some(group) = room.group.map(|group| &roster.groups[group]) else { return Ok(spawned) };
        let mut points = (0..self.arena().mob_points.len())
            .cycle()
            .take(mobs.random_range(group.count.clone()) as usize);
        for tick in 0.. {
            for point in points.by_ref().take(1 + tick / 2) {
                spawned +=
                    group.kinds.draw(mobs).map_or(0, |&kind| self.spawn(kind, Some(point), scale));
            }
            if points.size_hint().0 == 0 {
                break;
            }
            while self.fight_until(self.now, blows)? {}
            self.wait(1)?;
        }
        Ok(spawned)
    }

    /// Gives 1, or 0 if a listener cancels it. With no `point`, the mob is the boss.
    fn spawn(&mut self, kind: usize, point: Option<usize>, scale: Scale) -> usize {
        let position = self.position;
        let arena = self.arena();
        let mob = self.tower.mobs[kind].scaled(scale);
        let place = point.map_or(arena.boss_point, |at| arena.mob_points[at]);
        let verdict = self.events.tell(self.now, || Event::MobSpawn {
            position,
            mob: self.tower.design.roster.kinds[kind].name.clone(),
            boss: point.is_none(),
            point,
            pos: place.cell,
            health: mob.health,
            max_health: mob.health,
            damage: mob.damage,
            armor: mob.defence.armor,
            speed: mob.speed,
        });
        if verdict == Verdict::Proceed {
            self.fight.add(&mob, kind as u32, self.now, place.distance);
        }
        usize::from(verdict == Verdict::Proceed)
    }

    /// Plays up to the next death, and tells whether there was one by `until`.
    fn fight_until(&mut self, until: Ticks, blows: &mut Stream) -> Step<bool> {
        let Some((tick, incident)) = self.fight.next(until.min(self.deadline - 1), blows) else {
            return Ok(false);
        };
        let position = self.position;
        let kinds = &self.tower.design.roster.kinds;
        let name = |tag: u32| kinds[tag as usize].name.clone();
        self.now = tick;
        match incident {
            Incident::MobDied { tag, exploded } => {
                self.events.tell(tick, || Event::MobDeath { position, mob: name(tag), exploded });
            }
            Incident::PlayerFell { player, by } => {
                *slot(&mut self.tally.kills, by as usize) += 1;
                self.events.tell(tick, || Event::PlayerDeath {
                    position,
                    player,
                    killer: name(by),
                });
            }
        }
        if self.fight.players_standing() == 0 { Err(Cause::Death) } else { Ok(true) }
    }
}
