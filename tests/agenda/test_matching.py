"""Agendas against the two example meetings, whose three topics take ten utterances each."""

import itertools
import json
import random
import warnings
from pathlib import Path

import numpy as np
import pytest

import fastseg
from benchmarks import agenda as benchmark
from fastseg.agenda.matching.clues import NOTES, PRESENTER, TITLE, find_clues
from fastseg.agenda.matching.entries import Entries
from fastseg.agenda.matching.model import Network, shipped_model
from fastseg.errors import FastsegWarning
from fastseg.methods.learned.files import shipped_digest
from fastseg.picking.headings import AgendaItem
from fastseg.synthetic import dialogue
from fastseg.terms.document import Document
from fastseg.terms.recipe import TermRecipe
from training.agenda import lesson_of
from training.agenda_fitting import loss_and_slopes
from training.agenda_meetings import read_meeting

EXAMPLES = Path(__file__).parents[2] / "examples"
MEETINGS = {
    "en": ("meeting.vtt", ["Roof", "Hiring", "Mobile app", "Summer party", "Car park"], "Going back to the roof."),
    "ja": ("meeting_ja.vtt", ["屋根の修理", "採用", "アプリの不具合", "忘年会", "駐車場"], "屋根の件に戻ります。"),
}
ROOF, HIRING, APP, PARTY, PARKING = range(5)


class Meeting:
    def __init__(self, language):
        name, self.titles, self.going_back = MEETINGS[language]
        self.transcript = fastseg.read(EXAMPLES / name)

    def follow(self, *items, talk=None, **options):
        agenda = [self.titles[item] for item in items]
        return fastseg.segment(talk or self.transcript, agenda=agenda, **options)


@pytest.fixture(params=MEETINGS)
def meeting(request):
    return Meeting(request.param)


def check(segments, items, starts=(0, 10, 20)):
    """In English, the app is announced in a caption that also closes the hiring."""
    assert [segment.agenda_item for segment in segments] == items
    assert [segment.start for segment in segments] == pytest.approx(starts, abs=1)


@pytest.mark.parametrize("order", list(itertools.permutations([ROOF, HIRING, APP])))
def test_items_are_found_in_any_order(meeting, order):
    result = meeting.follow(*order)
    check(result.segments, [order.index(item) + 1 for item in (ROOF, HIRING, APP)])
    assert [segment.title for segment in result.segments] == meeting.titles[:3]
    assert result.undiscussed == ()


@pytest.mark.parametrize(
    ("agenda", "items"),
    [
        ((ROOF, PARTY, HIRING, APP), [1, 3, 4]),
        ((ROOF, HIRING, APP, PARTY, PARKING), [1, 2, 3]),
        ((ROOF, APP), [1, None, 2]),
        ((ROOF, HIRING), [1, 2, None]),
        ((HIRING, APP), [None, 1, 2]),
        ((ROOF, PARTY, APP), [1, None, 3]),
        ((PARTY, ROOF, HIRING, PARKING), [2, 3, None]),
    ],
)
def test_skipped_items_get_no_segment_and_other_talk_gets_its_own(meeting, agenda, items):
    result = meeting.follow(*agenda)
    check(result.segments, items)
    assert result.undiscussed == tuple(meeting.titles[item] for item in agenda if item > APP)
    assert all(
        segment.title and segment.title not in result.agenda for segment in result.segments if not segment.agenda_item
    )


def test_an_item_that_is_come_back_to_has_two_segments(meeting):
    texts = meeting.transcript.texts
    returning = [meeting.going_back, *texts[6:10]]
    between = meeting.follow(ROOF, HIRING, APP, talk=texts[:6] + texts[10:20] + returning + texts[20:])
    check(between.segments, [1, 2, 1, 3], [0, 6, 16, 21])
    at_the_end = meeting.follow(ROOF, HIRING, APP, talk=texts[:6] + texts[10:] + returning)
    check(at_the_end.segments, [1, 2, 3, 1], [0, 6, 16, 26])


def test_standing_items_that_nobody_takes_up_get_no_segment():
    agenda = ["Welcome", "Roof", "Hiring", "App", "Any other business"]
    check(fastseg.segment(EXAMPLES / "meeting.vtt", agenda=agenda).segments, [2, 3, 4])


@pytest.mark.parametrize(
    ("name", "agenda"),
    [
        ("meeting.vtt", ["Software", "Recruitment", "Facilities"]),
        ("meeting_ja.vtt", ["システム障害", "人事", "施設について"]),
    ],
)
def test_items_in_other_words_than_the_speech(name, agenda):
    check(fastseg.segment(EXAMPLES / name, agenda=agenda).segments, [3, 2, 1])


def test_the_example_agenda():
    result = fastseg.segment(EXAMPLES / "meeting.vtt", agenda=EXAMPLES / "meeting_agenda.md")
    assert [segment.title for segment in result.segments] == ["Warehouse roof", "Hiring an accountant", "Mobile app"]
    assert result.undiscussed == ("Summer party",)


def test_a_nested_agenda_gives_both_levels(meeting):
    roof, hiring, app, party, _ = meeting.titles
    first, second = fastseg.segment(meeting.transcript, agenda={"Section A": [roof, party, hiring], app: []}).segments
    check([first, second], [1, 2], [0, 20])
    check(first.children, [1, 3], [0, 10])
    assert ([child.title for child in first.children], second.children) == ([roof, hiring], ())


def test_an_item_whose_sub_items_were_not_discussed_has_none(meeting):
    roof, hiring, app, party, parking = meeting.titles
    segments = fastseg.segment(meeting.transcript, agenda=[roof, hiring, [party, parking], app]).segments
    check(segments, [1, 2, 3])
    assert segments[1].children == ()


@pytest.mark.parametrize("method", ["lcseg", "texttiling", "bayes"])
def test_any_method_will_do(method):
    check(Meeting("en").follow(ROOF, PARTY, HIRING, APP, method=method).segments, [1, 3, 4])


@pytest.mark.parametrize("method", ["learned", "lcseg"])
def test_an_agenda_that_is_never_spoken_is_not_used(method):
    talk = dialogue(400, seed=1)
    with pytest.warns(FastsegWarning, match="none of the agenda's items was found"):
        result = fastseg.segment(talk, method, agenda=["Qwxz", ["Vvkq", "Zzgb"], "予算", "Kkqd"])
    assert result.boundaries == fastseg.segment(talk, method).boundaries
    assert {segment.agenda_item for segment in result.segments} == {None}
    assert result.undiscussed == ("Qwxz", "Vvkq", "Zzgb", "予算", "Kkqd")


def test_every_item_of_three_levels_is_placed_or_listed():
    agenda = {"Operations": {"Updates": ["Roof", "Summer party", "Hiring"]}, "Product": ["Mobile app", "Car park"]}
    result = fastseg.segment(EXAMPLES / "meeting.vtt", agenda=agenda)
    parts = [(child.agenda_path, child.title) for segment in result.segments for child in segment.children]
    assert parts == [((1, 1, 1), "Roof"), ((1, 1, 3), "Hiring"), ((2, 1), "Mobile app")]
    assert result.undiscussed == ("Summer party", "Car park")
    assert [item.path for item in result.agenda_items if not item.found] == [(1, 1, 2), (2, 2)]


def test_presenters_place_items_whose_titles_say_nothing():
    texts = fastseg.read(EXAMPLES / "meeting.vtt").texts[:20]
    talk = fastseg.Transcript(texts, ["Ana Ruiz"] * 10 + ["Bo Lind"] * 10)
    items = [AgendaItem("Qwxz", notes="(Ana, 5 min)"), AgendaItem("Vvkq", notes="(Bo, 5 min)")]
    check(fastseg.segment(talk, agenda=items).segments, [1, 2], [0, 10])
    with pytest.warns(FastsegWarning, match="none of the agenda's items was found"):
        fastseg.segment(talk, agenda=["Qwxz", "Vvkq"])


def test_no_item_starts_at_a_banned_gap():
    texts = fastseg.read(EXAMPLES / "meeting.vtt").texts
    texts[10] = "Hiring."
    assert 10 in fastseg.segment(texts, agenda=["Roof", "Hiring", "App"]).boundaries
    assert 10 not in fastseg.segment(texts, agenda=["Roof", "Hiring", "App"], rules=["R1"]).boundaries


def test_one_utterance_is_the_item_that_it_names():
    result = fastseg.segment(["Let us talk about the roof."], agenda=["Hiring", "Roof"])
    assert ([segment.agenda_item for segment in result.segments], result.undiscussed) == ([2], ("Hiring",))


@pytest.mark.filterwarnings("ignore")
def test_odd_agendas_and_talk_always_give_covering_chapters():
    rng = random.Random(0)
    words = [
        "",
        "?",
        "roof",
        "Roof roof",
        "item 2",
        "the",
        "屋根",
        "モバイルアプリ",
        "EIP1559",
        "\0",
        "\ud800",
        "Welcome",
        "3",
    ]
    for _ in range(150):
        texts = [" ".join(rng.choices(words, k=rng.randint(0, 5))) for _ in range(rng.choice([1, 2, 3, 10, 200]))]
        agenda = [
            (title, rng.choices(words[1:], k=rng.choice([0, 0, 3])))
            for title in rng.choices(words[1:], k=rng.randint(1, 6))
        ]
        for segment in fastseg.segment(texts, agenda=agenda).segments:
            edges = [segment.start, *(child.stop for child in segment.children)]
            assert [child.start for child in segment.children] == edges[:-1]
            assert edges == sorted(set(edges)) and (not segment.children or edges[-1] == segment.stop)


@pytest.mark.parametrize(
    ("item", "speech", "kind", "counts"),
    [
        (AgendaItem("2. Hiring an AI team"), "We hired teams for AI, and 2 more", TITLE, [1, 1, 1]),
        (AgendaItem("Recruitment"), "The candidates for the vacancy", TITLE, [2]),
        (AgendaItem("EIP4844"), "Next is 4844", TITLE, [1]),
        (AgendaItem("EIP-7684"), "Next are EIP7684 and EIP7685", TITLE, [1]),
        (AgendaItem("Q&A"), "Any questions?", TITLE, [1]),
        (AgendaItem("devnet-3"), "On devnet three, and the other devnet", TITLE, [2, 1, 1]),
        (AgendaItem("Prysm"), "Prism has a fix", TITLE, [1]),
        (AgendaItem("モバイルアプリ"), "アプリが落ちます", TITLE, [1]),
        (AgendaItem("ＡＰＩ設計"), "APIの設計です", TITLE, [1, 1, 1]),
        (AgendaItem("Zzz"), "On to item 1. The first topic is next. 議題1です。 We have 1.", TITLE, [2, 1]),
        (AgendaItem("Zzz", notes="10 min; https://example.org/pull/517"), "For example, 517 in 10 min", NOTES, [1]),
        (AgendaItem("Zzz", notes="(Mira)"), "Hello", PRESENTER, [1]),
        (AgendaItem("Zzz", notes="(Tobias)"), "Hello", PRESENTER, []),
    ],
)
def test_how_an_item_may_be_heard(item, speech, kind, counts):
    document = Document(fastseg.Transcript([speech], ["Mira Okonde"]), TermRecipe())
    clues = find_clues(Entries.of([item]), document, shipped_model().rarities)
    found = np.diff(clues.mentions.offsets)[clues.rows == kind]
    assert found[found > 0].tolist() == counts


def test_planned_times_say_where_items_should_lie():
    parts = (AgendaItem("Quote", minutes=10), AgendaItem("Gutter"))
    starts, stops = Entries.of([AgendaItem("Roof", parts), AgendaItem("Hiring", minutes=30)]).planned_spans()
    assert (starts * 60).round().tolist() == [0, 0, 10, 30]
    assert (stops * 60).round().tolist() == [0, 10, 30, 60]


def test_the_weights_were_fitted_to_the_shipped_cut_model():
    assert shipped_model().cut_model == shipped_digest(), "run `python -m training.agenda CORPORA` again"


def test_the_slope_that_fits_the_weights_is_that_of_the_loss(tmp_path):
    texts = fastseg.read(EXAMPLES / "meeting.vtt").texts
    titles = ["Roof", None, "App"]
    rows = [{"text": text, "topic": index // 10, "title": titles[index // 10]} for index, text in enumerate(texts)]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    shipped = shipped_model()
    lesson = lesson_of(read_meeting(tmp_path / "a.jsonl", "a"), shipped.rarities, 2.0)
    rng = np.random.default_rng(0)
    network = Network(*[rng.normal(0, 0.1, table.shape) for table in shipped.network])
    _, slopes = loss_and_slopes(network, lesson)
    for name, table in network._asdict().items():
        step = rng.normal(0, 1e-6, table.shape)
        higher, _ = loss_and_slopes(network._replace(**{name: table + step}), lesson)
        lower, _ = loss_and_slopes(network._replace(**{name: table - step}), lesson)
        assert higher - lower == pytest.approx(2 * (getattr(slopes, name) * step).sum(), rel=0.01), name


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("corpus", "least_right", "most_wrong"),
    [("ethereum_agenda", 0.53, 0.2), ("httpwg_agenda", 0.5, 0.18), ("kiryu_order_ja", 0.88, 0.03)],
)
def test_the_floors_on_real_agendas(corpora, corpus, least_right, most_wrong):
    right, wrong, *_ = benchmark.means(list(map(benchmark.measure, benchmark.meetings_in(corpora, corpus, "dev"))))
    assert right > least_right
    assert wrong < most_wrong


def test_items_of_another_kind_of_meeting_are_not_placed_in_a_real_call(corpora):
    (path,) = (corpora / "zoom_vtt").rglob("acdc_2026-05-14_178.vtt")
    talk = fastseg.read(path)
    own = [segment.title for segment in fastseg.segment(talk).segments[:3]]
    foreign = ("Budget review", "Hiring plan", "Office move")
    assert fastseg.segment(talk, agenda=[*own, *foreign]).undiscussed[-3:] == foreign


def test_a_welcome_is_not_placed_in_the_middle_of_a_real_call(corpora):
    (path,) = (corpora / "zoom_vtt").rglob("acdc_2026-05-14_178.vtt")
    with warnings.catch_warnings(action="ignore"):
        result = fastseg.segment(path, agenda=["Welcome", "Budget review", "Hiring plan", "Any other business"])
    assert "Welcome" not in [segment.title for segment in result.segments[1:]]


def test_a_remark_between_two_items_gets_no_chapter_of_its_own(corpora):
    agenda = corpora / "ethereum_agenda" / "dev" / "acde_2026-04-09_234.agenda.md"
    result = fastseg.segment(corpora / "zoom_vtt" / "acde_2026-04-09_234.vtt", agenda=agenda)
    assert min(segment.end_time - segment.start_time for segment in result.segments) > 30
