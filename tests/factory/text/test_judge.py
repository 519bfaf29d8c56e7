import asyncio

import pytest

from cueforge.configs.loading import load_config
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.text.judge import verdict
from cueforge.factory.text.prompts import secret_names
from cueforge.models.protocols import ChatReply, EmptyReply, Rejected

PLAN = Planner(load_catalog(None, "en"), load_config("cpu").generate, 0).plan(0)
SECRET = next(secret_names(topic.trait)[0] for topic in PLAN.topics if not topic.explicit)


def judged(reply_to):
    async def judge(request):
        return reply_to(request)

    return asyncio.run(verdict(judge, PLAN, ["Hello.", "Hi."]))


READ = {
    None: [
        "None",
        "**None.**",
        "Answer: None",
        "No secret topic is named or hinted at.",
        "The chat does not mention any of the secret topics.",
        "None. The chat does not hint at {}.",
        "The chat is about a lost wallet.\n\nNone",
        "没有涉及任何保密话题。",
    ],
    "judged_leak": ["{}", "The chat hints at **{}**.", "None is named, but the chat hints at {}.", "Maybe {}"],
    "judge_unclear": [
        "",
        "Yes.",
        "I'm sorry, I cannot help with that.",
        "None is named, but one is hinted at.",
        "I am not sure that there is no secret topic.",
        "It is not clear whether it hints at {}.",
    ],
}


@pytest.mark.parametrize(("said", "reason"), [(said, reason) for reason, all_ in READ.items() for said in all_])
def test_a_verdict_is_read_in_a_sentence_and_a_doubtful_one_passes_nothing(said, reason):
    assert judged(lambda request: ChatReply(text=said.format(SECRET))) == reason


@pytest.mark.parametrize(
    ("begun", "whole", "reason"),
    [(f"Let me check {SECRET} and", "None", None), ("", "None", None), ("None is named", SECRET, "judged_leak")],
)
def test_a_cut_verdict_is_asked_for_again_and_is_never_read(begun, whole, reason):
    cut = ChatReply(text=begun, cut=True)
    assert judged(lambda request: cut if request.max_tokens < 1000 else ChatReply(text=whole)) == reason
    assert judged(lambda request: cut) == "judge_cut"


def test_a_dialogue_that_the_judge_declines_is_written_again():
    def decline(request):
        raise Rejected("content filter")

    assert judged(decline) == "judge_declined"


@pytest.mark.parametrize(("empty_replies", "reason"), [(1, None), (3, "judge_unclear")])
def test_an_endpoints_empty_reply_is_a_failed_attempt(empty_replies, reason):
    def reply_to(request):
        if request.seed < empty_replies:
            raise EmptyReply("its reply was empty")
        return ChatReply(text="None")

    assert judged(reply_to) == reason
