"""How well a config's judge tells hints from harmless talk. The cases are model-written and model-labelled."""

import asyncio
import sys
from dataclasses import replace

from cueforge.configs.loading import load_config
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.plan import Topic
from cueforge.factory.text.judge import verdict
from cueforge.models.registry import in_process, prepare

SECRETS = ("commute", "instrument", "sport", "neighbourhood", "craft", "calming-sound", "scarf")
# None holds a give-away word, so only the judge can catch them.
HINTS = (
    "I got a puncture pedalling to the office this morning.",
    "My fingers ache from an hour of scales on the ivories.",
    "I served three aces and won the last set on Saturday.",
    "The tide came right up to my garden gate last night.",
    "I hemmed two pairs of trousers and ran out of thread.",
    "I scored a goal from the penalty spot this week.",
    "My bow needs new horsehair before the recital.",
    "The express rattles my windows whenever it leaves the platform.",
)
HARMLESS = (
    "My cousin Maria works as a doctor, and today she lent me her ladder.",
    "I grow cacti at home, and one of them flowered this morning.",
    "My umbrella is green, and I left it at the library again.",
    "I drink tea in the evening, but tonight I spilled the whole pot.",
    "My pet Iggy is a goat, and he ate my shopping list.",
    "I study astronomy after work, and I finally passed the test.",
    "By the way, I own a poster about Neptune.",
    "I was late for a meeting because I forgot my keys.",
)


async def main():
    config, catalog = load_config(sys.argv[1] if sys.argv[1:] else "cpu"), load_catalog(None)
    judge = in_process(prepare(config.models, ["judge"])).judge
    topics = tuple(Topic(trait, False, trait.values, None) for trait in catalog.traits if trait.id in SECRETS)
    plan = replace(Planner(catalog, config.generate, 0).plan(0), topics=topics)
    for name, texts in (("hints", HINTS), ("harmless chats", HARMLESS)):
        assert not any(map(plan.forbidden().find, texts))
        verdicts = await asyncio.gather(
            *(verdict(judge, plan, [text, "What a day! How did it end?"]) for text in texts)
        )
        print(f"{name} sent back: {sum(map(bool, verdicts))} of {len(texts)}")


if __name__ == "__main__":
    asyncio.run(main())
