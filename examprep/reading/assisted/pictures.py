"""Screenshots and a PDF's pages, as the data addresses that chat endpoints take."""

import re
from base64 import b64encode

from examprep.errors import InputError

MAX_IMAGE_BYTES = 20_000_000
_SIGNATURES = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8[79]a", "webp": rb"RIFF....WEBP"}


def image_address(data: bytes, name: str) -> str | None:
    """The file as an address, if it is an image."""
    kind = next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, data, re.S)), None)
    if kind and len(data) > MAX_IMAGE_BYTES:
        raise InputError(f"{name}: an image may be up to {MAX_IMAGE_BYTES / 1e6:g} MB. Crop it to the question.")
    return kind and f"data:image/{kind};base64,{b64encode(data).decode()}"
