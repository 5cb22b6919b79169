//! The cup's own logic: its draw, places, points and champions. `window/` and `online/` play it on the sofa and in a room.

mod evening;
mod places;
mod schedule;
mod table;
mod whole_cups;
