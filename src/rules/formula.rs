//! One checked text, which can say what went wrong in it: a condition, a start or a query.

use itertools::Itertools;

use super::check::{Checker, Context, Needs};
use super::eval::{Evaluator, Judge, MAX_RANGE, Place};
use super::expr::{Expr, Fact, Fault};
use super::mistake::Mistake;
use super::parser::parse_expression;
use super::{Heap, Meter, describe};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Formula<T = Expr> {
    role: &'static str,
    pub text: String,
    pub body: T,
    pub needs: Needs,
}

impl<T> Formula<T> {
    /// Reads `text` with `read`, adding its new unknowns to `unknowns`.
    pub fn read(
        role: &'static str,
        text: &str,
        mut checker: Checker,
        read: impl FnOnce(&mut Checker) -> Result<T, Mistake>,
    ) -> Result<Self> {
        let body = read(&mut checker).map_err(|mistake| mistake.shown_in(role, text))?;
        Ok(Self {
            role,
            text: text.into(),
            body,
            needs: checker.needs,
        })
    }

    pub fn refuse(&self, mistake: Mistake) -> Error {
        mistake.shown_in(self.role, &self.text)
    }

    pub fn check_heaps(&self, heaps: usize) -> Result<()> {
        let (needed, word) = &self.needs.heaps;
        let message = match heaps {
            _ if heaps >= *needed => return Ok(()),
            0 => "a game made from a function has no heaps to speak of".into(),
            _ => format!("this needs {needed} heaps, but the start has {heaps}"),
        };
        Err(self.refuse(Mistake::new(word, message)))
    }

    /// The error for a `fault` at a position, where the unknowns `names` have `values`.
    #[cold]
    pub fn blame(&self, fault: Fault, at: &Place, names: &[String], values: &[Heap]) -> Error {
        let (error, what, advice): (fn(String) -> Error, _, _) = match fault {
            Fault::Passed(error) => return *error,
            Fault::Undefined(what) => (Error::Rule, *what, String::new()),
            Fault::Overflow => (
                Error::RuleLimit,
                "overflow",
                ": numbers must stay below the limit of 2**127. If the game is endless, bound the \
                 depth with max_moves="
                    .into(),
            ),
            Fault::LongRange => (
                Error::RuleLimit,
                "too long a range",
                format!(": the limit is {MAX_RANGE} numbers"),
            ),
        };
        let mut message = format!("{what} in {} \"{}\"", self.role, self.text);
        if at.heaps > 0 {
            message += &format!(" at the position {}", describe(at.position()));
        }
        if !names.is_empty() {
            let values = names
                .iter()
                .zip(values)
                .map(|(name, value)| format!("{name}={value}"));
            message += &format!(" with {}", values.format(", "));
        }
        error(message + &advice)
    }
}

impl Formula {
    pub fn parse(
        role: &'static str,
        text: &str,
        context: Context,
        unknowns: &mut Vec<String>,
    ) -> Result<Self> {
        let checker = Checker::new(context, unknowns);
        Self::read(role, text, checker, |checker| {
            checker.number(&parse_expression(text)?)
        })
    }

    #[inline]
    pub fn value(
        &self,
        at: &Place,
        names: &[String],
        values: &[Heap],
        meter: &mut Meter,
    ) -> Result<Heap> {
        let value = Evaluator::new(values, self.needs.locals, meter).number(&self.body, at);
        value.map_err(|fault| self.blame(fault, at, names, values))
    }
}

/// The heaps that a game starts from, each an expression in unknowns.
#[derive(Clone, Debug)]
pub struct Start {
    heaps: Vec<Formula>,
    unknowns: Vec<String>,
}

impl Start {
    /// Reads one text for each heap.
    pub fn parse(heaps: &[impl AsRef<str>]) -> Result<Self> {
        super::heap_rules::check_heap_count(heaps.len())?;
        let mut unknowns = Vec::new();
        let parse = |text| Formula::parse("start", text, Context::Start, &mut unknowns);
        let heaps = heaps.iter().map(AsRef::as_ref).map(parse).try_collect()?;
        Ok(Self { heaps, unknowns })
    }

    /// How many heaps there are.
    pub fn heaps(&self) -> usize {
        self.heaps.len()
    }

    /// The unknowns, in the order in which `values` are expected.
    pub fn unknowns(&self) -> &[String] {
        &self.unknowns
    }

    /// The size of one `heap`.
    pub fn heap(&self, heap: usize, values: &[Heap], meter: &mut Meter) -> Result<Heap> {
        self.heaps[heap].value(&Place::NOWHERE, &self.unknowns, values, meter)
    }

    /// The heap that is the `unknown` itself, if no other heap can depend on it.
    pub fn heap_named_by(&self, unknown: usize) -> Option<usize> {
        let depends = |heap: &&Formula| match heap.body {
            Expr::Unknown(index) => index == unknown,
            _ => heap.needs.mentions_unknown,
        };
        let dependent = self.heaps.iter().positions(|heap| depends(&heap));
        let heap = dependent.exactly_one().ok()?;
        matches!(self.heaps[heap].body, Expr::Unknown(_)).then_some(heap)
    }
}

/// A question about a position, such as `W2` or `L2 and not some(W1)`.
#[derive(Clone, Debug)]
pub struct Query {
    formula: Formula,
    unknowns: Vec<String>,
}

/// How a query is built, for those who put it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A label, or `over`.
    Fact(Fact),
    /// `some`, `every`, `not`, `and` or `or`, and what it applies to.
    Joined(&'static str, Vec<Shape>),
    /// Anything else, such as arithmetic.
    Other,
}

impl Query {
    /// Reads a query.
    pub fn parse(text: &str) -> Result<Self> {
        let mut unknowns = Vec::new();
        let formula = Formula::parse("the query", text, Context::Query, &mut unknowns)?;
        Ok(Self { formula, unknowns })
    }

    /// The unknowns, in the order in which `values` are expected.
    pub fn unknowns(&self) -> &[String] {
        &self.unknowns
    }

    /// Refuses a query that mentions more heaps than there are.
    pub fn check_heaps(&self, heaps: usize) -> Result<()> {
        self.formula.check_heaps(heaps)
    }

    /// Whether the query holds at `state`, which begins with `heaps` heaps.
    pub fn holds(
        &self,
        state: &[Heap],
        heaps: usize,
        values: &[Heap],
        judge: &mut dyn Judge,
        meter: &mut Meter,
    ) -> Result<bool> {
        self.check_heaps(heaps)?;
        let (formula, at) = (&self.formula, Place::new(state, heaps));
        let mut evaluator = Evaluator::new(values, formula.needs.locals, meter);
        evaluator.judge = Some(judge);
        match evaluator.number(&formula.body, &at) {
            Ok(value) => Ok(value != 0),
            Err(fault) => Err(formula.blame(fault, &at, &self.unknowns, values)),
        }
    }

    /// How the query is built.
    pub fn shape(&self) -> Shape {
        shape(&self.formula.body)
    }
}

fn shape(expr: &Expr) -> Shape {
    match expr {
        Expr::Fact(fact) => Shape::Fact(*fact),
        Expr::Some(query) => Shape::Joined("some", vec![shape(query)]),
        Expr::Every(query) => Shape::Joined("every", vec![shape(query)]),
        Expr::Not(query) => Shape::Joined("not", vec![shape(query)]),
        Expr::And(queries) => Shape::Joined("and", queries.iter().map(shape).collect()),
        Expr::Or(queries) => Shape::Joined("or", queries.iter().map(shape).collect()),
        _ => Shape::Other,
    }
}
