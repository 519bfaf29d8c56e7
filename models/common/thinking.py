"""Removal of a reasoning model's thinking from its reply. The worker does this for every call, so callers need not."""

import re

from cueforge.models.protocols import ChatReply, Pick, Transcript
from cueforge.schemas.base import Record

_TAG = r"(?:\w{1,12}[:_])?(?:think|thinking|thoughts?|reasoning)(?::\w{1,20})?"  # also seed:think and longcat_think
_MARKER_PAIRS = (  # pairs of a start-of-thinking marker and an end-of-thinking marker
    (rf"<{_TAG}>", rf"</{_TAG}>"),
    (r"<\|think(?:ing)?\|>", r"<\|/think(?:ing)?\|>"),
    (r"<\|think\|>", r"<\|end\|>\s*<\|begin\|>assistant\s*<\|content\|>"),  # Solar Open
    ("◁think▷", "◁/think▷"),  # Kimi
    (r"<\|open\|> ?think ?<\|sep\|>", r"<\|close\|> ?think ?<\|sep\|>"),  # Kimi K3
    (r"\[think\]", r"\[/think\]"),  # Mistral
    (r"<\|channel\|>(?:analysis|commentary)", r"<\|channel\|>final(?: ?<\|constrain\|>\w+)?<\|message\|>"),  # gpt-oss
    (r"(?-i:\Aanalysis(?=[^\sa-z,.:;]))", "(?-i:assistantfinal)"),  # gpt-oss, with its special tokens stripped
    (r"to=self<\|message\|>", r"to=user<\|message\|>"),  # Muse
    (r"<\|channel>", r"<channel\|>"),  # Gemma
    ("<unused94>", "<unused95>"),  # MedGemma
    (r"<\|start_thinking\|>", r"<\|end_thinking\|>"),  # Cohere
    (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),  # Apertus
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),  # OpenThinker
    (r"\[unused16\]", r"\[unused17\]"),  # Pangu
    (r"\AHere are my reasoning steps:(?=.*\[begin final response\])", r"\[begin final response\]"),  # Apriel
)
_MARKER = re.compile(
    f"(?P<begins>{'|'.join(begins for begins, _ in _MARKER_PAIRS)})|{'|'.join(ends for _, ends in _MARKER_PAIRS)}"
    r"|\AHere(?: is|'s) my thought process:.*?Here(?: is|'s) my response:",  # Granite
    re.IGNORECASE | re.DOTALL,
)
# Tokens that frame the answer. Stripping special tokens leaves the names of Gemma's and gpt-oss's channels in front.
_FRAME = re.compile(
    r"<\|(?:start|begin)\|>assistant|<\|(?:open|close)\|> ?\w{1,12} ?<\|sep\|>|<\|\w{1,30}\|>|<turn\|>"
    r"|\[end final response\]|(?-i:\Athought\n|\Afinal(?=[A-Z]))",
    re.IGNORECASE,
)
_WRAPPED = re.compile(r"<(answer|response|final|final_answer|output)>((?:(?!</?\1>).)*)(?:</\1>)?", re.I | re.DOTALL)


def has_thinking(text: str) -> bool:
    """Return whether a text has a marker that begins or ends thinking."""
    return bool(_MARKER.search(text.strip()))


def opening_marker(prompt: str) -> str:
    """Return the start-of-thinking marker at the end of a rendered prompt, or an empty string."""
    end = prompt[-100:].rstrip().removesuffix("thought").removesuffix("<|message|>")  # added by Gemma and gpt-oss
    for marker in _MARKER.finditer(end):
        if marker["begins"] and marker.end() == len(end):
            return marker[0]
    return ""


def without_thinking(text: str) -> str:
    """Return the answer in a model's text: what is outside its thinking, without the tokens that frame it."""
    text = text.strip()
    parts: list[str] = []
    start, thinking = 0, False
    for marker in _MARKER.finditer(text):
        if not thinking and marker["begins"]:
            parts.append(text[start : marker.start()])
        elif not thinking:  # the chat template opened the thinking, so all text before this marker is thinking
            parts.clear()
        start, thinking = marker.end(), bool(marker["begins"])
    if not thinking:
        parts.append(text[start:])
    answer = "\n".join(filter(None, (_FRAME.sub("", part).strip() for part in parts)))
    wrapped = _WRAPPED.fullmatch(answer)
    return wrapped[2].strip() if wrapped else answer


def reply_without_thinking(reply: Record) -> Record:
    """Return a reply of any role with the thinking removed from its text, if it has a text."""
    if isinstance(reply, ChatReply | Transcript):
        return reply.model_copy(update={"text": without_thinking(reply.text)})
    if isinstance(reply, Pick) and reply.name and (name := without_thinking(reply.name)) != reply.name:
        return reply.model_copy(update={"name": None if re.match(r"(?i)\W*(?:none\b|\Z)", name) else name})
    return reply
