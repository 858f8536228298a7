"""Patterns for the kinds of word that give a question its shape."""


def _any_of(words: str) -> str:
    return rf"(?<![\w-])(?:{'|'.join(words.split())})(?![\w-])"


DO = _any_of("did does do")
AUXILIARY = rf"(?:{DO}|{_any_of('is are was were has have had will would can could')})"
PREPOSITION = _any_of(
    "in on at by for from with during against as to into among per within through after before "
    "according since about towards? out"
)
VERB = r"(?<!the )(?<!their )(?<!his )" + _any_of(
    "have has had get got make made kick score throw threw thrown catch caught gain win won lose "
    "lost run ran rush receive earn spend spent pay paid sell sold buy bought take took give gave "
    "hold held go went come came speaks? spoke live lives living work produce ship identify "
    "employ use own cost last grow grew built born sent send left speaking be been being hit "
    "complete allow report gross weigh attempt become became practice follow belong adhere die "
    "claim contribute consume capture record suffer import export possess reside residing"
)
PAST = r"(?<!the )(?<![\w-])(?-i:[a-z]{2,}ed)(?![\w-])"
COMPARATIVE = _any_of(
    "more fewer less longer shorter higher lower larger smaller bigger greater older younger "
    "farther further taller faster slower heavier lighter wider deeper earlier later closer"
)
RANK = _any_of(r"\w{3,}est first second third fourth last final \d(?:st|nd|rd|th)")
# What is counted, in questions where it is seldom what is compared.
MEASURE = _any_of(
    r"people persons? residents? citizens? population percent\w* points? yards? dollars? years? "
    "times millions? billions? total of the number terms"
)
YEAR = r"\b(?:1\d|20)\d\d\b"
MONTH = _any_of(
    "january february march april may june july august september october november december"
)
# A comma that is not within a date.
COMMA = r"(?:(?<!\d), |, (?!\d{4}\b))"
# The "to" of "18 to 24" or "1990 to 1995" joins a range, and opens no new phrase.
NOT_RANGE = r"(?!(?<=\d )to \d)"
