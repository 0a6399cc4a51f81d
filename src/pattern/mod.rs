//! Proofs of periodicity, and piecewise-periodic colourings.
