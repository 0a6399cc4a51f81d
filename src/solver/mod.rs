//! Colours and distances for anything that lists moves.
