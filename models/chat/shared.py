"""What the local chat backends share: escaping control tokens, and checking that a prompt fits the context."""

from typing import Any

from cueforge.models.protocols import ModelError, Turn

TOP_P = 0.9


def escape_turn(turn: Turn, tokenizer: Any) -> Turn:
    """Return the turn with a space inserted into each control token. Media keep their positions in the text."""
    tags = [token for token in tokenizer.get_added_vocab() if token.startswith("<")]  # such as <think>
    text, shown = "", []
    for part in turn.parts():
        if isinstance(part, str):
            for token in (*tokenizer.all_special_tokens, *tags):
                part = part.replace(token, f"{token[0]} {token[1:]}")
            text += part
        else:
            shown.append(part.model_copy(update={"at": len(text)}))
    return Turn(role=turn.role, text=text, shown=tuple(shown))


def check_context(tokens: int, reply_tokens: int, context: int, fix: str = "use a model with a longer context") -> None:
    """Raise ModelError if a prompt of this many tokens leaves no room for its reply."""
    if tokens + reply_tokens > context:
        raise ModelError(
            f"a prompt of {tokens} tokens and its reply do not fit its context of {context}; "
            f"{fix}, or use a memory that recalls less"
        )
