//! Text to tokens. The spellings of a sign, such as `≥` and `>=`, all give the same token.

use winnow::combinator::{alt, not, opt, preceded, repeat, terminated};
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{any, one_of, take_while};
use winnow::{Parser, Result};

use super::diagnostic::{Diagnostic, Span};
use super::{Heap, names};
use crate::{Message, message};

/// The most characters in one rule or query.
pub const MAX_LENGTH: usize = 10_000;

const KEYWORDS: [&str; 7] = ["and", "or", "not", "in", "for", "if", "else"];
const PAIRS: [&str; 7] = ["->", "**", "//", ">=", "<=", "==", "!="];
const SINGLES: [&str; 17] = [
    "+", "-", "*", "×", "/", "%", "<", ">", ",", "(", ")", "[", "]", "{", "}", ";", "=",
];

/// A word of a text.
#[derive(Clone, Debug)]
pub struct Token<'s> {
    /// What it is.
    pub word: Word<'s>,
    /// Where it stands in the text.
    pub span: Span,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word<'s> {
    /// Digits, in one group or several.
    Number(Heap),
    /// A name that is not a keyword.
    Name(&'s str),
    /// A sign or a keyword, in its plain spelling.
    Sign(&'static str),
    /// What the parser sees after the last token.
    End,
}

type Text<'s> = LocatingSlice<&'s str>;

/// The tokens of one rule or query.
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>, Diagnostic> {
    if let Some((offset, _)) = text.char_indices().nth(MAX_LENGTH) {
        let message = message!("text.too_long", limit = MAX_LENGTH);
        return Err(Diagnostic::past_limit(&(offset..offset), message));
    }
    scan(text)
}

/// The tokens of a text of any length.
pub fn scan(text: &str) -> Result<Vec<Token<'_>>, Diagnostic> {
    let token = alt((number, name, sign)).with_span();
    let token = preceded(spaces, token).map(|(word, span)| Token { word, span });
    let tokens: Vec<_> = repeat(0.., token).parse_next(&mut Text::new(text))?;
    match (0..tokens.len()).find_map(|index| stray_sign(&tokens, index)) {
        Some(mistake) => Err(mistake),
        None => Ok(tokens),
    }
}

/// The error for a `;` or a `=` that is no part of `; Name =`.
fn stray_sign(tokens: &[Token], index: usize) -> Option<Diagnostic> {
    use Word::{Name, Sign};
    let near = |offset| {
        let token = index
            .checked_add_signed(offset)
            .and_then(|at| tokens.get(at));
        token.map_or(Word::End, |token| token.word)
    };
    let message = match [-2, -1, 0, 1, 2, 3].map(near) {
        [_, _, Sign(";"), Name(_), Sign("="), _] | [Sign(";"), Name(_), Sign("="), ..] => {
            return None;
        }
        [
            _,
            _,
            Sign(";"),
            Name(name),
            Sign(sign @ ("+" | "-" | "*" | "//" | "%")),
            Sign("="),
        ] => {
            message!("hint.full_assignment", name, sign)
        }
        [_, _, Sign(";"), Name(name), ..] if names::is_unknown(name) || name == "their" => {
            message!("hint.after_semicolon")
        }
        [_, Name(name), Sign("="), ..] if names::is_unknown(name) => {
            message!("hint.assigns_after_heaps", cause = hint('='), name)
        }
        [_, _, Sign(";"), ..] => hint(';'),
        [_, _, Sign("="), ..] => hint('='),
        _ => return None,
    };
    Some(Diagnostic::new(&tokens[index].span, message))
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphabetic() || matches!(letter, '0'..='9' | '_')
}

fn is_space(letter: char) -> bool {
    // The last two are invisible, and come with text pasted from documents.
    letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}')
}

fn spaces<'s>(text: &mut Text<'s>) -> Result<&'s str, Diagnostic> {
    take_while(0.., is_space).parse_next(text)
}

/// Digits, which may be grouped as in `1_000` or `1 000`.
fn number<'s>(text: &mut Text<'s>) -> Result<Word<'s>, Diagnostic> {
    let digits = || take_while(1.., '0'..='9');
    let thousands = terminated(take_while(3, '0'..='9'), not(digits()));
    let group = alt((
        preceded('_', digits()),
        preceded(one_of(is_space), thousands),
    ));
    let grouped = (digits(), repeat::<_, _, (), _, _>(0.., group));
    let (written, span) = grouped.take().with_span().parse_next(text)?;
    let mut digits = written.chars().filter_map(|letter| letter.to_digit(10));
    let number = digits.try_fold(0, |number: Heap, digit| {
        number.checked_mul(10)?.checked_add(digit.into())
    });
    let too_large = || Diagnostic::past_limit(&span, message!("text.overflow"));
    number.map(Word::Number).ok_or_else(too_large)
}

fn name<'s>(text: &mut Text<'s>) -> Result<Word<'s>, Diagnostic> {
    let name = take_while(1.., is_in_name).parse_next(text)?;
    let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == name);
    Ok(keyword.map_or(Word::Name(name), Word::Sign))
}

fn sign<'s>(text: &mut Text<'s>) -> Result<Word<'s>, Diagnostic> {
    let start = text.current_token_start();
    let first = any.parse_next(text)?;
    let whole = match first {
        '≥' | '⩾' => Some(">="),
        '≤' | '⩽' => Some("<="),
        '≠' => Some("!="),
        '→' => Some("->"),
        _ => None,
    };
    let pair = preceded(spaces, any).verify_map(|second| spelled(&PAIRS, &[first, second]));
    let sign = match whole {
        None => opt(pair)
            .parse_next(text)?
            .or_else(|| spelled(&SINGLES, &[first])),
        whole => whole,
    };
    match sign {
        None => Err(Diagnostic::new(
            &(start..text.previous_token_end()),
            hint(first),
        )),
        Some(sign) => Ok(Word::Sign(sign)),
    }
}

fn spelled(signs: &[&'static str], letters: &[char]) -> Option<&'static str> {
    let plain = letters.iter().map(|&letter| match letter {
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '·' | '⋅' | '∙' | '∗' => '*',
        letter => letter,
    });
    (signs.iter().copied()).find(|sign| sign.chars().eq(plain.clone()))
}

fn hint(letter: char) -> Message {
    let advice = match letter {
        '=' => message!("hint.equals"),
        '^' | '²' | '³' => message!("hint.power"),
        '÷' | ':' => message!("hint.divide"),
        '&' => message!("hint.and"),
        '|' => message!("hint.or"),
        '!' | '~' => message!("hint.not"),
        '.' => {
            message!("hint.whole_numbers")
        }
        ';' => message!("hint.separate_moves"),
        _ => return message!("text.unexpected", letter = format!("{letter:?}")),
    };
    message!(
        "text.unexpected_with_hint",
        letter = format!("{letter:?}"),
        advice
    )
}
