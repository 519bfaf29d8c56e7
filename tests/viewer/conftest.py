import pytest
from fakes import fake_config
from handmade import handmade
from running import edit
from viewing import MARKUP

from cueforge.audit import audit
from cueforge.evaluate import evaluate


@pytest.fixture(scope="package")
def job(ray_connection, tmp_path_factory):
    """Two users with twins, their audit and a run. One message and one question hold markup. Tests only read it."""
    folder = tmp_path_factory.mktemp("job")
    split = handmade(folder / "split", users=2)
    for user in (split / "public/users").iterdir():
        edit(user / "dialogues.json", lambda sessions: sessions[0]["rounds"][0]["messages"][1].update(text=MARKUP))
        edit(user / "questions.json", lambda questions: questions[1].update(text=f"Which ride? {MARKUP}"))
    audit(split, models=False)
    memories = ["no-context", "oracle", "full", "bm25", "paraphrasing:Paraphrasing"]
    evaluate(split, folder / "run", fake_config() | {"evaluate": {"memories": memories, "k": 2}})
    return folder
