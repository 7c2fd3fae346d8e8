"""Grids of tiles as people write them: plain, spaced, CSV, Markdown, JSON or a Python list."""

import re
from itertools import pairwise
from typing import NamedTuple

from skatelake.errors import InputError
from skatelake.lake.lake import MAX_LAYOUTS, MAX_SIDE, check_layout_count, check_size
from skatelake.lake.layout import Layout
from skatelake.lake.tiles import HILL, HOLE, ICE, TILE_NAMES
from skatelake.words import count, quote

_TILES = {letter: letter.upper() for letter in "".join(TILE_NAMES) + "".join(TILE_NAMES).lower()}
_TILES |= {"#": HILL, ".": ICE}
_LEGEND = "The tiles are S start, F or . ice, H or # hill, G gazebo, O hole and C crack."
# What other tools use for walls or floor, though not all for the same.
_FOREIGN = set("0123456789XxWw*+-_@█")
_SEPARATORS = " \t\xa0,;|\"'“”‘’"
_MAX_LINES = 4 * MAX_LAYOUTS * MAX_SIDE
_MAX_LINE = 16 * MAX_SIDE

_FENCE = re.compile(r"\s*(```|~~~|\"\"\"|''')\w*\s*|\s*\w+\s*=\s*(\"\"\"|''')\\?\s*")
_RULE = re.compile(r"[\s|:]*[-=]{3}[-=\s|:]*|sep=.?")
# A bracket, not in a comment, that opens on a quote, another bracket or a row of numbers.
_LIST = re.compile(r"""^[^#\n]*?(\[|=\s*\()\s*(#.*\s*)?(["'“‘\[]|\d+\s*,\s*\d+\s*,)""", re.MULTILINE)
_TOKEN = re.compile(r"""#[^\n]*|[\[\](){}]|["'“‘]([^"'”’\n]*)["'”’](\s*:)?|[^\s,\[\](){}#"'“‘]+(\[str\])?|["'“‘]""")


class Row(NamedTuple):
    """Would-be tiles, each with its line and column."""

    tiles: list[str]
    places: list[tuple[int, int]]

    @property
    def line(self) -> int:
        return self.places[0][0]


class Grids(NamedTuple):
    layouts: list[Layout]
    title: str | None
    has_h: bool


def read_grids(text: str, holes: bool = False) -> Grids:
    """The layouts in `text`. With `holes`, H is a hole as in Gymnasium."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n", _MAX_LINES * MAX_SIDE)
    title = None
    if _LIST.search("\n".join(line[:_MAX_LINE] for line in lines[:_MAX_LINES])):
        blocks = _listed_blocks("\n".join(lines))
    else:
        blocks, title = _written_blocks(lines)
    if not blocks:
        raise InputError(f"There is no grid of tiles here. {_LEGEND}")
    check_layout_count(len(blocks))
    tiles = _TILES | dict.fromkeys("Hh", HOLE) if holes else _TILES
    for block in blocks:
        check_size(len(block), max(len(row.tiles) for row in block))
        _check_tiles(block)
        _check_widths(block)
    layouts = [Layout.of("".join(map(tiles.__getitem__, row.tiles)) for row in block) for block in blocks]
    return Grids(layouts, title, any("H" in row.tiles or "h" in row.tiles for block in blocks for row in block))


def _too_large() -> InputError:
    return InputError(f"The map is past the limit of {MAX_SIDE}x{MAX_SIDE} cells and {MAX_LAYOUTS} layouts.")


def _written_blocks(lines: list[str]) -> tuple[list[list[Row]], str | None]:
    """Rows one to a line, in blocks between blank lines or headings; and the title, if one stands above."""
    if len(lines) > _MAX_LINES:
        raise _too_large()
    lines = _without_numbering(lines)
    rows: list[Row] = []
    prose: dict[int, str] = {}
    breaks: set[int] = set()
    for number, line in enumerate(lines, 1):
        if len(line.rstrip(_SEPARATORS)) > _MAX_LINE:
            raise _too_large()
        line = line.rstrip(_SEPARATORS + "\x1a")
        if not line or _FENCE.fullmatch(line) or (_RULE.fullmatch(line) and "|" not in line):
            breaks.add(number)
        elif not _RULE.fullmatch(line):
            # A remark after a row: "FFFG  # the far shore".
            code = re.split(r"\s#\s*(?=[^\W\d_]{2})(?![SFHGOC\s]*$)", line)[0] if line.lstrip()[0] != "#" else line
            columns = [column for column, letter in enumerate(code, 1) if letter not in _SEPARATORS]
            row = Row([code[column - 1] for column in columns], [(number, column) for column in columns])
            if not columns or _is_prose(line, row):
                prose[number] = line
            else:
                _check_gaps(number, code, len(columns))
                rows.append(row)
    _check_prose(prose, rows)
    blocks: list[list[Row]] = []
    for above, row in zip([None, *rows], rows, strict=False):
        if above is None or any(line in breaks or line in prose for line in range(above.line + 1, row.line)):
            blocks.append([])
        blocks[-1].append(row)
    heading = next((line for number, line in prose.items() if rows and number < rows[0].line), "")
    return _rejoined(blocks), heading.strip(_SEPARATORS + "#/") or None


def _without_numbering(lines: list[str]) -> list[str]:
    """Blank a heading that numbers the columns, and then any number that starts a row, as pandas writes them."""
    for at, line in enumerate(lines[:8]):
        fields = re.split(r"[\s,;|]+", line[:_MAX_LINE].strip(_SEPARATORS))
        if len(fields) > 2 and fields in ([str(first + n) for n in range(len(fields))] for first in (0, 1)):
            rows = (re.sub(r"^[\s|]*\d+[\s,;|]", lambda index: " " * len(index[0]), row) for row in lines[at + 1 :])
            return [*lines[:at], "", *rows]
    return lines


def _is_prose(line: str, row: Row) -> bool:
    """Words rather than tiles. A row with a few slips of the finger is still a row."""
    strange = [tile for tile in row.tiles if tile not in _TILES]
    words = re.findall(r"[^\W\d_]{2,}", line)
    if line.lstrip().startswith(("# ", "//")) and words and strange:
        return True
    return bool(words) and sum(tile not in _FOREIGN for tile in strange) >= max(2, 0.4 * len(row.tiles))


def _check_prose(prose: dict[int, str], rows: list[Row]) -> None:
    """Words as wide as the rows they touch, or between two rows, may be a faulty row: never drop those."""
    widths = {row.line: len(row.tiles) for row in rows}
    for number, line in prose.items():
        if line.lstrip().startswith(("# ", "//")) or line.endswith(":"):
            continue
        columns = [column for column, letter in enumerate(line, 1) if letter not in _SEPARATORS]
        above, below = widths.get(number - 1), widths.get(number + 1)
        if len(columns) in (above, below) or (above and below):
            row = Row([line[column - 1] for column in columns], [(number, column) for column in columns])
            _check_tiles([row], " If the line is a title or a note, put a blank line between it and the grid.")


def _check_gaps(number: int, line: str, tiles: int) -> None:
    """An empty spreadsheet cell, or a space inside a row of letters, is not a tile."""
    inner = line.strip(_SEPARATORS)
    gap = re.search(r"[,;]\s*(\"\")?[,;]|\t\t", inner)
    if gap is None and not re.search("[,;|\t]", inner) and len(inner.split()) not in (1, tiles):
        gap = re.search(r"\s", inner)
    if gap:
        raise InputError(
            f"Line {number}, column {line.index(inner) + gap.end()}: a blank among the tiles is ambiguous. {_LEGEND}"
        )


def _rejoined(blocks: list[list[Row]]) -> list[list[Row]]:
    """Blank lines part layouts, unless they only space out the rows of one."""

    def whole(block: list[Row]) -> bool:
        return {"S", "G"} <= {tile.upper() for row in block for tile in row.tiles}

    if sum(map(whole, blocks)) > 1 or len(blocks) < 2:
        if all(len(block) == 1 for block in blocks) and not all(map(whole, blocks)):
            return [[row for block in blocks for row in block]]
        return blocks
    if len(blocks[0]) > 1 and len({len(block) for block in blocks}) == 1 and any(map(whole, blocks)):
        return blocks  # layouts of one height, of which one lacks its start or gazebo
    rows = [row for block in blocks for row in block]
    # Double-spaced layouts are told apart by a wider gap.
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    cuts = [0, *(at for at, gap in enumerate(gaps, 1) if gap > min(gaps)), len(rows)]
    parts = [rows[start:stop] for start, stop in pairwise(cuts)]
    return parts if all(map(whole, parts)) else [rows]


def _listed_blocks(text: str) -> list[list[Row]]:
    """Rows in JSON or Python lists, which are scanned and never executed."""
    blocks: list[list[Row]] = []
    # For each open bracket: the strings directly in it, and the rows made of lists directly in it.
    stack: list[tuple[list[Row], list[Row]]] = []
    line, line_start, seen, tiles = 1, 0, 0, 0
    for tokens, token in enumerate(_TOKEN.finditer(text)):
        if newlines := text.count("\n", seen, token.start()):
            line, line_start = line + newlines, text.rfind("\n", seen, token.start()) + 1
        seen, word = token.start(), token[0]
        if max(tiles, tokens / 2) > MAX_LAYOUTS * MAX_SIDE**2 or len(stack) > 8 or len(blocks) > MAX_LAYOUTS:
            raise _too_large()
        if word in ("[", "("):
            stack.append(([], []))
        elif word in ("]", ")") and stack:
            strings, rows = stack.pop()
            if strings and all(len(string.tiles) == 1 for string in strings) and stack:
                stack[-1][1].append(Row([s.tiles[0] for s in strings], [s.places[0] for s in strings]))
            elif strings or rows:
                blocks.append(sorted(strings + rows, key=lambda row: row.places[0]))
        elif stack and word[0] not in "#{}" and not token[2] and not token[3] and "=" not in word:
            start, content = (token.start(1), token[1]) if token[1] is not None else (token.start(), word)
            kept = [at for at, letter in enumerate(content[:_MAX_LINE]) if letter not in _SEPARATORS]
            if not kept:
                raise InputError(f"Line {line}, column {seen - line_start + 1}: a row or tile is empty or unclosed.")
            stack[-1][0].append(Row([content[at] for at in kept], [(line, start - line_start + at + 1) for at in kept]))
            tiles += len(kept)
            if max(len(kept), *map(len, stack[-1])) > MAX_SIDE:
                raise _too_large()
    if stack:
        raise InputError(f"Line {line}: a list is never closed. Is the file cut short?")
    return blocks


def _check_tiles(block: list[Row], hint: str = "") -> None:
    for row in block:
        if _TILES.keys() >= set(row.tiles):
            continue
        tile, (line, column) = next(pair for pair in zip(*row, strict=True) if pair[0] not in _TILES)
        if tile in _FOREIGN:
            cause = f"{quote(tile)} is ambiguous: it means different things in different tools"
        else:
            cause = f"{quote(tile)} is not a tile"
        raise InputError(f"Line {line}, column {column}: {cause}. {_LEGEND}{hint}")


def _check_widths(block: list[Row]) -> None:
    widths = [len(row.tiles) for row in block]
    usual = max(widths, key=widths.count)
    for row in block:
        if len(row.tiles) != usual:
            line, column = row.places[min(len(row.tiles) - 1, usual)]
            raise InputError(
                f"Line {line}, column {column}: this row has {count(len(row.tiles), 'tile')} "
                f"but the others have {usual}."
            )
