//! The versions between which data moves, and why it may be unable to.

use std::cell::RefCell;

use super::edit::CompoundEdit;
use crate::diagnostic::Diagnostic;
use crate::minecraft::nbt::Compound;
use crate::minecraft::{DataVersion, facts};

/// The data version at which the game made a change.
pub type Since = i32;

/// Takes data from one version to another. Each kind of data adds its own methods, in its own file.
pub struct Conversion {
    /// `None` for data that may be from any version.
    pub from: Option<DataVersion>,
    pub to: DataVersion,
    /// Whether a person typed the data, so that a slip in it is refused while it can still be
    /// mended.
    pub is_typed: bool,
    /// Typed names that are near misses of known ones, but that a target newer than the tables may
    /// have.
    pub doubts: RefCell<Vec<Diagnostic>>,
    /// Why each thing was left out, since this was last emptied.
    dropped: RefCell<Vec<ConversionError>>,
}

/// Why some data cannot be converted.
pub struct ConversionError {
    pub reason: String,
    /// The oldest release that could hold the data, when the trouble is that it is too new.
    pub needs: Option<DataVersion>,
    /// The known name for which an unknown one may be a slip.
    pub meant: Option<&'static str>,
}

pub type ConversionResult<T = ()> = Result<T, ConversionError>;

impl ConversionError {
    pub fn new(reason: impl Into<String>) -> ConversionError {
        ConversionError { reason: reason.into(), needs: None, meant: None }
    }

    /// The warning for something that was dropped rather than refused.
    pub fn into_warning(self, subject: &str) -> Diagnostic {
        let warning = Diagnostic::warning(format!("dropped from {subject}: {}", self.reason));
        warning.about(&self.reason).help(match self.meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "the game would drop it too; if it matters, mend it and save the room again"
                .to_owned(),
        })
    }
}

impl Conversion {
    pub fn between(from: DataVersion, to: DataVersion) -> Conversion {
        Conversion { from: Some(from), ..Conversion::from_any(to) }
    }

    pub fn from_any(to: DataVersion) -> Conversion {
        Conversion {
            from: None,
            to,
            is_typed: false,
            doubts: RefCell::default(),
            dropped: RefCell::default(),
        }
    }

    pub fn of_typed(to: DataVersion) -> Conversion {
        Conversion { is_typed: true, ..Conversion::from_any(to) }
    }

    /// Lets the caller leave out what the game itself would leave out on loading. What only a later
    /// version can hold is still refused, and so is a slip in typed data.
    pub fn tolerate(&self, fault: ConversionError) -> ConversionResult {
        if fault.needs.is_some()
            || self.from.is_none_or(|from| from > self.to && from > facts::KNOWN_UP_TO)
        {
            return Err(fault);
        }
        self.dropped.borrow_mut().push(fault);
        Ok(())
    }

    /// The value, or `None` once its fault has been tolerated.
    pub fn or_drop<T>(&self, outcome: ConversionResult<T>) -> ConversionResult<Option<T>> {
        outcome.map(Some).or_else(|fault| self.tolerate(fault).map(|()| None))
    }

    /// Why each thing was left out since the last call.
    pub fn take_dropped(&self) -> Vec<ConversionError> {
        self.dropped.take()
    }

    /// Whether the target has a change.
    pub fn reaches(&self, since: Since) -> bool {
        self.to.0 >= since
    }

    /// Whether the target has a change that the source is known to lack.
    pub fn crosses(&self, since: Since) -> bool {
        self.reaches(since) && self.from.is_some_and(|from| from.0 < since)
    }

    /// Whether the source is known to have a change.
    pub fn starts_after(&self, since: Since) -> bool {
        self.from.is_some_and(|from| from.0 >= since)
    }

    /// Whether the source has a change that the target lacks.
    pub fn undoes(&self, since: Since) -> bool {
        self.starts_after(since) && !self.reaches(since)
    }

    /// Refuses something that came after the target.
    pub fn require(&self, since: Since, what: &str) -> ConversionResult {
        if self.reaches(since) {
            return Ok(());
        }
        let needs = DataVersion(since).release();
        Err(ConversionError {
            needs: Some(needs),
            ..ConversionError::new(format!("`{what}` as it is written here needs {needs} or later"))
        })
    }

    /// Refuses the first of these fields that is present, holds something and came after the
    /// target.
    pub fn require_fields(&self, data: &Compound, fields: &[(Since, &str)]) -> ConversionResult {
        let later = fields.iter().filter(|(since, key)| !self.reaches(*since) && data.holds(key));
        later.into_iter().try_for_each(|(since, key)| self.require(*since, key))
    }

    /// Gives fields the old or the new of their two names, whichever the target reads.
    pub fn respell(&self, data: &mut Compound, since: Since, names: &[(&str, &str)]) {
        for (old, new) in names {
            if self.reaches(since) {
                data.rename(old, new)
            } else {
                data.rename(new, old)
            };
        }
    }

    pub fn report(&self, subject: &str, fault: ConversionError) -> Diagnostic {
        let to = self.to;
        let error =
            Diagnostic::error(format!("{subject} cannot be converted to {to}: {}", fault.reason));
        match (fault.needs, self.from) {
            _ if let Some(meant) = fault.meant => error.help(format!("did you mean `{meant}`?")),
            (Some(needs), Some(from)) if from > to => error.help(format!(
                "replace it, or first bring the world there up to {needs} or later in the game"
            )),
            (Some(needs), _) => {
                error.help(format!("replace it, or build with `--minecraft {needs}`"))
            }
            (None, Some(from)) if from > to => error.help(format!(
                "replace it, or first bring the world there up to {from} in the game"
            )),
            (None, Some(_)) => {
                error.help(format!("paste the room in {to}, repair that cell, and save it again"))
            }
            (None, None) => error.help(format!("write it as a command takes it in {to}")),
        }
    }
}
