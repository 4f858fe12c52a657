//! Writes the starter rooms.

fn main() {}
