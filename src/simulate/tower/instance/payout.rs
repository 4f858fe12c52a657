//! A room's `REWARDS` and `END_REWARDS` phases.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::{Instance, Step};
use crate::simulate::stats::slot;
use crate::simulate::tower::boon;
use crate::simulate::tower::habits::ShopPolicy;
use crate::simulate::tower::{Event, Phase};
use crate::simulate::{SECOND, Ticks, Verdict};

/// How long a player takes to claim an artifact.
const CLAIMING: RangeInclusive<Ticks> = 2 * SECOND..=8 * SECOND;
const BROWSING: Ticks = 10 * SECOND;
const OPENING_A_CHEST: Ticks = 2 * SECOND;

impl Instance<'_, '_> {
    /// Waits until every player has claimed one.
    pub(super) fn hand_out_artifacts(&mut self) -> Step {
        let position = self.position;
        let offered = self.now;
        let stock = &self.tower.design.rewards.artifacts;
        let stream = &mut self.streams.rewards;
        let claim =
            |player| Some((stream.random_range(CLAIMING), player, *stock.odds.draw(stream)?));
        let mut claims: Vec<(Ticks, usize, usize)> =
            (0..self.purses.len()).filter_map(claim).collect();
        claims.sort_unstable();
        for (delay, player, artifact) in claims {
            self.wait(offered + delay - self.now)?;
            let item = &stock.items[artifact];
            self.events.tell(self.now, || Event::ArtifactClaim {
                position,
                player,
                artifact: item.name.clone(),
            });
            boon::grant(&item.boon, &mut self.fight.fighters_mut()[player]);
            slot(&mut self.tally.artifacts, artifact).claimed += 1;
            self.first_artifact.get_or_insert(artifact);
            self.outcome.artifacts += 1;
        }
        Ok(())
    }

    pub(super) fn drop_coins(&mut self) {
        let position = self.position;
        let rewards = &self.tower.design.rewards;
        let drop = f64::from(self.streams.rewards.random_range(rewards.coins.drop.clone()));
        let coins = (drop * (1.0 + rewards.coins.per_room * position as f64)).round() as u64;
        self.events.tell(self.now, || Event::CoinDrop { position, coins });
        self.purses.iter_mut().for_each(|purse| *purse += coins);
        self.outcome.coins += coins * self.purses.len() as u64;
    }

    /// Each player may buy each offer once.
    pub(super) fn trade(&mut self) -> Step {
        let position = self.position;
        let items = &self.tower.design.rewards.shop.items;
        let policy = self.tower.habits.shop;
        let mut offers = self.draw_offers();
        let names = || offers.iter().map(|&offer| items[offer].name.clone()).collect();
        self.events.tell(self.now, || Event::ShopOffer { position, items: names() });
        self.wait(BROWSING)?;
        offers.sort_by_key(|&offer| {
            items[offer].price as i64 * if policy == ShopPolicy::Priciest { -1 } else { 1 }
        });
        for (player, purse) in self.purses.iter_mut().enumerate() {
            for &offer in &offers {
                let item = &items[offer];
                let record = slot(&mut self.tally.shop, offer);
                record.offered += 1;
                let purchase = || Event::Purchase {
                    position,
                    player,
                    item: item.name.clone(),
                    price: item.price,
                };
                let is_wanted = policy != ShopPolicy::Never && item.price <= *purse;
                if is_wanted && self.events.tell(self.now, purchase) == Verdict::Proceed {
                    *purse -= item.price;
                    boon::grant(&item.boon, &mut self.fight.fighters_mut()[player]);
                    record.bought += 1;
                    self.outcome.coins_spent += item.price;
                }
            }
        }
        Ok(())
    }

    fn draw_offers(&mut self) -> Vec<usize> {
        let rewards = &self.tower.design.rewards;
        let mut offers = Vec::with_capacity(rewards.offers);
        for _ in 0..rewards.offers {
            let offer = rewards
                .shop
                .odds
                .draw_among(&mut self.streams.rewards, |item| !offers.contains(item));
            offers.extend(offer);
        }
        offers
    }

    pub(super) fn open_end_chests(&mut self, is_won: bool) -> Step {
        self.change_to(Phase::EndRewards);
        let rewards = &self.tower.design.rewards;
        for _ in
            0..if is_won { rewards.end_chests.for_completing } else { rewards.end_chests.for_dying }
        {
            self.wait(OPENING_A_CHEST)?;
            let mut items = Vec::new();
            for (index, loot) in rewards.end_chests.loot.iter().enumerate() {
                if self.streams.rewards.random::<f64>() < loot.chance {
                    let count = loot.draw_count(&mut self.streams.rewards);
                    *slot(&mut self.tally.loot, index) += u64::from(count);
                    items.extend(self.events.are_heard().then(|| (loot.id.clone(), count)));
                }
            }
            self.events.tell(self.now, || Event::EndChest { items });
        }
        Ok(())
    }
}
