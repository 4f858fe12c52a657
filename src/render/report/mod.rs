//! Simulation reports as self-contained pages.
