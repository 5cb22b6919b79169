//! The room server: it introduces machines to each other, and carries none of their play.
