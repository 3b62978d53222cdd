"""One exchange with a server that speaks OpenAI's chat protocol. This is the only code that opens a connection."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from examprep.errors import InputError

Message = dict[str, Any]

KEY_VARIABLE = "EXAMPREP_API_KEY"  # not OPENAI_API_KEY, which must never reach whichever server is named here
TIMEOUT = 300.0  # seconds
LONGEST_REPLY = 200_000  # characters
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class EndpointError(InputError):
    """The model gave no usable reply to one request."""


class Unavailable(EndpointError):
    """The next request would fail in the same way."""


class Rejected(EndpointError):
    """The server would not take this request, as when a model cannot see images."""


@dataclass(frozen=True)
class Endpoint:
    model: str
    base_url: str
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        try:
            url = urlsplit(self.base_url)
            is_sound = url.scheme in ("http", "https") and url.hostname and url.port != 0 and "@" not in url.netloc
        except ValueError:
            is_sound = False
        if not is_sound or url.query or not self.base_url.isprintable():
            raise InputError(
                "The base URL must look like http://localhost:11434/v1, with no password or key in it. "
                f"A key goes in the environment variable {KEY_VARIABLE}."
            )

    def ask(self, messages: Sequence[Message]) -> str:
        """The model's reply."""
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise Unavailable(f"{KEY_VARIABLE} holds a character that no key has. Copy the key again.")
        completion = self._completion(messages, key)
        try:
            text, ending = completion.choices[0].message.content or "", completion.choices[0].finish_reason
            is_empty = not text.strip()
        except (AttributeError, IndexError, KeyError, TypeError):
            raise self._no_chat() from None
        if ending == "length" or len(text) > LONGEST_REPLY:
            raise EndpointError(
                f"{self.model}'s reply was cut off at its length limit. Give the server a longer context, "
                "or use another model."
            )
        if is_empty:
            raise EndpointError(f"{self.model} sent an empty reply. Try again, or use another model.")
        return _without(key, text)

    def _completion(self, messages: Any, key: str) -> Any:
        try:
            import openai
        except ImportError:
            raise Unavailable("--model needs two more packages: pip install openai pillow") from None

        # Neither a proxy nor a redirect may take a question anywhere but where the user sent it
        is_local = urlsplit(self.base_url).hostname in _THIS_MACHINE
        http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not is_local)
        try:
            with openai.OpenAI(
                base_url=self.base_url,
                api_key=key or "none",
                default_headers={"OpenAI-Organization": openai.Omit(), "OpenAI-Project": openai.Omit()},  # type: ignore[dict-item]
                timeout=self.timeout,
                max_retries=0,
                http_client=http,
            ) as client:
                return client.chat.completions.create(model=self.model, messages=messages)
        except openai.APITimeoutError:
            raise Unavailable(
                f"{self.model} did not reply within {self.timeout:g} seconds. Raise --timeout, or use a faster model."
            ) from None
        except openai.APIConnectionError:
            raise Unavailable(f"{self.base_url} cannot be reached. Start the server, or check the address.") from None
        except openai.APIStatusError as error:
            said = error.body.get("message", "") if isinstance(error.body, dict) else error.body or ""
            raise self._refusal(error.status_code, " ".join(_without(key, str(said)).split())[:300]) from None
        except (openai.APIError, ValueError):
            raise self._no_chat() from None

    def _refusal(self, status: int, said: str) -> EndpointError:
        if status in (401, 403):  # the server's words are left out, as they may quote part of the key
            return Unavailable(f"{self.base_url} refused the key. Put the right one in {KEY_VARIABLE}.")
        quoted = f' It said: "{said}".' if said else ""
        if status == 429:
            return Unavailable(f"{self.base_url} reports a rate limit or a spent quota. Wait, and try again.{quoted}")
        if status == 404 or status < 400:
            return Unavailable(
                f"{self.base_url} does not serve {self.model}. Check the name, and the /v1 of the address.{quoted}"
            )
        return Rejected(f"{self.base_url} did not take the request (status {status}).{quoted}")

    def _no_chat(self) -> Unavailable:
        return Unavailable(f"{self.base_url} does not answer as a chat endpoint. Check the address.")


def user_message(text: str, images: Sequence[str] = ()) -> Message:
    pictures = [{"type": "image_url", "image_url": {"url": address}} for address in images]
    return {"role": "user", "content": [{"type": "text", "text": text}, *pictures] if images else text}


def _without(key: str, text: str) -> str:
    """Local servers are given keys such as `1` or `ollama`, which are no secret and may well be in a reply."""
    return text.replace(key, "[the key]") if len(key) >= 8 else text
