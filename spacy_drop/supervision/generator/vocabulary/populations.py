"""Words for censuses, polls and other percentage breakdowns."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Topic:
    kind: str
    group: str
    predicate: str
    """The verb that comes before a label, and its negation."""
    labels: str


AGES = ("under the age of 18", "from 18 to 24", "from 25 to 44", "from 45 to 64", "65 or older")
AGE_RANGES = (
    ("[under 25|24 or younger]", (0, 1)),
    ("[under 45|44 or younger]", (0, 1, 2)),
    ("[45 or older|at least 45 years old]", (3, 4)),
    ("[25 or older|over 24]", (2, 3, 4)),
    ("from 18 to 44", (1, 2)),
    ("from 25 to 64", (2, 3)),
)
_WERE = "were/[were not|weren't]"
_AGE = Topic("age group", "people", _WERE, ",".join(AGES))
TOPICS = (
    _AGE,
    _AGE,
    _AGE,
    Topic(
        "racial group",
        "residents",
        _WERE,
        "White,African American,Asian,Native American,Pacific Islander,multiracial",
    ),
    Topic(
        "ancestry group",
        "people",
        _WERE,
        "German,Irish,English,Italian,Polish,French,Dutch,Swedish,Scottish",
    ),
    Topic(
        "ethnic group",
        "inhabitants",
        _WERE,
        "Serbs,Croats,Hungarians,Roma,Slovaks,Turks,Greeks,Albanians",
    ),
    Topic(
        "religious group",
        "residents",
        _WERE,
        "Catholic,Protestant,Muslim,Hindu,Buddhist,Jewish,Orthodox,atheist",
    ),
    Topic(
        "language",
        "people",
        "spoke/[did not|didn't] speak",
        "English,Spanish,French,Arabic,Mandarin,Russian,Tamil",
    ),
    Topic("candidate", "voters", "backed/did not [back|vote for]", ",".join(["<person>"] * 6)),
    Topic(
        "sector",
        "workers",
        "worked in/did not work in",
        "farming,retail,manufacturing,construction,tourism,finance",
    ),
    Topic(
        "mode",
        "commuters",
        "travelled by/did not travel by",
        "car,bus,train,bicycle,tram,ferry,taxi",
    ),
    Topic("fuel", "homes", "used/did not use", "gas,oil,wood,electricity,coal,solar power"),
    Topic("brand", "customers", "chose/did not [choose|pick]", ",".join(["<name>"] * 6)),
    Topic(
        "subject",
        "students",
        "studied/did not study",
        "law,medicine,history,engineering,business,music,physics",
    ),
    Topic(
        "market",
        "exports",
        "went to/did not go to",
        "China,Germany,Brazil,Japan,India,Canada,France,Mexico",
    ),
    Topic(
        "cause",
        "faults",
        "were caused by/were not caused by",
        "wear,weather,human error,software,vandalism,corrosion",
    ),
    Topic(
        "condition",
        "patients",
        "were treated for/were not treated for",
        "asthma,diabetes,flu,injuries,migraine,anaemia",
    ),
    Topic("channel", "orders", "came by/did not come by", "phone,email,post,app,web form,fax"),
)
# Each is a frame, its first item and its later items.
FRAMES = (
    ("in <place>, <items>", "<n> of <group> <was> <x>", "<n> <was> <x>"),
    (
        "a <year> [survey|study|report] found that <items>",
        "<n> of the <group> <was> <x>",
        "<n> <was> <x>",
    ),
    ("[among|of all] <group> in <place>, <items>", "<n> <was> <x>", "<n> <x>"),
    (
        "by <kind>, the <group> of <place> [divided|broke down] into <items>",
        "<x> (<n>)",
        "<x> (<n>)",
    ),
    ("the shares of <group> by <kind> were <items>", "<n> for <x>", "<n> for <x>"),
)
COPULAR_FRAMES = (
    ("the [population|makeup] of <place> [in <year>|] was <items>", "<n> <x>", "<n> <x>"),
    ("the <year> census [showed|recorded] <items>", "<n> of <group> as <x>", "<n> as <x>"),
)
DECOYS = (
    "[the figures cover|the count included|the sample held] <n> <group>",
    "the response rate was <p>",
    "the overall number of <group> has [grown|fallen] by <p> in a decade",
    "[data were|information was] gathered by post in <p> of cases",
)
HOUSEHOLDS = (
    "had children living with them/did not have children living with them",
    "were married couples/were not married couples",
    "were non-families/were not non-families",
    "were made up of individuals/were not made up of individuals",
    "owned their home/did not own their home",
    "had someone aged 65 or older/had nobody aged 65 or older",
    "had a female householder/did not have a female householder",
    "were below the poverty line/were not below the poverty line",
    "had a car/had no car",
)
CENSUS = (
    "[as of|at|according to] the <year> census, there were <counts> [living|residing|] in <where>",
    "in <year>, <where> [had|counted|was home to] <counts>",
)
CENSUS_ASIDES = (
    "the population density was <many> per square mile",
    "the median age was [29|34|38|41] years",
    "the average household size was [2.41|2.68|3.05]",
)
