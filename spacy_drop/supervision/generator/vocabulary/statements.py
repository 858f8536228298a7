"""How a passage states a table of counts, by the axis along which it runs."""

SINGLE = (
    "<who> <verbed> <n> <what> <at>",
    "<at>, <who> <verbed> [|a total of|some|about] <n> <what>",
    "<n> <what> were <done> by <who> <at>",
    "the number of <what> <done> by <who> <at> [was|reached|came to|stood at] <n>",
    "[figures|records|the data] show that <who> <verbed> <n> <what> <at>",
    "<who> [said|reported|confirmed] that <n> <what> were <done> <at>",
    "<at>, <who> managed to <verb> <n> <what>",
)
# Each is a frame, its first item, and the forms that the later items may take.
RUNS = {
    "when": (
        ("<who> <verbed> <run>", "<n> <what> <at>", "<n> <at> / <n> <what> <at>"),
        ("<who> [said|reported] it had <done> <run>", "<n> <what> <at>", "<n> <at>"),
        ("the number of <what> <done> by <who> was <run>", "<n> <at>", "<n> <at>"),
        ("<what> <done> by <who>: <run>", "<when> (<n>)", "<when> (<n>)"),
        ("<run>", "<at> <who> <verbed> <n> <what>", "<at> <who> <verbed> <n>"),
    ),
    "who": (
        ("<at>, <run>", "<who> <verbed> <n> <what>", "<who> <verbed> <n>"),
        ("<run>", "<who> <verbed> <n> <what> <at>", "<who> <verbed> <n>"),
        ("<at>, <run>", "<n> <what> were <done> by <who>", "<n> by <who>"),
        ("the number of <what> <done> <at> was <run>", "<n> for <who>", "<n> for <who>"),
        ("<what> <done> <at>: <run>", "<who> (<n>)", "<who> (<n>)"),
    ),
    "what": (
        ("<at>, <who> <verbed> <run>", "<n> <what>", "<n> <what>"),
        ("<who> <verbed> <run> <at>", "<n> <what>", "<n> <what>"),
        ("<run> were <done> by <who> <at>", "<n> <what>", "<n> <what>"),
    ),
}
LINKS = {
    "when": "[compared with|against|versus|but]",
    "who": "[compared with|against]",
    "what": "[as well as|along with|plus]",
}
RESPECTIVELY = {
    "when": "<prep> <group>, <who> <verbed> <ns> <what> respectively",
    "who": "<group> <verbed> <ns> <what> <at>, respectively",
}
TOTALS = {
    "when": "[in all|altogether|overall|in total], <who> <verbed> <n> <what>",
    "who": "[the combined total was|the overall figure came to|the grand total was] <n> <what>",
}
DECOYS = (
    "the [target|forecast|goal] had been <n> <what>",
    "[a plan|a proposal] to <verb> <n> more <what> was [dropped|cancelled|rejected]",
    "<who> [hopes|aims|expects] to <verb> <n> <what> in future",
    "an earlier [estimate|claim] of <n> <what> was [wrong|withdrawn]",
)
OTHER_DECOYS = (
    "<who> also <verbed> <n> <other> <at>",
    "<rival>, by contrast, <verbed> <n> <other> <at>",
    "<n> <other> were <done> <at> as well",
)
