import html
import json
import shutil
import subprocess
from itertools import pairwise
from xml.etree import ElementTree

import pytest
import webvtt

from fastseg import FastsegError, Segmentation, Transcript
from fastseg.errors import FastsegWarning
from fastseg.results.segments import Describers

AWKWARD = ["a --> b", "<v Eve>&amp;", "a=b;c#d\\e", "ends in \\", "[CHAPTER]", "屋根・倉庫", "a\n\nb", '"it\'s"']


def starting_at(starts, end):
    """One segment an utterance, with its index as its title."""
    result = Segmentation.from_masses(
        [1] * len(starts), Transcript([""] * len(starts), None, starts, [*starts[1:], end])
    )
    result.describers = Describers(lambda segment: f"topic {segment.start}")
    return result


def cues(result):
    """Only some versions of webvtt-py decode entities in `text`, and none does in `raw_text`."""
    return [(cue.start, cue.end, html.unescape(cue.raw_text)) for cue in webvtt.from_string(result.render("vtt"))]


def podlove(result):
    root = ElementTree.fromstring(result.render("podlove").encode())
    assert (root.tag, root.attrib) == ("{http://podlove.org/simple-chapters}chapters", {"version": "1.2"})
    assert {chapter.tag for chapter in root} == {"{http://podlove.org/simple-chapters}chapter"}
    return [(chapter.get("start"), chapter.get("title")) for chapter in root]


@pytest.fixture
def probe(tmp_path):
    if not shutil.which("ffprobe"):
        pytest.skip("needs ffprobe")

    def chapters(result):
        result.save(path := tmp_path / "a.ffmetadata")
        command = ["ffprobe", "-v", "error", "-show_chapters", "-of", "json", path]
        found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["chapters"]
        return [
            (float(chapter["start_time"]), float(chapter["end_time"]), chapter["tags"]["title"]) for chapter in found
        ]

    return chapters


def test_webvtt_reads_the_chapters_back(result):
    assert cues(result) == [
        ("00:00:03.040", "00:01:01.500", "Roof, leaks and gutter"),
        ("00:01:05.000", "00:59:50.000", "Salary"),
        ("01:00:00.000", "01:02:05.250", "App and crashes"),
    ]


def test_ffprobe_reads_the_chapters_back(result, probe):
    assert probe(result) == [(segment.start_time, segment.end_time, segment.title) for segment in result.segments]


def test_titles_stay_text(probe):
    result = starting_at(list(range(len(AWKWARD))), 99)
    result.describers = Describers(lambda segment: AWKWARD[segment.start])
    expected = [title.replace("\n", " ") for title in AWKWARD]
    assert [title for *_, title in cues(result)] == expected
    assert [title for _, title in podlove(result)] == expected
    assert [chapter["title"] for chapter in json.loads(result.render("podcast"))["chapters"]] == expected
    assert [title.rstrip() for *_, title in probe(result)] == expected


def test_every_chapter_has_a_length_and_none_is_negative():
    assert [times for *times, _ in cues(starting_at([-5, 2, 2], 9))] == [
        ["00:00:00.000", "00:00:02.000"],
        ["00:00:02.000", "00:00:02.001"],
        ["00:00:02.001", "00:00:09.000"],
    ]


@pytest.mark.parametrize("format", ["vtt", "youtube", "ffmetadata", "podcast", "podlove"])
def test_chapters_need_times(format):
    with pytest.raises(FastsegError, match=f"has no times, which the {format} format needs"):
        Segmentation.from_masses([1, 1, 1]).render(format)


def test_podcast_chapters_cover_the_episode_with_the_top_level(planned, tmp_path):
    planned.save(path := tmp_path / "a.podcast.json")
    assert json.loads(path.read_text()) == {
        "version": "1.2.0",
        "chapters": [
            {"startTime": 0, "title": "The roof"},
            {"startTime": 65, "title": "Pay"},
            {"startTime": 3600, "title": "The app"},
        ],
    }
    assert json.loads(starting_at([0, 61.25], 99).render("podcast"))["chapters"][1]["startTime"] == 61.25


def test_podlove_gives_normal_play_times():
    times = [start for start, _ in podlove(starting_at([3, 61.25, 360_000], 360_001))]
    assert times == ["00:00:00.000", "00:01:01.250", "100:00:00.000"]


def test_podlove_is_xml_whatever_the_title(saying):
    assert podlove(saying("\x0b\uffff\ud800a"))[0][1] == r"\uffff\ud800a"


def test_podlove_needs_a_chapter():
    with pytest.raises(FastsegError, match="needs at least one chapter"):
        Segmentation.from_masses([]).render("podlove")


def test_youtube_starts_at_zero(result):
    assert result.render("youtube") == "0:00 Roof, leaks and gutter\n1:05 Salary\n1:00:00 App and crashes\n"


def test_youtube_joins_short_chapters_under_the_longest_ones_title():
    assert (
        starting_at([2, 9.9, 30, 39.9, 60, 95], 100).render("youtube") == "0:00 topic 1\n0:30 topic 3\n1:00 topic 4\n"
    )


def test_youtube_needs_three_chapters():
    with pytest.raises(FastsegError, match="at least 3 chapters of 10 seconds or more, and these segments give 2"):
        starting_at([0, 30, 35], 40).render("youtube")


@pytest.mark.parametrize(("title", "step"), [("topic", 15), ("屋根の修理と倉庫の防水シート", 672)])
def test_youtube_fits_the_bytes_of_a_description(title, step):
    result = starting_at(list(range(0, 90_000, step)), 90_000)
    result.describers = Describers(lambda _: title)
    with pytest.warns(FastsegWarning, match=f"joined {len(result.segments):,} chapters into"):
        rendered = result.render("youtube")
    times = [line.split()[0].split(":") for line in rendered.splitlines()]
    seconds = [sum(int(part) * 60**power for power, part in enumerate(reversed(time))) for time in times]
    assert 3000 < len(rendered.encode()) <= 5000
    assert seconds[-1] > 88_000
    assert all(later - earlier >= 10 for earlier, later in pairwise(seconds))


def test_youtube_titles_hold_no_brackets_or_times(saying):
    assert saying("<b>\n10:30 go: on").render("youtube").splitlines()[1] == "0:20 ‹b› 10∶30 go: on"
