//! The step allocates nothing, and playing back runs no bot.

use warren::replay::{Journal, Replay};
use warren::sim::{Input, Inputs, Level, MatchOptions, Mode, SeatSetup, State, resolve, step};

use crate::properties::{mash, odd_match};

#[test]
fn the_step_allocates_nothing() {
    let usual = Mode::ALL.map(|mode| {
        let seats = [Level::Hard, Level::Normal, Level::Easy].map(SeatSetup::bot).into();
        MatchOptions { mode, seats, ..MatchOptions::default() }.build().unwrap()
    });
    let mut generated_stages = 0;
    let allocations = |play: &mut dyn FnMut()| allocation_counter::measure(play).count_total;
    for setup in usual {
        let mut state = State::new(&setup);
        assert_eq!(allocations(&mut || (0..3000).for_each(|_| _ = step(&mut state, &setup, Inputs::AUTOPILOT))), 0);
    }
    for (setup, mut dice) in (0..200).map(odd_match) {
        let (mut state, mut inputs) = (State::new(&setup), Inputs::default());
        let mut tick = || {
            mash(&mut inputs, &mut dice);
            step(&mut state, &setup, inputs);
        };
        assert_eq!(allocations(&mut || (0..500).for_each(|_| tick())), 0);
        generated_stages += u32::from(state.stage(&setup).is_none());
    }
    assert!(generated_stages > 0, "no match reached a generated stage");
    assert_eq!(allocations(&mut || drop(std::hint::black_box(vec![1]))), 1);
}

#[test]
fn playback_runs_no_bot() {
    let options = |level| MatchOptions { seats: vec![SeatSetup::bot(level); 2], ..MatchOptions::default() };
    let mut played = Journal::new(options(Level::Hard).build().unwrap().into());
    (0..900).for_each(|_| played.push(resolve(played.state(), played.setup(), Inputs::AUTOPILOT)));
    assert!(played.inputs().iter().any(|inputs| inputs.0[0] != Input::AUTOPILOT));

    // If its bots ran, they would stand still.
    let relabelled = Journal::from_inputs(options(Level::Idle).build().unwrap().into(), played.inputs());
    let last = Replay::from_bytes(&relabelled.to_bytes()).unwrap().verify().unwrap();
    assert_eq!(last.checksum(), played.state().checksum());
}
