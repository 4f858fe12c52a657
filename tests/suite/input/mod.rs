//! Files as people save them, damaged files, and input past the limits.

mod damage;
mod keys;
mod limits;
mod spelling;
