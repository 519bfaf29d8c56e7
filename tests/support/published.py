"""Small data sets in other benchmarks' layouts. Everything that only gold may hold has the word SECRET in it."""

import io
import json

import numpy as np
import soundfile
from PIL import Image

from cueforge.formats import importing

SESSIONS, QAS = "multi_session_dialogues", "human-annotated QAs"
HAYSTACK, PICTURED = "haystack_sessions", "visualmem_data/images"
FILE = "data/dialog/base/history_with_qa_p0.json"
PHOTO, CLIP = "data/event/images/SECRET_0.png", "data/event/voice_mixed/SECRET/SECRET_turn0.wav"
CLOSING = "请在 A/B/C/D 中选择最符合的选项。"
PICTURES = {letter: f"data/qa/entity_images/SECRET_{letter}.png" for letter in "ABC"}
PICTURES["D"] = "data/profile/generated_portraits/SECRET_阿禾_风筝.png"


def voice(speech, sound):
    return f"人声\uff1a{speech}\n背景音\uff1a{sound}"


def asking(stem, *options):
    return "\n".join([stem, *(f"{letter}. {text}" for letter, text in zip("ABCD", options, strict=False)), CLOSING])


def history():
    def qa(question, answer, point, qa_type, clue, **more):
        labels = {"answer": answer, "point": point, "qa_type": qa_type, "session_id": "D00", "clue": clue}
        return {"qa_id": "SECRET-adv1", "question": question} | labels | more

    rounds = [
        {
            "round": "D00:00",
            "input_image": [PHOTO],
            "image_caption": ["窗台上的一盆薄荷"],
            "image_id": ["D00-001"],
            "user": "薄荷又长高了。",
            "assistant": "可以摘来泡水。",
        },
        {
            "round": "D00:01",
            "input_voice_message": [CLIP],
            "voice_caption": [voice("我每天都喝乌龙茶。", "键盘声")],
            "voice_id": ["D00-001"],
            "user_voice_message_caption": voice("我每天都喝乌龙茶。", "键盘声"),
            "assistant": "好习惯。",
            "SECRET_of_a_round": 1.5,
        },
    ]
    first = {
        "session_id": "D00",
        "date": "01/02/2024",
        "dialogues": rounds,
        "scene_description": "01/02/2024;SECRET 阳台;SECRET 浇花",
        "user_shared_image_description": "SECRET 薄荷旁有风筝",
        "background_audio_info": "SECRET 打字机",
        "implicit_preferences": [{"content": "SECRET 偏好"}],
    }
    second = {"session_id": "D01", "date": "03/04/2024", "dialogues": [{"round": "D01:00", "user": "今天下雨。"}]}
    pictured = {
        "entity_explicitness": "implicit",
        "option_images": dict(PICTURES),
        "question_image_descriptions": {letter: f"SECRET 脚本{letter}" for letter in "ABCD"},
        "option_captions": {letter: f"图{number}" for number, letter in enumerate("ABCD")},
    }
    questions = [
        qa(asking("哪件是阿禾的"), "D", "entity_img", "Items", ["D00-001.png"], **pictured),
        qa(asking("阿禾用什么写字", "毛笔", "打字机", "粉笔", "钢笔"), "B", "pref_text", "implicit", ["D00-001.wav"]),
        qa(asking("送阿禾什么好", "茶壶", "酒杯", "奶锅", "咖啡豆"), "A", "rec_text", "explicit", ["D00:01"]),
        qa(
            asking("阿禾的同事喝什么", "乌龙茶", "豆浆", "历史中没有说明", "可乐"),
            *("C", "adversarial_text", "explicit", ["D00:01"]),
            rationale="SECRET",
            adversarial_type="person_owner_swap",
        ),
    ]
    profile = {"name": "阿禾", "description": "(p_id=0)", "SECRET": None}
    return {"SECRET_first": {"z": [], "a": {}}, "character_profile": profile, SESSIONS: [first, second], QAS: questions}


def edited(document, changes):
    """`changes` are by JSON pointer, and `...` removes a key."""
    for pointer, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in pointer[1:].split("/"))
        node = document
        for step in steps:
            node = node[step]
        if value is ...:
            del node[last]
        else:
            node[last] = value
    return document


def put(root, name, data):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    data = data if isinstance(data, bytes) else json.dumps(data, indent=2, ensure_ascii=False).encode()
    (root / name).write_bytes(data)
    return root / name


def png(shade):
    Image.new("RGB", (8, 8), (shade, 0, 0)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def data_set(root, document=None, media=True):
    put(root, FILE, document or history())
    if media:
        for shade, name in enumerate([PHOTO, *PICTURES.values()]):
            put(root, name, png(shade))
        soundfile.write(file := io.BytesIO(), np.linspace(0, 0.5, 800), 16000, format="WAV")
        put(root, CLIP, file.getvalue())
    return root


def locomo():
    def turn(name, text, speaker="Ada", **more):
        return {"speaker": speaker, "dia_id": name, "text": text} | more

    photo = {"img_url": ["https://example.invalid/SECRET.jpg"], "blip_caption": "a red kite", "query": "SECRET"}
    talk = {
        "speaker_a": "Ada",
        "speaker_b": "Bo",
        "session_10": [turn("D10:1", "I sold the kite.", blip_caption="a till")],
        "session_10_date_time": "12:05 am on 3 June, 2023",
        "session_2": [turn("D2:1", "I bought a kite in 2022.", **photo), turn("D2:2", "Mine is blue.", "Bo")],
        "session_2_date_time": "1:56 pm on 8 May, 2023",
    }
    qa = [
        {
            "question": "What became of the kite?",
            "answer": "bought, sold",
            "evidence": ["D2:1", "D10:1"],
            "category": 1,
        },
        {"question": "When did Ada buy a kite?", "answer": 2022, "evidence": ["D2:1"], "category": 2},
        {"question": "What did Bo sell?", "adversarial_answer": "SECRET kite", "evidence": ["D10:1"], "category": 5},
    ]
    notes = {"observation": {"session_2_observation": {"Ada": [["SECRET", ["D2:1"]]]}}, "session_summary": "SECRET"}
    return [{"qa": qa, "conversation": talk, "sample_id": "conv-7"} | notes]


def mem_gallery():
    def qa(point, question, answer, clue, **more):
        return {"point": point, "question": question, "answer": answer, "session_id": ["D1"], "clue": clue} | more

    photo = {"image_id": ["D1:IMG_001"], "input_image": ["../image/Kites/SECRET_1.png"], "image_caption": ["a kite"]}
    rounds = [
        {"round": "D1:1", "user": "It is windy.", "assistant": "Fly something."},
        {"round": "D1:2", "user": "This one?", "assistant": "That is a delta."} | photo,
    ]
    later = [{"round": "D2:1", "user": "The line broke.", "assistant": "Tie a new one."}]
    shown = {"question_image": "../image/Kites/SECRET_delta.png", "image_caption": "a triangle in the sky"}
    return {
        "character_profile": {"name": "Ada", "persona_summary": "SECRET", "traits": ["SECRET"]},
        SESSIONS: [
            {"session_id": "D1", "date": "2024-06-01", "dialogues": rounds},
            {"session_id": "D2", "date": "2024-06-19", "dialogues": later},
        ],
        QAS: [
            qa("VS", "Which image shows a kite?", "D1:IMG_001", ["D1:2"]),
            qa("TTL", "What kind is this?", "delta", ["D1:2", "D2:1"], **shown),
            qa("AR", "What did the kite cost?", "Not mentioned.", []),
        ],
    }


def longmemeval():
    def item(name, kind, question, answer):
        told = [
            {"role": "user", "content": "It is windy.", "has_answer": False},
            {"role": "assistant", "content": "Fly something.", "has_answer": False},
            {"role": "user", "content": "I own three kites.", "has_answer": True},
            {"role": "assistant", "content": "That is plenty.", "has_answer": False},
        ]
        filler = [{"role": "user", "content": "Name a knot."}, {"role": "assistant", "content": "The bowline."}]
        return {
            "question_id": name,
            "question_type": kind,
            "question": question,
            "answer": answer,
            "question_date": "2023/06/01 (Thu) 00:58",
            "haystack_dates": ["2023/05/25 (Thu) 09:10", "2023/05/25 (Thu) 20:21"],
            "haystack_session_ids": ["filler_SECRET", "answer_SECRET_1"],
            "haystack_sessions": [filler, told],
            "answer_session_ids": ["answer_SECRET_1"],
        }

    return [
        item("SECRET1", "single-session-user", "How many kites do I own?", 3),
        item("SECRET2_abs", "multi-session", "How many drones do I own?", "SECRET: no drone was mentioned."),
    ]


def memlens():
    known, unknown = longmemeval()
    for item in (known, unknown):
        image = {"file": "needle_images/SECRET.png", "image_url": "https://example.invalid/SECRET"}
        item[HAYSTACK][0][1] |= {"role": "AI Assistant", "images": []}
        item[HAYSTACK][1][2] |= {
            "content": "I own <image> and two more.",
            "images": [image | {"blip_caption": "a kite"}],
        }
    known |= {"question_type": "knowledge_update", "question_subtype": "SECRET", "old_answer": "SECRET 2"}
    unknown |= {"question_id": "q_SECRET", "question_type": "answer_refusal", "answer": "NOT_MENTIONED"}
    return [known, unknown]


def visualmem():
    def event(day, mode, said, **more):
        turns = [{"role": "user", "content": said, "image_path": f"{PICTURED}/SECRET_{day}.png"}]
        turns.append({"role": "assistant", "content": "I see."})
        return {"event_id": "SECRET", "date": f"2024-02-{day}", "conversation_mode": mode, "conversation": turns} | more

    worded = {"id": 1, "question": "What is my hobby?", "choices": {"A": "Chess", "B": "Kites"}, "ground_truth": "B"}
    pictures = {"A": f"{PICTURED}/SECRET_right.png", "B": f"{PICTURED}/SECRET_wrong.PNG"}
    pictured = {"id": 1, "question": "Which bag goes with this?", "choices": pictures, "ground_truth": "A"}
    events = [
        event(14, "Implicit fact (SECRET)", "My desk.", question_hint={"hidden_fact": "SECRET"}, questions=[worded]),
        event(15, "SECRET_neutral", "Fog today."),
        event(16, "target-SECRET", "My bag.", questions=[pictured | {"image_path": f"{PICTURED}/SECRET_asked.png"}]),
    ]
    return [{"idx": 4, "name": "Ada", "events": events}]


# By format: its document, its file, and its images.
SIBLINGS = {
    "locomo": (locomo, "data/locomo10.json", []),
    "mem-gallery": (mem_gallery, "data/dialog/Kites.json", [f"data/image/Kites/SECRET_{n}.png" for n in (1, "delta")]),
    "longmemeval": (longmemeval, "longmemeval_s_cleaned.json", []),
    "memlens": (memlens, "dataset_32k.json", ["release_images/needle_images/SECRET.png"]),
    "visualmem": (
        visualmem,
        "visualmem_data/data.json",
        [f"{PICTURED}/SECRET_{name}" for name in ("14.png", "15.png", "16.png", "right.png", "wrong.PNG", "asked.png")],
    ),
}


def sibling(root, name, changes=None, media=True):
    """Gives the JSON file."""
    document, file, images = SIBLINGS[name]
    for shade, image in enumerate(images if media else ()):
        put(root, image, png(shade))
    return put(root, file, edited(document(), changes or {}))


def read_sibling(root, name, changes=None, media=True):
    """The users in the order of the file, and by pointer the warnings."""
    reading = importing.read(sibling(root, name, changes, media))
    assert (reading.format, reading.errors) == (name, [])
    warnings = {}
    for fault in reading.warnings:
        warnings[fault.pointer] = f"{warnings.get(fault.pointer, '')}{fault.message}\n"
    return [user for _, user in sorted(reading.users, key=lambda pair: pair[0].steps)], warnings


def keyed(user, start):
    """The question that starts so, and its key."""
    [question] = (one for one in user.questions if one.text.startswith(start))
    return question, next(key for key in user.gold.keys if key.question == question.id)
