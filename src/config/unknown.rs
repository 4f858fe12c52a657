//! Names the keys that nothing reads, at any depth.

use super::{Node, Shape};
use crate::diagnostic::{Diagnostic, Diagnostics, near_miss};

/// The Jaro-Winkler similarity from which one key passes for another, as `minRooms` does for
/// `minRoomAmount`.
const SIMILAR: f64 = 0.86;

impl Shape {
    /// A warning for each key in or below `node` that does nothing.
    pub fn unknown_keys(&self, node: Node) -> Diagnostics {
        let mut faults = Diagnostics::default();
        self.find_unknown_keys(node, self, &mut faults);
        faults
    }

    fn find_unknown_keys(&self, node: Node, file: &Shape, faults: &mut Diagnostics) {
        if let Some((shape, items)) = self.item().and_then(|shape| Some((shape, node.as_list()?))) {
            return items.into_iter().for_each(|item| shape.find_unknown_keys(item, file, faults));
        }
        let Some(map) = self.as_map().filter(|_| node.is_map()) else { return };
        for (key, value) in node.entries().unwrap_or_default() {
            let name = key.text().unwrap_or_default();
            match map {
                Shape::Named { entry, .. } => entry.find_unknown_keys(value, file, faults),
                Shape::Keys(set) => match set.find(&name) {
                    Some(known) => known.shape.find_unknown_keys(value, file, faults),
                    // An anchor's value is used wherever its aliases are.
                    None if set.is_server_only(&name) || value.is_anchored() => {}
                    None => {
                        let fault = match set.options.is_strict {
                            true => key.error(format!("the key `{name}` is unknown")),
                            false => {
                                key.warning(format!("the key `{name}` is unknown and ignored"))
                            }
                        };
                        faults.push(match file.home_of(&name) {
                            Some(home) if std::ptr::eq(self, file) => {
                                fault.help(format!("indent it under `{home}`"))
                            }
                            Some(home) => fault.help(format!("it belongs under `{home}`")),
                            None => offer(fault, &name, &Vec::from_iter(map.key_names())),
                        });
                    }
                },
                _ => {}
            }
        }
    }

    /// The key that `name` is declared under, if there is just one.
    fn home_of(&self, name: &str) -> Option<&'static str> {
        let mut homes = Vec::new();
        self.find_homes(name, None, &mut homes);
        homes.dedup();
        if let [home] = homes[..] { home } else { None }
    }

    fn find_homes(
        &self,
        name: &str,
        parent: Option<&'static str>,
        homes: &mut Vec<Option<&'static str>>,
    ) {
        match self {
            Shape::List(entry) | Shape::Named { entry, .. } => {
                entry.find_homes(name, parent, homes)
            }
            Shape::Either(forms) => {
                forms.iter().for_each(|form| form.find_homes(name, parent, homes))
            }
            Shape::Keys(set) => {
                homes.extend(set.find(name).map(|_| parent));
                set.keys.iter().for_each(|key| key.shape.find_homes(name, Some(key.name), homes));
            }
            _ => {}
        }
    }
}

/// Adds the one of `known` that `word` is likely a slip for, or else all of them.
pub(super) fn offer(diagnostic: Diagnostic, word: &str, known: &[&str]) -> Diagnostic {
    let most_similar = || {
        let scored = known.iter().map(|key| (strsim::jaro_winkler(word, key), *key));
        scored
            .filter(|(score, _)| *score >= SIMILAR)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, key)| key)
    };
    diagnostic.help(match near_miss(word, known.iter().copied()).or_else(most_similar) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => format!("nothing lies below the key before `{word}`"),
        None => format!("in place of `{word}` there can be: {}", known.join(", ")),
    })
}
