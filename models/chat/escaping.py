"""Escaping of chat turns, so that a tokenizer finds no control tokens in their text."""

from typing import Any

from cueforge.models.protocols import Turn


def escaped(turn: Turn, tokenizer: Any) -> Turn:
    """Return the turn with a space inserted into each control token. Media keep their positions in the text."""
    marks = [token for token in tokenizer.get_added_vocab() if token.startswith("<")]  # such as <think>
    text, shown = "", []
    for part in turn.parts():
        if isinstance(part, str):
            for token in (*tokenizer.all_special_tokens, *marks):
                part = part.replace(token, f"{token[0]} {token[1:]}")
            text += part
        else:
            shown.append(part.model_copy(update={"at": len(text)}))
    return Turn(role=turn.role, text=text, shown=tuple(shown))
