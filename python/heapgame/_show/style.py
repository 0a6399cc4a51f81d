"""The colours and words that all pictures share."""

from heapgame._color import Color
from heapgame._language import Catalogue, catalogue

# Blue and orange from Okabe and Ito's palette differ in hue and in lightness for every reader.
SOLID = {Color.PETYA: "#0072b2", Color.VANYA: "#e69f00", Color.NONE: "#555555"}
# Backgrounds for text in INK. Stating both keeps it readable on light and dark pages.
TINT = {Color.PETYA: "#b5d9f0", Color.VANYA: "#fde3a7", Color.NONE: "#e6e6e6"}
INK = "#1a1a1a"

LONGEST_TEXT = 60


def words(lang: object) -> Catalogue:
    return catalogue("heapgame._show", lang)


def key(color: Color) -> str:
    """What the catalogues call a colour."""
    return color.name.lower()


def label_text(label: str, lang: str) -> str:
    """A label as tables write it.

    >>> label_text("W2", "ru"), label_text("L1", "ru"), label_text("L1", "en")
    ('В2', '×1', 'L1')
    """
    say = words(lang)
    return say(f"label.{label[0]}", k=label[1:]) if label[0] in "WL" else say(f"label.{label}")


def label_color(label: str) -> Color:
    return {"W": Color.PETYA, "L": Color.VANYA}.get(label[0], Color.NONE)


def one_line(value: object, longest: int = LONGEST_TEXT) -> str:
    """Users' text as one short line, with what cannot be printed spelt out.

    >>> print(one_line("a\\tb"), one_line(10**9, 5))
    a\\tb 1000…
    """
    try:
        text = str(value)
    except ValueError:  # Python refuses to write out an integer of thousands of digits.
        text = f"<huge {type(value).__name__}>"
    if len(text) > longest:
        text = text[: longest - 1] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
