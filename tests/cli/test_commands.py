"""The frame of the command line, and eval, prove and replay through it."""

import json
import os
import resource
import subprocess
import sys

import pytest

from infoproof.cli import COMMANDS, main


@pytest.fixture
def run(capsys):
    return lambda *arguments: (main([str(argument) for argument in arguments]), *capsys.readouterr())


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], text=True, timeout=120, check=False, **options)


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        (["eval", "-log2(1/4)"], 0, "= 2"),
        (["eval", "--digits", "3", "-x", "--given", "x = -1/3", "-g", "-1 < x"], 0, "0.333"),
        (["eval", "H(1/2, 1/2)", "--unit", "nat", "--steps", "--lang", "ko"], 0, "풀이"),
        (["eval", "diff(Hb(x), x)", "-g", "0 < x < 1"], 0, "= (ln(1 - x) - ln(x))/ln(2)"),
        (["prove", "H(1/2, 1/4, 1/4) = 2 bits", "--lang", "ko"], 1, "1.5비트"),
        (["eval", "0/0"], 1, "undefined"),
        (["prove", "-1 < 0"], 0, "proved"),
        (["prove", "pi = 3.14"], 0, "rounded"),
        (["prove", "pi = 3.14", "--strict"], 1, "3.14159"),
        (["prove", "pi = 3", "--tolerance", "0.2"], 0, "tolerance"),
        (["prove", "Hb(1/2 + 10^-15) = 1"], 1, "-2.885e-30"),
        (["prove", "H(X|Y) <= H(X)"], 0, "Proof"),
        (["prove", "H(X|Y) >= H(X)"], 1, "X, Y ~"),
        (["prove", "KL(p||q) >= 2 TV(p, q)^2", "--timeout", "1e-9"], 3, "unknown"),
        (["--version"], 0, "0."),
    ],
)
def test_status_and_output(run, arguments, status, shown):
    found, out, err = run(*arguments)
    assert (found, err) == (status, "")
    assert shown in out


@pytest.mark.parametrize(
    "arguments",
    [
        ["eval", "--jsno"],
        ["eval", "--jsno", "1"],
        ["eval", "1", "--jsno"],
        ["eval", "1", "--given", "--json"],
        ["eval", "1", "2"],
        ["eval", "1", "--digits", "0"],
        ["eval", "1", "-o", "value.docx"],
        ["eval"],
        ["evl", "1"],
        ["prove", "H(1/2, 1/2"],
        ["prove", "1 + 1"],
        ["replay", "no such file.json"],
    ],
    ids=" ".join,
)
def test_bad_input_is_one_message(run, arguments):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert err.startswith("error: ")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(run, command):
    status, out, _ = run(command, "--help")
    assert status == 0
    assert "--json" in out


def test_a_formula_without_quotes_gets_advice(run):
    assert "in quotes" in run("prove", "1", "=", "1")[2]


@pytest.mark.parametrize(
    ("command", "option", "value"),
    [
        ("eval", "--unit", "nats"),
        ("tree", "--criterion", "gini"),
        ("code", "--method", "shannon"),
        ("build", "--format", "pdf"),
    ],
)
def test_the_shell_completes_values(run, command, option, value):
    assert value in run("__complete", command, option, "")[1].split()


def test_json(run):
    verdict = json.loads(run("prove", "H(p) = 0.693", "-g", "p = (0.5, 0.5)", "--json")[1])
    assert [verdict[key] for key in ("claim", "verdict", "hints", "counterexample")] == [
        "H(p) = 0.693", "refuted", ["wrong-base"], None,
    ]  # fmt: skip
    value = json.loads(run("eval", "H(1/2, 1/4, 1/4)", "--json")[1])
    assert (value["exact"], value["decimal"]) == ("3/2", "1.5")


@pytest.mark.parametrize(
    ("arguments", "checked", "verdict"),
    [
        (["prove", "Hb(1/2) = 1"], "Hb(1/2) = 1", "proved"),
        (["prove", "Hb(1/2) = 2"], "Hb(1/2) = 2", "refuted"),
        (["prove", "Hb(1/4) = 0.81"], "0.805 <= Hb(1/4) <= 0.815", "proved"),
        (["eval", "Hb(1/4)"], "Hb(1/4) = 2 - 3/4*log2(3)", "proved"),
    ],
)
def test_replay_shows_what_it_checked(run, tmp_path, arguments, checked, verdict):
    status = run(*arguments, "-o", path := tmp_path / "proof.json")[0]
    replayed, out, _ = run("replay", path)
    assert replayed == status
    assert f"{verdict}  {checked}" in out
    assert run("replay", path, "-o", path)[0] == 2


def test_ctrl_c_ends_quietly(run, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("infoproof.api.values.evaluate", interrupted)
    assert run("eval", "1") == (130, "", "")


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = python("from infoproof.cli import main; exit(main(['eval', '1']))", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


def test_closed_claims_load_nothing_heavy_and_print_in_ascii():
    code = """if True:
        import sys
        from infoproof.cli import main
        for claim in ("H(1/2, 1/4, 1/4) = 1.5", "Hb(1/4) = 0.811", "Hb(1/4) = 0.562"):
            main(["prove", claim, "--steps"])
        main(["eval", "H(1/2, 1/4, 1/4)"])
        print({"sympy", "numpy", "highspy", "matplotlib", "jinja2", "rich"} & set(sys.modules))
    """
    done = python(code, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.stderr == ""
    assert "~ rounded" in done.stdout
    assert "\\u" not in done.stdout
    assert done.stdout.endswith("set()\n")


def test_huge_input_is_refused_within_small_limits(tmp_path):
    with (huge := tmp_path / "huge.json").open("wb") as file:
        file.truncate(10**10)
    (deep := tmp_path / "deep.json").write_text("[" * 10**6)
    (binary := tmp_path / "binary.json").write_bytes(bytes(range(256)))

    def growing(step, count):
        return [f"a{count}", "-g", "a0 = 3", *(f"--given=a{k + 1} = {step.format(k)}" for k in range(count))]

    commands = [
        *(
            ["eval", text]
            for text in ("9^9^9^9", "uniform(10^12)", "1e999999999", "kraft(10^9)", "binomial(10^9, 1/2)")
        ),
        ["eval", "(" * 10_000 + "1" + ")" * 10_000],
        ["eval", "pi", "--digits", str(10**9)],
        ["eval", *growing("a{0}*a{0}", 60)],
        ["eval", *growing("a{} + 1", 600)],
        ["eval", "H(X, Y)", "-g", "X ~ uniform(2000)", "-g", "Y ~ uniform(2000)", "-g", "independent(X, Y)"],
        ["prove", "9^9^9^9 > 1"],
        *(["replay", str(path)] for path in (huge, deep, binary)),
    ]

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    code = "import json, sys; from infoproof.cli import main; print([main(one) for one in json.load(sys.stdin)])"
    done = python(code, input=json.dumps(commands), capture_output=True, preexec_fn=limit)
    assert done.stdout == f"{[2] * len(commands)}\n", done.stderr
