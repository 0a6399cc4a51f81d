//! Texts that are valid, but probably not what their author meant. Each slip is reported as a
//! warning of one line that names the fix. None changes how a text is read.

mod claims;
mod labels;
mod lint;

use claims::Claim;
use lint::{Lint, Place};

use super::diagnostic::{Diagnostic, excerpt, warning};
use super::expr::{Arithmetic, Clause, Expr, Sequence};
use super::formula::{Formula, Start};
use super::lexer::{Word, tokens};
use super::parser::{parse_expression, parse_move};
use super::syntax::{Node, Shorthand};
use super::{Condition, Move, Notation, Query, names};
use crate::{Error, Message, Result, message};

/// A generated list of moves may repeat one slip thousands of times.
const MOST_SLIPS: usize = 5;

const CONDITIONS: [Condition; 3] = [Condition::End, Condition::MoverLosesIf, Condition::Legal];

impl Notation {
    /// The slips that show in the rules alone.
    pub fn slips(&self) -> Vec<Message> {
        let in_moves = self.moves.iter().filter_map(|entry| {
            let lint = Lint::new(&entry.text, Place::Move, self.unknowns());
            Some(entry.warn(lint.of_move(&parse_move(&entry.text).ok()?)?))
        });
        let in_conditions = CONDITIONS.into_iter().filter_map(|condition| {
            let formula = self.condition(condition)?;
            formula.condition_slip(Place::Condition(condition), self.unknowns())
        });
        let mut slips: Vec<_> = in_moves.take(MOST_SLIPS).chain(in_conditions).collect();
        if slips.is_empty() {
            slips.extend(self.conditions_at_odds());
        }
        slips
    }

    /// The slips that show when winners are sought from a start of `heaps` heaps.
    /// `is_stated` is false if the user gave no start, so that one heap was assumed.
    pub fn slips_at_start(&self, heaps: usize, is_stated: bool) -> Vec<Message> {
        let of_heaps = match heaps {
            _ if self.splits() => None,
            1 if is_stated => None,
            1 => self.rule_for_several_heaps(),
            _ => self.ending_on_first_heap(),
        };
        let endless = self.never_ends().then_some(message!("slip.endless"));
        of_heaps.into_iter().chain(endless).collect()
    }

    fn conditions_at_odds(&self) -> Option<Message> {
        let end = self.condition(Condition::End)?;
        let (ended, shown) = (Claim::of(&end.body, true), excerpt(&end.text));
        let never_with_end =
            |formula: &Formula, truth| Claim::of(&formula.body, truth).excludes(&ended);
        if let Some(loses) = self.condition(Condition::MoverLosesIf) {
            if never_with_end(loses, true) {
                return Some(loses.warn(message!(
                    "slip.never_loses",
                    shown,
                    wider = widened(end, loses)
                )));
            }
            if never_with_end(loses, false) {
                return Some(loses.warn(message!("slip.always_loses", shown)));
            }
        }
        let legal = self.condition(Condition::Legal)?;
        never_with_end(legal, true).then(|| legal.warn(message!("slip.end_is_illegal", shown)))
    }

    fn rule_for_several_heaps(&self) -> Option<Message> {
        let is_plural =
            |name: &str| names::meaning(&names::MEASURES, name).is_some() || name == "other";
        let message = message!("slip.several_heaps");
        let mut conditions = CONDITIONS
            .into_iter()
            .filter_map(|which| self.condition(which));
        if let Some(formula) = conditions.find(|formula| formula.has_name(is_plural)) {
            return Some(formula.warn(message));
        }
        let entry = self.moves.iter().find(|entry| entry.has_name(is_plural))?;
        Some(entry.warn(message))
    }

    fn ending_on_first_heap(&self) -> Option<Message> {
        let sees_more = |name: &str| {
            names::HEAPS[1..].contains(&name) || names::meaning(&names::MEASURES, name).is_some()
        };
        let end = self.condition(Condition::End)?;
        (end.needs.heaps.0 > 0 && !end.has_name(sees_more))
            .then(|| end.warn(message!("slip.first_heap")))
    }

    fn moves_of_each_player(&self) -> [&[Formula<Move>]; 2] {
        match self.statement().petya_moves {
            Some(count) => self.moves.split_at(count.min(self.moves.len())).into(),
            None => [&self.moves; 2],
        }
    }

    /// Whether nothing but being stuck ends the game, and nobody is ever stuck.
    fn never_ends(&self) -> bool {
        let statement = self.statement();
        let is_always_open = |entry: &&Formula<Move>| match &entry.body {
            Move::Shorthand(Shorthand::Add, amount) => is_positive(amount),
            Move::Shorthand(Shorthand::Subtract, amount) => statement.signed && is_positive(amount),
            Move::Shorthand(Shorthand::Multiply, factor) => {
                is_positive(factor) && *factor != Expr::Number(1) && self.moves.iter().all(grows)
            }
            Move::Shorthand(..) => false,
            _ => grows(entry),
        };
        let barred = usize::from(statement.no_repeat.is_some());
        statement.end.is_none()
            && !self.splits()
            && statement.legal.is_none()
            && self
                .moves_of_each_player()
                .iter()
                .all(|moves| moves.iter().filter(is_always_open).count() > barred)
    }
}

/// Whether a move has no filter, and only adds or multiplies.
fn grows(entry: &Formula<Move>) -> bool {
    let is_fixed_loop = |clause: &Clause| match clause {
        Clause::For(_, Sequence::Listed(rows)) => rows.iter().flatten().all(is_positive),
        Clause::For(_, Sequence::Range([Expr::Number(1..), Expr::Number(_), _])) => true,
        _ => false,
    };
    let is_larger = |heap: &Expr| matches!(heap, Expr::Arithmetic(..)) && is_positive(heap);
    match &entry.body {
        Move::Shorthand(Shorthand::Add | Shorthand::Multiply, amount) => is_positive(amount),
        Move::OneHeap(heap, clauses) => is_larger(heap) && clauses.iter().all(is_fixed_loop),
        Move::AllHeaps(heaps, clauses, _) => {
            heaps.iter().any(is_larger)
                && heaps.iter().all(is_positive)
                && clauses.iter().all(is_fixed_loop)
        }
        _ => false,
    }
}

/// Whether `expr` is positive, given that heaps, unknowns and loops' variables are.
fn is_positive(expr: &Expr) -> bool {
    match expr {
        Expr::Number(number) => *number > 0,
        Expr::Unknown(_) | Expr::Local(_) | Expr::Heap(_) | Expr::Acted | Expr::Other => true,
        Expr::Arithmetic(first, rest) => {
            is_positive(first)
                && rest.iter().all(|(operator, operand)| {
                    matches!(operator, Arithmetic::Add | Arithmetic::Multiply)
                        && is_positive(operand)
                })
        }
        _ => false,
    }
}

/// An `end` that holds where the losing condition does too.
fn widened(end: &Formula, loses: &Formula) -> String {
    let tree = end.tree();
    let one_bound = tree.and_then(|tree| lint::without_far_bound(&end.text, &tree, &loses.tree()?));
    one_bound.unwrap_or_else(|| format!("{} or {}", excerpt(&end.text), excerpt(&loses.text)))
}

impl Start {
    /// The slips in the heaps of a start.
    pub fn slips(&self) -> Vec<Message> {
        let slips = self.heaps.iter().filter_map(|heap| {
            let lint = Lint::new(&heap.text, Place::Start, self.unknowns());
            Some(heap.warn(lint.of_item(&heap.tree()?)?))
        });
        slips.take(MOST_SLIPS).collect()
    }
}

impl Query {
    /// The first slip in the query.
    pub fn slip(&self) -> Option<Message> {
        self.formula.condition_slip(Place::Query, self.unknowns())
    }

    /// Refuses a mistyped label such as `Q2`: an unknown that stands where a condition should,
    /// and is not among the names that are `given` values.
    pub fn check_labels(&self, given: &[String]) -> Result<()> {
        let missing = |name: &str| {
            self.unknowns().iter().any(|unknown| unknown == name)
                && !given.iter().any(|given| given == name)
        };
        if !self.unknowns().iter().any(|name| missing(name)) {
            return Ok(());
        }
        let tree = self.formula.tree();
        let Some((name, span)) = tree.as_ref().and_then(|tree| labels::stray(tree, &missing))
        else {
            return Ok(());
        };
        let depth = name.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let message = message!("name.no_label", name, depth);
        let Formula { role, text, .. } = &self.formula;
        Err(Error::Parameter(
            Diagnostic::new(span, message).with_caret(role, text),
        ))
    }
}

impl<T> Formula<T> {
    fn warn(&self, message: Message) -> Message {
        warning(&self.role, &self.text, message)
    }

    fn has_name(&self, test: impl Fn(&str) -> bool) -> bool {
        // Most texts lack the letters, and need no reading.
        if !self
            .text
            .split(|letter: char| !letter.is_alphabetic())
            .any(&test)
        {
            return false;
        }
        let tokens = tokens(&self.text).unwrap_or_default();
        let next_words = tokens
            .iter()
            .skip(1)
            .map(|token| token.word)
            .chain([Word::End]);
        tokens.iter().zip(next_words).any(|(token, next)| {
            // Before a bracket, `sum` is the function.
            matches!(token.word, Word::Name(name) if test(name) && next != Word::Sign("("))
        })
    }
}

impl Formula {
    fn tree(&self) -> Option<Node> {
        parse_expression(&self.text).ok()
    }

    fn condition_slip(&self, place: Place, unknowns: &[String]) -> Option<Message> {
        let slip = Lint::new(&self.text, place, unknowns).of_condition(&self.tree()?);
        let impossible = || {
            Claim::of(&self.body, true)
                .is_impossible()
                .then_some(message!("slip.contradiction"))
        };
        Some(self.warn(slip.or_else(impossible)?))
    }
}
