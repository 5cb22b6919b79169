//! Real connections to the other machines of a room.
