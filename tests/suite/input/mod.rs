//! Files as people save them, damaged files, and input past the limits.

mod damage;
mod limits;
mod spelling;
