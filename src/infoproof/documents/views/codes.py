"""A code table, its costs, what is wrong with its words, and its tree."""

from collections.abc import Sequence
from itertools import groupby

from infoproof.codes.constructions import surprisal
from infoproof.codes.tables import CodeTable
from infoproof.codes.words import digits_of
from infoproof.documents.model import Block, Cell, Code, Document, Fields, Figure, Items, Table, Text, Tree
from infoproof.documents.views.amounts import equation, exact_term, rounded
from infoproof.explaining.decimals import decimal, decimal_term
from infoproof.kernel.forms import Form
from infoproof.kernel.numeric import sign
from infoproof.kernel.reflection import to_term
from infoproof.kernel.values import Infinite
from infoproof.terms import Name, Phrase, Term, call, minus, phrase

SHOWN_ROWS, DRAWN_WORDS, LONGEST_WORD, LONGEST_SUM = 64, 40, 40, 8

_P, _Q, _L = Name("p"), Name("q"), Name("L")
_NONE, _MORE = "–", "…"


def code_document(table: CodeTable, lang: str, source: str | None = None, most_rows: int = SHOWN_ROWS) -> Document:
    """`source` is Python that makes the table again."""
    method = phrase(f"codes.method_{(table.method or 'own').replace('-', '_')}")
    lead = phrase("codes.lead" if table.q is None or table.method is None else "codes.lead_believed", method=method)
    blocks: list[Block] = [lead, rows_table(table, most_rows=most_rows)]
    if len(table.words) > most_rows:
        blocks.append(phrase("codes.rows_cut", shown=f"{most_rows:,}", count=f"{len(table.words):,}"))
    blocks += [costs(table), Items(remarks(table))]
    if (tree := code_tree(table)) is not None:
        blocks.append(Figure(tree, phrase("codes.tree")))
    return Document(method, (*blocks, Cell(source)) if source else tuple(blocks), lang)


def rows_table(table: CodeTable, names: Sequence[Text] | None = None, most_rows: int = SHOWN_ROWS) -> Table:
    """A row for each outcome. `names` stand in for the outcomes' labels."""
    chances = [table.p] if table.q is None else [table.p, table.q]
    believed = (_P, _Q)[len(chances) - 1]
    logarithm = call("log2", believed) if table.arity == 2 else call("log", believed, table.arity)
    header: tuple[Text, ...] = (
        phrase("codes.outcome"),
        *(_P, _Q)[: len(chances)],
        phrase("codes.surprisal", formula=call("neg", logarithm)),
        phrase("codes.word"),
        phrase("codes.length"),
    )
    rows = [
        (
            names[k] if names else _name(table, k),
            *(_probability(column[k]) for column in chances),
            _surprisal(chances[-1][k], table.arity),
            _word(table.words[k]),
            _NONE if table.lengths[k] is None else str(table.lengths[k]),
        )
        for k in range(min(len(table.words), most_rows))
    ]
    return Table(header, tuple(rows), f"l{'r' * len(chances)}rlr")


def costs(table: CodeTable) -> Fields:
    entropy, cross = table.in_digits(call("entropy", _P)), table.in_digits(call("cross_entropy", _P, _Q))
    pairs = [
        (phrase("codes.expected_length"), equation(table.expected_length, _L, *_length_sum(table))),
        (phrase("codes.entropy"), equation(table.entropy, entropy)),
    ]
    if table.q is not None:
        pairs.append((phrase("codes.cross_entropy"), equation(table.cross_entropy, cross)))
    pairs.append((phrase("codes.waste"), equation(table.waste, minus(_L, entropy))))
    if table.q is not None:
        pairs.append((phrase("codes.divergence"), equation(table.divergence, table.in_digits(call("KL", _P, _Q)))))
        if table.correction is not None:
            name = phrase("codes.correction" if table.method else "codes.correction_own")
            pairs.append((name, equation(table.correction, minus(_L, cross))))
    return Fields((*pairs, (phrase("codes.kraft"), equation(table.kraft_sum, Name("K")))))


def remarks(table: CodeTable) -> tuple[Phrase, ...]:
    """What the numbers mean: the unit, missing words, where the waste comes from, and how good the words are."""
    found = [phrase("codes.in_bits") if table.arity == 2 else phrase("codes.in_digits", arity=table.arity)]
    if table.unsendable:
        outcomes = _listed(table, table.unsendable)
        found.append(phrase("codes.believed_impossible" if table.method else "codes.no_word", outcomes=outcomes))
    elif table.q is not None and table.method and table.correction is not None:
        found.append(
            phrase(("codes.all_belief", "codes.rounding_costs", "codes.rounding_saves")[sign(table.correction)])
        )
    if table.method and "" in table.words:
        found.append(phrase("codes.certain"))
    if table.method is None:
        found += _decodability(table)
    if table.optimal:
        found.append(phrase("codes.optimal"))
    else:
        best = equation(table.shortest_length, _L)
        found.append(phrase("codes.not_in_the_running" if table.ambiguity else "codes.not_optimal", best=best))
    return tuple(found)


def code_tree(table: CodeTable, names: Sequence[Text] | None = None) -> Tree | None:
    """The words as paths from the root, or None if they are too many or too long to draw."""
    worded = [(word, k) for k, word in enumerate(table.words) if word is not None]
    if not 1 < len(worded) <= DRAWN_WORDS or max(table.lengths[k] or 0 for _, k in worded) > LONGEST_WORD:
        return None

    def subtree(paths: list[tuple[Sequence[str], int]], depth: int, edge: str) -> Tree:
        here = [k for path, k in paths if len(path) == depth]
        below = groupby(paths[len(here) :], key=lambda entry: entry[0][depth])
        children = tuple(subtree(list(group), depth + 1, digit) for digit, group in below)
        label = [part for k in here for part in (", ", names[k] if names else _name(table, k))][1:]
        return Tree(tuple(label) or "", children, edge, _word(table.words[here[0]]) if here else "")

    return subtree(sorted((tuple(digits_of(word)), k) for word, k in worded), 0, "")


def _decodability(table: CodeTable) -> list[Phrase]:
    if table.prefix_pair is None:
        return [phrase("codes.prefix_free")]
    first, second = (f"{_name(table, k)} = {_clipped(table.words[k] or '')}" for k in table.prefix_pair)
    found = [phrase("codes.not_prefix_free", first=Code(first), second=Code(second))]
    if table.ambiguity is None:
        return [*found, phrase("codes.decodable")]
    one, other = (f"({_listed(table, reading, 1000)})" for reading in table.ambiguity.readings)
    return [*found, phrase("codes.ambiguous", text=Code(table.ambiguity.text), one=one, other=other)]


def _length_sum(table: CodeTable) -> list[Term]:
    """The expected length written out, where that is short."""
    if not 1 < len(table.p) <= LONGEST_SUM or table.unsendable:
        return []
    chances = [exact_term(chance, 2) for chance in table.p]
    products = [call("*", chance, length or 0) for chance, length in zip(chances, table.lengths, strict=True) if chance]
    return [call("+", *products)] if len(products) == len(chances) else []


def _probability(chance: Form) -> Term:
    return exact_term(chance, 5) or decimal_term(decimal(chance, 4))


def _surprisal(chance: Form, arity: int) -> Term:
    value = surprisal(chance, arity)
    return to_term(value) if isinstance(value, Infinite) else rounded(value)[0]


def _word(word: str | None) -> Text:
    return _NONE if word is None else Code(_clipped(word)) if word else phrase("codes.empty_word")


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_WORD else text[: LONGEST_WORD - 1] + _MORE


def _name(table: CodeTable, outcome: int) -> str:
    """A label such as a space is shown in quotes, and a mere place as #0, lest it be taken for a word."""
    name = table.names[outcome]
    if isinstance(table.labels, range):
        return f"#{name}"
    return _clipped(name if name and name == name.strip() and name.isprintable() else repr(name))


def _listed(table: CodeTable, outcomes: Sequence[int], most: int = 10) -> str:
    return ", ".join([*(_name(table, k) for k in outcomes[:most]), *[_MORE] * (len(outcomes) > most)])
