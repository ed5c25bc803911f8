"""The rules that decide an English word's part of speech from its neighbours, and the phrases that titles may be.

`grammar.py` explains the tags and how rules are written.
"""

_NOUNS = "NOUN PLURAL NAME"
_NOUN_LIKE = "NOUN PLURAL NAME MOSTLY_NOUN MOSTLY_PLURAL ING_NOUN ADJECTIVE LABEL"
_BEFORE_NOUN = "ARTICLE POINTER ADJECTIVE HEDGE OWNER OF LINK PREPOSITION"
_OBJECT = "ARTICLE POINTER OBJECT RELATIVE YOU"

# Each rule is (tags before, classes, classes after, tag). A later rule wins.
RULES = (
    # "The release", but "we release", "to release it" and "and release the".
    ("*", "MOSTLY_NOUN", "*", "NOUN"),
    ("DOER YOU PLURAL", "MOSTLY_NOUN", "*", "VERB"),
    ("TO", "MOSTLY_NOUN", "not END PAUSE AND OF", "VERB"),
    ("DOER YOU", "NOUN", "*", "VERB"),
    ("END PAUSE OTHER AND TO RELATIVE", "MOSTLY_NOUN NOUN", "ARTICLE POINTER OBJECT YOU", "VERB"),
    # "New releases", but "it releases" and "the team releases a".
    ("*", "MOSTLY_PLURAL", "*", "PLURAL"),
    ("RELATIVE DOER", "MOSTLY_PLURAL", "*", "VERB"),
    ("NOUN NAME CODE OTHER AND PAUSE", "MOSTLY_PLURAL", "ARTICLE POINTER OBJECT YOU", "VERB"),
    # "They fix", but "a fix", "the bug fix is" and "the fixes".
    ("*", "MOSTLY_VERB MOSTLY_VERBS", "*", "VERB"),
    (_BEFORE_NOUN, "MOSTLY_VERB", "not ARTICLE OBJECT", "NOUN"),
    ("NOUN NAME", "MOSTLY_VERB", "END PAUSE BE OF AND", "NOUN"),
    ("ARTICLE ADJECTIVE HEDGE OWNER OF LINK PREPOSITION", "MOSTLY_VERBS", "*", "PLURAL"),
    # "The training", but "is training" and "training them".
    ("*", "ING_NOUN", "*", "NOUN"),
    ("BE DOER YOU OTHER", "ING_NOUN", "*", "GERUND"),
    ("*", "ING_NOUN", _OBJECT, "GERUND"),
    ("ARTICLE ADJECTIVE OWNER", "GERUND ING_NOUN", "*", "NOUN"),
    (f"{_NOUNS} OBJECT", "GERUND", "*", "VERB"),
    ("NOUN NAME", "GERUND", "END PAUSE QUOTE BE AND OF", "NOUN"),
    # "We mended", but "the mended roof".
    ("*", "PARTICIPLE", "*", "VERB"),
    (f"{_BEFORE_NOUN} END", "PARTICIPLE", _NOUN_LIKE, "ADJECTIVE"),
    # A number may be part of a name: "item 5".
    ("NAME LABEL", "NUMBER", "*", "CODE"),
    ("NOUN", "NUMBER", "not PLURAL MOSTLY_PLURAL NUMBER OF", "CODE"),
    ("not NOUN NAME ADJECTIVE", "CODE", "*", "NUMBER"),
    ("LABEL", "CODE", "*", "CODE"),
    # Bank of America, Seeing Like a State.
    ("*", "JOINER", "*", "OTHER"),
    ("NAME", "JOINER", "NAME ARTICLE", "JOINER"),
    ("NAME", "OF", "NAME", "JOINER"),
    ("JOINER", "ARTICLE", "NAME", "JOINER"),
    # A post before a name makes it a person's, as in "Mayor Brown". By itself it is mostly a form of address.
    ("*", "ROLE", "*", "VAGUE"),
    ("*", "ROLE", "NAME PERSON", "SPEAKER"),
    # A given name is a subject only as part of a longer name.
    ("*", "PERSON", "*", "SPEAKER"),
    ("*", "PERSON", "NAME PERSON", "NAME"),
    ("NAME JOINER", "PERSON", "*", "NAME"),
)

# Moves that several states share. Each leads from some tags to a state.
_HEADS = {"NOUN": "noun", "PLURAL": "plural", "NAME": "name"}
_PHRASE = {"ADJECTIVE HEDGE OWNER VAGUE EMPTY": "modifier", "LABEL": "label", **_HEADS}
_LINKS = {"OF LINK TO": "link", "AND": "and"}
_TAILS = {"NOUN VAGUE LABEL": "noun", "EMPTY": "modifier"}
_GOING_ON = "NOUN PLURAL NAME CODE SPEAKER"

# For each state of a phrase, the state to which each next tag leads.
# What follows a link needs a subject of its own, which keeps out "a contract in the end". What comes before it must be
# at least a vague noun, which lets in "results of the tests", but not "topic of hiring".
STATES = {
    "start": {
        "ADJECTIVE OWNER EMPTY": "modifier",
        "VAGUE": "vague",
        "LABEL": "label",
        "GERUND ACTION": "object",
        **_HEADS,
    },
    "modifier": _PHRASE,
    "vague": {**_PHRASE, "OF LINK": "link"},
    "label": {**_PHRASE, "CODE": "code"},
    "noun": {**_HEADS, **_TAILS, **_LINKS, "CODE": "code"},
    "plural": {**_TAILS, **_LINKS},
    "name": {**_HEADS, **_TAILS, **_LINKS, "CODE": "code", "ADJECTIVE OWNER": "modifier", "JOINER": "joined"},
    "joined": {"JOINER": "joined", "NAME": "name"},
    "code": {**_LINKS, "NOUN VAGUE": "noun", "PLURAL": "plural"},
    "link": {**_PHRASE, "ARTICLE": "modifier", "GERUND": "object"},
    "object": {**_PHRASE, "ARTICLE": "modifier"},
    "and": {**_PHRASE, "VAGUE": "noun"},
}

# The states in which a phrase may end, and the tags that may then follow.
ENDS = {"noun": f"not {_GOING_ON} OWNER", "plural": "*", "name": "not NAME CODE SPEAKER OWNER JOINER", "code": "*"}

# A phrase never starts between these tags, so "York" is not taken from "New York".
UNBROKEN = (
    ("NAME SPEAKER ADJECTIVE JOINER", "NAME OWNER"),
    ("NOUN", "NOUN PLURAL VAGUE LABEL EMPTY"),
    ("NAME", "VAGUE LABEL EMPTY"),
    ("BE", "VAGUE"),
    ("not END PAUSE OTHER TO DOER YOU AND", "ACTION"),  # after any other word, it may well be a noun
)

# What shows that a name is a person's. Each sign gives the two tags before the name, its own, and the three after it.
SIGNS_OF_PERSON = (
    ("*", "END PAUSE", "NAME", "PAUSE", "YOU", "*"),  # "Josh, you"
    ("*", "END PAUSE", "NAME", "PAUSE", "*", "YOU"),  # "Josh, do you"
    ("*", "THANKS", "NAME", "END PAUSE", "*", "*"),  # "Thanks Josh."
    ("THANKS", "PAUSE YOU", "NAME", "END PAUSE", "*", "*"),  # "Thanks, Josh."
    ("*", "*", "NAME", "SAYS", "*", "*"),  # "Josh said"
    ("*", "SPEAKER", "NAME", "*", "*", "*"),  # "Mr. Brown"
)
