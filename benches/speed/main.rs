//! The timings in `docs/performance.md`. `benches/instructions` has the instruction counts.

mod files;
mod matches;
#[cfg(feature = "net")]
mod rollback;
mod step;

fn main() {
    divan::main();
}
