"""Maps as people write them."""

from dataclasses import replace
from pathlib import Path

import pytest
from helpers import lakes
from hypothesis import given, settings
from hypothesis import strategies as st

import skatelake
from skatelake import InputError, parse_map
from skatelake.files import catalog
from skatelake.files.map_file import format_map
from skatelake.words import printable

FIRST, SECOND = ["FFFG", "HHHF", "FSFF"], ["FFFG", "FHHH", "FSFF"]

SAME = [
    "FFFG\nHHHF\nFSFF\n",
    "fffg\rhhhf\rfsff",
    "\n\n    FFFG  \n\n    HHHF  \n\n    FSFF  \n\n",
    "FFFG\nHHHF\n\nFSFF",
    "```text\nFFFG\nHHHF\nFSFF\n```\n",
    "...G\n###.\n.S..\n",
    ". . . G\n# # # .\n. S . .\n",
    "F\tF\tF\tG\nH\tH\tH\tF\nF\tS\tF\tF\n",
    "sep=;\r\nF;F;F;G\r\nH;H;H;F\r\nF;S;F;F\r\n",
    "\ufeffF,F,F,G,,\r\nH,H,H,F,,\r\nF,S,F,F,,\r\n,,,,,\r\n",
    ',"F","F","F","G"\n,"H","H","H","F"\n,"F","S","F","F"\n',
    "| F | F | F | G |\n|---|---|---|---|\n| H | H | H | F |\n| F | S | F | F |\n",
    ",0,1,2,3\n0,F,F,F,G\n1,H,H,H,F\n2,F,S,F,F\n",
    '```toml\ntitle\xa0= "Mine"\nlayouts = [["FFFG", "HHHF", "FSFF"]]\n```',
    '"FFFG", "HHHF", "FSFF"',
    "FFFG,HHHF,FSFF",
    "####\n# Pond #\n####\n\nFFFG\nHHHF\nFSFF",
    "# Go\nFFFG\nHHHF\nFSFF\n\nS - start\nG = goal",
    "Pond\n====\n\nFFFG\nHHHF\nFSFF",
    "FFFG  (G: goal)\nHHHF  (H: hill)\nFSFF  (S: starting point, safe)",
    'env = gym.make("FrozenLake-v1", desc=["FFFG", "HHHF", "FSFF"], is_slippery=False)',
    'title = "Mine"\nlayouts = ["FFFG", "HHHF", "FSFF"]',
    "My first lake\n\nFFFG\nHHHF\nFSFF\n",
    "Lake\n\nFFFG\nHHHF\nFSFF\n\nDrawn on Monday",
    "# week 3\nFFFG  # the far shore\nHHHF\nFSFF\n",
    '"FFFG",\n"HHHF",\n"FSFF",\n',
    'lake = """\nFFFG\nHHHF\nFSFF\n"""\n',
    '["FFFG", "HHHF", "FSFF"]',
    "[“FFFG”, “HHHF”, “FSFF”]",
    '[["F", "F", "F", "G"], ["H", "H", "H", "F"], ["F", "S", "F", "F"]]',
    '{"name": "mine", "desc": ["...G", "###.", ".S.."]}',
    "# the lake [week 3]\nlake = [\n    'FFFG',  # it's far\n    'HHHF',\n    'FSFF',\n]\n",
    "MAP: list[str] = ['FFFG', 'HHHF', 'FSFF']",
    "desc = ('FFFG', 'HHHF', 'FSFF')",
    'title = "Mine"\nlayouts = ["""\nFFFG\nHHHF\nFSFF\n"""]\n',
]
TWO_LAYOUTS = [
    "FFFG\nHHHF\nFSFF\n\nFFFG\nFHHH\nFSFF\n",
    "Before:\nFFFG\nHHHF\nFSFF\nAfter:\nFFFG\nFHHH\nFSFF\n",
    "FFFG\n\nHHHF\n\nFSFF\n\n\nFFFG\n\nFHHH\n\nFSFF\n",
    "FFFG\nHHHF\nFSFF\n---\nFFFG\nFHHH\nFSFF\n",
    "before = ['FFFG', 'HHHF', 'FSFF']\nafter = ['FFFG', 'FHHH', 'FSFF']\n",
    '[["FFFG", "HHHF", "FSFF"], ["FFFG", "FHHH", "FSFF"]]',
]
REFUSED = [
    ("", "no grid"),
    ("FFFF\nHHHF\nFSFF", "no gazebo"),
    ("FFFG\nHHHF\nFFFF", "no start"),
    ("FFG\nHHHF\nFSFF", "Line 1, column 3: this row has 3 tiles"),
    ("FFFG\nHHF\nFSFF", "Line 2, column 3"),
    ("FFDG\nHHHF\nFSFF", "Line 1, column 3: 'D'"),
    ("DDDF\nHHHG\nFSFF", "Line 1, column 1: 'D'"),
    ("FFFG\nHH?F\nFSFF", r"Line 2, column 3: '\?'"),
    ("FFFG\nFSFF\nXXXX", "Line 3, column 1: 'X' is ambiguous"),
    ("0 0 1\n1 0 0", "ambiguous.*The tiles are"),
    ("[[0, 0, 1], [1, 0, 0]]", "ambiguous.*The tiles are"),
    ("#####\n#S G#\n#####", "Line 2, column 3: a blank"),
    ("S,F,F,\n,H,H,F\nG,F,F,", "Line 2, column 1: a blank"),
    ("|S| |F|\n|F| |G|", "Line 1.*a blank"),
    ("S....\n-----\n....G", "Line 2, column 1: '-' is ambiguous"),
    ("S.|..\n..|.G", "Line 1, column 3"),
    ("SFFF\nFFFG\nDDDFF", "Line 3, column 1: 'D'"),
    ("SFFF\n\nDDDF\n\nFFFG", "Line 3, column 1: 'D'"),
    ("S,,G\nF,,F", "Line 1.*a blank"),
    ("FFFG\nFSFF\n\nFFFF\nFSFF", "Layout 2 has no gazebo"),
    ('["FFFG", "HH?F", "FSFF"]', "Line 1, column 13"),
    ('["FFFG", "FSFF"', "never closed"),
    ('layouts = ["SFG", "SFFG"]', "Layout 2 is 1x4"),
    ('layouts = ["SFG"]\n\n[settings]\nalhpa = 0.5', "Line 4.*Did you mean 'alpha'"),
    ('layouts = ["SFG"]\n[settings]\ngamma = 1.5', "Line 3: gamma must be"),
    ('layouts = ["SFG"]\n[settings]\nalpha = nan', "alpha must be"),
    ('layouts = ["SFG"]\n[settings]\nalpha = true', "alpha must be"),
    ('layouts = ["SFG"]\nalpha = 0.5', r"under a \[settings\]"),
    ('title = "x"\nlayout = ["SFG"]', "Did you mean 'layouts'"),
    ('title = "x\n', "not valid TOML.*line 1"),
    ("S" + "F" * 256 + "G", "limit"),
    ("SG\n" + "FF\n" * 256, "limit"),
    ("SG\nFF\n\n" * 17, "17 layouts"),
    ("[" * 100_000, "limit"),
    (("FF," * 1300 + "\n") * 1000, "limit"),
    ("F\n" * 2_000_000, "limit"),
    ("F" * (4 * 2**20 + 1), "4 MB"),
]


def load(text, **options):
    Path("map.txt").write_bytes(text.encode() if isinstance(text, str) else text)
    return skatelake.load_map("map.txt", **options)


@pytest.mark.parametrize("text", SAME)
def test_forms_of_one_lake(text):
    assert [layout.rows for layout in load(text).layouts] == [FIRST]


@pytest.mark.parametrize("text", TWO_LAYOUTS)
def test_forms_of_two_layouts(text):
    assert [layout.rows for layout in load(text).layouts] == [FIRST, SECOND]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_refusals_name_the_cause(text, message):
    with pytest.raises(InputError, match=f"^map.txt: .*{message}"):
        load(text)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_named(encoding):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        load("Café\n\nSFG".encode(encoding))


def test_a_row_of_hills_is_no_comment():
    assert load("#####\n#S.G#\n#####").layouts[0].rows == ["HHHHH", "HSFGH", "HHHHH"]


def test_h_is_a_hill_unless_holes_is_given_and_the_lake_says_which():
    hill, hole = load("SH#G"), load("SH#G", holes=True)
    assert (hill.layouts[0].tiles, hole.layouts[0].tiles) == ("SHHG", "SOHG")
    assert "as a hill" in hill.reading and "as a hole, as in Gymnasium" in hole.reading


def test_the_largest_map_loads():
    grid = "S" + "F" * 255 + "\n" + ("F" * 256 + "\n") * 254 + "F" * 255 + "G\n\n"
    assert len(load(grid * 16).layouts) == 16


def test_a_misspelt_map_name_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'cliff'"):
        skatelake.load_map("clif")


def test_every_bundled_map_is_listed_and_says_what_to_try():
    assert {path.stem for path in (Path(__file__).parents[1] / "maps").iterdir()} == set(catalog.BUNDLED)
    for name in catalog.BUNDLED:
        about = skatelake.load_map(name).about
        assert "try" in about.lower() and len(about) <= 215


@given(lakes(most_layouts=3), st.text(min_size=1), st.text(), st.sampled_from([{}, {"slip": 2 / 3, "move_at_step": 4}]))
def test_any_lake_saved_and_read_back_is_equal(drawn, title, about, given):
    drawn = replace(drawn, title=printable(title).strip() or "x", about=printable(about).strip(), settings=given)
    assert parse_map(format_map(drawn)) == drawn


FRAGMENTS = [*"SFHGOC#.,; \t\n\n[]\"'=x0", "layouts", "title", "[settings]", '"""', "```", "SFG", "alpha"]


@settings(max_examples=600)
@given(st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS)).map("".join)), st.booleans())
def test_any_text_gives_a_lake_or_a_clear_error(text, toml):
    try:
        assert parse_map(text, toml=toml).layouts[0].starts.size
    except InputError as error:
        assert str(error) == printable(str(error)) and 10 < len(str(error)) < 600
