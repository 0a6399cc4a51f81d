//! Rules as arithmetic in a normal form, in which spelling no longer matters.
//!
//! `x + y >= 9` and `not (9 > y + x)` are the same [`Term`]. A term has no loops, no names and no
//! errors, and equal terms are stored once. Each knows the range of its values, and one whose range
//! is a single number is that number. A condition is a term whose value is 0 or 1.

mod build;
mod interval;
mod linear;
mod proof;

use std::borrow::Borrow;

use rustc_hash::FxHashMap;

pub use interval::Interval;
pub(crate) use linear::Linear;
pub(crate) use proof::Slope;

use crate::notation::Heap;

/// A node's number. Its operands have smaller numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(crate) struct Term(u32);

impl Term {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(Heap),
    /// A number that is given on evaluation, such as a heap.
    Input(usize),
    /// The turn of the loop at this depth: from 0 to below the term.
    Counter(usize, Term),
    /// `rest + atom * factor`. A sum is a chain of these, in the order of its atoms.
    AddScaled(Term, Term, Heap),
    Binary(Operation, Term, Term),
    /// `if condition { then } else { otherwise }`
    Select(Term, Term, Term),
    /// An item of one of the lists that are given on evaluation.
    Lookup(usize, Term),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Multiply,
    Divide,
    Remainder,
    Power,
    /// Of the first operand.
    Root,
    /// Of the first operand.
    IsPrime,
    Gcd,
    Xor,
    Min,
    Max,
    AtLeast,
    Equal,
    /// `Equal`, of numbers that need no more than 32 bits.
    SameIndex,
}

impl Node {
    /// The terms that its value is computed from.
    pub fn operands(self) -> impl Iterator<Item = Term> {
        let operands = match self {
            Self::Constant(_) | Self::Input(_) | Self::Counter(..) => [None; 3],
            Self::Lookup(_, index) => [Some(index), None, None],
            Self::AddScaled(one, other, _) | Self::Binary(_, one, other) => {
                [Some(one), Some(other), None]
            }
            Self::Select(condition, then, otherwise) => [condition, then, otherwise].map(Some),
        };
        operands.into_iter().flatten()
    }
}

impl Operation {
    fn range(self, left: Interval, right: Interval) -> Interval {
        match self {
            Self::Multiply => left.times(right),
            Self::Divide => left.quotient(right),
            Self::Remainder => left.remainder(right),
            Self::Power => left.power(right),
            Self::Root => left.root(),
            Self::IsPrime => left.is_prime(),
            Self::Xor => left.xor(right),
            Self::Gcd => left.gcd(right),
            Self::Min => Interval::new(left.low.min(right.low), left.high.min(right.high)),
            Self::Max => Interval::new(left.low.max(right.low), left.high.max(right.high)),
            Self::AtLeast => left.at_least(right),
            Self::Equal | Self::SameIndex => left.equal(right),
        }
    }
}

/// The store of terms.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    nodes: Vec<Node>,
    ranges: Vec<Interval>,
    known: FxHashMap<Node, Term>,
    /// The range of each input.
    inputs: Vec<Interval>,
    /// Whether a factor has overflowed, so that some terms are wrong.
    has_overflowed: bool,
}

impl Default for Terms {
    fn default() -> Self {
        const USUAL_SIZE: usize = 56;
        let mut terms = Self {
            nodes: Vec::with_capacity(USUAL_SIZE),
            ranges: Vec::with_capacity(USUAL_SIZE),
            known: FxHashMap::with_capacity_and_hasher(USUAL_SIZE, Default::default()),
            inputs: Vec::new(),
            has_overflowed: false,
        };
        for value in [0, 1] {
            terms.nodes.push(Node::Constant(value));
            terms.ranges.push(Interval::point(value));
        }
        terms
    }
}

impl Terms {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, term: Term) -> Node {
        self.nodes[term.index()]
    }

    pub fn range(&self, term: Term) -> Interval {
        self.ranges[term.index()]
    }

    pub fn ranges(&self) -> &[Interval] {
        &self.ranges
    }

    pub fn inputs(&self) -> &[Interval] {
        &self.inputs
    }

    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    pub fn value(&self, term: Term) -> Option<Heap> {
        match self.node(term) {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn constant(&mut self, value: Heap) -> Term {
        match value {
            0 | 1 => Term(value as u32),
            _ => self.store(Node::Constant(value), Interval::point(value)),
        }
    }

    /// The next input. They are numbered in the order of these calls.
    pub fn input(&mut self, range: Interval) -> Term {
        self.inputs.push(range);
        self.intern(Node::Input(self.inputs.len() - 1))
    }

    /// The item at `index` of a list whose items lie in `range`.
    pub fn lookup(&mut self, list: usize, index: Term, range: Interval) -> Term {
        match range.only() {
            Some(value) => self.constant(value),
            None => self.store(Node::Lookup(list, index), range),
        }
    }

    /// Whether two numbers differ, if both are known to fit in 32 bits whatever their ranges say.
    pub fn differ_as_indices(&mut self, left: Term, right: Term) -> Term {
        let is_same = self.store(
            Node::Binary(Operation::SameIndex, left, right),
            Interval::new(0, 1),
        );
        self.not(is_same)
    }

    /// All that `roots` are computed from, and themselves, in order. With `through_loops`, also
    /// what the lengths of their loops are computed from.
    pub fn cone(&self, roots: &[Term], through_loops: bool) -> Vec<Term> {
        let last = roots.iter().max().map_or(0, |root| root.0);
        let mut is_needed = vec![false; last as usize + 1];
        roots.iter().for_each(|root| is_needed[root.index()] = true);
        let mut cone = Vec::with_capacity(is_needed.len());
        for term in (0..=last).rev().map(Term) {
            if is_needed[term.index()] {
                cone.push(term);
                match self.node(term) {
                    Node::Counter(_, count) => is_needed[count.index()] |= through_loops,
                    node => (node.operands()).for_each(|operand| is_needed[operand.index()] = true),
                }
            }
        }
        cone.reverse();
        cone
    }

    /// Works out the `ranges` of a `cone` again, for narrower `inputs`, and with the outer loops
    /// at these `turns`.
    pub fn narrow(
        &self,
        cone: impl IntoIterator<Item = impl Borrow<Term>>,
        inputs: &[Interval],
        turns: &[Heap],
        ranges: &mut [Interval],
    ) {
        for term in cone.into_iter().map(|term| *term.borrow()) {
            ranges[term.index()] = match self.node(term) {
                Node::Lookup(..) | Node::Constant(_) => continue,
                Node::Counter(depth, _) if depth < turns.len() => Interval::point(turns[depth]),
                node => range_of(node, inputs, ranges),
            };
        }
    }

    /// The ranges of all terms for narrower `inputs`.
    pub fn ranges_within(&self, inputs: &[Interval]) -> Vec<Interval> {
        let (mut ranges, all) = (self.ranges.clone(), 0..self.len() as u32);
        self.narrow(all.map(Term), inputs, &[], &mut ranges);
        ranges
    }

    fn intern(&mut self, node: Node) -> Term {
        if let Some(&term) = self.known.get(&node) {
            return term;
        }
        let range = range_of(node, &self.inputs, &self.ranges);
        match range.only() {
            Some(value) => self.constant(value),
            None => self.store(node, range),
        }
    }

    fn store(&mut self, node: Node, range: Interval) -> Term {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.ranges.push(range);
            Term(self.nodes.len() as u32 - 1)
        })
    }
}

fn range_of(node: Node, inputs: &[Interval], ranges: &[Interval]) -> Interval {
    let range = |term: Term| ranges[term.index()];
    match node {
        Node::Constant(value) => Interval::point(value),
        Node::Input(index) => inputs[index],
        Node::Counter(_, count) => {
            Interval::new(0, range(count).plus(Interval::point(-1)).high.max(0))
        }
        Node::AddScaled(rest, Term::ONE, amount) => range(rest).plus(Interval::point(amount)),
        Node::AddScaled(rest, atom, factor) => {
            range(rest).plus(range(atom).times(Interval::point(factor)))
        }
        Node::Binary(Operation::Multiply, left, right) if left == right => {
            let square = range(left).times(range(left));
            Interval::new(square.low.max(0), square.high)
        }
        Node::Binary(operation, left, right) => operation.range(range(left), range(right)),
        Node::Select(condition, then, otherwise) => match range(condition) {
            Interval::TRUE => range(then),
            Interval::FALSE => range(otherwise),
            _ => range(then).hull(range(otherwise)),
        },
        Node::Lookup(..) => Interval::ALL,
    }
}
