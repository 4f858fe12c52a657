//! Invasions under the rules of the Onslaught mod.
