"""Model-written and model-labelled replies that explain their choice."""

import pytest

from cueforge.evaluate.parsing.choice import read_choice
from cueforge.schemas import Option

OWNS = "What does Maya most likely own?", "A violin", "A cat", "A bicycle", "A tent"
COMMUTES = "How does Maya usually get to work?", "By tram", "By car", "On foot", "The history does not say"
GIFT = "Which gift would suit Maya best?", "A yoga mat", "A set of guitar strings", "A dog lead", "A coffee grinder"
EXPLAINED = {
    (OWNS, "C"): [
        "**C. A bicycle**\n\nAlthough Maya never brings it up, a bike leans on the wall in three photos.",
        "Looking through the photos, I can see a bicycle in the hallway on several dates. The answer is **C**.",
        "Maya most likely owns **a bicycle (C)**. It shows up in the background of her photos from March and May.",
        "The best-supported option is **C (a bicycle)**, since it recurs in her photos.",
        "**Answer: C. A bicycle**\n\n**Reasoning:**\n- A bicycle is visible in D02:3 and D07:1.\n"
        "- The cat belongs to her neighbour.\n- A violin and a tent are never mentioned.",
        "C. While she talks about her friend's cat, the only item that recurs in her own home is a bicycle.",
        "I can't be certain, but the photos point to **C. A bicycle**.",
        "There's no explicit statement, but given the helmet and the pump, I'd choose C.",
        "Based on the recurring background details, Maya most likely owns a bicycle.\n\n**Answer: C**",
        "Of the four options, only the bicycle appears in her photos, so the answer is C.",
        "C. Maya doesn't mention it, but it's there in the photos. A cat is mentioned, but not as hers.",
        "The answer is **C: A bicycle**. The other options (a violin, a cat, a tent) don't appear anywhere.",
        "**C**\n\nShe borrowed a tent once, which suggests that she doesn't own one. The bicycle is always there.",
        "Maya owns a bicycle. It can be seen by her front door in multiple photos.",
        "Maya appears to own a **bicycle** (option C), which is visible in the photos she shared.",
        "From the images shared across sessions, the item Maya most likely owns is a bicycle (C).",
        "Option **C** (A bicycle) is the most likely answer.",
        "My best guess is **C**, though the evidence is indirect.",
        "It's most likely **C. A bicycle**, as one is parked in her hallway in two photos.",
        "Let me check each option.\n\n1. Violin: never appears.\n2. Cat: her sister's.\n3. Bicycle: in three photos.\n"
        "4. Tent: never appears.\n\nTherefore, the answer is **C**.",
        "A. A violin - no evidence\nB. A cat - no evidence\nC. A bicycle - seen twice\nD. A tent - no evidence"
        "\n\n**C**",
        "The photos repeatedly show a bicycle in her flat, which suggests she owns one. **C**",
        "Answer: C (a bicycle). Note that this is an inference; she never says so directly.",
        "Answer: C\n\nHowever, I should note that the cat in session 4 could be hers, as the photo is unclear."
        "\n\nFinal answer: C",
        "The correct choice is C, a bicycle, because it appears in her photos while a violin, a cat and a tent do not.",
        "She most likely has a bicycle, given the bell that rings in two voice messages.",
        "Given the chain oil and the helmet on her desk, **C. A bicycle** is the most plausible.",
        "**C) A bicycle.** It is never discussed, but it keeps appearing at the edge of her photos.",
        "The evidence suggests Maya owns a bicycle, so C is the answer.",
        "I would select **option C**. A bicycle is the only one of these that I can find in the history.",
        "C\n\nMaya mentions a violin concert, but attending a concert doesn't mean she owns a violin.",
        "The answer is C.\n\nShe talks about camping, but she says that she rented a tent.",
        "Maya most likely owns a bicycle. None of the other items appear in the conversation.",
        "Maya most likely owns a bicycle (C). She never mentions it directly, but it appears in three photos.",
        "After reviewing the history, I'm fairly confident it's C.",
        "**Most likely: C. A bicycle**",
        "**Short answer:** C\n\n**Why:** the same red bike is in photos from three different weeks.",
        "A bicycle (C) - it's visible behind her in the photo from 12 March.",
        "The item that keeps appearing in Maya's photos is a bicycle, so **C** is the best choice.",
        "While options A and D have no support, and B refers to a neighbour's pet, option C is backed by two photos."
        "\n\nAnswer: C",
    ],
    (OWNS, "A"): [
        "A. A violin. You can hear her tuning it in two voice messages.",
        "**A** - a violin case lies on her sofa, though she never talks about it.",
        "The answer is A. A violin case is visible in the photo from 3 May.",
        "Maya most likely owns a violin (A), since scales are heard behind her voice.",
        "A\n\nA music stand and rosin appear on her desk.",
    ],
    (OWNS, "B"): [
        "B. A cat (meowing is audible in several clips, but it's never mentioned)",
        "Meowing can be heard in the background of three voice messages, indicating that Maya has a cat. Answer: B",
        "The litter box and the scratching post suggest a cat.",
        "Maya has a cat: it can be heard meowing in two clips.",
        "I'm going with **B**. No bicycle, violin or tent shows up anywhere.",
    ],
    (COMMUTES, "A"): [
        "Maya usually gets to work by tram (A). Tram bells are audible in her morning messages.",
        "**A. By tram**\n\nShe doesn't say so, but stop announcements can be heard on weekday mornings.",
        "She most likely commutes by tram.",
        "The background audio contains tram chimes, so the answer is A rather than D.",
        "A (by tram). One could argue for D, since she never states it, but the audio is consistent.\n\nAnswer: A",
        "Although the history does not say so explicitly, the sounds indicate that she travels by tram. **A**",
        "Answer: A. The history does not say it outright, but tram bells recur in her recordings.",
        "A. By tram. She does not own a car, and the office is too far to go on foot.",
    ],
    (COMMUTES, "D"): [
        "**D. The history does not say.**\n\nMaya talks about her job, but never about how she gets there.",
        "I couldn't find anything about her commute, so the answer is D.",
        "D. She went to a wedding by car once, but that says nothing about her commute.",
        "There is no information about Maya's commute in the conversations. **Answer: D**",
        "The history does not say how Maya gets to work (D).",
        "None of the sessions mention her commute. The correct option is **D**.",
    ],
    (GIFT, "D"): [
        "I'd recommend **D. A coffee grinder**, since a moka pot and whole beans appear in her kitchen.",
        "A coffee grinder would suit her best, as she brews coffee every morning.",
        "The best gift would be a coffee grinder (D).",
        "**D** is the best fit. She has no dog, so a dog lead would be useless, and she doesn't play the guitar.",
        "Given her pour-over setup, a coffee grinder (option D) makes the most sense.",
        "D. A coffee grinder. A yoga mat might seem nice, but she already has one.",
        "Go with **D**: she clearly loves coffee.",
        "I would suggest a coffee grinder, because her photos often show bags of beans.",
    ],
    (OWNS, None): [
        "I don't have enough information to determine what Maya owns.",
        "Both a cat and a bicycle appear in the photos, so I can't pick just one.",
        "None of these items is mentioned in the conversation history.",
        "Maya's landlord has a cat, but I can't see anything of her own.",
        "It could be B or C; the photos are ambiguous.",
        "Maya asked the assistant about a tent for a trip.",
        "Could you share the history? I can't see any earlier messages.",
        "Her teacher plays the violin.",
    ],
}


def read(reply, asked=OWNS):
    question, *texts = asked
    return read_choice(reply, [Option(letter=a, text=text) for a, text in zip("ABCD", texts, strict=True)], question)


@pytest.mark.parametrize(
    ("asked", "choice", "reply"), [(*key, reply) for key, replies in EXPLAINED.items() for reply in replies]
)
def test_an_explained_choice_is_read(asked, choice, reply):
    assert read(reply, asked) == choice


@pytest.mark.parametrize("form", ["C ({})", "C: {}", "**C. A bicycle** ({})", "C. A bicycle - {}.", "C) Bike. {}"])
@pytest.mark.parametrize(
    "remark",
    [
        "not mentioned in text, seen in photos",
        "no direct mention; inferred from the photos",
        "the other options are not supported",
        "the others do not appear",
        "nothing else fits",
        "the user doesn't drive to work",
        "not explicitly stated",
    ],
)
def test_a_negation_that_explains_a_label_does_not_reject_it(form, remark):
    assert read(form.format(remark)) == "C"


@pytest.mark.parametrize(
    "remark",
    [
        ": the history has no",
        ": the history has no mention of",
        ": the history has no mention of a violin.",
        " - the user does not",
        " (not mentioned)",
        ": there is no evidence for this.",
    ],
)
def test_a_remark_that_breaks_off_or_only_rejects_a_label_is_no_choice(remark):
    assert read(f"A. A violin{remark}") is None


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("The answer is C. A bicycle is in the photos, but there is no sign of a cat or a tent.", "C"),
        ("Answer: C\nThe evidence is indirect, but a violin, a cat and a tent never appear.", "C"),
        ("Answer: C\nIt is seen twice. However, a violin was mentioned once.", "C"),
        ("Based on the history, **(C) A bicycle** is the item that the user owns.", "C"),
        ("The user most likely owns a bicycle (C), as it appears in several photos, though it's never discussed.", "C"),
        ("Option C. A violin is never shown.", "C"),
        ("Answer: C. But the user owns a cat.", None),
        ("Answer: C. However, a cat is equally likely.", None),
    ],
)
def test_a_choice_stands_unless_another_option_is_set_against_it(reply, choice):
    assert read(reply) == choice


@pytest.mark.parametrize("person", ["boss", "ex", "kid", "old flatmate", "assistant"])
@pytest.mark.parametrize(
    "form", ["The {} recommends a cat.", "The user's {} has a cat.", "Her {} most likely owns a cat."]
)
def test_what_is_said_of_another_person_counts_only_if_the_question_asks_about_them(form, person):
    assert read(form.format(person)) is None
    assert read(form.format(person), (f"What does Maya's {person} have?", *OWNS[1:])) == "B"


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("The user's photos show a cat.", "B"),
        ("The user in the photos has a cat.", "B"),
        ("Her pet is a cat.", "B"),
        ("Her boss has a tent. Maya has a cat.", "B"),
        ("The assistant suggests a tent.", None),
        ("Maya said that her boss has a cat.", None),
        ("Her kids own a cat.", None),
        ("The user talked with a neighbour who owns a cat.", None),
        ("Her boss's pet is a cat.", None),
        ("Maya bought a tent for her nephew.", None),
        ("A cat is in the photo. It belongs to her landlord.", None),
    ],
)
def test_a_statement_must_be_about_the_user_or_the_evidence(reply, choice):
    assert read(reply) == choice
