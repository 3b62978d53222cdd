"""The list of the user's own folders of questions, which the bank reads."""

import json
from pathlib import Path

from examprep.errors import InputError
from examprep.files import data_folder, read_text, write_whole
from examprep.reading.sources import question_files

VERSION = 1


def own_folders() -> list[Path]:
    if not (path := _folder_list()).exists():
        return []
    try:
        stored = json.loads(read_text(path))
        if stored["version"] != VERSION:
            raise InputError(f"{path}: this was written by a later examprep. Upgrade it, or delete the file.")
        return [Path(folder) for folder in stored["folders"]]
    except (ValueError, KeyError, TypeError):
        raise InputError(
            f"{path}: this list of your bank's folders is damaged. Delete it and add them again."
        ) from None


def add_folder(folder: Path) -> None:
    question_files(folder)  # refuses a folder that holds none
    _keep([*own_folders(), folder.resolve()])


def remove_folder(folder: Path) -> None:
    folders = own_folders()
    if folder.resolve() not in folders:
        added = ", ".join(map(str, folders)) or "none"
        raise InputError(f"{folder}: this folder is not in the bank. The folders that you added: {added}.")
    _keep([each for each in folders if each != folder.resolve()])


def _folder_list() -> Path:
    return data_folder() / "bank.json"


def _keep(folders: list[Path]) -> None:
    write_whole(_folder_list(), json.dumps({"version": VERSION, "folders": list(dict.fromkeys(map(str, folders)))}))
