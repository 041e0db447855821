"""The page and its widget, driven in a browser."""

import random
from fractions import Fraction
from math import isinf

import pytest
from scipy.special import entr, rel_entr
from support.sample_documents import HALF, HOSTILE, book, oversized
from support.typesetting import chromium, opened, readouts, scrolls_sideways

from infoproof.documents import files
from infoproof.documents.model import Document, Preset, Widget
from infoproof.documents.writers import terminal
from infoproof.terms import InputError

PHONE = {"viewport": {"width": 360, "height": 700}}


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return files.save(book(HOSTILE), tmp_path_factory.mktemp("page") / "book.html")


def random_distribution(chance):
    weights = [chance.choice((0, 0, 1, 2, 3, 7, 50)) for _ in range(3)] + [1]
    chance.shuffle(weights)
    return tuple(Fraction(weight, sum(weights)) for weight in weights)


def test_the_widget_and_its_table_agree_with_scipy_at_zeros_too(browser, tmp_path):
    chance = random.Random(0)
    presets = [
        Preset(f"case{k}", random_distribution(chance), random_distribution(chance), unit="nats") for k in range(12)
    ]
    document = Document("", (Widget(tuple(presets)),))
    with opened(browser, files.save(document, tmp_path / "a.html")) as page:
        for preset, row in zip(presets, terminal.write(document).splitlines()[2:], strict=True):
            p, q = ([float(entry) for entry in entries] for entries in (preset.p, preset.q))
            entropy, divergence = entr(p).sum(), rel_entr(p, q).sum()
            expected = [
                "∞" if isinf(value) else f"{value:.3f}" for value in (entropy, divergence, entropy + divergence)
            ]
            page.get_by_role("button", name=preset.label, exact=True).click()
            assert list(readouts(page)) == expected == row.replace("inf", "∞").split()[-4:-1]


def test_the_widget_works_by_keyboard(browser, sample):
    with opened(browser, sample) as page:
        assert readouts(page) == ("1.000", "0.208", "1.208")
        page.get_by_role("button", name="Blind").focus()
        for key in ("Tab", "ArrowRight"):
            page.keyboard.press(key)
        assert readouts(page) == ("0.693", "0.144", "0.837")
        for key in ("Tab", "Tab", "End"):
            page.keyboard.press(key)
        assert readouts(page) == ("0.693", "∞", "∞")
        assert page.locator(".endless").is_visible()
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("End")
        assert readouts(page) == ("0.000", "0.000", "0.000")


def test_a_slider_leaves_the_others_in_proportion(browser, sample):
    with opened(browser, sample) as page:
        page.get_by_role("button", name="Gap").click()
        page.get_by_role("slider", name="p of outcome 3").fill("0.4")
        sliders = page.get_by_role("slider", name="p of outcome").all()
        assert [slider.input_value() for slider in sliders] == ["0.3", "0.3", "0.4"]


def test_without_scripts_the_widget_is_a_table(browser, sample):
    with opened(browser, sample, java_script_enabled=False) as page:
        assert page.get_by_role("cell", name="Blind").is_visible()
        assert not page.locator(".widget").is_visible()


def test_the_page_fits_a_phone(browser, sample, tmp_path):
    for path in (sample, files.save(oversized(), tmp_path / "large.html")):
        with opened(browser, path, **PHONE) as page:
            assert not scrolls_sideways(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_follows_the_colour_scheme(browser, sample, scheme):
    with opened(browser, sample, color_scheme=scheme) as page:
        red = "name => parseInt(getComputedStyle(document.body)[name].slice(4))"
        contrast = page.evaluate(red, "backgroundColor") - page.evaluate(red, "color")
        assert (contrast if scheme == "light" else -contrast) > 180


@pytest.mark.parametrize(
    ("presets", "cause"),
    [
        ((), "at least one preset"),
        ((Preset("a", (HALF, HALF), (HALF, HALF / 2)),), "sum|add"),
        ((Preset("a", (HALF, HALF), (HALF, HALF), ("x",)),), "same outcomes"),
        ((Preset("a", (Fraction(1),), (Fraction(1),)),), "two or more"),
        ((Preset("a", (HALF, HALF), (HALF, HALF), unit="dits"),), "bits or nats"),
    ],
)
def test_a_bad_preset_is_refused(presets, cause):
    with pytest.raises(InputError, match=cause):
        files.render(Document("", (Widget(presets),)), "html")
