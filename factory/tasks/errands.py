# ruff: noqa: RUF001
"""The errand that counting and temporal questions use for an aside with none of its own: finishing a kind of work."""

from cueforge.schemas.records.catalog import Errand

GENERAL_ERRAND = {
    "en": Errand(
        done="I finished a {work} about {value}",
        dropped="I abandoned a {work} about {value}",
        how_many="How many {work}s did {name} finish?",
        which="Which {noun} was the subject of the {order} {work} that {name} finished?",
        when="On which date did {name} finish the {work} about {value}?",
        words=("{work}",),
    ),
    "zh": Errand(
        done="我看完了一篇关于{value}的{work}",
        dropped="我看了个开头就丢下了一篇关于{value}的{work}",
        how_many="{name}一共看完了几篇{work}？",
        which="{name}{order}看完的那篇{work}讲的{noun}是哪个？",
        when="{name}是哪天看完关于{value}的那篇{work}的？",
        words=("{work}",),
    ),
}
