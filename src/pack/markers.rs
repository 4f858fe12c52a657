//! Signs and jigsaw blocks that stand in for a manifest.

use super::Manifest;
use crate::diagnostic::Diagnostics;
use crate::minecraft::Volume;

/// Removes the markers from a room, and gives what they say. The caller adds the file's name to each fault.
pub(super) fn take(_: &mut Volume, _faults: &mut Diagnostics) -> Manifest {
    Manifest::default()
}
