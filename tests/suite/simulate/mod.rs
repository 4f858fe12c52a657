//! `dg simulate`.
