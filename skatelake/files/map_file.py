"""Map files: TOML with a title and settings, or a bare grid."""

import re
import tomllib
from pathlib import Path

import msgspec
import tomli_w

from skatelake.errors import InputError, unknown
from skatelake.files import disk
from skatelake.files.grid_rows import is_whole
from skatelake.files.grid_text import Grids, read_grids
from skatelake.lake.lake import Lake, check_layout_count
from skatelake.learning.settings import NEVER, SPECS, Settings, parse_all
from skatelake.words import printable

MAX_MEGABYTES = 4
_MAX_TITLE, _MAX_ABOUT = 200, 2000
_TOML = re.compile(r"""^[ \t]*(\[settings\]|(title|about)[ \t]*=|layouts[ \t]*=[ \t]*\[\s*(\"\"\"|'''))""", re.M)


class _Document(msgspec.Struct):
    layouts: list[str | list[str]] | str
    title: str = ""
    about: str = ""
    settings: dict[str, object] = {}


def read_map(path: str | Path, holes: bool = False) -> Lake:
    """The lake in a file, or on standard input if `path` is "-"."""
    with disk.blaming(path):
        name = "Your lake" if path == disk.STDIN else Path(path).stem
        text = disk.read_text(path, MAX_MEGABYTES)
        return parse_map(text, name, holes, toml=Path(path).suffix.lower() == ".toml")


def parse_map(text: str, name: str = "Your lake", holes: bool = False, toml: bool = False) -> Lake:
    """The lake in `text`, called `name` if it gives no title."""
    if toml or _TOML.search(text) or re.match(r"\s*layouts\s*=\s*\[\s*[\"'][^\"'\n]*(\\n|[Ss][^\"'\n]*[Gg])", text):
        document = _document(text)
        given = _settings(document.settings, text)
        grids = _listed_layouts(document.layouts, holes)
        title, about = document.title, document.about
    else:
        grids = read_grids(text, holes)
        title, about, given = grids.title or "", "", {}
    reading = "H is read as a hole, as in Gymnasium." if holes else "H is read as a hill; --holes reads it as a hole."
    title = printable(title.strip()[:_MAX_TITLE] or name)
    about = printable(about.strip()[:_MAX_ABOUT])
    return Lake(tuple(grids.layouts), title, about, given, reading * grids.has_h)


def format_map(lake: Lake) -> str:
    words = tomli_w.dumps({"title": lake.title} | ({"about": lake.about} if lake.about else {}))
    grids = "".join('"""\n' + "\n".join(layout.rows) + '\n""",\n' for layout in lake.layouts)
    given = {name: NEVER if value is None else value for name, value in parse_all(lake.settings).items()}
    return f"{words}layouts = [\n{grids}]\n" + ("\n" + tomli_w.dumps({"settings": given}) if given else "")


def write_map(lake: Lake, path: Path) -> None:
    with disk.replacing(path) as file:
        file.write(format_map(lake).encode())


def _document(text: str) -> _Document:
    try:
        # Web pages put no-break spaces round the equals sign.
        plain = re.sub(r"(?m)^[\w \xa0]*=[ \xa0]*", lambda key: key[0].replace("\xa0", " "), text)
        found = tomllib.loads(re.sub(r"\r\n?", "\n", plain))
    except (ValueError, RecursionError) as error:
        hint = ' Text, and rates such as "2/3" or "50%", go in straight quotes.'
        raise InputError(f"This is not valid TOML: {printable(str(error))}.{hint}") from None
    for key in found:
        if key in SPECS:
            raise InputError(f"{_line_of(key, text)}{key} is a setting: put it under a [settings] line.")
        if key not in _Document.__struct_fields__:
            raise InputError(f"{_line_of(key, text)}{unknown('key', key, _Document.__struct_fields__)}")
    if isinstance(found.get("settings"), dict) and "layouts" in found["settings"]:
        raise InputError(f"{_line_of('layouts', text)}layouts must come before the [settings] line.")
    if "layouts" not in found:
        raise InputError('There is no grid here. Give one as: layouts = ["SFFG"]')
    try:
        return msgspec.convert(found, _Document)
    except msgspec.ValidationError as error:
        raise InputError(f"This is not a map: {error}.") from None


def _settings(given: dict[str, object], text: str) -> dict[str, object]:
    for key, value in given.items():
        try:
            parse_all({key: value})
        except InputError as error:
            raise InputError(f"{_line_of(key, text)}{error}") from None
    Settings().changed(given)
    return dict(parse_all(given))


def _listed_layouts(listed: list[str | list[str]] | str, holes: bool) -> Grids:
    texts = [
        each if isinstance(each, str) else "\n".join(each) for each in ([listed] if isinstance(listed, str) else listed)
    ]
    if not any("\n" in text for text in texts) and not all(map(is_whole, texts)):
        texts = ["\n".join(texts)]  # they are the rows of one layout
    check_layout_count(len(texts))
    found = []
    for number, text in enumerate(texts, 1):
        try:
            found.append(read_grids(text, holes))
            if found[-1].title:
                raise InputError(f"'{printable(found[-1].title[:60])}' is not a row of tiles.")
        except InputError as error:
            raise InputError(f"In layout {number}: {error}") from None
    return Grids([layout for grids in found for layout in grids.layouts], None, any(grids.has_h for grids in found))


def _line_of(key: str, text: str) -> str:
    found = re.search(rf"^[ \t\[\"']*{re.escape(key[:100])}[\"' \t]*[=\]]", text, re.M)
    return f"Line {text.count(chr(10), 0, found.start()) + 1}: " if found else ""
