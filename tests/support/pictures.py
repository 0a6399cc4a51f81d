"""Reading pictures back, as a stranger to the code that drew them would."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from xml.etree import ElementTree


@dataclass(eq=False)
class DotNode:
    attributes: dict
    edges: list = field(default_factory=list)  # Pairs of an edge's attributes and its target.

    @property
    def label(self):
        return self.attributes["label"]


def read_dot(text):
    """The numbered nodes of a DOT file, in order."""
    nodes = {}
    for source, target, rest in re.findall(r"^ *(\d+)(?: -> (\d+))?(.*)$", text, re.M):
        attributes = dict(re.findall(r'(\w+)="((?:\\.|[^"\\])*)"', rest))
        if target:
            nodes[source].edges.append((attributes, nodes[target]))
        else:
            nodes[source] = DotNode(attributes)
    return list(nodes.values())


def svg_texts(svg):
    texts = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [text.text.strip() for text in texts]


class Html(HTMLParser):
    """The tags, the text, and the table rows with each spanning cell repeated down its rows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.rows = set(), "", []
        self._spanning, self._height = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "tr":
            self._spanning = [(text, left - 1) for text, left in self._spanning if left > 1]
        elif tag == "td":
            self._height = int(dict(attributes).get("rowspan", 1))

    def handle_data(self, data):
        self.text += data
        if self._height:
            self._spanning.append((data, self._height))
            self._height = None

    def handle_endtag(self, tag):
        if tag == "tr":
            self.rows.append([text for text, _ in self._spanning])
