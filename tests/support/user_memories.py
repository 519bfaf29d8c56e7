"""Memories as users might write them, each with one habit or fault."""

import asyncio
import json
from pathlib import Path

from fakes import Latest

from cueforge.evaluate import Entry, Memory
from cueforge.models import protocols as p


class EncodesClips(Memory):
    roles = ("encode",)

    async def write(self, session):
        for medium in (one for entry in session for one in entry.media):
            await self.context.encode(medium=medium)

    async def recall(self, question):
        return [Entry("nothing")]


class Telling(Latest):
    async def recall(self, question):
        return [Entry(self.context.user), Entry(getattr(self.context, "name", ""))]


class Parsing(Latest):
    roles = ("answer",)

    async def write(self, session):
        await super().write(session)
        json.loads(await self.context.chat(session[0].text, json_schema={"type": "object"}))


class Faulty(Latest):
    class Options(p.Record):
        place: str
        kind: str = "library"

    def __init__(self, context):
        super().__init__(context)
        self.fail("constructor")

    def fail(self, place):
        options = self.context.options
        if options.place == place:
            json.loads("{") if options.kind == "library" else Path("/nowhere/notes").read_text()  # the fault

    async def write(self, session):
        await super().write(session)
        self.fail("write")
        async with asyncio.TaskGroup() as group:
            group.create_task(asyncio.to_thread(self.fail, "thread"))

    async def recall(self, question):
        self.fail("recall")
        return []

    async def close(self):
        self.fail("close")
