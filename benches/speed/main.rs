//! The timings in `docs/performance.md`. `benches/instructions` has the instruction counts.

mod files;
mod matches;
mod step;

fn main() {
    divan::main();
}
