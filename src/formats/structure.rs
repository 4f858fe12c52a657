//! structure files.

use std::io::Write;

use super::{Opened, Stamp};
use crate::diagnostic::Diagnostic;
use crate::minecraft::Scene;
use crate::minecraft::nbt::Compound;

pub(super) fn read(_: Compound) -> Result<Opened, Diagnostic> {
    Err(Diagnostic::error("structure files cannot be read yet"))
}

pub fn write(_: &Scene, _: &Stamp, _: &mut impl Write) -> anyhow::Result<()> {
    anyhow::bail!("structure files cannot be written yet")
}
