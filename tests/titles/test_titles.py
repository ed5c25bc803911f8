import json

import numpy as np
import pytest

from fastseg import Segmentation, Transcript
from fastseg.terms.document import Document
from fastseg.terms.recipe import TermRecipe
from fastseg.titles.naming import name_segments
from training.titles_overlap import overlap, parts_of


def segments(*parts, speakers=None):
    """Each part is a segment, with one utterance between each two bars."""
    by_segment = [part.split("|") for part in parts]
    texts = [text for utterances in by_segment for text in utterances]
    return Segmentation.from_masses(map(len, by_segment), Transcript(texts, speakers)).segments


def titles(*parts, speakers=None):
    return [segment.title for segment in segments(*parts, speakers=speakers)]


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("Okay, let's talk about history pruning targets.|Clients keep a year.", "History pruning targets"),
        ("New York is big.|New York is loud.", "New York"),
        ("so i moved to new york|and i love new york", "New york"),
        ("Let's talk about EIP-8253.|EIP-8253 changes the storage of accounts.|I like EIP-8253.", "EIP-8253"),
        ("We rewrote it in C++.|I hate C++ though.", "C++"),
        ("It runs on Node.js.|Why Node.js?", "Node.js"),
        ("We ported it.|It is in C#.|Why C#?", "C#"),
        ("Next, GPT-4o.|GPT-4o is cheap.", "GPT-4o"),
        ("what about gpt-4o|gpt-4o is cheap", "gpt-4o"),
        ("We use .NET here.|.NET is fine.", ".NET"),
        ("I read a book called Seeing Like a State.|Seeing Like a State is great.", "Seeing Like a State"),
        ("We met Bank of America.|Bank of America agreed.", "Bank of America"),
        ("次に、「屋根に関すること」についてです。|「屋根に関すること」です。", "屋根に関すること"),
        ("Let's talk about AI and training.|AI and training are next.", "AI and training"),
        ("次に、ごみ減量化についてお伺いします。", "ごみ減量化"),
        ("回転回転率です。|回転率が悪い。", "回転率"),
        ("On to the topic of recruitment.|Recruitment is slow.", "Recruitment"),
        ("Now the gas side.|The gas side is fine.", "Gas"),
        ("Let's talk about gas.|The gas limit is low.|Raise the gas limit.|Gas is dear.", "Gas limit"),
        ("Item number 14.|Item number 14 is about the playground.", "Playground"),
        ("The mayor's budget is late.|I like the mayor's budget.", "Mayor's budget"),
        ("Now we have to paint the fence.|How do we paint the fence?|We paint the fence twice.", "Painting the fence"),
        ("Next, the results of the survey.|I like the results of the survey.", "Results of the survey"),
        ("屋根の話です。|屋根の話をします。", "屋根"),
        ("ある程度採用が進みました。", "採用"),
        ("屋根の修理です。|屋根が壊れました。", "屋根の修理"),
        ("次に、「地区計画について」を議題とします。", "地区計画"),
        ("我们今天讨论GPT-4o。|我们的GPT-4o很好。", "GPT-4o"),
        ("We flew to St. Louis.|I like St. Louis.", "St. Louis"),
        ("Next is Motion No. 28.|Who is for Motion No. 28?", "Motion No. 28"),
        ("What about the iPhone?|The iPhone is fine.", "iPhone"),
        (
            "次に、品川シーサイド駅における放置自転車対策について。|駐輪場はシルバー人材センターが管理します。",
            "品川シーサイド駅における放置自転車対策",
        ),
        ("第3号議案を議題とします。|第3号議案はどうですか。", "第3号議案"),
        ("次に、「子どもを守る条例」について説明します。", "子どもを守る条例"),
        ("C++です。|C++は難しい。", "C++"),
        ("New Yorkに行きました。|New Yorkは寒い。", "New York"),
    ],
)
def test_a_title_is_a_whole_phrase_as_it_was_said(said, title):
    assert titles(said) == [title]


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("It is 57.|57, yes, 57.", "Part 1"),
        ("Um, yeah, mm-hmm.|Mm. That's an interesting question.", "Part 1"),
        ("Thanks, Josh.|Josh, do you agree?", "Part 1"),
        ("Councilwoman Parker.|Mayor Bailey?|Commissioner Lambert, and then Mayor Bailey.", "Part 1"),
        ("Mr. Lambert is away.|So is it Lambert?", "Part 1"),
        ("Justin is away.|So is Kevin, with Justin.", "Part 1"),
        ("Sehr geehrter Herr Präsident!|Das ist auch so, Frau Präsidentin, und es ist nicht gut.", "Teil 1"),
        ("|😀|...", "Part 1"),
        ("えーと、そういうことですね。|57です。", "パート1"),
        ("山田議員。|次に、福祉課長。", "パート1"),
    ],
)
def test_numbers_fillers_and_people_are_no_title(said, title):
    assert titles(said) == [title]


def test_a_speakers_name_is_no_title_even_when_misheard():
    assert titles("It is about Barnabis.|Barnabis and the roof.", speakers=["Barnabas", "Mira"]) == ["Roof"]
    assert titles("ねぎとろは屋根です。|ねぎとろです。", speakers=["ねぎとろ", "うどん"]) == ["屋根"]
    assert segments("@がんも 屋根です。|@がんも はい。", speakers=["うどん", "がんも"])[0].keywords == ("屋根",)


@pytest.mark.parametrize(
    ("rare", "common", "title"),
    [
        ("Next is Glamstadam.", "Glamsterdam is late.|I love Glamsterdam.", "Glamsterdam"),
        ("Next is the test net.", "The testnet is down.|Who has a testnet?", "Testnet"),
        ("Next is EIP 8253.", "EIP-8253 is late.|I love EIP-8253.", "EIP-8253"),
        ("Next is Devnet.", "DevNet is late.|I love DevNet.", "DevNet"),
        ("次はサーバです。", "サーバーが古い。|サーバーを買う。", "サーバー"),
    ],
)
def test_the_commoner_spelling_is_shown(rare, common, title):
    assert titles(rare, common)[0] == title


def test_names_that_share_only_their_consonants_stay_apart():
    assert titles("Next is Solenia.", "Sollunoo is late.|I love Sollunoo.") == ["Solenia", "Sollunoo"]


def test_no_title_is_given_twice():
    document = Document(Transcript(["The roof.", "Yes, a roof.", "No, our roof!", "Okay."]), TermRecipe())
    named = name_segments(document, range(5), taken=["ROOF (2)", "Closing remarks"])
    assert [naming.title for naming in named] == ["Roof", "Roof (3)", "Roof (4)", "Closing remarks (2)"]


def test_titles_differ_by_more_than_an_ending():
    assert titles("The PR is open.|I like the PR.", "Two PRs are open.|I like the PRs.") == ["PR", "PRs (2)"]


def test_the_halves_of_a_title_differ():
    assert titles("DataOps and Data Ops.|I like DataOps and DataOps.") == ["DataOps"]


def test_a_topic_that_runs_on_gives_way_to_what_is_new():
    news = ["solar panels", "fire doors", "window frames", "parking spaces"]
    found = titles(
        *(f"The school budget again.|The school budget and so on.|Now the {new}.|Buy {new}." for new in news)
    )
    for new, title in zip(news[1:], found[1:], strict=True):
        assert new in title.lower()
    assert sum("school budget" in title.lower() for title in found) <= 2


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("Das ist die Seite eines Rechtecks.|Wir sehen es an der Ecke des Rechtecks.|Es ist ein Rechteck.", "Rechteck"),
        ("Теперь мы поговорим о бюджете.|Что у нас с бюджетом?|Это наш бюджет, и он уже есть.", "Бюджет"),
        ("그것을 나눈 다음 면적을 구합니다.|나눈 다음 다시 나눈 다음 면적이 됩니다.", "면적"),
        ("在实践中，我们有导数。|在实践中，这是导数。", "导数"),
    ],
    ids="de ru ko zh".split(),
)
def test_a_title_is_no_inflected_fragment(said, title):
    assert title in titles(said)[0].split()


def test_ends_without_a_topic_are_named_for_their_place():
    found = titles("Shall we?", "The roof is old.", "Hm.", "That's it, we can stop.")
    assert found == ["Introduction", "Roof", "Part 3", "Closing remarks"]


@pytest.mark.parametrize(
    ("said", "stop_word", "keywords"),
    [
        ("The widget is on the roof.|Widgets, widgets and a roof.", "widget", ("roof",)),
        ("放置自転車対策について。|屋根です。", "放置自転車", ("屋根",)),
    ],
)
def test_stop_words_are_left_out(said, stop_word, keywords):
    document = Document(Transcript(said.split("|")), TermRecipe(stop_words=frozenset({stop_word})))
    assert name_segments(document, [0, 2]) == [(keywords[0].capitalize(), keywords, ())]


def test_a_second_phrase_tells_segments_of_one_topic_apart():
    first, second = titles("Let's talk about the budget.", "Back to the budget.|The budget has a deficit.")
    assert first == "Budget"
    assert "deficit" in second.lower()


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        (
            "Hello everyone.|Hi! Nice weather./Now the school budget.|The school budget is tight./Thanks all, bye.",
            "Welcome and introduction/School budget/Wrap-up",
        ),
        (
            "おはようございます。|よろしくお願いします。/学校の予算について。|学校の予算は厳しいです。/お疲れ様でした。",
            "はじめの挨拶/学校の予算/終わりの挨拶",
        ),
        (
            "Hallo zusammen./Als nächstes geht es jetzt um das Budget der Schule.|Das Budget ist sehr knapp./Tschüss.",
            "Begrüßung/Budget der Schule/Verabschiedung",
        ),
        (
            "Bonjour à tous./Nous parlons du budget de l'école.|Le budget de l'école est très serré./Au revoir.",
            "Salutations/Budget de l'école/Au revoir",
        ),
        (
            "Hola a todos./Hablemos ahora del presupuesto de la escuela.|El presupuesto es muy ajustado./Hasta luego.",
            "Saludos/Presupuesto de la escuela/Despedida",
        ),
        (
            "Всем привет./Давайте обсудим бюджет проекта.|Бюджет проекта очень большой, и это так./До свидания.",
            "Приветствие/Бюджет проекта/Прощание",
        ),
        (
            "안녕하세요 여러분./오늘은 학교 예산에 대해 이야기하겠습니다.|학교 예산이 너무 부족합니다./수고하셨습니다.",
            "시작 인사/학교 예산/마무리 인사",
        ),
        ("大家好。/我们今天讨论学校的预算。|学校的预算非常紧张。/谢谢大家，再见。", "开场问候/学校的预算/结束道别"),
    ],
    ids="en ja de fr es ru ko zh".split(),
)
def test_greetings_a_topic_and_farewells_in_each_language(said, expected):
    assert titles(*said.split("/")) == expected.split("/")


@pytest.mark.parametrize("opening", ["こんにちは。|このポッドキャストを始めます。", "こんにちは。|Podcastです。"])
def test_the_ends_of_a_japanese_show_have_a_shows_names(opening):
    found = titles(opening, "学校の予算について。|学校の予算は厳しいです。", "お疲れ様でした。")
    assert found == ["オープニング", "学校の予算", "エンディング"]


def test_a_japanese_meeting_that_is_streamed_is_no_show():
    found = titles("こんにちは。|配信しています。", "学校の予算について。|学校の予算は厳しいです。", "お疲れ様でした。")
    assert found == ["はじめの挨拶", "学校の予算", "終わりの挨拶"]


@pytest.mark.parametrize("every", [2, 3, 5])
def test_a_long_segment_is_skimmed_to_its_end_and_in_no_rhythm(every):
    def small_talk(number):
        return f"Well, yes, and then it was {number} or so, you know."

    opening = map(small_talk, range(100))
    rest = [f"The roof, {n}." if n % every == 1 and n > 300 else small_talk(100 + n) for n in range(600)]
    assert titles("|".join([*opening, *rest])) == ["Roof"]


def test_a_greeting_does_not_hide_a_topic():
    found = titles(
        "Hello everyone.|First, the roof.|We must mend the roof.", "Now the budget.|The budget is fine. Bye."
    )
    assert found == ["Roof", "Budget"]


@pytest.mark.parametrize(
    ("loop", "said", "title"),
    [
        ("ご視聴ありがとうございました|" * 50, "屋根です。", "屋根"),
        ("字幕は山田製作所が提供しました" * 9 + "|", "屋根です。", "屋根"),
        ("Subtitles by the Amara.org community|" * 5, "It is the roof.", "Roof"),
        ("Please subscribe to my channel. " * 6, "It is the roof.", "Roof"),
        ("".join(f"Please subscribe to my channel.|{n}|" for n in range(5)), "It is the roof.", "Roof"),
        ("".join(f"字幕は山田製作所の提供|{n}|" for n in range(5)), "屋根です。", "屋根"),
        ("The zebra.|A giraffe?|" * 20, "It is the roof.", "Roof"),
    ],
)
def test_a_loop_supplies_no_title_or_keyword(loop, said, title):
    assert [(found.title, found.keywords) for found in segments(loop + said)] == [(title, (title.lower(),))]
    assert titles(loop)[0] in ("Part 1", "パート1")


def test_a_repeated_passage_is_no_loop():
    assert titles("The roof is old.|Is it?|We must mend the roof.|" * 6 + "Yes.") == ["Roof"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_any_text_gives_printable_titles(language):
    rng = np.random.default_rng(0)
    pieces = [
        *"「」()、。\0\n\t\x1b\ud800😀Ð‡ 　-'+#.5の",
        "屋根",
        "第3号議案",
        "roof",
        "the ",
        "der ",
        "und ",
        "회의",
        "ｻｰﾊﾞ",
    ]
    for _ in range(60):
        kept = rng.choice(len(pieces), 9)
        texts = ["".join(pieces[at] for at in rng.choice(kept, rng.integers(0, 25))) for _ in range(6)]
        named = name_segments(Document(Transcript(texts), TermRecipe(language)), [0, 1, 4, 6])
        assert len({naming.title for naming in named}) == 3
        for title, keywords, other_titles in named:
            assert all(text and text.isprintable() for text in (title, *keywords, *other_titles))


@pytest.mark.parametrize(
    ("corpus", "floor"),
    [("btc_podcasts", 0.34), ("w3c_ccg", 0.39), ("datatalks", 0.28), ("axrp", 0.35), ("shinagawa_ja", 0.64)],
)
def test_overlap_with_the_titles_that_people_gave(corpora, corpus, floor):
    is_japanese = corpus.endswith("_ja")
    means = []
    for path in (corpora / corpus / "dev").iterdir():
        rows = [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]
        transcript = Transcript([row["text"] for row in rows], [row.get("speaker") for row in rows])
        overlaps = []
        for segment in Segmentation.from_labels([row["topic"] for row in rows], transcript).segments:
            true_title = rows[segment.start].get("title")
            if true_title:
                overlaps.append(overlap(parts_of(true_title, is_japanese), parts_of(segment.title, is_japanese)))
        if overlaps:
            means.append(np.mean(overlaps))
    assert np.mean(means) > floor


def test_a_japanese_title_never_starts_inside_a_numbered_name():
    (segment,) = segments(
        "第二地域センターの改修です。|第三地域センターの改修もあります。|第四地域センターの改修は来年です。"
    )
    assert segment.title.endswith("地域センターの改修")
    assert "センター" not in segment.keywords
