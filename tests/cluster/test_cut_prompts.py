import asyncio

from endpoint import chat

from cueforge.cluster.units import Output, Unit
from cueforge.cluster.worker import Route, Worker
from cueforge.models.protocols import ChatReply
from cueforge.schemas.io.store import Store


def test_a_journalled_reply_to_a_cut_prompt_is_asked_for_again(tmp_path):
    async def ask(job, models, tick):
        return Output(summary=(await models.answer(chat("one more word " * 7000))).text)

    def run(text, counted):
        async def send(call):
            return ChatReply(text=text, prompt_tokens=counted)

        worker = Worker(Store(tmp_path), {"answer": Route("model", send, endpoint=True)})
        return asyncio.run(worker.run(Unit("unit", ask, None, ("answer",), "scope", "1", {})))[0].summary

    run("cut", 2050)
    assert [run("whole", 21_050), run("not asked", 21_050)] == ["whole", "whole"]
