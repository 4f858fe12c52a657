//! Block light and sky light.
