"""Pipeline folders, as what a command reads and what it writes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from safetensors import safe_open

from ..outputs import claim, entries, taken
from ..training.packaging import pipeline_parts

if TYPE_CHECKING:
    from spacy.language import Language


def files_of(model: str | Path | None) -> list[Path]:
    """The files of a pipeline that is given by its folder or by its package's name."""
    if model is None:
        return []
    spec = find_spec(model) if isinstance(model, str) and model.isidentifier() else None
    packaged = Path(spec.origin).parent.glob("*/") if spec and spec.origin else ()
    return [part for folder in (Path(model), *packaged) for part in pipeline_parts(folder)]


def has_base(model: str) -> bool:
    return (Path(model) / "drop_encoder" / "base").is_dir()


def is_half(model: str) -> bool:
    """Whether a pipeline's weights were saved in half precision."""
    for path in (part / "weights.safetensors" for part in files_of(model)):
        if path.is_file():
            with safe_open(path, "numpy") as file:
                return bool(file.get_slice(file.keys()[0]).get_dtype() == "F16")
    return False


@contextmanager
def saving(
    output: Path, *, inputs: Iterable[Path], overwrite: bool, base: bool, half: bool = False
) -> Iterator[Callable[["Language"], None]]:
    """Claim a folder, and give the function that saves a pipeline there.

    With `base` it holds the base encoder too, and loads offline. Without, its weights can be in
    `half` precision. Overwriting replaces an earlier pipeline, and leaves the folder's other
    files alone.
    """
    if entries(output) and not overwrite:
        raise taken(output, ", and is not empty")
    earlier = [part.name for part in pipeline_parts(output)]
    with claim(output, ["config.cfg", *earlier], inputs=inputs, overwrite=overwrite) as claimed:

        def save(nlp: "Language") -> None:
            from ..training.checkpoints import save_trained

            nlp.meta.pop("performance", None)  # Those figures were of other weights.
            with claimed.drafting(stale=earlier) as folder:
                if base:
                    nlp.to_disk(folder, exclude=["vocab"] if _is_alone(nlp) else [])
                else:
                    save_trained(nlp, folder, half)

        yield save


def _is_alone(nlp: "Language") -> bool:
    """If so the vocabulary is of no use, and only lists the words that the pipeline has read."""
    return nlp.component_names[:1] + nlp.component_names[-1:] == ["drop_reader", "drop_answer"]
