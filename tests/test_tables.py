"""Q-tables from students' own code."""

from pathlib import Path

import numpy as np
import pytest

from skatelake import InputError
from skatelake.files.q_table import read_table, write_table

TABLE = np.array([[0.5, -1.25, 1e-9, 0], [1, 2, 3, 4.5], [0, 0, 0, 0]])
SHAPE = (1, 3)


def text(delimiter=",", header="", index=None, order=(0, 1, 2, 3), point="."):
    rows = [[repr(row[at]).replace(".", point) for at in order] for row in TABLE.tolist()]
    rows = [[str(number + index), *row] if index is not None else row for number, row in enumerate(rows)]
    return header + "".join(delimiter.join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    "content",
    [
        text(),
        text(", "),
        text("\t"),
        text(header="left,down,right,up\n"),
        text(header="0,1,2,3\n"),
        text(header=",0,1,2,3\n", index=0),
        text(header="My table\n\nstate,a0,a1,a2,a3\n", index=1),
        text(header="Q_up,Q_down,Q_left,Q_right\n", order=(3, 1, 0, 2)),
        "\ufeff" + text(";", "s;L;D;R;U\n", 0, point=",").replace("\n", ";;\r\n"),
        text(" ", point=","),
        '"' + text('","', point=",").replace("\n", '"\n"')[:-1],
        str(TABLE),
        *(
            text(" ", f"{names}\nstate\n", 0, order=(3, 1, 0, 2))
            for names in ("up down left right", "QUp QDown QLeft QRight", "↑ ↓ ← →", "Q(s,N) Q(s,S) Q(s,W) Q(s,E)")
        ),
        "".join(reversed(["s" + line for line in text(index=0).splitlines(True)])),
        "".join(reversed([f'"(0, {at})",{line}' for at, line in enumerate(text().splitlines(True))])),
        "row,col,a,b,c,d\n" + "".join(reversed(["0," + line for line in text(index=0).splitlines(True)])),
        "```csv\n" + text().replace("\n", ",up\n") + "```\n",
    ],
)
def test_text_forms(content):
    Path("q.csv").write_text(content, newline="")
    assert (read_table(Path("q.csv"), SHAPE) == TABLE).all()


@pytest.mark.parametrize(
    "options",
    [{}, {"delimiter": ","}, {"header": "left down right up"}, {"footer": "done"}, {"header": "Q after 1000 episodes"}],
)
def test_savetxt(options):
    np.savetxt("q.txt", TABLE, **options)
    assert (read_table(Path("q.txt"), SHAPE) == TABLE).all()


@pytest.mark.parametrize("array", [np.asfortranarray(TABLE), TABLE.astype(">f8"), TABLE.reshape(1, 3, 4)])
def test_npy_forms(array):
    np.save("q.npy", array)
    assert (read_table(Path("q.npy"), SHAPE) == TABLE).all()


@pytest.mark.parametrize("name", ["q.npy", "q.csv"])
def test_a_written_table_reads_back_to_the_last_bit(name):
    table = np.random.default_rng(0).normal(size=(3, 4))
    write_table(table, Path(name))
    assert (read_table(Path(name), SHAPE) == table).all()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TABLE[:2], r"shape \(2, 4\).*needs \(3, 4\)"),
        (TABLE.T, "transposed"),
        (np.where(TABLE == 3, np.nan, TABLE), r"NaN for state 1, action 2 \(right\)"),
        (TABLE.astype(object), "object"),
        (text().replace("3.0", "nan"), "NaN for state 1"),
        (text().replace("3.0", ""), "Line 2, column 3"),
        (text().replace("3.0", "x"), "Line 2, column 3: 'x'"),
        (text().replace(",3.0", ""), "Line 2 has 3 values"),
        (text(index=7), r"shape \(3, 5\)"),
        ("", "no rows"),
        ("1," * 4_000_000, "far larger"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "array",
)
def test_refusals(content, message):
    with Path("q").open("wb") as file:
        file.write(content.encode()) if isinstance(content, str) else np.save(file, content)
    with pytest.raises(InputError, match=message):
        read_table(Path("q"), SHAPE)


def test_an_index_is_never_taken_for_a_missing_action():
    Path("q.csv").write_text(",left,down,right\n" + "".join(f"{state},0.5,0.5,0.5\n" for state in range(4)))
    with pytest.raises(InputError, match=r"shape \(4, 3\)"):
        read_table(Path("q.csv"), (2, 2))


def test_a_cut_or_absurd_array_is_refused_unread():
    np.save("q.npy", TABLE)
    whole = Path("q.npy").read_bytes()
    for data, message in (
        (whole[:-9], "cut short"),
        (whole.replace(b"(3, 4), }" + b" " * 10, b"(30000000000, 4), }"), "shape"),
    ):
        Path("q.npy").write_bytes(data)
        with pytest.raises(InputError, match=message):
            read_table(Path("q.npy"), SHAPE)
