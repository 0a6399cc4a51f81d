//! Sets of numbers that are closed under adding a modulus.

/// The numbers that leave one of `residues` when divided by `modulus`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Residues {
    /// The least that describes the set.
    pub modulus: u64,
    /// Ascending.
    pub residues: Vec<u64>,
}

impl Residues {
    /// `residues` are ascending, and below `modulus`.
    pub(super) fn new(modulus: u64, residues: impl Iterator<Item = u64>) -> Self {
        let mut residues = Vec::from_iter(residues);
        let count = residues.len() as u64;
        let repeats = |&times: &u64| {
            let later = &residues[(count / times) as usize..];
            (modulus.is_multiple_of(times) && count.is_multiple_of(times))
                && (residues.iter().zip(later)).all(|(one, next)| next - one == modulus / times)
        };
        let Some(times) = (1..=count).rev().find(repeats) else {
            return Self {
                modulus: 1,
                residues,
            };
        };
        residues.truncate((count / times) as usize);
        Self {
            modulus: modulus / times,
            residues,
        }
    }

    /// The members in `low..=high`, in no particular order.
    pub(super) fn between(&self, low: u64, high: u64) -> impl Iterator<Item = u64> {
        self.residues.iter().flat_map(move |&residue| {
            let first = low + (self.modulus + residue - low % self.modulus) % self.modulus;
            let next = |number: &u64| number.checked_add(self.modulus);
            std::iter::successors(Some(first), next).take_while(move |&number| number <= high)
        })
    }
}
