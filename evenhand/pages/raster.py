"""Saves a chart as PNG, with each letter in a font of this machine's that has it."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import resvg_py
from markupsafe import escape
from matplotlib import font_manager, ft2font
from matplotlib.figure import Figure
from matplotlib.text import Text

from evenhand.errors import InputError, quoted

USUAL = "DejaVu Sans"
EMOJI = re.compile("[\U0001f000-\U0001faff]")
# These draw nothing themselves, and must keep the font of the letter before.
JOINING = re.compile("[\u200c\u200d\u20e3\ufe00-\ufe0f\U000e0020-\U000e01ef]")
TEXT = re.compile(r"(<text[^>]*>)([^<]+)")


def _fonts() -> Iterator[ft2font.FT2Font]:
    """Matplotlib's own list leaves out fonts of pictures, and any installed since it was made."""
    for file in sorted(font_manager.findSystemFonts()):
        with suppress(OSError, RuntimeError):
            yield ft2font.FT2Font(file)


def _fonts_for(letters: set[str]) -> dict[str, ft2font.FT2Font]:
    """Plain upright ones come first, and for emoji, coloured ones."""
    fonts, found = list(_fonts()) if letters else [], {}

    def oddness(font: ft2font.FT2Font, letter: str) -> tuple[bool, ...]:
        is_for_emoji = "Emoji" in font.family_name
        return (
            is_for_emoji != bool(EMOJI.match(letter)),
            font.style_name not in ("Regular", "Book", "Medium"),
            "Sans" not in font.family_name or "Mono" in font.family_name,
        )

    for letter in sorted(letters):
        if not (able := [font for font in fonts if font.get_char_index(ord(letter))]):
            raise InputError(
                f"No font on this machine has {quoted(letter)}. Install one, such as Noto, or "
                "write the chart as .svg or .html, whose text is drawn by whoever opens it."
            )
        found[letter] = min(able, key=lambda font: oddness(font, letter))
    return found


def save_png(figure: Figure, target: Path, dots_per_inch: int, **layout: Any) -> None:
    usual = font_manager.get_font(usual_file := font_manager.findfont(USUAL))
    texts = figure.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isspace()}
    lacking = {x for x in letters if not usual.get_char_index(ord(x)) and not JOINING.match(x)}
    if not (fonts := _fonts_for(lacking)):
        figure.savefig(target, dpi=dots_per_inch, **layout)
        return

    def in_their_fonts(match: re.Match[str]) -> str:
        families = list[str]()
        for letter in match[2]:
            own = fonts[letter].family_name if letter in fonts else USUAL
            families.append(families[-1] if families and JOINING.match(letter) else own)
        runs = groupby(zip(families, match[2], strict=True), lambda pair: pair[0])
        return match[1] + "".join(
            f"<tspan font-family=\"'{escape(family)}'\">{''.join(x for _, x in run)}</tspan>"
            for family, run in runs
        )

    # Matplotlib lays the text out, taking each letter that it lacks for a wide one.
    figure.savefig(drawing := io.StringIO(), format="svg", dpi=dots_per_inch, **layout)
    picture = resvg_py.svg_to_bytes(
        TEXT.sub(in_their_fonts, drawing.getvalue()),
        dpi=dots_per_inch,
        font_dirs=[str(Path(usual_file).parent)],
        font_files=sorted({os.fsdecode(font.fname) for font in fonts.values()}),
    )
    target.write_bytes(bytes(picture))
