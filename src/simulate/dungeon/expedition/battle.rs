//! A room's fight, which the fallen walk back to.

use super::{Expedition, Step};
use crate::simulate::Ticks;
use crate::simulate::combat::{Incident, STALEMATE};
use crate::simulate::dungeon::landmarks::Spot;
use crate::simulate::dungeon::{Ending, Event};
use crate::simulate::stats::slot;

/// With no mob dead for this long, a fight is cut off. It allows for walks back from a checkpoint.
pub const LONGEST_FIGHT: Ticks = 3 * STALEMATE;

impl Expedition<'_, '_> {
    pub(super) fn battle(&mut self) -> Step {
        let place = self.map.places[self.trail.room];
        let boss = self.dungeon.boss_of(self.map.plan).filter(|_| self.trail.room == self.map.boss);
        if place.landmarks.guards.is_empty() && boss.is_none() {
            return Ok(());
        }
        let way_in = place.landmarks.cell(place.room, self.trail.spot);
        for &(guard, cell) in &place.landmarks.guards {
            self.spawn(guard, way_in.manhattan(cell).into());
        }
        if let Some(boss) = boss {
            self.spawn(boss, place.blocks(self.trail.spot, Spot::Spawn));
        }
        let started = self.now;
        let fought = self
            .fight_it_out()
            .and_then(|()| if boss.is_some() { self.is_anyone_inside() } else { Ok(()) });
        if let Some(boss) = boss {
            let record = slot(&mut self.tally.enemies, boss);
            record.beaten.add(fought.is_ok());
            record.ticks += self.now - started;
        }
        if fought == Err(Ending::CutOff) {
            slot(&mut self.tally.rooms, place.id.index()).cut_off += 1;
        }
        fought?;
        if self.trail.room == self.map.boss {
            return Ok(());
        }
        // A blast may have taken the last mob and the last player together.
        self.gather()?;
        let rested = self.fight.rest(self.now, self.dungeon.party.rest);
        self.wait(rested - self.now)
    }

    fn spawn(&mut self, enemy: usize, blocks: u64) {
        let boss = self.dungeon.is_boss(enemy);
        let known = &self.dungeon.enemies[enemy];
        self.events.tell(self.now, || Event::MobSpawn {
            mob: known.name.clone(),
            boss,
            health: known.mob.health,
        });
        self.fight.add(&known.mob, enemy as u32, self.now, blocks as f32);
    }

    fn fight_it_out(&mut self) -> Step {
        let mut cut_off = self.now + LONGEST_FIGHT;
        while self.fight.mobs_left() > 0 {
            let due = self.next_due().map_or(Ticks::MAX, |(tick, _)| tick);
            let until = due.min(cut_off).min(self.deadline - 1);
            match self.fight.next(until, &mut self.streams.combat) {
                Some((tick, incident)) => {
                    self.now = self.now.max(tick);
                    cut_off = if self.record(incident) { tick + LONGEST_FIGHT } else { cut_off };
                }
                None if self.fight.players_standing() == 0 => self.gather()?,
                None if due <= cut_off => self.attend_next()?,
                None => return self.advance_to(cut_off).and(Err(Ending::CutOff)),
            }
            if self.now > cut_off {
                return Err(Ending::CutOff);
            }
        }
        Ok(())
    }

    /// Tells whether it was a mob that died.
    fn record(&mut self, incident: Incident) -> bool {
        let name = |enemy: u32| self.dungeon.enemies[enemy as usize].name.clone();
        match incident {
            Incident::MobDied { tag, exploded } => {
                let boss = self.dungeon.is_boss(tag as usize);
                self.events.tell(self.now, || Event::MobDeath { mob: name(tag), boss, exploded });
                self.outcome.mobs_killed += u64::from(!boss);
                slot(&mut self.tally.enemies, tag as usize).exploded += u64::from(exploded);
            }
            Incident::PlayerFell { player: member, by } => {
                let player = self.members[member].number;
                self.events.tell(self.now, || Event::PlayerDeath { player, killer: name(by) });
                slot(&mut self.tally.enemies, by as usize).kills += 1;
                slot(&mut self.tally.rooms, self.map.places[self.trail.room].id.index()).deaths +=
                    1;
                self.die(member);
            }
        }
        matches!(incident, Incident::MobDied { .. })
    }
}
