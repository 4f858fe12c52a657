//! Anvil regions and chunks, and `level.dat`.
