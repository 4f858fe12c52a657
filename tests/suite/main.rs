//! Behaviour, through the binary and the library. One test program links faster than many.

mod invasion;
mod simulate;
mod support;
