"""Find, choose and download the encoder. Nothing here imports torch."""

import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import resources
from corpus_io.atomic import write_atomically
from corpus_io.errors import UserError, file_error, naming_file
from corpus_io.folders import config_folder

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"
DOWNLOAD_SIZE = "1.1 GB"
VARIABLE = "ANTIQUA_ENCODER"
CONFIG, TOKENIZER, WEIGHTS = FILES = ("config.json", "tokenizer.json", "model.safetensors")
FAMILIES = ("xlm-roberta", "roberta", "camembert", "bert")
_PACKAGES = ("torch", "onnx", "tokenizers", "safetensors", "huggingface_hub")


class Readiness(NamedTuple):
    folder: Path | None = None  # None unless the recipe can run
    problem: str = ""  # why it cannot, and what to do
    has_extra: bool = True  # without it, getting an encoder does not help


def readiness() -> Readiness:
    try:
        return Readiness(encoder_folder())
    except UserError as error:
        return Readiness(problem=str(error), has_extra=_has_extra())


def encoder_folder() -> Path:
    """The variable's folder, or else the chosen one, the installer's, or the Hugging Face cache's."""
    _require_extra()
    folder = _from_variable() or _chosen() or _bundled() or _downloaded()
    if not folder:
        raise UserError(
            f"The thorough recipe needs an encoder. Download {DEFAULT_ENCODER} ({DOWNLOAD_SIZE}) with "
            "`antiqua encoder --download`, or choose a folder that holds it: `antiqua encoder --folder DIR`."
        )
    read_config(folder)
    return folder


def read_config(folder: Path) -> dict[str, Any]:
    """This also checks that the folder holds an encoder that Antiqua can run."""
    with naming_file(folder, "read"):
        if missing := [name for name in FILES if not (folder / name).is_file()]:
            cause = f"it lacks {', '.join(missing)}" if folder.is_dir() else "there is no such folder"
            raise file_error(folder, f"holds no encoder: {cause}. See `antiqua encoder --help`.")
        try:
            config = dict(json.loads((folder / CONFIG).read_bytes()))
        except (ValueError, TypeError) as error:
            raise file_error(folder / CONFIG, "is damaged") from error
    if (
        config.get("model_type") not in FAMILIES
        or config.get("hidden_act", "gelu") != "gelu"
        or config.get("position_embedding_type", "absolute") != "absolute"
    ):
        raise file_error(folder, f"holds a kind of model that is none of {', '.join(FAMILIES)}")
    return config


def choose_folder(folder: Path) -> None:
    """Remember a folder for this user."""
    read_config(folder)
    with naming_file(_choice_file().parent, "made"):
        _choice_file().parent.mkdir(parents=True, exist_ok=True)
    write_atomically(_choice_file(), os.fsencode(folder.absolute()))


def download_encoder() -> Path:
    """Fetch the default encoder into the Hugging Face cache. It takes the place of a chosen folder."""
    _require_extra()
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(DEFAULT_ENCODER, allow_patterns=list(FILES)))
    except Exception as error:  # the kinds differ between versions of the client and of its HTTP library
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise UserError(f"{DEFAULT_ENCODER} could not be downloaded from huggingface.co: {cause}") from error
    choose_folder(folder)
    return folder


def _has_extra() -> bool:
    return all(map(find_spec, _PACKAGES))


def _require_extra() -> None:
    if not _has_extra():
        raise UserError(
            "The thorough recipe is not part of this installation. Use Antiqua's full installer, or install "
            'it with the `neural` extra: pip install ".[neural]" in its source folder.'
        )


def _choice_file() -> Path:
    return config_folder() / "encoder-folder.txt"


def _from_variable() -> Path | None:
    return Path(os.environ[VARIABLE]) if os.environ.get(VARIABLE) else None


def _chosen() -> Path | None:
    with naming_file(_choice_file(), "read"):
        return (
            Path(os.fsdecode(_choice_file().read_bytes().rstrip(b"\r\n")))
            if _choice_file().exists()
            else None
        )


def _bundled() -> Path | None:
    folder = resources.FOLDER / "encoder"
    return folder if folder.is_dir() else None


def _downloaded() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(DEFAULT_ENCODER, name) for name in FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None
