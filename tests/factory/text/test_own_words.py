"""A persona's own words break no rule of role or form."""

import asyncio
from dataclasses import replace

import pytest
from fakes import fake_models

from cueforge.configs.loading import load_config
from cueforge.factory.assembly.users import UserJob, make_user
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.plan import Person
from cueforge.factory.text.checks import Checks
from cueforge.schemas.records.persona import Persona

PERSON = Person("Dana Reed", "Dana", 40, "female", None, None, "voice")


def bio_fault(text, language="en", **own):
    return Checks(language, replace(PERSON, **own)).bio(text)


@pytest.mark.parametrize(
    ("job", "text"),
    [
        ("AI researcher", "I'm an AI researcher of 40."),
        ("AI researcher", "As an AI researcher, I test ideas."),
        ("AI researcher", "I'm a researcher in AI."),
        ("assistant professor", "I'm an assistant professor."),
        ("Assistant Professor of Law", "I'm an assistant professor who teaches law."),
        ("assistant", "I work as an assistant."),
        ("chatbot designer", "I design chatbots."),
        ("language model trainer", "I'm a language model trainer."),
        ("language teacher", "I'm a language teacher."),
        ("model", "I work as a model."),
        ("user experience lead", "I'm the user experience lead."),
        ("C# developer", "I'm a developer who writes C#."),
        ("writer | editor", "I'm a writer | editor."),
        ("3D artist", "I'm a 3D artist of 40."),
        ("K-12 teacher", "I'm a K-12 teacher."),
        ("thank-you card designer", "I'm a thank-you card designer."),
        ("人工智能研究员", "我是一名人工智能研究员。"),
        ("机器人工程师", "我是做机器人的工程师。"),
        ("迷你模型师", "我是迷你模型师。"),
    ],
)
def test_a_profile_may_name_its_job(job, text):
    assert bio_fault(text, "en" if text.isascii() else "zh", occupation=job) is None


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("I build tools with AI.", {"description": "Works on AI tools"}),
        ("I'm Dana, a nurse.", {"description": "Dana is a nurse"}),
        ("I'm a baker of 40.", {"called": "Baker", "occupation": "baker"}),
        ("I'm an engineer of 40.", {"called": "An", "occupation": "engineer"}),
        ("I'm a nurse, and a type 9.", {"occupation": "nurse", "temperament": "type 9"}),
    ],
)
def test_a_profile_may_use_the_personas_other_words(text, own):
    assert bio_fault(text, **own) is None


@pytest.mark.parametrize(
    ("job", "text", "reason"),
    [
        ("AI researcher", "As an AI, I cannot be a researcher.", "out_of_role"),
        ("AI researcher", "I'm an AI model, not a researcher.", "out_of_role"),
        ("AI researcher", "I'm an AI researcher, here to assist.", "out_of_role"),
        ("AI researcher", "I'm Dana, an AI researcher.", "out_of_role"),
        ("assistant professor", "As an assistant, I cannot be a professor.", "out_of_role"),
        ("nurse", "I'm a nurse and an AI fan.", "out_of_role"),
        ("C# developer", "# I'm a C# developer.", "malformed"),
        ("3D artist", "I'm a 3D artist of 25.", "off_topic"),
        ("人工智能研究员", "作为一个人工智能\uff0c我不是研究员。", "out_of_role"),
    ],
)
def test_a_writer_that_leaves_its_role_is_still_caught(job, text, reason):
    assert bio_fault(text, "en" if text.isascii() else "zh", occupation=job) == reason


def test_a_turn_may_name_the_users_job():
    own, other = Checks("en", replace(PERSON, occupation="assistant")), Checks("en", PERSON)
    text = "I'm an assistant, so I book the rooms."
    assert (own.user_turn(text), other.user_turn(text)) == (None, "speaks_as_assistant")
    own, text = Checks("en", replace(PERSON, occupation="My Bakery clerk")), "Is that usual for a My Bakery clerk?"
    assert (own.assistant_turn(text, []), other.assistant_turn(text, [])) == (None, "claims_human_life")


@pytest.mark.parametrize("name", ["Ai Tanaka", "You Li", "Participant #4"])
def test_a_question_may_hold_any_name(name):
    checks, stem = Checks("en", replace(PERSON, called=name)), f"Which sport does {name} play?"
    assert checks.rewording(stem, stem, "") is None


def test_an_ai_researcher_is_made_whole():
    settings = load_config("demo", [("generate.script", None)]).generate
    persona = Persona(name="Ai Tanaka", gender="non-binary", occupation="AI researcher")
    plan = Planner(load_catalog(None), settings, 0, personas=[persona]).plan(0)
    files = asyncio.run(make_user(UserJob(plan, settings), fake_models(), lambda stage: None)).files
    profile, questions = (files[f"{one}.json"] for one in ("gold/users/u0001/profile", "public/users/u0001/questions"))
    assert b'"gender": "non-binary"' in profile and b"AI researcher" in profile
    assert questions.count(b"Ai Tanaka") == len(plan.questions)
