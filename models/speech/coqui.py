"""Speech from Coqui TTS, in the model's own voices."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import numpy as np
from filelock import FileLock
from pydantic import Field

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Gender, Prepared, Voice, required_name
from cueforge.models.common import audio
from cueforge.models.common.batching import Batching
from cueforge.models.common.weights import check_unchanged, file_hash, limit_threads, revision_of, with_libraries
from cueforge.models.protocols import Clip, ModelError, SpeakRequest
from cueforge.models.speech.pitch import cached_genders
from cueforge.schemas.base import Language, Record, Text
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.manifest import ModelCard

_ONLY_VOICE = "default"
# The longest piece of text, in characters. Beyond 250 (English) and 82 (Chinese), XTTS may truncate its speech with
# only a warning.
_MAX_LENGTH = {"en": 200, "zh": 70}
_SAMPLES = {
    "en": "We were all away in the morning, and only came home at noon.",
    "zh": "我们早上都出门了\uff0c中午才回家\u3002",
}
_BY_PITCH = "Its voices' genders are estimated from their pitch."
_BREAKS = (r"(?<=[.!?]\s)|(?<=[\u3002\uff01\uff1f])", r"(?<=[,;:]\s)|(?<=[\uff0c\uff1b\u3001])", r"(?<=\s)", "")


class Options(Record):
    voices: dict[Text, Gender] = Field(default_factory=dict)
    """The speakers to use, each with a gender. Empty means all speakers, with genders estimated from their pitch."""
    language: Language | None = None
    """The language of a model in a local folder, if its config does not state one."""


def split_text(text: str, max_length: int, breaks: Sequence[str] = _BREAKS) -> list[str]:
    """Split a text into pieces of at most `max_length` characters.

    Split between sentences if possible, else between clauses, words or letters.
    """
    if len(text) <= max_length:
        return [text]
    joined = [""]
    for part in re.split(breaks[0], text):
        for piece in split_text(part, max_length, breaks[1:]):
            if len(joined[-1]) + len(piece) > max_length:
                joined.append("")
            joined[-1] += piece
    return joined


def _model_entry(name: str) -> dict[str, Any]:
    """Return a model's entry in Coqui's list. Raise UsageError if the user has not accepted required terms."""
    from TTS.utils.manage import ModelManager

    manager = ModelManager()
    if name not in (known := manager.list_tts_models()):
        raise UsageError(f"{name} is not a folder or one of Coqui's models; {suggest(name, known)}")
    kind, language, dataset, model = name.split("/")
    entry: dict[str, Any] = manager.models_dict[kind][language][dataset][model]
    if not manager.tos_agreed(entry, manager.output_prefix / name.replace("/", "--")):
        raise UsageError(
            f"{name} is under the {entry.get('license')}, which forbids commercial use of the model and its speech. "
            "Read that licence, and if you agree to it, set COQUI_TOS_AGREED=1 on every node."
        )
    return entry


def _download(name: str) -> None:
    """Download one of Coqui's listed models and its vocoder, so that a model's folder exists only once it is whole.

    Coqui takes any folder with the model's name for a finished download, even while another replica is filling it.
    """
    from TTS.utils.manage import ModelManager

    manager = ModelManager()
    kind, language, dataset, model = name.split("/")
    entry = manager.models_dict[kind][language][dataset][model]
    folder = manager.output_prefix / name.replace("/", "--")
    if "repo_id" not in entry:  # the Hugging Face client needs no help
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                shutil.rmtree(partial := Path(f"{folder}.partial"), ignore_errors=True)
                manager.create_dir_and_download_model(name, entry, partial).rename(folder)
            manager.download_model(name)  # now it only writes the folder's path into the model's config
    if vocoder := entry.get("default_vocoder"):
        _download(vocoder)


def _load(name: str) -> Any:
    from TTS.api import TTS

    folder = Path(name).expanduser()
    if not folder.is_dir():
        _model_entry(name)
        source = {"model_name": name}
    elif (config := folder / "config.json").exists() and (folder / "model.pth").exists():
        source = {"model_path": str(folder / "model.pth"), "config_path": str(config)}
    else:
        raise UsageError(f"{name} has no model.pth with a config.json; name a Coqui model's folder")
    try:
        if "model_name" in source:
            _download(name)
        return TTS(**source, progress_bar=False)
    except Exception as error:  # from a download, a checkpoint or a phonemizer
        raise UsageError(
            f"{name} cannot be loaded ({type(error).__name__}: {error}). Check the connection and the model's "
            "files; many models also need the espeak-ng program."
        ) from error


def _languages(tts: Any, spec: ModelSpec) -> dict[Language, str | None]:
    """Return the Cueforge languages that the model speaks, each with the argument that selects it."""
    if tts.is_multi_lingual:
        arguments = {code[:2].lower(): code for code in tts.languages}
    else:
        from_name = tts.model_name and tts.model_name.split("/")[1]
        from_config = next(iter(tts.synthesizer.tts_config.languages), "")
        code = Options.model_validate(spec.options).language or from_name or from_config
        arguments = {code[:2].lower(): None}
    return {language: arguments[language] for language in get_args(Language) if language in arguments}


def _revision(tts: Any, name: str) -> str:
    """Return a hash of the local folder, or of the downloaded checkpoint.

    Coqui's downloads have no revision. Their configs are not hashed, because Coqui writes local paths into them.
    """
    if (folder := Path(name).expanduser()).is_dir():
        return revision_of(name, folder)
    return file_hash(Path(tts.synthesizer.tts_checkpoint))[:40]


def _speak(tts: Any, request: SpeakRequest, language: str | None) -> audio.Samples:
    """Return the speech for a request. `language` is the model's argument for the request's language."""
    import torch

    pieces = split_text(request.text, _MAX_LENGTH[request.language])
    parts = [piece.strip() for piece in pieces if re.search(r"\w", piece)]
    if not parts:
        raise ModelError(f"there is no word to say in {request.text!r}")
    torch.manual_seed(request.seed)  # Coqui uses torch's global random generator
    voice = request.voice if tts.is_multi_speaker else None
    with torch.no_grad():
        waves = [tts.tts(part, speaker=voice, language=language, split_sentences=False) for part in parts]
    return audio.resample(np.concatenate(waves, dtype=np.float32), tts.synthesizer.output_sample_rate)


class Coqui(Batching):
    roles = ("speak",)
    version = "84f71ecd33b6"
    modules = ("torch", "torchaudio", "TTS")
    extra = "coqui"
    options = Options
    batch_size = 1

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        """Check the model by loading it once on the CPU, because each model type stores its speakers differently."""
        name, chosen = required_name(spec), Options.model_validate(spec.options).voices
        if spec.revision:
            raise UsageError("Coqui's models have no revisions; remove revision")
        limit_threads(spec)
        tts = _load(name)
        if not (languages := _languages(tts, spec)):
            raise UsageError(f"{name} states neither English nor Chinese; name another, or set options.language")
        speakers = tts.speakers if tts.is_multi_speaker else [_ONLY_VOICE]
        if not speakers:
            raise UsageError(f"{name} can only clone a voice; name a model that has voices of its own")
        if unknown := [voice for voice in chosen if voice not in speakers]:
            raise UsageError(f"options.voices: {name} has no speaker {unknown[0]!r}; {suggest(unknown[0], speakers)}")
        revision, language = _revision(tts, name), next(iter(languages))

        def sample(voice: str) -> audio.Samples:
            request = SpeakRequest(text=_SAMPLES[language], voice=voice, language=language, seed=0)
            try:
                return _speak(tts, request, languages[language])
            except Exception as error:  # from the model or its phonemizer
                raise UsageError(f"{name} cannot speak as {voice} ({type(error).__name__}: {error})") from error

        # Names such as "ED\n" are left over from a model's training, and are not usable voices.
        voices = chosen or cached_genders(sorted(one for one in speakers if one == one.strip()), sample, revision)
        card = ModelCard(
            backend=spec.backend,
            name=name,
            revision=revision,
            precision="float32",
            licence=_model_entry(name).get("license") if tts.model_name else None,
            note=None if chosen else _BY_PITCH,
        )
        return Prepared(
            card=card,
            memory=with_libraries(2 * 4 * sum(weights.numel() for weights in tts.parameters())),
            voices=tuple(Voice(id=id, gender=gender, languages=tuple(languages)) for id, gender in voices.items()),
            code=cls.code_version(),
        )

    def load(self) -> None:
        limit_threads(self.spec)
        self._tts = _load(self.card.name).to("cuda" if self.spec.gpus else "cpu")
        check_unchanged(self.card, _revision(self._tts, self.card.name))
        self._languages = _languages(self._tts, self.spec)

    def run(self, requests: Sequence[SpeakRequest]) -> list[Clip]:
        return [self._say(request) for request in requests]

    def _say(self, request: SpeakRequest) -> Clip:
        if request.language not in self._languages:
            raise ModelError(f"it does not speak {request.language}; name a model that does")
        return Clip(wav=audio.encode(_speak(self._tts, request, self._languages[request.language])))
