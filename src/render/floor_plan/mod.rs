//! A page with a floor plan for each level.
