"""`infoproof code`."""

from typing import Annotated

from cyclopts import Parameter

from infoproof.api import code_tables
from infoproof.cli.common import Formula, Json, Lang, Output, emit
from infoproof.codes.constructions import METHODS


def code(
    distribution: Annotated[
        Formula, Parameter(help='How often the outcomes occur: "(1/2, 1/4, 1/4)", "{a: 0.6, b: 0.4}", "counts(9, 5)".')
    ],
    /,
    *,
    believed: Annotated[str | None, Parameter(help="Build the code for this distribution instead.")] = None,
    method: Annotated[
        str | None, Parameter(help="huffman (the default), shannon or shannon-fano.", completer=lambda _: list(METHODS))
    ] = None,
    arity: Annotated[int | None, Parameter(help="The number of digits: 2, or as many as your words use.")] = None,
    words: Annotated[
        str | None,
        Parameter(help='Your own code to examine: "0, 10, 11" or "a: 0, b: 10, c: 11".', allow_leading_hyphen=True),
    ] = None,
    lang: Lang = "en",
    json: Json = False,
    output: Output = None,
) -> int:
    report = code_tables.code(distribution, believed, method=method, arity=arity, words=words, lang=lang)
    emit(report, json=json, output=output)
    return 0
