//! `warren serve`: the room server alone.

use clap::Args;

use super::Failure;

#[derive(Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<(), Failure> {
    Err(Failure::WrongCall("this build has no room server".into()))
}
