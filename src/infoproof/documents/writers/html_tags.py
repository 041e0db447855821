"""HTML elements as strings."""

from html import escape

__all__ = ["escape", "tag"]


def tag(name: str, inner: str | None, /, **attributes: str | None) -> str:
    """`inner` is HTML, or None for a void element. `class_` is `class`, and `aria_label` is `aria-label`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>" + ("" if inner is None else f"{inner}</{name}>")
