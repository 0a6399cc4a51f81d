//! Text, to a syntax tree, to checked rules that list the moves of a position.
