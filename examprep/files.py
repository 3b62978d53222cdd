"""Reading users' files, writing ours, and finding the data that ships with the package."""

import os
from pathlib import Path

from examprep.errors import InputError

MAX_TEXT_BYTES = 5_000_000


def shipped(folder: str) -> Path:
    """`templates` or `question_bank`: beside the package in a checkout, inside it in a wheel."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def data_folder() -> Path:
    """Where the user's own records are kept."""
    from platformdirs import user_data_path

    return Path(os.environ.get("EXAMPREP_DATA") or user_data_path("examprep", appauthor=False))


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the name and its permissions.") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit / 1e6:g} MB. Split it into smaller files.")
    return data


def decode(data: bytes, source: str) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{source}, line {line}: this is not UTF-8 text. Save it again with the encoding UTF-8 "
            "(in Excel: CSV UTF-8)."
        ) from None


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))


def write_whole(path: Path, content: str | bytes) -> None:
    """Write the file completely or not at all, so that an interruption leaves the earlier one intact."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). Close it if another program has it open, "
            "or choose another place."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()
