import json

import pytest

from cueforge.configs.loading import load_config
from cueforge.configs.secrets import HIDDEN, without_secrets


def stored(options):
    config = {"models": {"write": {"options": options}}, "evaluate": {"options": {"key_notes:KeyNotes": options}}}
    return without_secrets(load_config(config).model_dump(mode="json"))


@pytest.mark.parametrize(
    "options",
    [
        {"api_key": "hunter2"},
        {"apiKey": "hunter2"},
        {"OPENAI_API_KEY": "hunter2"},
        {"token": "hunter2"},
        {"llm": {"config": [{"password": "hunter2"}]}},
        {"extra_headers": {"X-Anything": "hunter2"}},
        {"user": "sk-hunter2"},
        {"note": "Bearer hunter2"},
        {"store": "postgresql://me:hunter2@db/memories"},
        {"url": "https://host/v1?code=hunter2"},
        {"id": "0a1b2c3d4e5f0a1b2c3d4e5fhunter2"},
        {"user": "my hunter2"},
        {"openaikey": "hunter2"},
        {"extra": ["--api-key", "hunter2"]},
        {"extra": "--verbose --api-key hunter2"},
        {"sent": "x-api-key: hunter2"},
        {"db": "host=x password=hunter2"},
    ],
)
def test_a_key_is_hidden_by_its_name_its_form_or_its_value(options, monkeypatch):
    monkeypatch.setenv("SERVICE_TOKEN", "my hunter2")
    text = json.dumps(stored(options))
    assert "hunter2" not in text
    assert text.count(HIDDEN) == 2


def test_ordinary_options_stay():
    options = {
        "limit": "max_completion_tokens",
        "max_tokens": 5,
        "keywords": ["task-list"],
        "size": "1536x1024",
        "tokenizer": "Qwen/Qwen3-30B-A3B-Instruct-2507",
        "url": "http://127.0.0.1:8000/v1",
        "stop": None,
    }
    config = stored(options)
    assert config["models"]["write"]["options"] == config["evaluate"]["options"]["key_notes:KeyNotes"] == options
