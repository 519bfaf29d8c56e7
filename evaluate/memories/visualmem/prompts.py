# ruff: noqa: RUF001
"""The prompts and entry formats of `visualmem`. As in perception, questions for the `see` role are in English."""

from dataclasses import dataclass

from cueforge.evaluate.memories.common.prompts import Prompt

SUMMARY = "Describe this photo. Name the things in it, also those in the background, with their colours."
PLACE = "In what room or place was this photo taken? Give a very brief answer."
ANYONE = "Is there a person in this photo? Answer Yes or No."
SEVERAL = "Is there more than one person in this photo? Answer Yes or No."
FACE = "How clearly can the person's face be seen, from 1 (hidden) to 9 (large and sharp)? Reply with one digit."
SAME_FACE = "Is the person of the first photo also in the second photo? Answer Yes or No."
SAME_ROOM = "Was the last photo taken in the very same {} as the others? Answer Yes or No."
LOOK = "What does this look like in the photo: {}? Give its colour, shape and marks in one short sentence."

# The rooms that someone may call their own, with the words for each.
ROOMS = {
    "kitchen": ("kitchen",),
    "living room": ("living room", "sitting room", "lounge"),
    "dining room": ("dining room",),
    "bedroom": ("bedroom",),
    "bathroom": ("bathroom",),
    "study": ("study", "office"),
    "hallway": ("hallway", "entryway"),
    "garage": ("garage", "workshop", "shed", "basement"),
    "balcony": ("balcony", "patio", "porch", "terrace"),
    "garden": ("garden", "yard", "backyard"),
}


@dataclass(frozen=True)
class VisualPrompts:
    space: Prompt
    people: Prompt
    things: Prompt
    owner: Prompt
    pet: Prompt
    habits: Prompt
    query: Prompt
    sole_relations: frozenset[str]
    """The relations that only one person can have.

    Someone who is known only by such a relation is the same as the person who is later named with it.
    """
    pet_words: str
    spaces: dict[str, str]
    as_people: str
    as_object: str
    as_pet: str
    as_others_pet: str
    as_fact: str


_SCENE = "User: {}\nChat:\n{}\nThe photo shows: {}"
_VISIT = "Odile: I am at my sister Ysolde's flat, with her ferret Quill.\nAssistant: Have fun."
_HOME = "Odile: I tidied my hallway at last.\nAssistant: Well done."
_TOWN = "Odile: The queue at the town hall is long.\nAssistant: Hold on."
_BARE = "Odile: Look at this light.\nAssistant: Lovely."
_FERRET = "A woman holds a ferret. A stapler lies on a shelf."
_LADDER = "A hallway with a folded stepladder."

ENGLISH = VisualPrompts(
    space=Prompt(
        "places' owners",
        "From the chat, say whose place the user's photo was taken in: 1 the user's own, 2 another person's, "
        "3 a public place, 4 it cannot be told. Reply with one digit.",
        f"{_SCENE}\nDigit:",
        (
            ("Odile", _VISIT, _FERRET, "2"),
            ("Odile", _BARE, _LADDER, "4"),
            ("Odile", _TOWN, "People wait at a counter.", "3"),
            ("Odile", _HOME, _LADDER, "1"),
        ),
    ),
    people=Prompt(
        "people",
        "From the chat, list who may be in the user's photo, the user too if they may be. One a line: the name, a "
        "comma, and what they are to the user. With no name, write ? for it. If the chat gives no hint, "
        "reply none.",
        f"{_SCENE}\nPeople (at most {{}}):",
        (
            ("Odile", _VISIT, _FERRET, "4", "1. Ysolde, sister\n2. Odile, user"),
            ("Odile", _TOWN, "People wait at a counter.", "4", "none"),
        ),
    ),
    things=Prompt(
        "things",
        "List the animals and belongings that this description names, one a line, as `pet: WHAT` or `object: WHAT`. "
        "Leave out people, scenery and parts of the room. If there are none, reply none.",
        "Description: {}\n(at most {})",
        ((_FERRET, "6", "pet: ferret\nobject: stapler"),),
    ),
    owner=Prompt(
        "things' owners",
        "Say what the chat tells of who owns a thing in the user's photo: 1 it does not say, 2 the user, "
        "3 someone else. Reply with one digit.",
        "User: {}\nChat:\n{}\nThing: {}\nDigit:",
        (
            ("Odile", _VISIT, "ferret", "3"),
            ("Odile", "Odile: My stapler has jammed.", "stapler", "2"),
            ("Odile", _HOME, "stepladder", "1"),
        ),
    ),
    pet=Prompt(
        "pets' names",
        "From the chat, give the animal's name and its owner's, as `name: NAME` and `owner: NAME`. "
        "Leave out what the chat does not say, or reply none.",
        "Chat:\n{}\nAnimal: {}",
        ((_VISIT, "ferret", "name: Quill\nowner: Ysolde"),),
    ),
    habits=Prompt(
        "facts",
        "List lasting facts about the user that their photo and chat suggest, one short sentence a line, "
        "or reply none.",
        f"{_SCENE}\nThe user's own things: {{}}\nFacts (at most {{}}):",
        (("Odile", _HOME, _LADDER, "stepladder", "3", "1. Odile owns a stepladder."),),
    ),
    query=Prompt(
        "queries",
        "Do not answer the question. Write `words:` and a few words to search the user's photos and things by, "
        "with synonyms. If it is about one day or month, add `date:` and that, as YYYY-MM-DD or YYYY-MM.",
        "Question: {}",
        (("What did Odile tidy in May 2019?", "words: tidy, clean, room\ndate: 2019-05"),),
    ),
    sole_relations=frozenset(("father", "mother", "dad", "mum", "mom", "husband", "wife", "partner", "boss")),
    pet_words="pet animal",
    spaces={
        "user": "Taken in the user's own space.",
        "other": "Not taken in the user's own space.",
        "public": "Taken in a public place.",
        "unknown": "",
    },
    as_people="It shows {}.",
    as_object="The user's own: {}. {}",
    as_pet="The user's pet: {}. {}",
    as_others_pet="The pet of {}, not the user's: {}.",
    as_fact="Noted (photos: {1}): {0}",
)

_ZH_SCENE = "用户：{}\n聊天：\n{}\n照片内容：{}"
_ZH_VISIT = "岑霁：我在姐姐岑霏家，她的雪貂小墨也在。\n助手：玩得开心。"
_ZH_HOME = "岑霁：我终于把自家门厅收拾好了。\n助手：真不错。"
_ZH_TOWN = "岑霁：政务大厅的队伍真长。\n助手：再等等。"
_ZH_FERRET = "一位女士抱着雪貂，架子上有个订书机。"
_ZH_LADDER = "门厅里有个折叠的梯子。"

CHINESE = VisualPrompts(
    space=ENGLISH.space.translated(
        "根据聊天判断用户的照片是在谁的地方拍的：1 用户自己的，2 别人的，3 公共场所，4 无法判断。只回复一个数字。",
        f"{_ZH_SCENE}\n数字：",
        ("岑霁", _ZH_VISIT, _ZH_FERRET, "2"),
        ("岑霁", "岑霁：看这光线。\n助手：真美。", _ZH_LADDER, "4"),
        ("岑霁", _ZH_TOWN, "人们在柜台前等候。", "3"),
        ("岑霁", _ZH_HOME, _ZH_LADDER, "1"),
    ),
    people=ENGLISH.people.translated(
        "根据聊天列出照片里可能有谁，用户本人也算。每行一人：名字、逗号、与用户的关系。没有名字就用“？”代替。"
        "聊天没有线索就回复“无”。",
        f"{_ZH_SCENE}\n人物（最多 {{}} 个）：",
        ("岑霁", _ZH_VISIT, _ZH_FERRET, "4", "1. 岑霏，姐姐\n2. 岑霁，用户"),
        ("岑霁", _ZH_TOWN, "人们在柜台前等候。", "4", "无"),
    ),
    things=ENGLISH.things.translated(
        "列出这段描述提到的动物和物品，每行一个，写成 `pet: 名称` 或 `object: 名称`。不要写人、风景和房间的构件。"
        "没有就回复“无”。",
        "描述：{}\n（最多 {} 个）",
        (_ZH_FERRET, "6", "pet: 雪貂\nobject: 订书机"),
    ),
    owner=ENGLISH.owner.translated(
        "判断聊天是否说了照片里这样东西是谁的：1 没有说，2 用户的，3 别人的。只回复一个数字。",
        "用户：{}\n聊天：\n{}\n东西：{}\n数字：",
        ("岑霁", _ZH_VISIT, "雪貂", "3"),
        ("岑霁", "岑霁：我的订书机卡住了。", "订书机", "2"),
        ("岑霁", _ZH_HOME, "梯子", "1"),
    ),
    pet=ENGLISH.pet.translated(
        "根据聊天写出这只动物和它主人的名字，写成 `name: 名字` 和 `owner: 名字`。聊天没说的不要写，都没说就回复“无”。",
        "聊天：\n{}\n动物：{}",
        (_ZH_VISIT, "雪貂", "name: 小墨\nowner: 岑霏"),
    ),
    habits=ENGLISH.habits.translated(
        "列出照片和聊天所表明的、关于用户的长期事实，每行一个短句；没有就回复“无”。",
        f"{_ZH_SCENE}\n用户自己的东西：{{}}\n事实（最多 {{}} 条）：",
        ("岑霁", _ZH_HOME, _ZH_LADDER, "梯子", "3", "1. 岑霁有一架梯子。"),
    ),
    query=ENGLISH.query.translated(
        "不要回答问题。先写 `words:`，再写几个用来查找用户照片和物品的词及其同义词。如果问的是某一天或某个月，"
        "另起一行写 `date:` 和 YYYY-MM-DD 或 YYYY-MM。",
        "问题：{}",
        ("岑霁在2019年5月收拾了什么？", "words: 收拾、整理、房间\ndate: 2019-05"),
    ),
    sole_relations=frozenset(("父亲", "母亲", "爸爸", "妈妈", "丈夫", "妻子", "老公", "老婆", "伴侣", "老板")),
    pet_words="宠物 动物",
    spaces={
        "user": "拍摄于用户自己的地方。",
        "other": "不是在用户自己的地方拍的。",
        "public": "拍摄于公共场所。",
        "unknown": "",
    },
    as_people="照片里有{}。",
    as_object="用户自己的：{}。{}",
    as_pet="用户的宠物：{}。{}",
    as_others_pet="{}的宠物，不是用户的：{}。",
    as_fact="记录（照片数：{1}）：{0}",
)
