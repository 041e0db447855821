"""Documents that use every block of the model, and others that try hard not to fit or not to stay text."""

from fractions import Fraction
from math import inf, log

from infoproof.documents.model import (
    Bar,
    Bars,
    Block,
    Cell,
    Chapter,
    Code,
    Curve,
    Document,
    Emphasis,
    Equation,
    Fields,
    Figure,
    Heading,
    Items,
    Level,
    Listing,
    Mark,
    Marker,
    Paragraph,
    Plot,
    Preset,
    Reference,
    Statement,
    Strong,
    Table,
    Tree,
    Widget,
)
from infoproof.documents.texts import prose
from infoproof.notation import parse
from infoproof.terms import Chain, Line, Name, Vector, number, phrase

HOSTILE = r"a_b & 50% #1 <b>$x$ \end{document} *[y](z)* `~^|"
HALF = Fraction(1, 2)


def chain(start, *steps):
    return Chain(parse(start), tuple(Line(relation, parse(term), reason) for relation, term, reason in steps))


def widget(label="Even") -> Widget:
    thirds = (Fraction(1, 3),) * 3
    presets = (
        Preset(label, (HALF, HALF), (Fraction(1, 4), Fraction(3, 4)), (label, "b")),
        Preset("Gap", (HALF, HALF, Fraction(0)), thirds, unit="nats"),
        Preset("Blind", thirds, (HALF, HALF, Fraction(0))),
    )
    return Widget(presets, label)


def figures(label) -> tuple[Figure, ...]:
    loss = Curve(label, tuple((k / 50, -0.7 * log(k / 50) - 0.3 * log(1 - k / 50)) for k in range(1, 50)))
    plot = Plot((loss,), parse("q"), label, (Level(prose("floor $H(p)$"), 0.611),), (Marker(label, 0.7, 0.611),))
    tail = Plot((Curve("", ((1e-6, 14), (1e-3, 7), (1, 0), (2, inf))),), parse("q"), parse("-ln(q)"), log_x=True)
    bars = Bars((parse("H(p)"), parse("KL(p||q)")), (Bar(label, (1.75, 0.25)), Bar("b", (1, inf))), "bits")
    inner = Tree("", (Tree("b", (), "0", parse("1/4")), Tree(label, (), "1")), "1")
    tree = Tree("root", (Tree("a", (), label, "note"), inner), note="9 / 5")
    return Figure(plot, label, "loss"), Figure(tail), Figure(bars, label), Figure(tree, label)


def every_block(label) -> tuple[Block, ...]:
    reason = phrase("document.theorem", number=label)
    split = chain(
        "H(p, q)",
        ("=", "sum(-p[i] * log(p[i]) + p[i] * log(p[i]/q[i]), i)", reason),
        ("=", "H(p) + KL(p||q)", None),
        (">=", "H(p)", phrase("document.standing_computed")),
    )
    rows = ((label, parse("H(X|Y)"), Mark("proved")), (Code(label), parse("KL(p||q) + 1/2"), Mark("refuted")))
    return (
        Heading(label, label="first"),
        Paragraph((label, " ", Emphasis(label), " ", Strong(label), " ", Code(label), " ", Reference("split"))),
        Paragraph((Vector((number(1),), (Name(label),)), " ", Reference("bound"), " ", Reference("loss"))),
        Statement("theorem", (Equation(parse("H(p, q) >= H(p)"), "bound"),), "proved", label, (split,), "split"),
        Cell("import infoproof"),
        Statement("problem", (Paragraph(label),), "computed", proof=(Equation(split, numbered=True),), number="8"),
        Heading(label, 2),
        Table((label, "b", "c"), rows, "lrc", (("total", "1"),), label),
        Items((label, Mark("rounded"), Mark("unknown"), Mark("skipped"), Mark("error"))),
        Items((label, label), ordered=True),
        Fields(((label, label), ("", parse("p = (1/2, 1/2)")), ("unit", "bits"))),
        Listing(f"{label}\n```\n\n  indented", "text"),
    )


def book(label, lang="en") -> Document:
    second = (Paragraph((Reference("one"), ", ", Reference("first"))), *figures(label), widget(label))
    return Document(label, (Chapter(label, every_block(label), "one"), Chapter("Figures", second)), lang, label)


def oversized() -> Document:
    many = " + ".join(f"{k}/997 * log2({k}/997)" for k in range(1, 16))
    vector = "p = (" + ", ".join(f"{k}/997" for k in range(1, 41)) + ")"
    huge = f"{7**300}/{11**200}"
    wordy = phrase("document.theorem", number="with a reason that goes on and on " * 6)
    tree = Tree("leaf")
    for depth in range(40):
        tree = Tree(f"node {depth}", (Tree("leaf", edge="no"), tree._replace(edge="yes")))
    blocks = (
        Equation(chain(many, ("=", many, wordy), ("<", huge, wordy), ("=", "1", None)), numbered=True),
        chain("H(p)", ("=", "1/2 + 1/2", wordy), ("=", "1", wordy)),
        *(Equation(parse(text), numbered=True) for text in (f"{many} = {many}", vector, f"({many})/({many})")),
        Paragraph((parse(vector), " ", "w" * 200, " ", Code("x" * 200))),
        Table(tuple(f"column {k}" for k in range(24)), (tuple(parse(f"{k}/997") for k in range(24)),) * 3),
        Table(("a", "b", "c"), (("word " * 30, parse(many), "m" * 70), *[("1", "2", "3")] * 60), caption="long"),
        Table((), ((Mark("rounded"), "word " * 40),)),
        Fields((("name " * 12, "value " * 40), ("short", parse(many)))),
        Listing("y" * 300),
        Equation(parse("x = " + "1234567890" * 400)),
        Figure(tree, "deep"),
    )
    return Document("A title that is far too long for one line " * 3, blocks)
