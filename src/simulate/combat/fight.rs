//! A fight, played from blow to blow.

use std::collections::VecDeque;

use rand::Rng;

use super::{Attack, Defence, Difficulty, Kit, MobStats, SPRINTING_SPEED};
use crate::seed::Stream;
use crate::simulate::{MINUTE, NEVER, Ticks};

/// A fight in which nothing dies for this long is taken never to end.
pub(crate) const STALEMATE: Ticks = 20 * MINUTE;
/// Mobs that can get at one player at a time. The rest wait their turn.
const CROWD: usize = 3;
const HURT_IMMUNITY: Ticks = 10;
const DRINKING: Ticks = 32;
/// Ticks for each point of health that comes back.
const REGENERATION: Ticks = 80;
/// Blocks from which a ranged mob opens fire.
const RANGE: f32 = 15.0;
/// A player goes to meet a mob that is slower than this many blocks a tick.
const LEAST_CLOSING_SPEED: f32 = 0.05;

/// Health, with the half second after a blow in which only a harder one hurts, and only by the
/// difference.
#[derive(Clone, Copy, Debug)]
struct Vitals {
    health: f32,
    immune_until: Ticks,
    last_blow: f32,
}

impl Vitals {
    fn new(health: f32) -> Vitals {
        Vitals { health, immune_until: 0, last_blow: 0.0 }
    }

    /// Gives the health lost. A miss is a blow of 0, which spares the processor a branch that it
    /// cannot predict.
    #[inline]
    fn suffer(&mut self, now: Ticks, blow: f32, defence: &Defence) -> f32 {
        let is_immune = now < self.immune_until;
        let absorbed = if is_immune { self.last_blow } else { 0.0 };
        self.immune_until =
            if is_immune | (blow <= 0.0) { self.immune_until } else { now + HURT_IMMUNITY };
        self.last_blow = blow.max(absorbed);
        let lost = defence.reduce(self.last_blow - absorbed);
        self.health -= lost;
        lost
    }
}

/// A player in a fight.
#[derive(Clone, Debug)]
pub struct Fighter {
    /// Their figures, with all that they have gained.
    pub kit: Kit,
    /// All the health lost so far.
    pub damage_taken: f32,
    body: Vitals,
    /// The tick up to which regeneration is counted.
    regenerated: Ticks,
    is_standing: bool,
}

impl Fighter {
    /// What is left, and never below 0.
    pub fn health(&self) -> f32 {
        self.body.health.max(0.0)
    }

    pub(crate) fn is_standing(&self) -> bool {
        self.is_standing
    }

    pub(crate) fn heal(&mut self, amount: f32) {
        self.body.health = (self.body.health + amount).min(self.kit.max_health);
    }

    #[inline]
    fn regenerate(&mut self, now: Ticks) {
        let points = now.saturating_sub(self.regenerated) / REGENERATION;
        self.regenerated += points * REGENERATION;
        if self.kit.healing.regenerates {
            self.heal(points as i64 as f32);
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Foe {
    tag: u32,
    attack: Attack,
    body: Vitals,
    damage: f32,
    defence: Defence,
    interval: Ticks,
    /// When it arrives or, once it has, when it next attacks.
    next: Ticks,
    /// The run that a player must make before hitting it.
    chase: Ticks,
}

/// A death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// A mob was killed, or blew itself up.
    MobDied {
        /// The number that the mob was added with.
        tag: u32,
        /// Whether it blew itself up.
        exploded: bool,
    },
    /// `by` is the tag of the mob that did it.
    PlayerFell {
        /// The player's number, from 0.
        player: usize,
        /// The tag of the mob that dealt the blow.
        by: u32,
    },
}

/// Players, and the mobs that are after them. It lasts from one encounter to the next, as health
/// and potions do.
///
/// Players spread their blows over the mobs that have reached them, longest there first, and mobs
/// spread theirs over the players.
#[derive(Clone, Debug)]
pub struct Fight {
    difficulty: Difficulty,
    now: Ticks,
    fighters: Vec<Fighter>,
    /// The places in `fighters` of those who stand.
    standing: Vec<usize>,
    /// When each of those can next swing, soonest first.
    turns: VecDeque<(Ticks, usize)>,
    engaged: Vec<Foe>,
    /// In order of arrival.
    coming: VecDeque<Foe>,
    /// The second death of a blast that killed a player too.
    untold: Option<Incident>,
}

impl Fight {
    /// Players who all start alike, at full health, with no mobs yet.
    pub fn new(kit: Kit, players: usize, difficulty: Difficulty) -> Fight {
        let fighter = Fighter {
            kit,
            damage_taken: 0.0,
            body: Vitals::new(kit.max_health),
            regenerated: 0,
            is_standing: true,
        };
        Fight {
            difficulty,
            now: 0,
            fighters: vec![fighter; players],
            standing: (0..players).collect(),
            turns: (0..players).map(|player| (0, player)).collect(),
            engaged: Vec::with_capacity(CROWD * players),
            coming: VecDeque::with_capacity(16),
            untold: None,
        }
    }

    /// Every player, standing or not.
    pub fn fighters(&self) -> &[Fighter] {
        &self.fighters
    }

    pub(crate) fn fighters_mut(&mut self) -> &mut [Fighter] {
        &mut self.fighters
    }

    pub(crate) fn players_standing(&self) -> usize {
        self.standing.len()
    }

    pub(crate) fn mobs_left(&self) -> usize {
        self.engaged.len() + self.coming.len() + usize::from(self.untold.is_some())
    }

    /// Sends in a mob that appears at `tick`, this many blocks away. Incidents name it by `tag`.
    pub fn add(&mut self, mob: &MobStats, tag: u32, tick: Ticks, distance: f32) {
        let range = if mob.attack == Attack::Ranged { distance.min(RANGE) } else { 0.0 };
        let walk = (distance - range) / mob.blocks_per_tick().max(LEAST_CLOSING_SPEED);
        let foe = Foe {
            tag,
            attack: mob.attack,
            // As if it had just taken the hardest of blows.
            body: Vitals {
                health: mob.health,
                immune_until: tick + mob.grace,
                last_blow: f32::MAX,
            },
            damage: self.difficulty.scale(mob.damage),
            defence: mob.defence,
            interval: mob.interval.max(1),
            next: tick + Ticks::from(walk as u32),
            chase: Ticks::from((range / SPRINTING_SPEED) as u32),
        };
        match self.coming.back() {
            Some(last) if last.next > foe.next => {
                self.coming
                    .insert(self.coming.partition_point(|other| other.next <= foe.next), foe);
            }
            _ => self.coming.push_back(foe),
        }
    }

    /// Takes a player out of the fight, as a death does.
    pub(crate) fn withdraw(&mut self, player: usize) {
        self.fighters[player].is_standing = false;
        self.turns.retain(|&(_, other)| other != player);
        self.standing.retain(|&other| other != player);
    }

    /// Puts a player who is out of the fight back into it at `tick`, with this share of their
    /// health.
    pub(crate) fn revive(&mut self, player: usize, tick: Ticks, share: f32) {
        let fighter = &mut self.fighters[player];
        if fighter.is_standing() {
            return;
        }
        (fighter.body, fighter.regenerated, fighter.is_standing) =
            (Vitals::new(fighter.kit.max_health * share), tick, true);
        self.queue_turn(tick, player);
        if self.standing.is_empty() {
            // The mobs have had nobody to attack.
            self.now = self.now.max(tick);
            self.engaged
                .iter_mut()
                .for_each(|foe| foe.next = foe.next.max(tick + foe.interval / 2));
        }
        self.standing.insert(self.standing.partition_point(|&other| other < player), player);
    }

    /// Waits from `tick` until everyone is well, but no longer than `limit`. Gives the tick at
    /// which they go on.
    pub(crate) fn rest(&mut self, tick: Ticks, limit: Ticks) -> Ticks {
        let mut wait = 0;
        for fighter in self
            .fighters
            .iter_mut()
            .filter(|fighter| fighter.is_standing() && fighter.kit.healing.regenerates)
        {
            fighter.regenerate(tick);
            wait = wait.max(
                ((fighter.kit.max_health - fighter.body.health) * REGENERATION as f32) as Ticks,
            );
        }
        tick + wait.min(limit)
    }

    /// Plays up to the next death, and gives its tick. Gives nothing if there is none up to and
    /// including `until`, if no mob is left, or if no player stands.
    pub fn next(&mut self, until: Ticks, stream: &mut Stream) -> Option<(Ticks, Incident)> {
        if let Some(incident) = self.untold.take() {
            return Some((self.now, incident));
        }
        while let Some(&(swing, swinger)) = self.turns.front() {
            let has_room = self.engaged.len() < CROWD * self.standing.len();
            let arrival = self
                .coming
                .front()
                .filter(|_| has_room)
                .map_or(NEVER, |foe| foe.next.max(self.now));
            let (attack, attacker) = soonest(self.engaged.iter().map(|foe| foe.next));
            let swing = if self.engaged.is_empty() { NEVER } else { swing.max(self.now) };
            let now = arrival.min(attack).min(swing);
            if now > until || now == NEVER {
                break;
            }
            self.now = now;
            let incident = if now == arrival {
                self.engage();
                None
            } else if now == swing {
                self.swing(swinger, stream)
            } else {
                self.attack(attacker, stream)
            };
            if let Some(incident) = incident {
                return Some((now, incident));
            }
        }
        None
    }

    fn engage(&mut self) {
        if let Some(foe) = self.coming.pop_front() {
            let wind_up = if foe.attack == Attack::Blast { foe.interval } else { foe.interval / 2 };
            self.engaged.push(Foe { next: self.now + wind_up, ..foe });
        }
    }

    #[inline]
    fn queue_turn(&mut self, tick: Ticks, player: usize) {
        match self.turns.back() {
            Some(&last) if last > (tick, player) => {
                self.turns.insert(
                    self.turns.partition_point(|&other| other < (tick, player)),
                    (tick, player),
                );
            }
            _ => self.turns.push_back((tick, player)),
        }
    }

    /// The player whose turn it is drinks, runs to their mob, or hits it.
    #[inline]
    fn swing(&mut self, player: usize, stream: &mut Stream) -> Option<Incident> {
        let target =
            wrap(self.standing.partition_point(|&other| other < player), self.engaged.len());
        let fighter = &mut self.fighters[player];
        let foe = &mut self.engaged[target];
        let healing = &mut fighter.kit.healing;
        let busy = if fighter.body.health < healing.below && healing.potions > 0 {
            healing.potions -= 1;
            fighter.heal(fighter.kit.healing.amount);
            DRINKING
        } else if foe.chase > 0 {
            std::mem::take(&mut foe.chase)
        } else {
            let kit = &fighter.kit;
            let roll = stream.next_u64();
            let lands = f32::from(u8::from(kit.skill.accuracy.admits(roll as u32)));
            foe.body.suffer(
                self.now,
                lands * kit.blow(kit.skill.critical.admits((roll >> 32) as u32)),
                &foe.defence,
            );
            (kit.cooldown + kit.skill.reaction).max(1)
        };
        let is_dead = foe.body.health <= 0.0;
        self.turns.pop_front();
        self.queue_turn(self.now + busy, player);
        is_dead.then(|| Incident::MobDied { tag: self.engaged.remove(target).tag, exploded: false })
    }

    #[inline]
    fn attack(&mut self, attacker: usize, stream: &mut Stream) -> Option<Incident> {
        let player = self.standing[wrap(attacker, self.standing.len())];
        let fighter = &mut self.fighters[player];
        let foe = &mut self.engaged[attacker];
        foe.next = self.now + foe.interval;
        let lands = !fighter.kit.skill.dodge.roll(stream);
        fighter.regenerate(self.now);
        fighter.damage_taken += fighter.body.suffer(
            self.now,
            f32::from(u8::from(lands)) * foe.damage,
            &fighter.kit.defence,
        );
        let tag = foe.tag;
        let fell = fighter.body.health <= 0.0;
        let blast = (foe.attack == Attack::Blast && lands)
            .then_some(Incident::MobDied { tag, exploded: true });
        if blast.is_some() {
            self.engaged.remove(attacker);
        }
        if !fell {
            return blast;
        }
        self.withdraw(player);
        self.untold = blast;
        Some(Incident::PlayerFell { player, by: tag })
    }
}

/// The earliest tick, and the first place at which it stands.
#[inline]
fn soonest(ticks: impl Iterator<Item = Ticks>) -> (Ticks, usize) {
    ticks
        .enumerate()
        .fold((NEVER, 0), |best, (place, tick)| if tick < best.0 { (tick, place) } else { best })
}

#[inline]
fn wrap(place: usize, count: usize) -> usize {
    (place as u32 % count as u32) as usize
}
