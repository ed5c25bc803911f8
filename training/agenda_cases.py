"""Made-up changes to a meeting, which teach what real agendas do: leave talk out, list too much, and be vague."""

import dataclasses
import random
from bisect import bisect
from collections import Counter
from itertools import accumulate, pairwise

from fastseg.picking.headings import AgendaItem, walk
from training.agenda_meetings import WITH_REAL_AGENDAS, Meeting, Topic

_CHANCE_OF_FOREIGN_AGENDA = 0.1
_CHANCE_OF_OTHER_DAYS = 0.2
_CHANCE_OF_UNREACHED = 0.25
_CHANCE_OF_FOREIGN_ITEMS = 0.55
_MOST_FOREIGN_ITEMS = 4
_CHANCE_OF_UNLISTED_TALK = 0.5
_SHARES_UNLISTED = (0.1, 0.2, 0.4)
_CHANCE_OF_UNLISTED_END = 0.25  # Meetings often go on after their last item.
_CHANCE_OF_SHUFFLE = 0.25
_CHANCE_OF_MOVED_ITEM = 0.35
_CHANCE_OF_VAGUE_TITLES = 0.45
_MOST_WORDS_OF_VAGUE_TITLE = 3
_CHANCE_OF_PRESENTERS = 0.3
_CHANCE_OF_RIGHT_PRESENTER = 0.9
_CHANCE_OF_NOTES = 0.15
_CHANCE_OF_GROUPS = 0.3
_GROUP_SIZES = (1, 2, 2, 3, 3, 4, 6)
_CHANCE_OF_ITEM_OVER_GROUP = 0.35
_CHANCE_OF_SUBJECT_OVER_GROUP = 0.2
_CHANCE_OF_ABSENT_PRESENTER = 0.6
_CHANCE_OF_STANDING_ITEMS = 0.2
_CHANCE_OF_GREETINGS = 0.5
_GREETING_UTTERANCES = (3, 20)
_CHANCE_OF_LONG_ITEMS = 0.15
_CHANCE_OF_MISHEARING = 0.1
_SHARES_CHANGED = (0.2, 0.4, 0.6)
_CHANCE_OF_ONLY_PRESENTERS = 0.08
_CHANCE_OF_CHAIR = 0.5
_CHANCE_OF_HAND_OVER = 0.85
_CHANCE_OF_ASIDE = 0.5
_SHARES_OF_TITLE_SAID = (0, 0.4, 0.7, 1)
_CHANCE_OF_MINUTES = 0.3
_SHARES_IN_MINUTES = (0.1, 0.2, 0.3, 1.0)
_ANNOUNCING_UTTERANCES = 2
_FEWEST_UTTERANCES = 4
_SPLICED_TOPICS = (2, 3, 3, 3, 4, 5, 6)
_SPLICED_BYTES = (500, 700, 1000, 1500, 3000)
_CHANCE_OF_RETURN = 0.1
_CHANCE_OF_SPLICED_RETURN = 0.35
_LONGEST_RETURN = 12  # utterances
_CHANCE_OF_REPLACED_ITEM = 0.5  # Other talk took its turn, which is the hardest case to tell.

# Items that many agendas have, and that are passed over or belong to some other kind of meeting.
_STOCK_ITEMS = (
    "Approval of the minutes, Action items, Announcements, Finance report, Marketing plan, Staff training, "
    "Team updates, Risk register, Customer feedback, Holiday schedule, Sales figures, Project status, New members, "
    "Security review, Next year's goals, Website redesign, Equipment purchase, "
    "Volunteers for note taking, Agenda review"
).split(", ")
_GOING_BACK = ("Can we return to {}?", "One more thing on {}.", "Back to {} for a minute.", "Let me come back to {}.")
_GOING_BACK_JA = ("{}の話に戻ります。", "先ほどの{}ですが。", "{}に戻ってもいいですか。")
_HAND_OVERS = (
    "Okay, moving on to {}.",
    "Next item on the agenda is {}.",
    "Great, thanks. Next up, {}.",
    "Anything else on that? If not, let's move on to {}.",
    "All right. Then we have {}.",
    "Thank you. Let's talk about {}.",
    "Cool. So the next topic is {}.",
    "Okay. Do you want to give us an update on {}?",
)
_ASIDES = (
    "Okay, is there anything else that anyone wants to bring up?",
    "That's all on the agenda. Any other topics?",
    "Before we go on, one more thing.",
    "Thanks. Does anybody have something else?",
)
_OPENING_ITEMS = {False: ("Welcome", "Introductions", "Opening remarks", "Apologies"), True: ("開会", "挨拶")}
_CLOSING_ITEMS = {False: ("Any other business", "Q&A", "Wrap-up", "Closing remarks"), True: ("閉会", "質疑応答")}
_UNSAID_TITLE = "Memorandum"
_GROUP_TITLES = "Old business, New business, Updates, Other topics, For decision, Proposals, Misc".split(", ")
_STOCK_ITEMS_JA = (
    "前回議事録の確認 会計報告 来期の予算 新人研修 売上の状況 広報計画 人事異動 備品の購入 年間行事".split()
)


def varied(meeting: Meeting, others: list[Meeting], rng: random.Random) -> Meeting:
    """The meeting with a few changes. `others` are more meetings of its corpus, which lend their items."""
    if rng.random() < _CHANCE_OF_MINUTES:
        meeting = _as_minutes(meeting, rng)
    is_made_up = meeting.corpus not in WITH_REAL_AGENDAS
    if is_made_up and rng.random() < _CHANCE_OF_GREETINGS:
        meeting = _with_greetings(meeting, rng)
    if is_made_up and rng.random() < _CHANCE_OF_LONG_ITEMS:
        meeting = _with_long_items(meeting, rng)
    if rng.random() < _CHANCE_OF_UNREACHED:
        meeting = meeting._replace(topics=meeting.topics[: rng.randint(1, len(meeting.topics))])
    foreign = foreign_items(meeting, rng.choice(others))
    if foreign and rng.random() < _CHANCE_OF_FOREIGN_AGENDA:
        meeting = with_agenda(meeting, rng.choice([foreign, _stock_items(meeting, rng)]))
        return _with_standing_items(meeting, rng) if rng.random() < _CHANCE_OF_STANDING_ITEMS else meeting

    meeting = with_agenda(meeting, _rearranged(meeting, foreign, rng))
    if rng.random() < _CHANCE_OF_OTHER_DAYS:
        days = [meeting.agenda, foreign, foreign_items(meeting, rng.choice(others))]
        rng.shuffle(days)
        meeting = with_agenda(meeting, [item for day in days for item in day])
    if rng.random() < _CHANCE_OF_STANDING_ITEMS:
        meeting = _with_standing_items(meeting, rng)
    if is_made_up and not meeting.corpus.endswith("_ja") and rng.random() < _CHANCE_OF_CHAIR:
        meeting = _chaired(meeting, rng)
    if rng.random() < _CHANCE_OF_RETURN:
        meeting = _with_return(meeting, rng)
    if is_made_up and rng.random() < _CHANCE_OF_MISHEARING:
        meeting = _misheard(meeting, rng)
    meeting = _reworded(meeting, rng)
    if not any(item.children for item in meeting.agenda) and rng.random() < _CHANCE_OF_GROUPS:
        meeting = _grouped(meeting, rng)
    return meeting


def spliced(meetings: list[Meeting], rng: random.Random) -> Meeting:
    """A brisk meeting on unrelated subjects, made of the first lines of topics from these meetings.

    The corpora's meetings each keep to one field. An office's meeting goes from the roof to hiring.
    """
    n_topics = rng.choice(_SPLICED_TOPICS)
    n_bytes = rng.choice(_SPLICED_BYTES)
    topics = []
    for meeting in rng.sample(meetings, n_topics + _MOST_FOREIGN_ITEMS):
        topic = rng.choice([topic for topic in meeting.topics if topic.phrases])
        sizes = list(accumulate(len(utterance.text.encode()) for utterance in topic.talk))
        talk = topic.talk[: bisect(sizes, n_bytes) + 1]
        said = " ".join(utterance.text for utterance in talk).lower()
        title = min(topic.phrases, key=lambda phrase: (phrase.lower() not in said, len(phrase)))
        untimed = [utterance._replace(start=None, end=None) for utterance in talk]
        topics.append(Topic(untimed, AgendaItem(title)))
    items = [topic.item for topic in topics if topic.item]
    made = Meeting(meetings[0].corpus, topics[:n_topics], items[:n_topics], is_real=False)
    if rng.random() < _CHANCE_OF_SPLICED_RETURN:
        made = _with_return(made, rng)
    if rng.random() < _CHANCE_OF_REPLACED_ITEM:
        agenda = list(made.agenda)
        agenda[rng.randrange(n_topics)] = rng.choice(_stock_items(made, rng))
        made = with_agenda(made, agenda)
    if rng.random() < _CHANCE_OF_ONLY_PRESENTERS:
        made = _by_presenters(made)
    made = with_agenda(made, _rearranged(made, items[n_topics:], rng))
    return _grouped(made, rng) if rng.random() < _CHANCE_OF_GROUPS else made


def snippet(meetings: list[Meeting], rng: random.Random) -> Meeting:
    """A few lines that open by naming their subject, as someone may give who is trying the matcher out."""
    topics = [rng.choice([one for one in meeting.topics if one.phrases]) for meeting in rng.sample(meetings, 3)]
    items = [AgendaItem(min(topic.phrases, key=len)) for topic in topics]
    talk = topics[0].talk
    start = next((index for index, line in enumerate(talk) if items[0].title.lower() in line.text.lower()), 0)
    topic = Topic(talk[start : start + rng.randint(1, _FEWEST_UTTERANCES)], items[0])
    made = Meeting(meetings[0].corpus, [topic], items, is_real=False)
    return with_agenda(made, rng.sample(items, rng.randint(1, len(items))))


def _as_minutes(meeting: Meeting, rng: random.Random) -> Meeting:
    """As a scribe would have it: shorter, and without the chair's announcement of each item."""
    share = rng.choice(_SHARES_IN_MINUTES)
    topics = []
    for topic in meeting.topics:
        talk = topic.talk[_ANNOUNCING_UTTERANCES:]
        n_kept = max(int(share * len(talk)), _FEWEST_UTTERANCES)
        if len(talk) >= n_kept:
            topic = topic._replace(talk=[talk[index] for index in sorted(rng.sample(range(len(talk)), n_kept))])
        topics.append(topic)
    return meeting._replace(topics=topics)


def _with_greetings(meeting: Meeting, rng: random.Random) -> Meeting:
    """With the first topic cut short and unlisted, since few agendas have an item for the opening words."""
    first, *others = meeting.topics
    greetings = first._replace(talk=first.talk[: rng.randint(*_GREETING_UTTERANCES)])
    agenda = [item for item in meeting.agenda if item is not first.item] or meeting.agenda
    return with_agenda(meeting._replace(topics=[greetings, *others]), agenda)


def _with_standing_items(meeting: Meeting, rng: random.Random) -> Meeting:
    """With an item such as "Welcome" and one such as "Wrap-up". They get only unlisted talk at the very ends."""
    is_japanese = meeting.corpus.endswith("_ja")
    opening = AgendaItem(rng.choice(_OPENING_ITEMS[is_japanese]))
    closing = AgendaItem(rng.choice(_CLOSING_ITEMS[is_japanese]))
    topics = list(meeting.topics)
    for index, item in (0, opening), (-1, closing):
        topics[index] = topics[index]._replace(item=topics[index].item or item)
    return meeting._replace(topics=topics, agenda=[opening, *meeting.agenda, closing])


def _with_long_items(meeting: Meeting, rng: random.Random) -> Meeting:
    """With some topics under the item before them, since the talk on a real item goes through several subjects."""
    share = rng.choice(_SHARES_CHANGED)
    agenda = meeting.agenda[:1]
    replaced = {}
    for item in meeting.agenda[1:]:
        if rng.random() < share:
            replaced[id(item)] = agenda[-1]
        else:
            agenda.append(item)
    return _relabelled(meeting, replaced, agenda)


def _misheard(meeting: Meeting, rng: random.Random) -> Meeting:
    """With some words of the titles spelled backwards, so that the transcript lacks them."""
    share = rng.choice(_SHARES_CHANGED)
    replaced = {}
    for item in meeting.agenda:
        words = [word[::-1] if rng.random() < share else word for word in item.title.split()]
        replaced[id(item)] = dataclasses.replace(item, title=" ".join(words))
    return _relabelled(meeting, replaced, list(replaced.values()))


def _by_presenters(meeting: Meeting) -> Meeting:
    """With titles that nobody says, so that only the name beside each item shows where it is."""
    listed = [topic for topic in meeting.topics if topic.item]
    replaced = {id(topic.item): AgendaItem(_UNSAID_TITLE, notes=_main_speaker(topic)) for topic in listed}
    return _relabelled(meeting, replaced, [replaced.get(id(item), item) for item in meeting.agenda])


def _chaired(meeting: Meeting, rng: random.Random) -> Meeting:
    """With the first speaker as a chair, who hands over to most items, and to some of the other talk."""
    chair = meeting.topics[0].talk[0].speaker
    share_said = rng.choice(_SHARES_OF_TITLE_SAID)
    topics = meeting.topics[:1]
    for before, topic in pairwise(meeting.topics):
        if topic.item is before.item:
            topics.append(topic)
        elif topic.item and rng.random() < _CHANCE_OF_HAND_OVER:
            said = " ".join(word for word in topic.item.title.split() if rng.random() < share_said)
            topics.append(_opened_with(rng.choice(_HAND_OVERS).format(said or "this one"), topic, chair))
        elif not topic.item and rng.random() < _CHANCE_OF_ASIDE:
            topics.append(_opened_with(rng.choice(_ASIDES), topic, chair))
        else:
            topics.append(topic)
    return meeting._replace(topics=topics)


def _with_return(meeting: Meeting, rng: random.Random) -> Meeting:
    """With the end of one item's talk moved to after a later topic, where someone says that they are going back."""
    topics = list(meeting.topics)
    earlier = [index for index, topic in enumerate(topics[:-1]) if topic.item and len(topic.talk) > _FEWEST_UTTERANCES]
    if not earlier:
        return meeting
    index = rng.choice(earlier)
    topic = topics[index]
    n_moved = rng.randint(2, min(len(topic.talk) // 2, _LONGEST_RETURN))
    topics[index] = topic._replace(talk=topic.talk[:-n_moved])
    moved = topic._replace(talk=[utterance._replace(start=None, end=None) for utterance in topic.talk[-n_moved:]])
    going_back = rng.choice(_GOING_BACK_JA if meeting.corpus.endswith("_ja") else _GOING_BACK)
    moved = _opened_with(going_back.format(topic.item.title), moved, moved.talk[0].speaker)
    topics.insert(rng.randint(index + 2, len(topics)), moved)
    return meeting._replace(topics=topics)


def _opened_with(text: str, topic: Topic, speaker: str | None) -> Topic:
    first = topic.talk[0]
    return topic._replace(talk=[first._replace(text=text, speaker=speaker, end=first.start), *topic.talk])


def foreign_items(meeting: Meeting, other: Meeting) -> list[AgendaItem]:
    """Copies of another meeting's items, without any that this one has too."""
    own_titles = {item.title.lower() for _, item in walk(meeting.agenda)}
    leaves = [item for _, item in walk(other.agenda) if not item.children]
    return [dataclasses.replace(item) for item in leaves if item.title.lower() not in own_titles]


def _stock_items(meeting: Meeting, rng: random.Random) -> list[AgendaItem]:
    titles = _STOCK_ITEMS_JA if meeting.corpus.endswith("_ja") else _STOCK_ITEMS
    return [AgendaItem(title) for title in rng.sample(titles, _MOST_FOREIGN_ITEMS)]


def _rearranged(meeting: Meeting, foreign: list[AgendaItem], rng: random.Random) -> list[AgendaItem]:
    agenda = list(meeting.agenda)
    if rng.random() < _CHANCE_OF_UNLISTED_TALK:
        share = rng.choice(_SHARES_UNLISTED)
        agenda = [item for item in agenda if rng.random() > share] or agenda
    if len(agenda) > 1 and rng.random() < _CHANCE_OF_UNLISTED_END:
        agenda.pop()
    if rng.random() < _CHANCE_OF_MOVED_ITEM:
        moved = agenda.pop(rng.randrange(len(agenda)))
        agenda.insert(rng.randint(0, len(agenda)), moved)
    if rng.random() < _CHANCE_OF_SHUFFLE:
        rng.shuffle(agenda)
    if rng.random() < _CHANCE_OF_FOREIGN_ITEMS:
        offered = foreign + _stock_items(meeting, rng)
        for item in rng.sample(offered, rng.randint(1, _MOST_FOREIGN_ITEMS)):
            agenda.insert(rng.randint(0, len(agenda)), dataclasses.replace(item))
    return agenda


def with_agenda(meeting: Meeting, agenda: list[AgendaItem]) -> Meeting:
    """The meeting under another agenda. Talk on an item that this lacks is outside it."""
    listed = {id(item) for _, item in walk(agenda)}
    topics = [topic if id(topic.item) in listed else Topic(topic.talk, None) for topic in meeting.topics]
    return meeting._replace(agenda=agenda, topics=topics)


def _reworded(meeting: Meeting, rng: random.Random) -> Meeting:
    """With shorter titles, with presenters, or with a part of each title moved to its notes."""
    is_vague = meeting.corpus not in WITH_REAL_AGENDAS and rng.random() < _CHANCE_OF_VAGUE_TITLES
    keeps_rest = rng.random() < _CHANCE_OF_NOTES / _CHANCE_OF_VAGUE_TITLES
    has_presenters = rng.random() < _CHANCE_OF_PRESENTERS
    presenter_of = {id(topic.item): _main_speaker(topic) for topic in reversed(meeting.topics)}
    speakers = [_main_speaker(topic) for topic in meeting.topics]

    reworded = {}
    for item in meeting.agenda:
        title = item.title
        notes = [item.notes]
        if is_vague:
            words = title.split()
            size = min(rng.randint(1, _MOST_WORDS_OF_VAGUE_TITLE), len(words))
            start = rng.randint(0, len(words) - size)
            title = " ".join(words[start : start + size])
            notes += words * keeps_rest
        if has_presenters:
            is_right = id(item) in presenter_of and rng.random() < _CHANCE_OF_RIGHT_PRESENTER
            if is_right:
                notes.append(presenter_of[id(item)])
            elif rng.random() > _CHANCE_OF_ABSENT_PRESENTER:
                notes.append(rng.choice(speakers))
        reworded[id(item)] = dataclasses.replace(item, title=title, notes=" ".join(notes).strip())
    return _relabelled(meeting, reworded, list(reworded.values()))


def _grouped(meeting: Meeting, rng: random.Random) -> Meeting:
    """With the items in groups, each under its first item, the opening words of that, or a stock heading."""
    agenda = []
    replaced = {}
    rest = meeting.agenda
    while rest:
        size = rng.choice(_GROUP_SIZES)
        first, *others = rest[:size]
        rest = rest[size:]
        if rng.random() < _CHANCE_OF_ITEM_OVER_GROUP:
            parent = replaced[id(first)] = dataclasses.replace(first, children=tuple(others))
        elif rng.random() < _CHANCE_OF_SUBJECT_OVER_GROUP:
            words = first.title.split()
            n_above = rng.randint(1, len(words))
            title = " ".join(words[n_above:]) or rng.choice(_GROUP_TITLES)
            replaced[id(first)] = dataclasses.replace(first, title=title)
            parent = AgendaItem(" ".join(words[:n_above]), (replaced[id(first)], *others))
        else:
            parent = AgendaItem(rng.choice(_GROUP_TITLES), (first, *others))
        agenda.append(parent)
    return _relabelled(meeting, replaced, agenda)


def _relabelled(meeting: Meeting, replaced: dict[int, AgendaItem], agenda: list[AgendaItem]) -> Meeting:
    """With that agenda. `replaced` leads from the `id` of an item to the one that its talk is now on."""
    topics = [topic._replace(item=replaced.get(id(topic.item), topic.item)) for topic in meeting.topics]
    return meeting._replace(agenda=agenda, topics=topics)


def _main_speaker(topic: Topic) -> str:
    return Counter(utterance.speaker or "" for utterance in topic.talk).most_common(1)[0][0]
