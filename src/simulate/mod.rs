//! Simulated runs of towers, invasions and dungeons.
