# ruff: noqa: RUF001 (replies in Chinese have full-width letters and punctuation)
"""Reading a choice in any format: letters, option texts, JSON and markup, with property tests."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cueforge.evaluate.parsing.choice import read_choice
from cueforge.models.common.thinking import without_thinking
from cueforge.schemas import Option


def options(*texts):
    return [Option(letter=letter, text=text) for letter, text in zip("ABCDEFGHIJ", texts, strict=False)]


OPTIONS = options("a cat", "a dog", "tea", "vitamin C")
CHINESE = options("一只猫", "一只狗", "看B站", "历史中没有说明")
REFUSING = options("Yes", "No", "It is not the same one", "The history does not say.")

READ = {
    "A": [
        "A",
        "a",
        "A.",
        "The answer is (A).",
        "The answer is a.",
        "A) a cat",
        "A a cat",
        "A cat",
        "A. A cat sits at the edge of two photos.",
        "The answer is A because a cat is in the photos.",
        "A is correct.",
        "I choose A.",
        "Answer: A\n\nA kitten is on the sofa. I am sure of it.",
        "A, since a bowl is in the kitchen.",
        "It's not B, it's A.",
        "Option A",
    ],
    "B": [
        " b. ",
        "**B**",
        "__B__",
        "`B`",
        "[B]",
        '"B"',
        "### B",
        "b) a dog",
        "B. a dog",
        "B: a dog",
        "B - a dog",
        "B (a dog)",
        "**B. a dog**",
        "B<|im_end|>",
        "Option B",
        "Option (B)",
        "Letter: B",
        "answer: b",
        "ANSWER:B",
        "Answer - B",
        "**Answer:** B",
        "**Answer**: **B**",
        "Answer:\nB",
        "## Answer\n\nB",
        "The correct option is B.",
        "The correct answer is:\n\n**B. a dog**",
        "The most likely answer is B.",
        "The answer is most likely B.",
        "The best answer would be option B.",
        "The answer to the question is B.",
        r"$\boxed{B}$",
        r"The final answer is $\boxed{\text{B}}$.",
        "<answer>B</answer>",
        "A dog",
        "a dog.",
        "Answer: A dog",
        "The answer is a dog.",
        "Two photos show a lead, so the answer is a dog.",
        "B\nA dog is in two photos.",
        "B\n\nEvidence: D03:02, 03/14/2024.\nReason: the user has a dog, not a cat.",
        "B. The user actually has a dog, not a cat.",
        "B. It was 20°C and they wore a T-shirt in the U.S. park.",
        "A photo shows it, so the answer is B.",
        "The user does not like cats so the answer is B",
        "The photos show a lead and a bowl.\n\nB",
        "The photos show a lead and a bowl. B.",
        "The photos show a lead.\n\nB. a dog",
        "Barking is heard twice. Therefore, B.",
        "Barking is heard twice, which points to B.",
        "Not A, so B",
        "Not A or C. The answer is B.",
        "B, not A.",
        "The answer is B, rather than A.",
        "The answer is B rather than A.",
        "A is wrong. B is correct.",
        "B. Options A, C and D are not supported.",
        "Answer: B. Option A is wrong, and C is never mentioned.",
        "The answer is B. A wrong answer would be C.",
        "Answer: B\n\nExplanation: option A is about cats, and option C is about drinks.",
        "A. a cat: not seen\nB. a dog: seen twice\nC. tea: not seen\nD. vitamin C: not seen\n\nAnswer: B",
        "- A: no\n- B: yes\n- C: no\n- D: no\n\nB",
        "It is either A or B. Barking is heard, so the answer is B.",
        "At first I think A, but barking is heard, so the answer is B.",
        "If they had a cat, the answer would be A. They have none. The answer is B.",
        "If I had to guess, B.",
        "I think it's B.",
        "I'd go with B.",
        "I would say B",
        "Probably B",
        "The answer is 'B'.",
        "{'answer': 'B'}",
        "_B_",
        r"\boxed{\textbf{B}}",
        "The option that best fits is B.",
        "No pet is mentioned, but the barking suggests option B.",
        "B. A dog\n\nExplanation: A is incorrect because no cat appears. C and D are irrelevant.",
        "B. The user apologised (sorry for the noise) as a dog barked.",
        "Answer: B The user walks a dog.",
        "A is tempting, but B is right.",
        "Option B fits best.",
        "B is the correct answer.",
        "A. No, on second thoughts B",
        "A. Wait, no. B.",
        "The answer is A. No, wait: B",
        "A... sorry, I mean B.",
        "Answer: A\nCorrection: B",
        "Answer: A\n\nLooking again, barking is heard.\n\nFinal answer: B",
        "<think>\nA or B? Answer: A. Hmm.\n</think>\n\nB",
        "The user mentions a cat, so A... no.</think>B",
        "<thinking>It is C.</thinking><answer>B</answer>",
        "<|channel|>analysis<|message|>Maybe A.<|end|><|channel|>final<|message|>B",
        '{"answer": "B"}',
        '{"reason": "Not A. The answer is C, one might think.", "answer": "b"}',
        '```json\n{\n  "choice": "B. a dog"\n}\n```',
        'Here it is: {"final_answer": "a dog"}',
        '["B"]',
    ],
    "C": [
        "C",
        "Answer: C",
        "It is a close call, C",
        "The answer is A. No, wait: the answer is C",
        "The answer is A. Actually, the answer is C.",
        "The answer is B. No, C.",
        "Tea",
        "C. Tea.",
        "C\r\n",
    ],
    "D": [
        "(D)",
        "D) vitamin C",
        "Vitamin C",
        "The answer is vitamin C.",
        "Based on the memory, D",
        "Based on the history: D",
        "D. They take vitamin C daily.",
        "<think>A, maybe. Answer: A</think>\nD",
    ],
    None: [
        "",
        "E",
        "Answer: E",
        "AB",
        "ANSWER: AB",
        "A or B",
        "A/B",
        "A, B",
        "A B",
        "A and B",
        "A\nB",
        "(A) or (B)",
        "A (or B)",
        "Answer: A or B",
        "Answer: A, C",
        "Answer: A (a cat) and B (a dog)",
        "A. a cat or B. a dog",
        "The answer is a cat or a dog.",
        "Either A or B is correct.",
        "Both A and B are correct.",
        "A is correct. B is correct.",
        "Answer: A\nAnswer: B",
        "not A",
        "Not B.",
        "The answer is not A.",
        "It isn't C",
        "I don't think the answer is B.",
        "I would not choose B.",
        "A is wrong.",
        "Anything except D",
        "Wrong answer: C",
        "The least likely answer is C.",
        "Neither A nor B",
        "None of A, B, C, D",
        "B?",
        "N/A",
        "A: I do not know.",
        "Answer: A-D",
        "Answer: A. Or B.",
        "Answer: A. Hmm, no.",
        "Options:\nA. a cat",
        "Reply with a letter, such as: A",
        "Probably A, but I can't rule out B",
        "One might say the answer is A, but that is wrong.",
        "Is it B?",
        "It could be A, or maybe C",
        "Maybe A, maybe B",
        "B\n\nAnother possible answer is C.",
        "Answer: B. However, C could be right too.",
        "B, though A fits too.",
        "A. But the photo points to C.",
        "I cannot tell whether the answer is B.",
        "If the answer is B, a lead would be seen.",
        "B is correct if the lead is theirs.",
        "A. a dog",
        "A. a dog, as the photos show",
        "A. a cat is not mentioned.",
        "A. a cat\nB. a dog\nC. tea\nD. vitamin C",
        "The answer is B. Wait, that is wrong.",
        "Answer: B. On second thought, I cannot tell.",
        "The answer is B. No, B is wrong.",
        "The answer is a mystery.",
        "Answer: A photo would help.",
        "Answer: A Labrador",
        "A good question.",
        "The user has no cat, and may have a dog.",
        "Based on the history, nobody can tell.",
        "I'm sorry, but I can't help with that.",
        "They need a plan B",
        "Please choose from A, B, C, or D.",
        "A connection error occurred",
        "Connection error.",
        "Error: C",
        "A 502 came back from the server.",
        r"FileNotFoundError: C:\data",
        "<think>Answer: A",
        "<think>Answer: A</think>",
        '{"error": {"message": "Answer: B"}}',
        '{"answer": "A or B"}',
        '{"answer": ["A", "B"]}',
        '{"answer": "A", "answer": "B"}',
        '{"answer": null, "reason": "so B"}',
        '{"answer": 1}',
    ],
}
READ_IN_CHINESE = {
    "B": [
        "答案是B",
        "答案是b",
        "答案为 B。",
        "我选B。",
        "选B",
        "答：B",
        "最可能的是B",
        "答案：Ｂ",
        "Ｂ",
        "（B）",
        "【答案】B",
        "**答案：B**",
        "选项B",
        "B选项",
        "B。一只狗",
        "B、一只狗",
        "一只狗。",
        "答案是一只狗。",
        "不是A，是B",
        "不是A而是B",
        "应该是B",
        "正确答案是选项B。",
        "最符合的选项是 B",
        "B是正确答案。",
        "选项B最符合。",
        "根据记忆，B",
        "用户不喜欢猫，所以选B。",
        "照片里有狗绳，因此答案是B，因为没有猫。",
        "排除A和C，故选B。",
        "答案是B。A不对，C也没有提到。",
        "答案是A。不对，应该是B。",
        "B\n证据日期：2024年3月14日\n理由：用户在看B站时有狗叫。",
        "<think>可能是A。</think>答案：B",
        '{"答案": "B"}',
    ],
    "C": ["看B站", "答案是看B站。", "C. 看B站"],
    "D": ["历史中没有说明", "D. 历史中没有说明", "答案是D，历史中没有说明。", "D历史中没有说明"],
    None: [
        "A或B",
        "答案是A或者B",
        "答案是A、B",
        "A还是B？",
        "不是A",
        "不选B",
        "答案是A，不，我不确定",
        "答案不是B。",
        "A不对",
        "答案是B吗？",
        "如果有狗，答案是B。",
        "我不认为答案是B",
        "错误答案是B",
        "答案是B，也可能是C。",
        "答案是B超。",
        "无法确定。",
        "请在 A/B/C/D 中选择最符合的选项。",
        "B. 一只猫",
    ],
}
READ_WITH_NEGATIONS = {
    "B": ["No", "No.", "B. No", "Answer: B (No)", "The answer is no."],
    "C": ["C. It is not the same one", "It is not the same one."],
    "D": [
        "D. The history does not say.",
        "The history does not say",
        "D. Not mentioned anywhere.",
        "The history does not say, so D.",
        "D, as it is not mentioned.",
    ],
    None: ["A. No", "No idea."],
}
CASES = [
    pytest.param(reply, offered, choice, id=f"{choice}-{reply[:40]}")
    for offered, table in ((OPTIONS, READ), (CHINESE, READ_IN_CHINESE), (REFUSING, READ_WITH_NEGATIONS))
    for choice, replies in table.items()
    for reply in replies
]


@pytest.mark.parametrize(("reply", "offered", "choice"), CASES)
def test_a_reply_is_read_rightly_or_not_at_all(reply, offered, choice):
    assert read_choice(without_thinking(reply), offered) == choice


def test_json_that_is_not_closed_is_read_and_an_option_may_begin_another():
    assert read_choice('{\n "answer": "B",\n "reason": "The photos', OPTIONS) == "B"
    assert read_choice("tea", options("tea", "tea with milk")) == "A"


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("A选项与记录不符，用户实际上是开车。", None),
        ("A项缺乏依据，历史中没有说明。", None),
        ("A. a bicycle - not mentioned. The user drives.", None),
        ("Option A: no evidence.", None),
        ("Answer: D - not mentioned anywhere.", "D"),
        ("A选项是表姐的习惯。", None),
        ("**Option A (a bicycle)** is mentioned only for her sister.", None),
        ("A seems most likely at first, but the history does not say.", None),
        ("One might think the answer is A, but the engine tells otherwise.", None),
        ("虽然看起来答案是A，但实际上用户开车。", None),
        ('```json\n{"answer": "A"}\n```\nCorrection: the answer is C.', "C"),
        ('{"answer":"A"}\nWait, actually C.', "C"),
        ('{"option": "A", "verdict": "wrong"}\nAnswer: C', None),
        ('{"answer": "C"}\nAn engine is heard twice.', "C"),
        ("Not \\boxed{A}.", None),
        ("So \\boxed{A}? No, the history does not say.", None),
        ("If it were cycling, \\boxed{A}. But there is no evidence.", None),
    ],
)
def test_an_option_that_is_only_discussed_is_not_chosen(reply, choice):
    offered = options("a bicycle", "a tram", "a car", "The history does not say")
    assert read_choice(reply, offered) == choice
    assert read_choice("Option A: a bicycle. The history never shows one, and the", offered) is None


def test_options_that_are_alike_or_are_letters_mislead_nothing():
    assert read_choice("a picture", options("a picture", "a picture")) is None
    assert read_choice("The answer is a picture.", options("a picture", "a picture")) is None
    assert read_choice("B. a picture", options("a picture", "a picture")) == "B"
    assert read_choice("Answer: A", options("O", "A", "AB")) == "A"
    assert read_choice("B. tea with milk", options("tea", "tea with milk")) == "B"
    assert read_choice("Answer: B", [Option(letter=letter, image=letter) for letter in "AB"]) == "B"
    assert read_choice("I think the answer is J. I saw it.", options(*map(str, range(10)))) == "J"


@pytest.mark.parametrize("unit", ["A, ", " ", "<think", "\\boxed{", "[", '{"a":', "the best ", "不是", "(", "so A "])
def test_a_reply_that_loops_is_read_to_its_end(unit):
    assert read_choice(unit * 1000 + ".\nFinal answer: C", OPTIONS) == "C"


@given(st.text('ABCDEabc .:()*\n<>/think{}"是选'))
def test_any_text_gives_an_offered_letter_that_it_holds_or_none(reply):
    choice = read_choice(reply, options("1", "2", "3", "4"))
    assert choice is None or (choice in "ABCD" and choice in reply.upper())


FORMS = ["{}", "{}.", "({})", "**{}**", "Answer: {}", "The answer is {}.", "答案是{}。", '{{"answer": "{}"}}']
FORMS += ["\\boxed{{{}}}", "<answer>{}</answer>", '```json\n{{\n"choice": "{}"\n}}\n```', "Answer:\n{}"]


@settings(max_examples=400)
@given(
    st.sampled_from("ABCD"),
    st.sampled_from(FORMS),
    st.sampled_from([str, str.lower, lambda letter: chr(ord(letter) + 0xFEE0)]),
    st.sampled_from(["", "\ufeff", "\u200b", " \n", "<think>A, or B, or C?</think>\n"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([" ", "\xa0"]),
)
def test_a_choice_is_read_in_any_case_width_and_wrapping(letter, form, spelling, before, line_end, space):
    reply = (before + form.format(spelling(letter)) + "\n").replace("\n", line_end).replace(" ", space)
    assert read_choice(without_thinking(reply), OPTIONS) == letter


@given(st.permutations("ABCD"), st.sampled_from(FORMS[:7]), st.sampled_from(["{} or {}", "{}/{}", "{} and {}"]))
def test_two_letters_or_one_that_is_not_offered_are_no_choice(letters, form, both):
    assert read_choice(form.format(both.format(*letters)), OPTIONS) is None
    assert read_choice(form.format("E"), OPTIONS) is None


@given(st.permutations(["a cat", "tea", "tea with milk", "vitamin C"]), st.integers(0, 3), st.sampled_from(FORMS[:6]))
def test_an_options_text_is_read_as_its_letter_wherever_it_stands(texts, index, form):
    assert read_choice(form.format(texts[index]), options(*texts)) == "ABCD"[index]


@settings(max_examples=200)
@given(st.text() | st.sampled_from([case.values[0] for case in CASES]), st.lists(st.text(min_size=1), max_size=4))
def test_no_reply_and_no_option_makes_the_reader_fail(reply, texts):
    assert read_choice(reply, options(*texts)) in (None, *"ABCD"[: len(texts)])
