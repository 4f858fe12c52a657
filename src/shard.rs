//! One part of a job that several machines share.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part `index` of `count`, counted from 0. It is written `I/N`, or `auto` in a Slurm job array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The job, undivided.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// The error says what is wrong with the two numbers.
    pub fn new(index: u32, count: u32) -> Result<Shard, String> {
        match count {
            0 => Err("there must be at least one shard".to_owned()),
            _ if index >= count => {
                Err(format!("shards count from 0, so the last is {}/{count}", count - 1))
            }
            _ => Ok(Shard { index, count }),
        }
    }

    /// Its place, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards share the job.
    pub fn count(self) -> u32 {
        self.count
    }

    /// This shard's stretch of `0..total`. The stretches follow each other and differ in length by
    /// at most one.
    pub fn range(self, total: u64) -> Range<u64> {
        let edge =
            |index: u32| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index)..edge(self.index + 1)
    }

    /// The place of this task in its job array, which may start anywhere and have any step.
    fn from_slurm() -> Result<Shard, String> {
        let variable = |name: &str| {
            let value = std::env::var(format!("SLURM_ARRAY_TASK_{name}")).ok();
            value.and_then(|value| value.trim().parse::<u32>().ok()).ok_or_else(|| {
                format!("SLURM_ARRAY_TASK_{name} is not set to a number; run under `sbatch --array`, or write I/N")
            })
        };
        let id = variable("ID")?;
        let count = variable("COUNT")?;
        let min = variable("MIN")?;
        let max = variable("MAX")?;
        let step = variable("STEP").unwrap_or(1).max(1);
        let is_even = (min..=max).contains(&id)
            && (id - min) % step == 0
            && Some((max - min) / step) == count.checked_sub(1);
        if !is_even {
            return Err(
                "the job array has gaps, so a task's place in it is unknown; write I/N".to_owned()
            );
        }
        Shard::new((id - min) / step, count)
    }
}

impl FromStr for Shard {
    type Err = String;
    fn from_str(text: &str) -> Result<Shard, String> {
        if text.trim().eq_ignore_ascii_case("auto") {
            Shard::from_slurm()
        } else {
            text.to_owned().try_into()
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;
    fn try_from(text: String) -> Result<Shard, String> {
        let number = |text: &str| text.trim().parse().ok();
        let parts =
            text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        let (index, count) = parts.ok_or("write it as I/N, such as 0/4, or as auto")?;
        Shard::new(index, count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
