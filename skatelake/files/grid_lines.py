"""Grids written a row to a line: plain, spaced, CSV or Markdown, among titles and notes."""

import re
from itertools import pairwise

from skatelake.errors import InputError
from skatelake.files.grid_rows import (
    FOREIGN,
    LEGEND,
    MAX_LINE,
    SEPARATORS,
    TILES,
    Row,
    check_tiles,
    is_whole,
    too_large,
)
from skatelake.lake.lake import MAX_LAYOUTS, MAX_SIDE

_MAX_LINES = 4 * MAX_LAYOUTS * MAX_SIDE

# What is left, without its quotes, of the line that opens a Python string; or Excel's "sep=;".
_OPENING = re.compile(r"\s*\w+\s*=[\s\"']*\\?")
_TABLE_RULE = re.compile(r"\s*\|[\s:]*-[-\s|:]*|\s*:?--+:?\s*\|[-\s|:]*")
_RULE = re.compile(r"\s*[-=]{3,}")
# A comment, a label such as "Before:", or a line of a legend such as "S - start".
_NOTE = re.compile(r"\s*(#+\s.*[^\W\d_][^\W\dA-Z_]|//|.*:$|\S\s*[-=:]\s*[^\W\d_][a-z]{2})")
_REMARK = re.compile(r"\s(#\s*[^\W\d_][a-z].*|\(.*\))$")


def written_blocks(text: str) -> tuple[list[list[Row]], str | None]:
    """The rows, in blocks between blank lines or headings; and the title, if one stands above."""
    lines = text.split("\n", _MAX_LINES)
    if len(lines) > _MAX_LINES or any(len(line.rstrip(SEPARATORS)) > MAX_LINE for line in lines):
        raise too_large()
    lines = _without_numbering([line.rstrip(SEPARATORS + "\x1a") for line in lines])
    rows: list[Row] = []
    prose: dict[int, str] = {}
    breaks: set[int] = set()
    for number, line in enumerate(lines, 1):
        if not line or _OPENING.fullmatch(line) or _is_banner(lines, number):
            breaks.add(number)
        elif not _TABLE_RULE.fullmatch(line):
            code = line if line.lstrip().startswith("# ") else _REMARK.sub("", line).rstrip()
            if _is_prose(code):
                prose[number] = line
            else:
                rows += _rows_in(code, number)
                if len(rows[-1].tiles) > MAX_SIDE or len(rows) > MAX_LAYOUTS * MAX_SIDE:
                    raise too_large()
    _check_prose(prose, rows)
    blocks: list[list[Row]] = []
    for above, row in zip([None, *rows], rows, strict=False):
        if above is None or any(line in breaks or line in prose for line in range(above.line + 1, row.line)):
            blocks.append([])
        blocks[-1].append(row)
    blocks = _rejoined(blocks)
    for block in blocks:
        _check_first_cells(block, lines)
    heading = next((line for number, line in prose.items() if rows and number < rows[0].line), "")
    return blocks, heading.strip(SEPARATORS + "#/-=") or None


def _without_numbering(lines: list[str]) -> list[str]:
    """Blank a heading that numbers the columns, and then any number that starts a row, as pandas writes them."""
    for at, line in enumerate(lines[:8]):
        fields = re.split(r"[\s,;|]+", line.strip(SEPARATORS))
        if len(fields) > 2 and fields in ([str(first + n) for n in range(len(fields))] for first in (0, 1)):
            rows = (re.sub(r"^[\s|]*\d+[\s,;|]", lambda index: " " * len(index[0]), row) for row in lines[at + 1 :])
            return [*lines[:at], "", *rows]
    return lines


def _is_banner(lines: list[str], number: int) -> bool:
    """A line of # that boxes in a comment is not a row of hill."""
    beside = lines[max(0, number - 2) : number + 1]
    return set(lines[number - 1]) == {"#"} and any(_NOTE.match(line) and line.endswith("#") for line in beside)


def _is_prose(line: str) -> bool:
    """Words rather than tiles. A row with a few slips of the finger is still a row."""
    letters = [letter for letter in line if letter not in SEPARATORS]
    strange = sum(letter not in TILES and letter not in FOREIGN for letter in letters)
    wordy = re.search(r"[^\W\d_]{2}", line) and strange >= max(2, 0.4 * len(letters))
    return bool(wordy or not letters or _NOTE.match(line) or _RULE.fullmatch(line))


def _rows_in(line: str, number: int) -> list[Row]:
    """One row; or several, if commas part whole rows, as when a list has lost its brackets."""
    inner = line.strip(SEPARATORS)
    fields = [Row.of(field[0], number, field.start()) for field in re.finditer(r"[^,;]+", line)]
    fields = [field for field in fields if field.tiles]
    if len(fields) > 1 and all(len(field.tiles) > 1 for field in fields):
        return fields
    gap = re.search(r"[,;|]\s*(\"\")?[,;|]|\t\t", inner)
    if gap is None and len(re.split(f"[{SEPARATORS}]+", inner)) not in (1, len(Row.of(inner, number).tiles)):
        gap = re.search(f"[{SEPARATORS}]", inner)
    if gap:
        raise _ambiguous(number, line.index(inner) + gap.end(), "a blank or a separator among the tiles")
    return [Row.of(line, number)]


def _check_first_cells(block: list[Row], lines: list[str]) -> None:
    """In a table every row starts in the same column, or else some have an empty cell."""
    leads = [len(re.findall("[,;\t|]", lines[row.line - 1][: row.places[0][1] - 1])) for row in block]
    tabled = len({row.line for row in block}) == len(block) and re.search("[,;\t|]", lines[block[0].line - 1].strip())
    for row, lead in zip(block, leads, strict=True):
        if tabled and lead > min(leads):
            raise _ambiguous(row.line, 1, "a blank among the tiles")


def _ambiguous(line: int, column: int, what: str) -> InputError:
    return InputError(f"Line {line}, column {column}: {what} is ambiguous. {LEGEND}")


def _check_prose(prose: dict[int, str], rows: list[Row]) -> None:
    """A line that could be a faulty row is never dropped as a title or a note."""
    widths = {row.line: len(row.tiles) for row in rows}
    for number, line in prose.items():
        if not _NOTE.match(line):
            row = Row.of(line, number)
            touched = [widths[at] for at in (number - 1, number + 1) if at in widths]
            # Capitals with tiles among them, such as DDDF, are more like a row than a word.
            rowlike = line.isupper() and " " not in line.strip() and set(line) & set("FHSG")
            fits = len(row.tiles) in (widths.values() if rowlike else touched)
            if fits or (rowlike and touched) or (len(touched) == 2 and not _RULE.fullmatch(line)):
                check_tiles(row, " If the line is a title or a note, start it with # and a space.")


def _rejoined(blocks: list[list[Row]]) -> list[list[Row]]:
    """Blank lines part layouts, unless they only space out the rows of one."""

    def whole(block: list[Row]) -> bool:
        return is_whole("".join(tile for row in block for tile in row.tiles))

    complete = sum(map(whole, blocks))
    one_height = len({len(block) for block in blocks}) == 1
    spaced = one_height and len(blocks[0]) == 1 and complete < len(blocks)
    if len(blocks) < 2 or (not spaced and complete > (not one_height)):
        return blocks
    rows = [row for block in blocks for row in block]
    # Double-spaced layouts are told apart by a wider gap.
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    least = min(gaps)
    cuts = [0, *(at for at, gap in enumerate(gaps, 1) if gap > least), len(rows)]
    parts = [rows[start:stop] for start, stop in pairwise(cuts)]
    return parts if all(map(whole, parts)) else [rows]
