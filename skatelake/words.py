"""Numbers and users' text, made fit to show."""

import math
import re

# Control codes, the marks that reverse text direction, and the surrogates of undecodable file names.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_ASCII = {
    **dict(zip("←↓→↑↔↕αγεκ×÷−–·…±✦✓✗✶√′●•▸▶▲━“”’", "<v>^-|agekx/--.~~*+x*V'o*>>^=\"\"'", strict=True)),
    **dict.fromkeys("─╌┄▔▁", "-"),
    **dict.fromkeys("│┃┊┆▏▕▎▊▌▐", "|"),
    **dict.fromkeys("↖↗↘↙┌┐└┘├┤┬┴┼╭╮╰╯", "+"),
    **dict.fromkeys("█▀▄▂▃▅▆▇", "#"),
}
_ASCII_TABLE = str.maketrans(_ASCII)


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", re.sub(r"[\t\r\n]+", " ", text))


def to_ascii(text: str) -> str:
    """`text` with an ASCII stand-in for each symbol, one for one."""
    return text if text.isascii() else text.translate(_ASCII_TABLE).encode("ascii", "replace").decode()


def quote(text: object) -> str:
    """Something a user wrote, short and harmless enough for a message."""
    whole = str(text)
    return f"'{printable(whole[:60])}{'…' if len(whole) > 60 else ''}'"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(chance: float) -> str:
    """A chance that never rounds to a certainty it is not."""
    if 1e-300 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-9:
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def figure(value: float, digits: int = 4) -> str:
    """`value` to `digits` significant digits, with a short exponent where it is tiny or huge."""
    if 10**digits <= abs(value) < 1e7:
        return f"{value:.0f}"
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")


def estimate(score: tuple[float, float], runs: int, digits: int = 4) -> str:
    """A mean and half its confidence interval, of which one run has none."""
    return figure(score[0], digits) + f" ± {figure(score[1], 2)}" * (runs > 1)


def squeeze(value: float, width: int) -> str:
    """`value` in at most `width` characters. A small value never reads as zero."""
    if value == 0:
        return "0"
    sign, size = "-" if value < 0 else "", abs(value)
    if math.isinf(value):
        return f"{sign}inf"[:width]
    for places in range(min(width, 4), -1, -1):
        digits = f"{size:.{places}f}".removeprefix("0")
        if len(sign + digits) <= width and digits.strip("0."):
            return sign + digits
    lead, exponent = f"{size:.0e}".split("e")
    forms = (f"{sign}{lead}e{int(exponent)}", f"{sign}e{int(exponent)}", f"{sign}tiny" if size < 1 else f"{sign}big")
    return next((form for form in forms if len(form) <= width), ("<0" if value < 0 else ">0")[:width])


def squeeze_count(number: float, width: int) -> str:
    """A count in at most `width` characters: 950, 12k, .3M."""
    if len(whole := f"{number:.0f}") <= width:
        return whole
    forms = (
        f"{number / 1000**power:.{places}f}".removeprefix("0") + "kMG"[power - 1]
        for power in (1, 2, 3)
        for places in (1, 0)
    )
    return next((form for form in forms if len(form) <= width), "big"[:width])
