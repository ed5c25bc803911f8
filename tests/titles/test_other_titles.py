import itertools
import json
import re

import pytest

import fastseg
from fastseg.titles.likeness import unlike

ROOF = [
    "Let's talk about the roof repairs.",
    "The roof repairs need scaffolding.",
    "Then there is the chimney, the insurance, a skylight, the attic and so on.",
    "And we have a ladder.",
    "The roof repairs can start.",
]
SUBJECTS = {"Scaffolding", "Chimney", "Insurance", "Skylight", "Attic", "Ladder"}


def roof_segment(**options):
    return fastseg.segment(ROOF, n_segments=1, **options).segments[0]


def test_four_other_phrases_of_the_segment_are_offered():
    segment = roof_segment()
    assert segment.title == "Roof repairs"
    assert len(set(segment.other_titles) & SUBJECTS) == len(segment.other_titles) == 4


def test_a_segment_with_one_subject_has_no_other_title():
    assert fastseg.segment(["The roof.", "Yes, the roofs."], n_segments=1).segments[0].other_titles == ()


def test_the_built_in_title_comes_first_beside_a_titlers():
    others = roof_segment(titler=lambda segment: "Building works").other_titles
    assert others == ("Roof repairs", *roof_segment().other_titles[:3])


def test_nothing_that_a_given_title_says_is_offered():
    assert roof_segment(titler=lambda segment: "1. ROOF REPAIR").other_titles == roof_segment().other_titles


def test_a_titler_may_choose_among_the_other_titles():
    first, *rest = roof_segment().other_titles
    segment = roof_segment(titler=lambda segment: segment.other_titles[0])
    assert segment.title == first
    assert segment.other_titles == ("Roof repairs", *rest)


def test_the_built_in_title_comes_first_beside_an_agendas(tmp_path):
    listed = tmp_path / "list.txt"
    listed.write_text("#0 Scaffolding\n")
    (segment,) = fastseg.segment(ROOF, agenda=["Scaffolding"], chapters=listed).segments
    assert segment.title == "Scaffolding"
    assert segment.other_titles[0] == "Roof repairs"
    assert "Scaffolding" not in segment.other_titles


def test_a_text_that_an_earlier_one_already_says_is_passed_over():
    texts = ["gas limits", "Gas", "Training", "AI", "trainings", "屋根の修理", "屋根", "Fees", "Blobs"]
    assert unlike("Gas limit", texts, 4) == ("Training", "AI", "屋根の修理", "Fees")


def test_other_titles_may_share_a_word_but_not_most():
    texts = ["Now the gas limit.", "The gas limit is low.", "We want a new gas limit.", "The gas limit and so on."]
    (segment,) = fastseg.segment([*texts, "Then there is the gas price."], n_segments=1).segments
    assert segment.title == "Gas limit"
    assert segment.other_titles == ("Gas price",)


JOINED = ["The chimney needs work, and so does the skylight.", "The chimney is old.", "The skylight is old."]


def test_each_half_of_a_joined_title_is_offered():
    (segment,) = fastseg.segment(JOINED, n_segments=1).segments
    assert segment.title == "Chimney and skylight"
    assert segment.other_titles[:2] == ("Chimney", "Skylight")


def test_a_half_with_a_short_stem_is_offered_once():
    texts = ["Now the boiler, and the pens too.", "The pens are old.", "The boiler is old.", "We like pens."]
    (segment,) = fastseg.segment(texts, n_segments=1).segments
    assert (segment.title, segment.other_titles) == ("Boiler and pens", ("Boiler", "Pens"))


def test_the_halves_stay_beside_a_titlers_title():
    (segment,) = fastseg.segment(JOINED, n_segments=1, titler=lambda segment: "The old chimney").segments
    assert segment.other_titles[:2] == ("Chimney and skylight", "Skylight")


@pytest.mark.parametrize(
    ("said", "opening", "closing"),
    [
        ("First, the {}.|The {} is old.|We must mend the {}.", "Welcome and introduction", "Wrap-up"),
        ("{}について。|{}は古いです。|{}を直します。", "オープニング", "エンディング"),
    ],
    ids=["en", "ja"],
)
def test_only_short_ends_are_offered_the_name_of_their_place(said, opening, closing):
    subjects = ("roof", "chimney", "skylight") if said.isascii() else ("屋根", "煙突", "天窓")
    texts = [line.format(subject) for subject in subjects for line in said.split("|")]
    short = fastseg.Segmentation.from_masses([3, 3, 3], fastseg.Transcript(texts)).segments
    assert [segment.other_titles for segment in short] == [(opening,), (), (closing,)]

    digression = " ".join(map(str, range(1000)))
    long = fastseg.Segmentation.from_masses([3, 3, 4], fastseg.Transcript([*texts, digression])).segments
    assert closing not in long[-1].other_titles


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_json_has_them(format):
    result = fastseg.segment(ROOF, n_segments=1)
    written = json.loads(result.render(format))
    record = written["segments"][0] if format == "json" else written
    assert record["other_titles"] == list(result.segments[0].other_titles)


@pytest.mark.parametrize("corpus", ["icsi", "shinagawa_ja"])
def test_real_titles_all_differ(corpora, corpus):
    segments = fastseg.segment(min((corpora / corpus / "dev").iterdir())).segments
    assert max(len(segment.other_titles) for segment in segments) == 4
    for segment in segments:
        for earlier, later in itertools.combinations((segment.title, *segment.other_titles), 2):
            is_half = earlier == segment.title and later.lower() in re.split(" and |と", earlier.lower())
            assert is_half or f" {later.lower()} " not in f" {earlier.lower()} "
