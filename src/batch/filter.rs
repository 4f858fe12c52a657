//! Rules such as `loops >= 2`, on the figures of a layout.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::fmt;
use std::str::FromStr;

use crate::diagnostic::near_miss;
use crate::layout::Figures;

type Figure = (&'static str, fn(&Figures) -> i64);

const FIGURES: &[Figure] = &[
    ("rooms", |all| all.rooms.into()),
    ("caps", |all| all.caps.into()),
    ("bossDistance", |all| all.boss_distance.into()),
    ("loops", |all| all.loops.into()),
    ("levels", |all| all.levels.into()),
    ("width", |all| all.size.x.into()),
    ("height", |all| all.size.y.into()),
    ("length", |all| all.size.z.into()),
    ("chests", |all| all.chests.into()),
    ("loot", |all| all.loot.into()),
    ("seals", |all| all.seals.into()),
    ("walkable", |all| all.walkable.into()),
    ("traps", |all| all.traps.into()),
];

/// Each sign, with the orderings that satisfy it. A sign comes before any other that it begins
/// with.
const SIGNS: &[(&str, &[Ordering])] = &[
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// A rule on one figure of a layout, parsed from text such as `loops >= 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Filter {
    figure: usize,
    sign: usize,
    value: i64,
}

impl Filter {
    /// Whether a layout with these figures meets it.
    pub fn accepts(self, figures: &Figures) -> bool {
        SIGNS[self.sign].1.contains(&FIGURES[self.figure].1(figures).cmp(&self.value))
    }
}

impl FromStr for Filter {
    type Err = String;
    fn from_str(text: &str) -> Result<Filter, String> {
        const FORM: &str =
            "write a figure, one of < <= == != >= >, and a whole number, such as 'loops >= 2'";
        let (name, rest) = text.split_at(text.find(['<', '>', '=', '!']).ok_or(FORM)?);
        let (sign, value) =
            rest.split_at(rest.find(|letter| !"<>=!".contains(letter)).ok_or(FORM)?);
        let names = || FIGURES.iter().map(|(name, _)| *name);
        let plain = name.replace(['_', '-', ' '], "");
        let figure =
            names().position(|known| known.eq_ignore_ascii_case(&plain)).ok_or_else(|| {
                match near_miss(&plain, names()) {
                    Some(meant) => {
                        format!("there is no figure `{}`; did you mean `{meant}`?", name.trim())
                    }
                    None => {
                        format!(
                            "there is no figure `{}`; use one of {}",
                            name.trim(),
                            Vec::from_iter(names()).join(", ")
                        )
                    }
                }
            })?;
        let sign = SIGNS
            .iter()
            .position(|(known, _)| *known == if sign == "=" { "==" } else { sign })
            .ok_or(FORM)?;
        let value = match value.trim().to_ascii_lowercase().as_str() {
            "true" => 1,
            "false" => 0,
            number => {
                number.parse().map_err(|_| format!("{FORM}; repeat --where for each rule"))?
            }
        };
        Ok(Filter { figure, sign, value })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", FIGURES[self.figure].0, SIGNS[self.sign].0, self.value)
    }
}
