//! A shaded isometric cutaway.
