//! One share of work that is split between machines.
