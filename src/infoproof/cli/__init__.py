"""The command line: arguments in, a document or JSON out. Each command's module loads only when it runs."""

import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper

from cyclopts import App, CycloptsError, UnusedCliTokensError

import infoproof
from infoproof.terms import InputError

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141

COMMANDS = {
    "eval": ("values:evaluate", "Compute an exact value, its digits and its working."),
    "prove": ("verdicts:prove", "Judge a claim, with a proof or a counterexample."),
    "check": ("checks:check", "Judge every claim in sheets, notes and notebooks."),
    "edges": ("edge_cases:edges", "Show what happens at zeros and limits, exactly and in floating point."),
    "code": ("code_tables:code", "Work out a code table."),
    "tree": ("decision_trees:tree", "Work out a decision tree from a table."),
    "build": ("builds:build", "Build derivation documents from scripts."),
    "replay": ("verdicts:replay", "Check a saved certificate again, with the kernel alone."),
}

EPILOGUE = """\
Examples:
  infoproof eval "H(1/2, 1/4, 1/4)"
  infoproof prove "KL(p||q) >= 0"
  infoproof prove "H(p) = 0.693" --given "p = (0.5, 0.5)"

Exit status: 0 proved or rounded, 1 refuted, 2 bad input, 3 unknown."""


def make_app() -> App:
    app = App(
        name="infoproof",
        help="Exact values, checked proofs and worked derivations for information theory.",
        help_epilogue=EPILOGUE,
        help_format="plaintext",
        version=lambda: infoproof.__version__,
        result_action="return_int_as_exit_code_else_zero",
        exit_on_error=False,
        print_error=False,
        suppress_keyboard_interrupt=False,
    )
    for position, (name, (function, summary)) in enumerate(COMMANDS.items()):
        app.command(f"{__name__}.{function}", name=name, help=summary, sort_key=position)
    app.register_install_completion_command()
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = make_app()(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except UnusedCliTokensError as error:
        extra = " ".join(error.unused_tokens or ())
        print(f"error: {extra!r} is left over. Put each formula in quotes, and a given after --given", file=sys.stderr)
        return BAD_INPUT
    except (InputError, CycloptsError) as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes again on exit, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status
