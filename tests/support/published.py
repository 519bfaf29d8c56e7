"""A small data set in the CUE-Mem layout. Everything that only gold may hold has the word SECRET in it."""

import io
import json

import numpy as np
import soundfile
from PIL import Image

SESSIONS, QAS = "multi_session_dialogues", "human-annotated QAs"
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
