//! Making and maintaining packs.
