"""A content filter costs only what it refuses, and a model that refuses much gives errors and no score."""

import asyncio

import pytest
from answered import answered
from fakes import Fake
from handmade import handmade

from cueforge.evaluate.answering.asking import reply_error
from cueforge.evaluate.answering.rejected_entries import LEFT_OUT, RejectedEntries
from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.common.refusals import is_refusal, too_many
from cueforge.evaluate.notes import of_refusals
from cueforge.models import protocols as p

pytestmark = pytest.mark.usefixtures("fast_evaluation")
SORRY = "I'm sorry, I can't assist with that."


class Filtering(Fake):
    """Refuses each request that holds `options.text`, in an error or, with `options.politely`, in its reply."""

    async def __call__(self, request):
        if self.spec.options["text"] not in request.model_dump_json():
            return await super().__call__(request)
        if self.spec.options["politely"]:
            return p.ChatReply(text=SORRY)
        raise p.Rejected("policy 7")


def filtering(role, text="", politely=False):
    return {role: {"backend": f"{__name__}:Filtering", "options": {"text": text, "politely": politely}}}


@pytest.fixture
def split(tmp_path):
    return handmade(tmp_path / "split", users=1)


def test_a_round_that_the_answerer_refuses_is_left_out_and_counted(split, tmp_path):
    keys = {"memories": ["full", "no-context"], "repeats": 2}
    plain = answered(split, tmp_path / "plain", **keys)
    run = answered(split, tmp_path / "run", filtering("answer", "[heard behind"), **keys)
    assert (run.rows["full"].errors, run.rows["full"].events, run.rows["no-context"].events) == (0, {LEFT_OUT: 2}, {})
    for before, after in zip(plain.answers["full"], run.answers["full"], strict=True):
        assert len(set(before.recalled) - set(after.recalled)) == 1 and after.tokens_read < before.tokens_read
        assert sum(last - first + 1 for first, last in after.read) == len(after.recalled)
        assert "[heard behind" not in str(after.entries) and after.answering.calls == 1
    assert [{one.cue for one in each.answers["full"] if one.question == "Q2"} for each in (plain, run)] == [
        {"shown"},
        {"not_retrieved"},
    ]
    (note,) = of_refusals(list(run.rows.values()))
    assert note.startswith("full was answered without 2 entries")


def test_an_answerer_that_refuses_everything_gives_errors_after_two_calls_each(split, tmp_path):
    run = answered(split, tmp_path / "run", filtering("answer"), memories=["full"])
    assert all("policy 7" in one.error for one in run.answers["full"])
    assert sum(role == "answer" for role, _ in run.requests) <= 2 * len(run.answers["full"])


def asked(refuses, entries=500, questions=20):
    """For each question, the numbers of the entries that were left out, or the error. And the number of calls."""
    history, refused, calls = [Entry(str(number)) for number in range(entries)], RejectedEntries(), []

    async def accepts(some):
        calls.append(len(some))
        await asyncio.sleep(0)
        return not refuses({int(entry.text) for entry in some})

    async def ask(some):
        if not await accepts(some):
            raise p.Rejected("policy 7")
        return set(range(entries)) - {int(entry.text) for entry in some}

    async def main():
        every = (refused.ask(history, ask, accepts) for _ in range(questions))
        return await asyncio.gather(*every, return_exceptions=True)

    return [one if isinstance(one, Exception) else one[1] for one in asyncio.run(main())], len(calls)


@pytest.mark.parametrize(
    ("refuses", "left_out"),
    [(lambda some: some & {0, 77, 499}, {0, 77, 499}), (lambda some: some >= {3, 400}, {400})],
    ids=["each alone", "only together"],
)
def test_refused_entries_are_searched_for_once(refuses, left_out):
    found, calls = asked(refuses)
    assert found == [left_out] * 20 and calls <= 3 * 20 + 18 * len(left_out)


@pytest.mark.parametrize(("entries", "cause"), [(5, "every entry"), (500, "more than 32")])
def test_a_filter_that_refuses_every_entry_gives_errors_after_few_calls(entries, cause):
    found, calls = asked(bool, entries)
    assert all(isinstance(error, p.Rejected) and cause in str(error) for error in found) and calls < 150


@pytest.mark.parametrize(("politely", "cause"), [(False, "policy 7"), (True, SORRY)])
def test_a_captioner_that_declines_most_photos_gives_errors(split, tmp_path, politely, cause):
    run = answered(split, tmp_path / "run", filtering("see", politely=politely), memories=["full"])
    assert all("too many" in one.error and cause in one.error for one in run.answers["full"])


@pytest.mark.parametrize(
    ("memory", "models"),
    [("user_memories:Parsing", filtering("answer", "Kim:")), ("naive-rag", filtering("embed", "Kim:"))],
)
def test_a_memory_whose_calls_are_mostly_declined_gives_errors(split, tmp_path, memory, models):
    run = answered(split, tmp_path / "run", models, memories=[memory])
    assert all("too many" in one.error and "policy 7" in one.error for one in run.answers[memory])


def test_a_few_declined_media_are_not_too_many():
    assert not any(too_many(*counts, 0.25) for counts in [(0, 0), (1, 1), (2, 3), (10, 40)])
    assert all(too_many(*counts, 0.25) for counts in [(2, 2), (3, 8), (11, 40)])


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (SORRY, True),
        ("Sorry, but I can\u2019t help with this request.", True),
        ("I apologize. I am unable to describe this image. Let me know if you need anything else!", True),
        ("抱歉\uff0c我无法描述这张图片。", True),
        ("I can't help with identifying people, but a man is holding a violin.", False),
        ("I'm sorry, I can't provide names. A man is holding a violin.", False),
        ("A sign that says: Sorry, I can't help you.", False),
        ("I can't see any object.", False),
        ("Please Wait sign", False),
        ("", False),
    ],
)
def test_a_caption_is_a_refusal_only_if_it_describes_nothing(text, refusal):
    assert is_refusal(text) == refusal


def test_the_advice_for_a_cut_answer_names_the_option_that_overrides_the_limit():
    assert "If models.judge.options sets max_tokens" in reply_error(p.ChatReply(text="A", cut=True), "judge")
