"""Grids in JSON or Python lists, which are scanned and never executed."""

import re
from typing import NamedTuple

from skatelake.errors import InputError
from skatelake.files.grid_rows import MAX_LINE, Row, too_large
from skatelake.lake.lake import MAX_LAYOUTS, MAX_SIDE

# A bracket, not in a comment, that opens on a quote, another bracket or a row of numbers.
_LIST = re.compile(r"""(\[|=\s*\()\s*(#.*\s*)?(["'“‘\[]|\d+\s*,\s*\d+\s*,)""")
_TOKEN = re.compile(r"""#[^\n]*|[\[\](){}]|["'“‘]([^"'”’\n]*)["'”’](\s*:)?|[^\s,\[\](){}#"'“‘]+|["'“‘]""")
_MOST_TILES = MAX_LAYOUTS * MAX_SIDE**2


class _Bracket(NamedTuple):
    is_list: bool
    """Not a call or a subscript."""
    strings: list[Row]
    rows: list[Row]
    """Made of the lists of single tiles directly inside."""


def has_list(text: str) -> bool:
    return bool(_LIST.search(re.sub(r"(?m)^[ \t]*#.*", "", text[:100_000])))


def listed_blocks(text: str) -> list[list[Row]]:
    blocks: list[list[Row]] = []
    stack: list[_Bracket] = []
    line, line_start, seen, tiles = 1, 0, 0, 0
    for tokens, token in enumerate(_TOKEN.finditer(text)):
        if newlines := text.count("\n", seen, token.start()):
            line, line_start = line + newlines, text.rfind("\n", seen, token.start()) + 1
        seen, word = token.start(), token[0]
        if max(tiles, tokens / 2) > _MOST_TILES or len(stack) > 8 or len(blocks) > MAX_LAYOUTS:
            raise too_large()
        if word in ("[", "("):
            stack.append(_Bracket(not text[max(0, seen - 1) : seen].isalnum(), [], []))
        elif word in ("]", ")") and stack:
            _, strings, rows = stack.pop()
            if strings and all(len(string.tiles) == 1 for string in strings) and stack:
                stack[-1].rows.append(Row([s.tiles[0] for s in strings], [s.places[0] for s in strings]))
            elif strings or rows:
                blocks.append(sorted(strings + rows, key=lambda row: row.places[0]))
        elif stack and stack[-1].is_list and word[0] not in "#{}" and not token[2]:
            start, content = (token.start(1), token[1]) if token[1] is not None else (seen, word)
            row = Row.of(content[:MAX_LINE], line, start - line_start)
            if not row.tiles:
                raise InputError(f"Line {line}, column {seen - line_start + 1}: a row or tile is empty or unclosed.")
            stack[-1].strings.append(row)
            tiles += len(row.tiles)
            if max(len(row.tiles), len(stack[-1].strings), len(stack[-1].rows)) > MAX_SIDE:
                raise too_large()
    if stack:
        raise InputError(f"Line {line}: a list is never closed. Is the file cut short?")
    return blocks
