//! What happens in a room, and what can go wrong there.
