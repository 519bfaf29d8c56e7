import pytest

from cueforge.models.common.thinking import has_thinking, opening_marker, reply_without_thinking, without_thinking
from cueforge.models.protocols import Pick, Transcript


@pytest.mark.parametrize(
    "form",
    [
        "{answer}",
        "<think>{thought}</think>{answer}",
        "\n<think>\n{thought}\n</think>\n\n{answer}\n",
        "<think></think>{answer}",
        "{thought}</think>{answer}",
        "<think>I must write </think> after {thought}</think>{answer}",
        "<think>{thought}</think><think>{thought}</think>{answer}",
        "<THINKING>{thought}</THINKING>{answer}",
        "<thought>{thought}</thought>{answer}",
        "{answer}\n<reasoning>{thought}</reasoning>",
        "{answer}\n<think>{thought}",
        "<seed:think>{thought}<seed:cot_budget_reflect>9</seed:cot_budget_reflect></seed:think>{answer}",
        "<longcat_think>{thought}</longcat_think>{answer}",
        "◁think▷{thought}◁/think▷{answer}",
        "{thought}<|close|>think<|sep|><|open|>response<|sep|>{answer}<|close|>response<|sep|>",
        "[THINK]{thought}[/THINK]{answer}",
        "<|channel|>analysis<|message|>{thought}<|end|><|start|>assistant<|channel|>final<|message|>{answer}<|return|>",
        "<|channel|>final<|message|>{answer}",
        "analysis{thought}assistantfinal{answer}",
        "to=self<|message|>{thought}<|eom|><|start|>assistant to=user<|message|>{answer}<|eot|>",
        "<|channel>thought\n{thought}<channel|>{answer}<turn|>",
        "<unused94>thought\n{thought}<unused95>{answer}",
        "<|START_THINKING|>{thought}<|END_THINKING|><|START_RESPONSE|>{answer}<|END_RESPONSE|>",
        "<|inner_prefix|>{thought}<|inner_suffix|>{answer}",
        "<|begin_of_thought|>{thought}<|end_of_thought|><|begin_of_solution|>{answer}<|end_of_solution|>",
        "[unused16]{thought}[unused17]{answer}",
        "Here is my thought process:\n{thought}\nHere is my response:\n{answer}",
        "Here are my reasoning steps:\n{thought}\n[BEGIN FINAL RESPONSE]\n{answer}\n[END FINAL RESPONSE]<|end|>",
        "<think>{thought}</think><response>{answer}</response>",
        "<think>{thought}</think>\n<answer>\n{answer}\n</answer>",
        "<think>{thought}</think><answer><|begin_of_box|>{answer}<|end_of_box|></answer>",
        "{answer}<|im_end|>",
        "<|think|>{thought}<|end|><|begin|>assistant<|content|>{answer}",
        "<|begin|>assistant<|content|>{answer}",
        "<|thinking|>{thought}<|/thinking|>{answer}",
    ],
)
def test_only_the_answer_is_left(form):
    assert without_thinking(form.format(thought="The answer is A.\nOr B.", answer="A plant")) == "A plant"


@pytest.mark.parametrize(
    "text",
    ["<think>B", "<think>B</think>", "◁think▷B", "[THINK]B", "<|channel|>analysis<|message|>B", "analysisWe say B"],
)
def test_thinking_alone_is_no_answer(text):
    assert without_thinking(text) == ""


@pytest.mark.parametrize(
    "text",
    [
        "I think so.",
        "analysis of data",
        "Analysis: B",
        "finally",
        "a < b > c",
        "So <answer>B</answer>",
        '{"thought": 1}',
    ],
)
def test_other_text_is_unchanged(text):
    assert without_thinking(text) == text


def test_transcripts_and_heard_names_lose_their_thinking_too():
    assert reply_without_thinking(Transcript(text="<think>Hm</think>Hello.")).text == "Hello."
    names = [reply_without_thinking(Pick(name=f"<think>Hm</think>{name}")).name for name in ("rain", "None", "")]
    assert names == ["rain", None, None]


def test_only_a_mark_shows_thinking():
    assert all(map(has_thinking, ["<think>B", "B</think>C", "<|think|>B", "<|thinking|>B"]))
    assert not any(map(has_thinking, ["<|begin_of_box|>C<|end_of_box|>", "<answer>C</answer>", "C<|im_end|>"]))


@pytest.mark.parametrize(
    ("end", "mark"),
    [
        ("<think>\n", "<think>"),
        ("<|channel>thought\n", "<|channel>"),
        ("<think>\n\n</think>\n\n", ""),
        ("<|think|><|end|><|begin|>assistant", ""),
        ("", ""),
    ],
)
def test_a_prompt_opens_thinking_only_with_its_last_mark(end, mark):
    assert opening_marker(f"user\nWhat is <think>?\nassistant\n{end}") == mark
