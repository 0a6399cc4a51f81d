//! Who wins.

/// The player who can force a win when the game starts at a position. Petya moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(i8)]
pub enum Color {
    /// The player to move wins.
    Petya = 1,
    /// The player to move loses.
    Vanya = -1,
    /// Neither player is known to win.
    None = 0,
}
