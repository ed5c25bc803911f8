import pickle
import random
import re

import pytest

from fastseg import Glossary, Transcript

TERMS = """
Prysm: prism
Lodestar: load star
EIP: EAP, ERPs
devnet: defnet
ePBS: epbs
Geth: gas
gas limit
Redis: reddish
Sentry: century
Ann Lee: Ann, SPEAKER_01, Ann's iPhone, Ann Lee (she/her), A, @Me
Jon: don
Zoë: Zoé
Gemini（ジェミニ）: ジミー, 地味に
京都: 今日と
東寺: 京都駅前
Google: グーグル
"""


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("PRISM, Prism's and prisms", "Prysm, Prysm's and Prysms"),
        ("prismatic neoprism prism_x prism2", None),
        ("a prism-based Load Star", "a Prysm-based Lodestar"),
        ("EAPs and ERPs", "EIPs and EIPs"),
        ("two reddishes, centuries", "two Redises, Sentrys"),
        ("Defnet is up. Defnets on DefNet", "Devnet is up. Devnets on devnet"),
        ("EPBS or ePBS", "ePBS or ePBS"),
        ("gas raised the Gas Limit and gas limits", "Geth raised the Gas Limit and gas limits"),
        ("Ann met Ann Lee", "Ann Lee met Ann Lee"),
        ("a plan for me", None),
        ("I don't, Don does", "I don't, Jon does"),
        ("https://x.org/prism/a prism.com ann@prism.dev", None),
        ("İİ prism Zoe\u0301", "İİ Prysm Zoë"),
        ("これはprismとＰＲＩＳＭです", "これはPrysmとPrysmです"),
        ("ジミーに聞くと地味に答える", "Geminiに聞くとGemini答える"),
        ("ｸﾞｰｸﾞﾙで", "Googleで"),
        ("東京都駅前", None),
        ("", None),
    ],
)
def test_speech(glossary_of, said, expected):
    glossary = glossary_of(TERMS)
    corrected = glossary.apply_to_text(said)
    assert corrected == (said if expected is None else expected)
    assert glossary.apply_to_text(corrected) == corrected


def test_speakers_are_renamed_only_as_a_whole(glossary_of):
    speakers = ["SPEAKER_01", "ann’s iphone", "Ann Lee (she/her)", "A", "Me", "Ann Smith", None]
    given = Transcript(["prism"] * 7, speakers, range(7))
    corrected, changes = glossary_of(TERMS).apply_and_count(given)
    assert corrected == Transcript(["Prysm"] * 7, [*["Ann Lee"] * 5, "Ann Smith", None], range(7))
    assert changes == (7, 5)
    assert given == Transcript(["prism"] * 7, speakers, range(7))


def test_tokens_are_corrected_one_by_one(glossary_of):
    assert glossary_of(TERMS).apply(Transcript([["a", "prism"], []])) == Transcript([["a", "Prysm"], []])


def test_a_used_glossary_can_go_to_a_worker(glossary_of):
    glossary = glossary_of(TERMS)
    glossary.apply_to_text("prism")
    assert pickle.loads(pickle.dumps(glossary)).apply_to_text("prism") == "Prysm"


def test_a_glossary_without_spellings_changes_nothing(glossary_of):
    assert glossary_of("Prysm").apply_to_text("prism prysm") == "prism prysm"


def test_it_agrees_with_a_plain_pattern(glossary_of):
    rng = random.Random(0)

    def words(most):
        return " ".join("".join(rng.choices("abA", k=rng.randint(2, 3))) for _ in range(rng.randint(1, most)))

    for _ in range(30):
        spellings = sorted({words(2).lower() for _ in range(6)}, key=len, reverse=True)
        terms = {spelling: f"T{number}" for number, spelling in enumerate(spellings)}
        glossary = glossary_of("\n".join(f"{term}: {spelling}" for spelling, term in terms.items()))
        text = words(60)
        pattern = re.compile(rf"\b(?:{'|'.join(spellings)})\b", re.IGNORECASE)
        assert glossary.apply_to_text(text) == pattern.sub(lambda match, terms=terms: terms[match[0].lower()], text)


def test_half_a_character_stays_as_it_is(tmp_path):
    (tmp_path / "terms.txt").write_text("Prysm: prism\n", "utf-8")
    glossary = Glossary.read(tmp_path / "terms.txt")
    assert glossary.apply_to_text("\ud83d the prism client") == "\ud83d the Prysm client"
