"""The few words that titles add in each language, and how its speakers greet and take leave."""

from typing import NamedTuple


class LanguageWords(NamedTuple):
    """The words of one language. The defaults serve a language that is not listed.

    The patterns are matched against text in lower case, with a space in front of each line.
    """

    conjunction: str = ", "  # what stands between the two phrases of a title
    part: str = "§ {}"  # the title of a segment with no phrase, given its number
    introduction: str = ""  # the title of a first segment with no topic
    closing: str = ""  # the title of a last segment with no topic
    greetings: str = ""  # the title of a first segment in which people greet each other
    farewells: str = ""  # the title of a last segment in which they take leave
    other_opening: str = ""  # offered as another title of a short first segment, even if it has a topic
    other_closing: str = ""  # the same for a short last segment
    greeting_pattern: str = ""
    farewell_pattern: str = ""
    show_pattern: str = ""  # what gives away a podcast or the like, whose ends are called by the two other names
    letters_per_character: int = 1  # how many Latin letters it takes to say as much as one character

    @property
    def is_alphabetic(self) -> bool:
        """Whether a character is one letter, as opposed to a syllable or a word."""
        return self.letters_per_character == 1


def _any_of(*patterns: str) -> str:
    return "(?:" + "|".join(patterns) + ")"


def _whole_words(*patterns: str) -> str:
    return r"\b" + _any_of(*patterns) + r"\b"


def _english_words(*patterns: str) -> str:
    """Like `_whole_words`, for patterns that each open on a plain letter after a space. It is much quicker."""
    initials = "".join(sorted({pattern[0] for pattern in patterns}))
    return rf" (?=[{initials}])" + _any_of(*patterns) + r"\b"


LANGUAGE_WORDS = {
    "en": LanguageWords(
        conjunction=" and ",
        part="Part {}",
        introduction="Introduction",
        closing="Closing remarks",
        greetings="Welcome and introduction",
        farewells="Wrap-up",
        other_opening="Welcome and introduction",
        other_closing="Wrap-up",
        greeting_pattern=_english_words(
            "hello",
            "hi",
            r"hey,? (?:every\w+|all|there|guys|folks)",
            "good (?:morning|afternoon|evening)",
            "welcome",
            "how are you",
            "nice to (?:meet|see)",
            "hear me",
            "thanks?(?: you)?(?: all)? for (?:joining|coming|having)",
        ),
        farewell_pattern=_english_words(
            "bye",
            "goodbye",
            "see you",
            "see y'all",
            "take care",
            "talk (?:to you|soon)",
            "cheers",
            "good night",
            r"adjourn\w*",
            r"have an? (?:good|great|nice|wonderful) (?:one|day|week\w*|evening|night|rest)",
            r"thanks?(?: you)?(?: all| so much| very much)?,? "
            r"(?:all|every\w+|for (?:joining|coming|listening|watching|having))",
        ),
    ),
    "ja": LanguageWords(
        conjunction="と",
        part="パート{}",
        introduction="はじめに",
        closing="おわりに",
        greetings="はじめの挨拶",
        farewells="終わりの挨拶",
        other_opening="オープニング",
        other_closing="エンディング",
        greeting_pattern=_any_of(
            "おはよう",
            "こんにち[はわ]",
            "こんばん[はわ]",
            "[はじ初始]+めまして",
            "ようこそ",
            "よろしくお願い",
            "お疲れ",
            "おつかれ",
            "聞こえます",
            "開会",
        ),
        farewell_pattern=_any_of(
            "さよう?なら",
            "お疲れ",
            "おつかれ",
            "ありがとうございました",
            "失礼(?:いた)?します",
            "また(?:ね|来週|明日|次回|今度)",
            "おやすみ",
            "バイバイ",
            "[閉散]会",
        ),
        show_pattern=_any_of(
            "ポッドキャスト",
            "podcast",
            "ラジオ",
            "番組",
            "リスナー",
            "エピソード",
            "お送りし",
            "お相手",
        ),
        letters_per_character=3,
    ),
    "de": LanguageWords(
        conjunction=" und ",
        part="Teil {}",
        introduction="Einleitung",
        closing="Abschluss",
        greetings="Begrüßung",
        farewells="Verabschiedung",
        greeting_pattern=_whole_words(
            "hallo", "guten (?:morgen|tag|abend)", "willkommen", "begrüße", "grüß gott", "servus", "moin"
        ),
        farewell_pattern=_whole_words(
            "tschüss?",
            "ciao",
            "auf wieder(?:sehen|hören)",
            "bis (?:bald|morgen|dann|zum nächsten)",
            "schönen (?:tag|abend)",
        ),
    ),
    "fr": LanguageWords(
        conjunction=" et ",
        part="Partie {}",
        introduction="Introduction",
        closing="Conclusion",
        greetings="Salutations",
        farewells="Au revoir",
        greeting_pattern=_whole_words("bonjour", "bonsoir", "salut", "bienvenue"),
        farewell_pattern=_whole_words(
            "au revoir", "à (?:bientôt|demain|la prochaine)", "bonne (?:journée|soirée|semaine)", "merci à tous"
        ),
    ),
    "es": LanguageWords(
        conjunction=" y ",
        part="Parte {}",
        introduction="Introducción",
        closing="Cierre",
        greetings="Saludos",
        farewells="Despedida",
        greeting_pattern=_whole_words("hola", "buenos días", "buenas (?:tardes|noches)", "bienvenid[oa]s?"),
        farewell_pattern=_whole_words(
            "adiós", r"hasta (?:luego|pronto|mañana|la próxima|el \w+es)", "nos vemos", "gracias a todos", "chao"
        ),
    ),
    "ru": LanguageWords(
        conjunction=" и ",
        part="Часть {}",
        introduction="Введение",
        closing="Заключение",
        greetings="Приветствие",
        farewells="Прощание",
        greeting_pattern=_whole_words(
            "привет(?:ствую)?", "здравствуй(?:те)?", "добр(?:ое утро|ый день|ый вечер|о пожаловать)"
        ),
        farewell_pattern=_whole_words(
            "до (?:свидания|встречи|завтра)",
            "всем (?:пока|спасибо)",
            "спасибо всем",
            "всего (?:доброго|хорошего)",
            "пока(?=[!.])",
        ),
    ),
    "ko": LanguageWords(
        conjunction=" 및 ",
        part="파트 {}",
        introduction="소개",
        closing="마무리",
        greetings="시작 인사",
        farewells="마무리 인사",
        greeting_pattern=_any_of("안녕하", "반갑습니다", "반가워", "환영합니다", "좋은 아침"),
        farewell_pattern=_any_of(
            "안녕히", "수고하셨", "고생하셨", "다음에 (?:또 )?(?:봐|뵙|만나)", "마치겠습니다", "감사합니다"
        ),
        letters_per_character=2,
    ),
    "zh": LanguageWords(
        conjunction="与",
        part="第{}部分",
        introduction="引言",
        closing="结语",
        greetings="开场问候",
        farewells="结束道别",
        greeting_pattern=_any_of("[大各][家位]好", "[你您]们?好", "[早晚]上好", "[上下]午好", "[欢歡]迎"),
        farewell_pattern=_any_of(
            "再[见見]", "拜拜", "[谢謝]{2}(?:大家|各位)", "下[次期周][见見]", "到此[结結]束", "就到[这這][里裡]"
        ),
        letters_per_character=3,
    ),
}
