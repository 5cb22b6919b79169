//! The commands with no window, called as a user calls them, and the files that they read and write.

mod folder;

mod bad_input;
mod calls;
mod fuzz;
mod maps;
mod recorded;
mod replay_commands;
mod replay_format;
mod sim;
mod tournament;
