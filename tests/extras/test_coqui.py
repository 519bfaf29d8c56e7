"""Coqui through its real library, with a tiny random VITS. Its speech means nothing."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from backends import tone
from TTS.api import TTS
from TTS.tts.configs.vits_config import VitsArgs, VitsConfig
from TTS.tts.models.vits import Vits
from TTS.utils.manage import ModelManager

from cueforge.configs.loading import load_config
from cueforge.models.common import audio
from cueforge.models.protocols import ModelError, SpeakRequest
from cueforge.models.speech.coqui import _download
from cueforge.schemas.errors import UsageError

XTTS = "tts_models/multilingual/multi-dataset/xtts_v2"


def vits(folder, speakers, languages):
    (folder := folder / "model").mkdir()  # apart from the caches, which would change its hash
    torch.manual_seed(0)
    sizes = VitsArgs(
        hidden_channels=8,
        hidden_channels_ffn_text_encoder=8,
        num_layers_text_encoder=1,
        num_layers_posterior_encoder=1,
        num_layers_flow=1,
        upsample_initial_channel_decoder=32,
        speaker_embedding_channels=8,
        init_discriminator=False,
        use_speaker_embedding=bool(speakers),
        use_language_embedding=len(languages) > 1,
    )
    config = VitsConfig(model_args=sizes, speakers=speakers, languages=languages, text_cleaner="basic_cleaners")
    torch.save({"model": Vits(config).state_dict()}, folder / "model.pth")
    config.save_json(folder / "config.json")
    return str(folder)


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return vits(tmp_path_factory.mktemp("vits"), ["p2", "ED\n", "p1"], ["en"])


@pytest.fixture(autouse=True)
def downloads(monkeypatch, tmp_path, english):
    """Coqui keeps its models in a new folder, and each download gives the tiny model. Lists the downloads."""
    asked = []

    def download(self, entry, folder):
        asked.append(folder.name)
        shutil.copytree(english, folder, dirs_exist_ok=True)

    monkeypatch.setenv("TTS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("COQUI_TOS_AGREED", raising=False)
    monkeypatch.setattr(ModelManager, "_download_github_model", download)
    monkeypatch.setattr(ModelManager, "_download_hf_model", lambda self, entry: asked.append("hub") or tmp_path / "hub")
    shutil.copytree(english, tmp_path / "hub")
    return asked


def line(text="Good morning.", voice="p1", seed=1, **more):
    return SpeakRequest(text=text, voice=voice, seed=seed, **more)


def test_speech_follows_its_voice_and_seed(load, english):
    prepared, speak = load("speak", backend="coqui", name=english)
    assert [(voice.id, voice.languages) for voice in prepared.voices] == [("p1", ("en",)), ("p2", ("en",))]
    first = speak(line())
    assert len({first, speak(line(voice="p2")), speak(line(seed=2))}) == 3
    assert speak(line()) == first
    with pytest.raises(ModelError, match="does not speak zh"):
        speak(line(language="zh"))
    with pytest.raises(ModelError, match="no word to say"):
        speak(line("..."))


def test_a_long_text_is_said_whole_in_pieces_at_our_rate(load, english, monkeypatch):
    _, speak = load("speak", backend="coqui", name=english)
    said, original = [], TTS.tts
    monkeypatch.setattr(TTS, "tts", lambda *a, **k: said.append((a[1], original(*a, **k))) or said[-1][1])
    text = " ".join(["We walked along the river for an hour."] * 12)
    clip = speak(line(text))
    assert [len(piece) for piece, _ in said] == [194, 194, 77]
    assert " ".join(piece for piece, _ in said) == text
    seconds = sum(len(samples) for _, samples in said) / 22050
    assert len(audio.decode(clip.wav)) / audio.RATE == pytest.approx(seconds, abs=0.001)


def test_voices_get_their_genders_from_their_pitch(load, english, monkeypatch):
    monkeypatch.setattr(TTS, "tts", lambda self, text, speaker, **_: tone({"p1": 110, "p2": 210}[speaker], rate=22050))
    prepared, _ = load("speak", backend="coqui", name=english)
    assert [(voice.id, voice.gender) for voice in prepared.voices] == [("p1", "male"), ("p2", "female")]
    assert "estimated from their pitch" in prepared.card.note


def test_chosen_voices_have_their_genders(load, english):
    prepared, _ = load("speak", backend="coqui", name=english, options={"voices": {"p2": "female"}})
    assert ([(voice.id, voice.gender) for voice in prepared.voices], prepared.card.note) == ([("p2", "female")], None)
    with pytest.raises(UsageError, match=r"options\.voices: .* no speaker 'p22'; did you mean 'p2'"):
        load("speak", backend="coqui", name=english, options={"voices": {"p22": "male"}})


def test_a_model_with_one_voice_and_several_languages(load, tmp_path):
    prepared, speak = load("speak", backend="coqui", name=vits(tmp_path, [], ["fr", "zh-cn", "en"]))
    ((voice, languages),) = [(voice.id, voice.languages) for voice in prepared.voices]
    assert languages == ("en", "zh")
    assert speak(line(voice=voice)) != speak(line(voice=voice, language="zh"))


def test_a_model_of_another_language_is_refused_unless_told(load, tmp_path):
    name = vits(tmp_path, [], ["fr"])
    with pytest.raises(UsageError, match="neither English nor Chinese"):
        load("speak", backend="coqui", name=name)
    assert load("speak", backend="coqui", name=name, options={"language": "zh"})[0].voices[0].languages == ("zh",)


def test_the_presets_model_is_on_coquis_list_under_an_open_licence(load, downloads):
    prepared, speak = load("speak", backend="coqui", name=load_config("gpu").models.speak.name)
    assert (prepared.card.licence, len(prepared.card.revision)) == ("apache 2.0", 40)
    assert len(audio.decode(speak(line()).wav))
    assert downloads == ["tts_models--en--vctk--vits.partial"]


def test_an_interrupted_download_starts_again(load, monkeypatch, tmp_path):
    def interrupted(self, entry, folder):
        (folder / "model.zip").write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(ModelManager, "_download_github_model", interrupted)
        _download("tts_models/en/vctk/vits")
    assert len(audio.decode(load("speak", backend="coqui", name="tts_models/en/vctk/vits")[1](line()).wav))
    assert not list(tmp_path.rglob("model.zip"))


def test_replicas_that_start_together_download_a_model_and_its_vocoder_once(downloads):
    with ThreadPoolExecutor(4) as replicas:
        list(replicas.map(_download, ["tts_models/en/ljspeech/glow-tts"] * 4))
    assert [name.partition("--")[0] for name in downloads] == ["tts_models", "vocoder_models"]


def test_only_the_user_consents_to_a_licence(load, downloads, monkeypatch):
    with pytest.raises(UsageError, match=r"CPML.*COQUI_TOS_AGREED=1"):
        load("speak", backend="coqui", name=XTTS)
    assert not downloads
    monkeypatch.setenv("COQUI_TOS_AGREED", "1")
    prepared, speak = load("speak", backend="coqui", name=XTTS)
    assert prepared.card.licence == "CPML"
    assert len(audio.decode(speak(line()).wav))


def test_a_wrong_name_or_folder_is_refused(load, tmp_path):
    with pytest.raises(UsageError, match="did you mean 'tts_models/en/vctk/vits'"):
        load("speak", backend="coqui", name="tts_models/en/vctk/vit")
    with pytest.raises(UsageError, match=r"has no model\.pth"):
        load("speak", backend="coqui", name=str(tmp_path))
    (tmp_path / "hub/model.pth").write_bytes(b"cut")
    with pytest.raises(UsageError, match="cannot be loaded"):
        load("speak", backend="coqui", name=str(tmp_path / "hub"))
