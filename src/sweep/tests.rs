//! Every engine against the graph, which is their plain twin.

use std::num::NonZeroUsize;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::game::{Family, WithoutFacts};
use crate::notation::{NoRepeat, Notation, Query, Start, Statement};
use crate::solver::{Method, Methods};
use crate::testing::seeded;
use crate::{Job, Message, Result};

const GROWING: &[&str] = &[
    "+1",
    "+2",
    "+a",
    "+0",
    "*1",
    "*2",
    "*3",
    "+50%",
    "x -> x + k for k in (3, 4)",
    "x -> x + other % 3 + 1",
    "x -> x*x if x % 3",
    "x -> x + k for k in range(1, x) if x % k == 0",
    "x -> x + i*j for i in range(1, x) for j in range(i, 20, 7)",
    "x -> x + 12 // (x - 7) ** 2",
    "x -> max(x + 2, 2*x - 9) if not 3 < x <= 5",
];
const SHRINKING: &[&str] = &[
    "-1",
    "-2",
    "-a",
    "*0",
    "//1",
    "//2",
    "//3",
    "/2",
    "/3",
    "-25%",
    "x -> x - k*k for k in range(1, isqrt(x) + 1)",
    "x -> x - k for k in range(1, 30)",
    "x -> k for k in range(x // 2, x)",
    "x -> x - gcd(x, 6) if any(x % d == 0 for d in range(2, 5))",
    "x -> x - other",
    "x -> x % (other - 2)",
    "x -> abs(x - 3)",
];

fn texts(texts: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    select(texts.to_vec()).prop_map(String::from)
}

fn games() -> impl Strategy<Value = Statement> {
    let growing = texts(&["sum >= N", "largest > N", "not N > sum + 1"]).prop_map(Some);
    let shrinking = weighted(
        0.6,
        texts(&[
            "x <= N // 4",
            "sum < N // 2",
            "product <= N",
            "smallest == 0",
        ]),
    );
    let both_ways = (texts(GROWING), texts(SHRINKING)).prop_map(|(up, down)| vec![up, down]);
    let rules = prop_oneof![
        (vec(texts(GROWING), 1..4), growing),
        (vec(texts(SHRINKING), 1..4), shrinking),
        (both_ways, Just(Some("x == 0 or sum >= N".into()))),
    ];
    let loses = weighted(0.2, texts(&["sum > N + 3", "x % 2", "largest == 2"]));
    let legal = weighted(0.2, texts(&["x % 5 != 4", "sum not in range(3, 40, 4)"]));
    let no_repeat = weighted(0.2, select(vec![NoRepeat::Own, NoRepeat::Opponent]));
    let options = (
        proptest::bool::weighted(0.2),
        no_repeat,
        select(vec![0, 0, 0, 0, 1, 2]),
    );
    (rules, loses, legal, options).prop_map(
        |((moves, end), loses, legal, (misere, no_repeat, passes))| Statement {
            mover_loses_if: loses.filter(|_| end.is_some()),
            moves,
            end,
            legal,
            misere,
            no_repeat,
            passes,
            ..Statement::default()
        },
    )
}

/// Each answer, or `None` if it fails.
#[derive(Debug, PartialEq)]
struct Answers {
    labels: Option<(Vec<i8>, Vec<i32>, Vec<bool>)>,
    marks: Option<Vec<bool>>,
    grundy: Option<Vec<i64>>,
    summary: Option<Vec<i64>>,
}

fn filled<T: Clone + Default>(
    len: u128,
    fill: impl FnOnce(&mut [T]) -> Result<Methods>,
) -> Option<Vec<T>> {
    let mut items = vec![T::default(); len as usize];
    fill(&mut items).ok().map(|_| items)
}

fn answers(sweep: &Sweep, query: &Query) -> Answers {
    let (job, cells) = (Job::new(1 << 26, Some(NonZeroUsize::MIN)), sweep.cells());
    let (mut depths, mut open) = (vec![0; cells as usize], vec![false; cells as usize]);
    let colors = filled(cells, |colors| {
        sweep.analyze(
            &job,
            Labels {
                colors,
                depths: &mut depths,
                open: &mut open,
            },
        )
    });
    let rows = sweep.sets() * sweep.summary_width() as u128;
    Answers {
        labels: colors.map(|colors| (colors, depths, open)),
        marks: filled(cells, |found| sweep.find(&job, query, found)),
        grundy: filled(cells, |values| sweep.grundy(&job, values)),
        summary: filled(rows, |rows| sweep.summarize(&job, 0..sweep.sets(), rows)),
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_sweep_is_the_same_with_facts_and_without(
        statement in games(),
        start in select(vec![vec!["S"], vec!["S"], vec!["K", "S"], vec!["S", "K"], vec!["2", "K", "K + S"]]),
        sizes in prop_oneof![Just((0..14).collect()), vec(0..14_i64, 1..12)],
        thresholds in prop_oneof![Just((5..11).collect()), vec(0..18_i64, 1..3)],
        query in texts(&["W2", "L and x > 3", "some(L1) and not every(W)", "over or draw"]),
        max_moves in weighted(0.2, 0..4_u32),
    ) {
        let (start, query) = (Start::parse(&start)?, Query::parse(&query)?);
        let notation = Arc::new(Notation::parse(statement)?);
        let all: [(_, &[i64]); 4] = [("N", &thresholds), ("a", &[1, 4]), ("K", &[3, 0, 6]), ("S", &sizes)];
        let is_needed = |name: &str| notation.unknowns().iter().chain(start.unknowns()).any(|one| one == name);
        let axes: Vec<_> = (all.iter().filter(|(name, _)| is_needed(name)))
            .map(|&(name, values)| Axis { name, values: values.into() })
            .collect();
        let of = |family: &dyn Family| Sweep::new(family, &start, &axes, max_moves).map(|sweep| answers(&sweep, &query));
        prop_assert_eq!(of(&notation)?, of(&WithoutFacts(notation.clone()))?);
    }
}

fn method_of(moves: &[&str], end: Option<&str>, start: &[&str]) -> Message {
    let statement = Statement {
        moves: moves.iter().map(|&text| text.into()).collect(),
        end: end.map(Into::into),
        ..Statement::default()
    };
    let (notation, start) = (
        Arc::new(Notation::parse(statement).unwrap()),
        Start::parse(start).unwrap(),
    );
    let axes = [
        Axis {
            name: "N",
            values: Values::Range(50, 1, 9),
        },
        Axis {
            name: "S",
            values: Values::Range(1, 1, 200),
        },
    ];
    let sweep = Sweep::new(
        &notation,
        &start,
        &axes[1 - notation.unknowns().len()..],
        None,
    )
    .unwrap();
    let mut rows = vec![0; sweep.sets() as usize * sweep.summary_width()];
    sweep
        .summarize(&Job::default(), 0..sweep.sets(), &mut rows)
        .unwrap()
        .name()
}

#[test]
fn equal_rules_get_the_same_engine() {
    let arrows = [
        "x, y -> x + 1, y",
        "a, b -> a, 1 + b",
        "x, y -> x + x, y",
        "x, y -> x, y * 2",
    ];
    for (moves, end) in [
        (&["+1", "*2"][..], "y + x >= N"),
        (&["+1", "*2"], "not sum < N"),
        (&["+1", "*2"], "max(x, y) >= N"),
        (&arrows, "x >= N or y >= N"),
        (&["-1", "x -> x // 2 if x % 2 == 0"], "product <= N"),
    ] {
        assert_eq!(
            method_of(moves, Some(end), &["7", "S"]),
            Method::Table.name()
        );
    }
    for moves in [
        &["+1", "+50%"][..],
        &["x -> 1 + x", "x -> 3*x // 2 if not x % 2"],
    ] {
        assert_eq!(
            method_of(moves, Some("N <= x"), &["S"]),
            Method::Lanes.name()
        );
    }
    for take in [
        "x -> x - k for k in range(1, x + 1)",
        "x -> x - 1 - k for k in range(x)",
        "x -> x - k for k in range(500) if k <= x",
    ] {
        assert_eq!(method_of(&[take], None, &["S"]), Method::Sieve.name());
    }
    // Cycles get a table too, unless a move goes too far to be bounded.
    for (moves, method) in [
        (&["+7", "-3"][..], Method::Table),
        (&["+7", "-3", "x -> 2**x if x < 9"], Method::Graph),
    ] {
        let end = Some("x == 0 or x > 300");
        assert_eq!(method_of(moves, end, &["S"]), method.name(), "{moves:?}");
    }
}
