//! What the runs of a tower came to, in the shape that `--json` prints.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tally::{Outcomes, Tally};
use super::{Odds, Tower};
use crate::layout::tower::NamedDeadEnd;
use crate::pack::tower::{Perk, RoomType};
use crate::simulate::stats::{Distribution, Estimate, recorded, share};

/// The names and odds that give a [`Tally`] its meaning.
#[derive(Serialize, Deserialize)]
pub struct Facts {
    sequence: SequenceOdds,
    rooms: Vec<(Arc<str>, RoomType)>,
    mobs: Vec<Arc<str>>,
    artifacts: Vec<Arc<str>>,
    shop: Vec<(Arc<str>, u64)>,
    loot: Vec<String>,
}

/// The odds of the room sequence, by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SequenceOdds {
    /// That no whole sequence is drawn.
    pub failure_probability: f64,
    /// Whether the odds were worked out, rather than estimated.
    pub exact: bool,
    /// How the odds were estimated, if they are not exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<Sample>,
    /// Each room's probability at each position, among the sequences that succeed. Impossible ones
    /// are left out.
    pub positions: Vec<BTreeMap<Arc<str>, f64>>,
    /// One way in which drawing fails, if it can.
    pub dead_end: Option<NamedDeadEnd>,
}

/// The sequences that were drawn to estimate the odds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// How many were drawn.
    pub sequences: u64,
    /// The 95% interval of the failure probability.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
}

/// What the runs of a tower came to.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// How many runs ended in each way.
    pub outcomes: Outcomes,
    /// The odds of the room sequence.
    pub sequence: SequenceOdds,
    /// In ticks, of the runs that were won.
    pub winning_time: Distribution,
    /// One entry for each position, from 0.
    pub positions: Vec<PositionSummary>,
    /// One entry for each room of `rooms.yml`.
    pub rooms: Vec<RoomSummary>,
    /// Players killed, by mob.
    pub killers: BTreeMap<Arc<str>, u64>,
    /// This and the next two are for the whole party, in each run.
    pub coins_earned: Distribution,
    /// In a run.
    pub coins_spent: Distribution,
    /// In a run.
    pub artifacts_claimed: Distribution,
    /// One entry for each artifact.
    pub artifacts: Vec<ArtifactSummary>,
    /// One entry for each thing for sale.
    pub shop: Vec<OfferSummary>,
    /// The mean count of each item from the end chests, in a run.
    pub end_chests: BTreeMap<String, f64>,
    /// How parties of other sizes fare.
    pub party_sizes: Vec<PartySummary>,
}

/// How parties fared at one position.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PositionSummary {
    /// The room's position in the sequence, from 0.
    pub position: usize,
    /// How many runs got there.
    pub reached: u64,
    /// How many runs were lost there.
    pub deaths: u64,
    /// Among the parties that reached it.
    pub death_rate: Estimate,
}

/// How parties fared in one room.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomSummary {
    /// The room's name.
    pub name: Arc<str>,
    /// Its `type`.
    #[serde(rename = "type")]
    pub kind: RoomType,
    /// How many runs entered it.
    pub visits: u64,
    /// How many runs were lost there.
    pub deaths: u64,
    /// The share of its visits that were lost.
    pub death_rate: Estimate,
    /// How many runs were stopped there by a fight that could not end.
    pub cut_off: u64,
    /// In ticks, from entering it to leaving it.
    pub time: Distribution,
    /// The mean that a party takes in it.
    pub damage: f64,
}

/// How often an artifact was claimed, and how much it helped.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ArtifactSummary {
    /// Its key in `rewards.yml`.
    pub name: Arc<str>,
    /// How many times it was taken.
    pub claimed: u64,
    /// Among the runs in which it came first. Counting later ones would favour all alike, since
    /// winners collect more.
    pub win_rate_when_first: Estimate,
}

/// How well an item of the shop sold.
#[derive(Serialize)]
pub struct OfferSummary {
    /// Its key in `rewards.yml`.
    pub name: Arc<str>,
    /// In coins.
    pub price: u64,
    /// Once for each player.
    pub offered: u64,
    /// How many times it was sold.
    pub bought: u64,
}

/// How parties of one size fared.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PartySummary {
    /// How many players there are.
    pub players: usize,
    /// How many runs were played.
    pub runs: u64,
    /// The share of runs that were completed.
    pub win_rate: Estimate,
    /// The mean for a run.
    pub rooms_cleared: f64,
    /// The mean, in ticks.
    pub winning_time: Option<f64>,
}

impl Tower {
    /// The chance that creation fails, with a dead end to show for it, and where each room is
    /// likely to stand.
    pub fn sequence_odds(&self) -> SequenceOdds {
        let odds = Odds::of(&self.sequencer);
        let by_name = |odds: Vec<f64>| {
            let named = self.design.rooms.iter().map(|room| room.name.clone()).zip(odds);
            named.filter(|(_, probability)| *probability > 0.0).collect()
        };
        SequenceOdds {
            failure_probability: odds.failure,
            exact: odds.sample.is_none(),
            sample: odds.sample.map(|(sequences, Estimate { low, high, .. })| Sample {
                sequences,
                low,
                high,
            }),
            positions: odds.positions.into_iter().map(by_name).collect(),
            dead_end: odds.dead_end.map(|dead_end| dead_end.named(&self.design)),
        }
    }
}

impl Facts {
    pub(super) fn of(tower: &Tower) -> Facts {
        let priced = |item: &Perk| (item.name.clone(), item.price);
        Facts {
            sequence: tower.sequence_odds(),
            rooms: tower.design.rooms.iter().map(|room| (room.name.clone(), room.kind)).collect(),
            mobs: tower.design.roster.kinds.iter().map(|kind| kind.name.clone()).collect(),
            artifacts: tower
                .design
                .rewards
                .artifacts
                .items
                .iter()
                .map(|item| item.name.clone())
                .collect(),
            shop: tower.design.rewards.shop.items.iter().map(priced).collect(),
            loot: tower.design.rewards.end_chests.loot.iter().map(|loot| loot.id.clone()).collect(),
        }
    }
}

impl Summary {
    pub(super) fn new(facts: &Facts, tally: &Tally) -> Summary {
        let mut killers = BTreeMap::new();
        let mut end_chests = BTreeMap::new();
        for (mob, &kills) in facts.mobs.iter().zip(&tally.kills).filter(|(_, kills)| **kills > 0) {
            *killers.entry(mob.clone()).or_default() += kills;
        }
        for (item, count) in recorded(&facts.loot, &tally.loot) {
            *end_chests.entry(item.clone()).or_default() += share(count, tally.outcomes.total());
        }
        let positions = recorded(0..facts.sequence.positions.len(), &tally.positions).map(
            |(position, deaths)| PositionSummary {
                position,
                reached: deaths.trials,
                deaths: deaths.hits,
                death_rate: deaths.rate(),
            },
        );
        let artifacts =
            recorded(&facts.artifacts, &tally.artifacts).map(|(name, artifact)| ArtifactSummary {
                name: name.clone(),
                claimed: artifact.claimed,
                win_rate_when_first: artifact.as_first.rate(),
            });
        let shop =
            recorded(facts.shop.iter().cloned(), &tally.shop).map(|((name, price), offer)| {
                OfferSummary { name, price, offered: offer.offered, bought: offer.bought }
            });
        Summary {
            outcomes: tally.outcomes.clone(),
            sequence: facts.sequence.clone(),
            winning_time: tally.winning_ticks.distribution(),
            positions: positions.collect(),
            rooms: rooms(facts, tally),
            killers,
            coins_earned: tally.coins.distribution(),
            coins_spent: tally.coins_spent.distribution(),
            artifacts_claimed: tally.artifact_counts.distribution(),
            artifacts: artifacts.collect(),
            shop: shop.collect(),
            end_chests,
            party_sizes: party_sizes(tally),
        }
    }
}

fn rooms(facts: &Facts, tally: &Tally) -> Vec<RoomSummary> {
    let rooms = recorded(facts.rooms.iter().cloned(), &tally.rooms).map(|((name, kind), room)| {
        RoomSummary {
            name,
            kind,
            visits: room.deaths.trials,
            deaths: room.deaths.hits,
            death_rate: room.deaths.rate(),
            cut_off: room.cut_off,
            time: room.ticks.distribution(),
            damage: share(room.damage, room.deaths.trials) / 100.0,
        }
    });
    rooms.collect()
}

fn party_sizes(tally: &Tally) -> Vec<PartySummary> {
    let played = tally.parties.iter().enumerate().filter(|(_, party)| party.wins.trials > 0);
    let sizes = played.map(|(players, party)| PartySummary {
        players,
        runs: party.wins.trials,
        win_rate: party.wins.rate(),
        rooms_cleared: share(party.rooms_cleared, party.wins.trials),
        winning_time: (party.wins.hits > 0).then(|| share(party.winning_ticks, party.wins.hits)),
    });
    sizes.collect()
}
