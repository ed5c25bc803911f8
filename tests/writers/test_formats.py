import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from fastseg import Segmentation, Transcript
from fastseg.results.segments import Describers, Segment
from fastseg.writers.formats import FORMATS
from fastseg.writers.json import json_line
from fastseg.writers.rows import COLUMNS, rows

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def with_keywords(monkeypatch):
    """Gives a result back as if those keywords had been found for every segment."""

    def give(result, *keywords):
        monkeypatch.setattr(Segment, "keywords", keywords)
        return result

    return give


def test_the_table_lines_up_wide_characters_and_drops_empty_columns(result, with_keywords):
    assert with_keywords(result).render().splitlines() == [
        "in/weekly.vtt: 3 segments in 4 utterances",
        "#  Time             Utterances  Confidence  Title                   Speakers",
        "1  0:03-1:01        0-1                     Roof, leaks and gutter  Tobias 62%, Mira 38%",
        "2  1:05-59:50       2-2         91%         Salary                  Mira 100%",
        "3  1:00:00-1:02:05  3-3         70%         App and crashes         髙瀬 100%",
    ]
    japanese = Segmentation.from_masses([1, 1], Transcript(["はい", "いいえ"], ["A", "B"]))
    japanese.describers = Describers(lambda segment: ["屋根・人事", "犬"][segment.start])
    assert with_keywords(japanese, "人事").render().splitlines()[2:] == [
        "1  0-0         屋根・人事                 A 100%",
        "2  1-1         犬          人事           B 100%",
    ]


def test_the_table_shows_the_outline_and_the_agenda(planned, with_keywords):
    assert with_keywords(planned).render().splitlines()[1:] == [
        "#    Time             Utterances  Confidence  Item  Title     Speakers",
        "1    0:03-1:01        0-1                     1     The roof  Tobias 62%, Mira 38%",
        "1.1  0:03-0:09        0-0                             Leaks   Mira 100%",
        "1.2  0:09-1:01        1-1                             Gutter  Tobias 100%",
        "2    1:05-59:50       2-2         91%         -     Pay       Mira 100%",
        "3    1:00:00-1:02:05  3-3         70%         3     The app   髙瀬 100%",
        "Not found: Parking",
    ]


@pytest.mark.parametrize(
    ("length", "rest"),
    [
        (20, "gutter, drainpipe  Tobias 62%, Mira 38%"),
        (38, "gutter         Tobias 62%, Mira 38%"),
        (50, "Tobias 62%, Mira 38%"),
        (60, "Tobias 62%"),
    ],
)
def test_keywords_and_then_speakers_make_room_for_long_titles(result, length, rest, with_keywords):
    result.describers = Describers(lambda _: "x" * length)
    line = with_keywords(result, "gutter", "drainpipe").render().splitlines()[2]
    assert line.endswith(f"{'x' * length}  {rest}") and len(line) <= 120


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_json_keeps_every_field_of_version_1(result, format):
    def assert_keeps(now, stored):
        for name in stored.keys() - {"keywords", "segments"}:
            assert now[name] == stored[name]
        assert stored.keys() <= now.keys()
        for pair in zip(now.get("segments", []), stored.get("segments", []), strict=True):
            assert_keeps(*pair)

    stored = (STORED / f"segments-v1.{format}").read_text("utf-8")
    for lines in zip(result.render(format).splitlines(), stored.splitlines(), strict=True):
        assert_keeps(*map(json.loads, lines))


def test_stored_json_opens_as_chapters(result):
    opened = Segmentation.from_chapters(STORED / "segments-v1.json", result.transcript, "lcseg")
    assert opened.render("vtt") == result.render("vtt")


def test_rows_have_the_columns_and_their_types(planned, with_keywords):
    planned.transcript.meeting = "7"
    planned.describers = Describers(summarizer=lambda _: "It crashes.")
    row = rows(with_keywords(planned, "app"))[2]
    assert list(row) == list(COLUMNS)
    for name, value in row.items():
        value_type = list[type(value[0])] if isinstance(value, list) else type(value)
        assert value_type == COLUMNS[name]


def test_csv_has_a_byte_order_mark_and_a_row_a_segment(result, with_keywords):
    assert with_keywords(result, "a", "b").render("csv").split("\r\n") == [
        "\ufeffsource,meeting,segment,start,stop,start_time,end_time,confidence,title,keywords,speakers,shares,"
        "chapter,chapter_title,agenda_item,start_estimated,end_estimated,summary,summary_by",
        'in/weekly.vtt,,1,0,2,3.04,61.5,,"Roof, leaks and gutter",a; b,Tobias; Mira,0.6154; 0.3846,'
        '1,"Roof, leaks and gutter",,False,False,,',
        "in/weekly.vtt,,2,2,3,65.0,3590.0,0.9123,Salary,a; b,Mira,1.0,2,Salary,,False,False,,",
        "in/weekly.vtt,,3,3,4,3600.0,3725.25,0.7,App and crashes,a; b,髙瀬,1.0,3,App and crashes,,False,False,,",
        "",
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", " =1", "\t=1", "\r=1"])
def test_formulas_stay_text(saying, text):
    row = next(csv.DictReader(io.StringIO(saying(text).render("csv")[1:])))
    expected = "'" + re.sub(r"\s", " ", text)
    assert [row[name] for name in ("source", "meeting", "title", "speakers")] == [expected] * 4


def test_no_cell_is_too_long_for_excel(saying):
    assert len(saying("x" * 40_000).render("csv").split("\r\n")[1].split(",")[0]) == 32_000


@pytest.mark.parametrize("format", [name for name, format in FORMATS.items() if not format.binary])
def test_nothing_acts_on_a_terminal(saying, format):
    rendered = saying("a\x1b[31m\x9b\x07\0\u202e\ud800\x7fz").render(format)
    assert not re.search("[\x1b\x9b\x07\0\u202e\ud800\x7f]", rendered)
    assert "[31m" in rendered


def test_json_loses_no_character(saying):
    text = 'a\x1b\x9b\0\u2028\\\ud800"\n屋根'
    found = json.loads(saying(text).render("json"))
    assert found["source"] == found["segments"][0]["text"] == text


@pytest.mark.parametrize(
    ("format", "start"),
    [
        ("text", "transcript: 0 segments"),
        ("json", '{"version": 1'),
        ("csv", "\ufeffsource"),
        ("podcast", '{"version": "1.2.0", "chapters": []}'),
        ("vtt", "WEBVTT"),
        ("ffmetadata", ";FFMETADATA1"),
        ("html", "<!DOCTYPE html>"),
    ],
)
def test_an_empty_transcript_is_written(format, start):
    assert Segmentation.from_masses([]).render(format).startswith(start)


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=True).stdout


def test_the_formats_are_known_without_numpy():
    assert python("import sys, fastseg.writers.formats; print('numpy' in sys.modules)").strip() == b"False"


def test_output_is_the_same_from_run_to_run():
    code = """if True:
        import fastseg, sys
        from fastseg.writers.formats import FORMATS
        for language in "en", "ja":
            result = fastseg.Segmentation.from_masses([30] * 4, fastseg.synthetic.dialogue(120, language))
            sys.stdout.buffer.write(b"".join(format.encoded(result) for format in FORMATS.values()))
    """
    assert python(code, PYTHONHASHSEED="1") == python(code, PYTHONHASHSEED="2")


@pytest.mark.parametrize("name", ["json", "jsonl"])
@pytest.mark.parametrize(
    "odd", ["", "…", '"text": null', 'a\\n "b" \\', "\t\x1b\x7f\x85", "\u2028\u202e\u3000", "\ud800"]
)
def test_json_quotes_speech_as_it_does_any_other_string(name, odd):
    texts = [f"one {odd}", "two", f"{odd} three"]
    result = Segmentation.from_masses([2, 1], Transcript(texts, [f"A{odd}"] * 3, meeting=odd))
    lines = result.render(name).split("\n")[:-1]
    values = list(map(json.loads, lines))
    assert [line + "\n" for line in lines] == list(map(json_line, values))
    segments = values if name == "jsonl" else values[0]["segments"]
    assert [segment["text"] for segment in segments] == ["\n".join(texts[:2]), texts[2]]
