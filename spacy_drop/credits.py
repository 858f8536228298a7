"""What a saved pipeline says of its name, and of the licence of each of its parts."""

from collections.abc import Mapping
from typing import Any

NOTICE = "NOTICE"
_DISTRIBUTED = "drop_reasoner"
_BASES = dict.fromkeys(
    ("deepset/tinyroberta-squad2", "deepset/roberta-base-squad2"),
    "by deepset, under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)",
)


def as_saved(meta: Mapping[str, Any]) -> dict[str, Any]:
    """A saved copy needs the code in `en_drop_reasoner`. Under that same name, the package that
    `spacy package` makes of it would require itself, and replace that code when installed.
    """
    return {**meta, "name": f"{_DISTRIBUTED}_saved"} if meta["name"] == _DISTRIBUTED else {**meta}


def base_notice(name: str) -> str:
    """The credit for a pretrained model, for the folder that holds a copy or adapts it."""
    if name in _BASES:
        return f"The base model is https://huggingface.co/{name}, {_BASES[name]}.\n"
    return "The base model is the one that config.cfg names. Its makers' licence applies to it.\n"


def encoder_notice(base: str) -> str:
    return (
        f"{base_notice(base)}A folder `base` beside this file is an unchanged copy of it.\n\n"
        "The files `weights.safetensors` of the components are adapters and heads for that model. "
        "Those that come with en_drop_reasoner are under the MIT licence, like its code. Its "
        "meta.json credits the data that they were trained on, under `sources`.\n"
    )
