//! Tells Cargo that the starter files are built into the program, so that a change to them rebuilds
//! it.

fn main() {
    println!("cargo::rerun-if-changed=configs");
    println!("cargo::rerun-if-changed=schematics/dungeon");
    println!("cargo::rerun-if-changed=schematics/tower");
}
