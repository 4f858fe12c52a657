//! The invasion's report.
