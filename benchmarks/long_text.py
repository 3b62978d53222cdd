"""`solve` on the largest text that is allowed, against ten of a tenth the size."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from examprep.files import MAX_TEXT_BYTES
from tests.reading.verdicts import cases


def _paper(size: int) -> tuple[bytes, int]:
    """Short questions of every kind under numbered headings, and how many they are."""
    plain = (case["text"].strip() for case in cases() if case["suffix"] == ".txt")
    texts = [text for text in plain if len(text) < 600 and "#" not in text]  # a # would open a section of the paper
    paper, count, chance = bytearray(), 0, random.Random(size)
    while len(paper) < size - 2000:
        count += 1
        paper += f"Question {count}\n{chance.choice(texts)}\n\n".encode()
    return bytes(paper), count


def _seconds(paper: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "paper.txt")).write_bytes(paper)
        command = [sys.executable, "-m", "examprep", "solve", path, "-o", path.with_suffix(".json")]
        start = time.perf_counter()
        subprocess.run(command, input=b"", capture_output=True, check=False)
        return time.perf_counter() - start


def measure() -> list[tuple[str, str, float, float]]:
    (large, count), (small, _) = _paper(MAX_TEXT_BYTES), _paper(MAX_TEXT_BYTES // 10)
    job = f"solve {len(large) / 1e6:.1f} MB of text, {count:,} questions, as JSON"
    return [(job, "ten texts a tenth of the size", _seconds(large), 10 * _seconds(small))]
