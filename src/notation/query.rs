//! Queries about a position, and exam questions, which pick among the starts that a query finds.

use itertools::Itertools;

use super::check::{Checker, Context, Needs};
use super::diagnostic::{Diagnostic, excerpt};
use super::expr::{Expr, Fact};
use super::formula::Formula;
use super::{Variable, names};
use crate::{Error, Message, Result, message};

const ROLE: Message = message!("role.query");

/// A condition on a position and its future, such as `W2` or `L2 and not some(W1)`.
#[derive(Clone, Debug)]
pub struct Query {
    pub(crate) formula: Formula,
    unknowns: Vec<String>,
}

/// How a query is built from labels, for code that puts it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A label, or `over`.
    Fact(Fact),
    /// A word, and the queries that it applies to.
    Joined(Join, Vec<Shape>),
    /// Anything else, such as a comparison of heaps.
    Other,
}

/// A word that makes a query from other queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the words of the notation")]
pub enum Join {
    Some,
    Every,
    Not,
    And,
    Or,
}

impl Join {
    const WORDS: [(&str, Self); 5] = [
        ("some", Self::Some),
        ("every", Self::Every),
        ("not", Self::Not),
        ("and", Self::And),
        ("or", Self::Or),
    ];

    /// Its word in the notation.
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

impl Query {
    /// Reads a query. Until it is read [`with_variables`](Self::with_variables), they are unknowns.
    pub fn parse(text: &str) -> Result<Self> {
        if let Some((head, _)) = text.split_once(':')
            && Pick::resembles(head)
        {
            let pick = head.trim();
            let message = message!("query.pick", pick);
            return Err(Diagnostic::new(&(0..head.len() + 1), message).shown_in(&ROLE, text));
        }
        let mut unknowns = Vec::new();
        let formula = Formula::parse(ROLE, text, Checker::new(Context::Query, &mut unknowns))?;
        Ok(Self { formula, unknowns })
    }

    /// The same query about a game that declares these `variables`.
    pub fn with_variables(&self, variables: &[Variable]) -> Result<Self> {
        let reads_the_same = variables.is_empty() && !self.text().contains("their");
        if self.text().is_empty() || reads_the_same {
            return Ok(self.clone());
        }
        let mut unknowns = Vec::new();
        let checker = Checker::new(Context::Query, &mut unknowns).with_variables(variables);
        let formula = Formula::parse(ROLE, self.text(), checker)?;
        Ok(Self { formula, unknowns })
    }

    /// The query that holds everywhere. A sweep finds with it the starts that have not ended.
    pub fn always() -> Self {
        Self::built(Expr::Number(1))
    }

    /// No text is kept, since only arithmetic can raise an error that quotes it.
    fn built(body: Expr) -> Self {
        let formula = Formula {
            role: ROLE,
            text: String::new(),
            body,
            needs: Needs::default(),
        };
        Self {
            formula,
            unknowns: Vec::new(),
        }
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.formula.text
    }

    /// The unknowns, in the order in which `values` are expected.
    pub fn unknowns(&self) -> &[String] {
        &self.unknowns
    }

    /// Refuses a query that mentions more heaps than there are.
    pub fn check_heaps(&self, heaps: usize) -> Result<()> {
        self.formula.check_heaps(heaps)
    }

    /// How the query is built.
    pub fn shape(&self) -> Shape {
        Shape::of(&self.formula.body)
    }
}

impl Shape {
    fn of(expr: &Expr) -> Self {
        match expr {
            Expr::Fact(fact) => Self::Fact(*fact),
            Expr::Some(query) => Self::Joined(Join::Some, vec![Self::of(query)]),
            Expr::Every(query) => Self::Joined(Join::Every, vec![Self::of(query)]),
            Expr::Not(query) => Self::Joined(Join::Not, vec![Self::of(query)]),
            Expr::And(queries) => Self::Joined(Join::And, queries.iter().map(Self::of).collect()),
            Expr::Or(queries) => Self::Joined(Join::Or, queries.iter().map(Self::of).collect()),
            _ => Self::Other,
        }
    }
}

/// Which of the values that meet a query an exam question asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The least.
    Min,
    /// The greatest.
    Max,
    /// Both, where there are exactly two.
    Two,
    /// The two least.
    TwoMin,
    /// The two greatest.
    TwoMax,
    /// The least and the greatest.
    MinMax,
    /// All of them.
    All,
    /// How many there are.
    Count,
}

impl Pick {
    const WORDS: [(&str, Self); 8] = [
        ("min", Self::Min),
        ("max", Self::Max),
        ("two", Self::Two),
        ("two-min", Self::TwoMin),
        ("two-max", Self::TwoMax),
        ("min-max", Self::MinMax),
        ("all", Self::All),
        ("count", Self::Count),
    ];

    /// Its word before the colon.
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    fn named(text: &str) -> Option<Self> {
        names::meaning(&Self::WORDS, &text.trim().to_lowercase().replace('_', "-"))
    }

    /// Whether `text` is a pick, or a longer word that begins like one, such as "minimum".
    fn resembles(text: &str) -> bool {
        let text = text.trim().to_lowercase();
        text.chars().all(|c| c.is_alphabetic() || "-_".contains(c))
            && Self::WORDS.iter().any(|(word, _)| text.starts_with(word))
    }
}

/// An exam question: `min: W2`, or a bare query.
#[derive(Clone, Debug)]
pub struct Question {
    /// What stands before the colon.
    pub pick: Option<Pick>,
    /// What stands after it.
    pub query: Query,
}

impl Question {
    /// Reads a question.
    pub fn parse(text: &str) -> Result<Self> {
        let (head, query) = text.rsplit_once(':').unwrap_or(("", text));
        let pick = Pick::named(head);
        if pick.is_none() && !head.trim().is_empty() {
            let picks = Pick::WORDS.iter().map(|(word, _)| word).join(", ");
            let message = message!("query.no_such_pick", text = excerpt(text), picks);
            return Err(Error::Parameter(message));
        }
        let query = Query::parse(query.trim())?;
        Ok(Self { pick, query })
    }
}
