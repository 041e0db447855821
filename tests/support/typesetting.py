"""The outside programs that read what infoproof writes: TeX, Poppler and Chromium."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

# In points: an A4 page with margins of 28 mm.
RIGHT_EDGE = 595.3 - 79.4


def missing(reason: str) -> None:
    """Skip on a user's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        missing(f"{names[0]} is not on the PATH")
    return found


def compile_tex(source: Path, passes: int = 1) -> Path:
    """Compile with the engine that the file names, and fail on an overfull line or a missing character."""
    engine = re.match(r"% !TEX program = (\w+)", source.read_text(encoding="utf-8"))[1]
    job = f"{source.stem}-compiled"
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", f"-jobname={job}", source.name]
    for _ in range(passes):
        finished = subprocess.run(command, cwd=source.parent, capture_output=True, timeout=120, check=False)
        log = source.with_name(f"{job}.log").read_text(encoding="utf-8", errors="replace")
        if absent := re.search(r"File `(.+\.sty)' not found|The font \"(.+)\" cannot be", log):
            missing(f"this TeX lacks {absent[1] or absent[2]}")
        assert finished.returncode == 0, log[-2000:]
    assert re.findall(r"Overfull.*|Missing character.*|.*has been referenced but.*", log) == []
    return source.with_name(f"{job}.pdf")


def pdf_text(pdf: Path, *options: str) -> str:
    command = [program("pdftotext"), "-enc", "UTF-8", *options, pdf, "-"]
    return subprocess.run(command, capture_output=True, check=True, timeout=60).stdout.decode()


def words_in_margin(pdf: Path) -> list[str]:
    words = re.findall(r'xMax="([\d.]+)"[^>]*>([^<]*)</word>', pdf_text(pdf, "-bbox"))
    assert words
    # Punctuation may hang a little.
    return [word for right, word in words if float(right) > RIGHT_EDGE + 4]


@contextmanager
def chromium() -> Iterator:
    executable = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=quiet)
        yield browser
        browser.close()


@contextmanager
def opened(browser, path: Path, **device) -> Iterator:
    """The page, offline. It must ask for no other file, and report no error."""
    with browser.new_context(offline=True, **device) as context:
        page, trouble = context.new_page(), []
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url.startswith((path.as_uri(), "data:")) or trouble.append(request))
        page.goto(path.as_uri())
        yield page
        assert trouble == []


def readouts(widget) -> tuple[str, ...]:
    """H(p), KL and H(p, q), as the widget shows them."""
    return tuple(widget.locator("output").all_inner_texts())


def scrolls_sideways(page) -> bool:
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
