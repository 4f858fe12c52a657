//! The game's own lock on a world. The file outlives the game, so only a lock on it says that the
//! world is open.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;

pub const FILE_NAME: &str = "session.lock";

/// Keeps the game, and any other `dg`, out of a world until it is dropped.
pub struct Lock {
    _file: File,
    /// The file, if it was made for this lock. Left behind, it would say that a game had opened the
    /// world.
    made: Option<PathBuf>,
}

impl Lock {
    pub fn take(world: &Path) -> Result<Lock, Diagnostic> {
        let path = world.join(FILE_NAME);
        let (file, made) = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                (File::options().write(true).open(&path), None)
            }
            made => (made, Some(path.clone())),
        };
        let file = file.map_err(|error| cannot_lock(&path, error))?;
        // A kill leaves the file behind, and the server must be able to lock it then.
        made.iter().zip(super::staging::owner_of(world)).for_each(|(path, owner)| owner.give(path));
        try_lock(&file, true).map_err(|error| refusal(world, error))?;
        // Another `dg` may have removed its own file in between.
        if !path.exists() {
            return Err(refusal(world, TryLockError::WouldBlock));
        }
        Ok(Lock { _file: file, made })
    }

    /// For a reader, which makes no file.
    pub fn share(world: &Path) -> Result<Option<Lock>, Diagnostic> {
        let path = world.join(FILE_NAME);
        let file = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(|error| cannot_lock(&path, error))?,
        };
        try_lock(&file, false).map_err(|error| refusal(world, error))?;
        Ok(Some(Lock { _file: file, made: None }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(path) = &self.made {
            let _ = fs::remove_file(path);
        }
    }
}

/// Java locks with `fcntl`, which the standard library's `flock` does not see.
#[cfg(unix)]
fn try_lock(file: &File, is_exclusive: bool) -> Result<(), TryLockError> {
    use rustix::fs::FlockOperation::{NonBlockingLockExclusive, NonBlockingLockShared};
    use rustix::io::Errno;
    let operation = if is_exclusive { NonBlockingLockExclusive } else { NonBlockingLockShared };
    rustix::fs::fcntl_lock(file, operation).map_err(|error| match error {
        Errno::AGAIN | Errno::ACCESS => TryLockError::WouldBlock,
        _ => TryLockError::Error(error.into()),
    })
}

/// Java and the standard library both use `LockFileEx`.
#[cfg(not(unix))]
fn try_lock(file: &File, is_exclusive: bool) -> Result<(), TryLockError> {
    if is_exclusive { file.try_lock() } else { file.try_lock_shared() }
}

fn refusal(world: &Path, error: TryLockError) -> Diagnostic {
    match error {
        TryLockError::WouldBlock => {
            Diagnostic::error("this world is open in the game, a server or another program")
                .in_file(world)
                .help("leave the world or stop the server, and run this again")
        }
        TryLockError::Error(error) => cannot_lock(&world.join(FILE_NAME), error),
    }
}

fn cannot_lock(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot lock the world: {error}"))
        .in_file(path)
        .help("run this as a user who may write to the world, or work on a copy on a local disk")
}
