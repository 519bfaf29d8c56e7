"""A linear probe on Whisper's encoder that names the synthesised sound behind speech, or none."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cueforge.models import audio
from cueforge.models.audio import RATE, Samples
from cueforge.models.piper_voices import VOICES, Speakers
from cueforge.models.synth import LIBRARY, synthesise

NOTHING = ""
_WINDOW = 3 * RATE
_LAYERS = 2  # later layers know more of the words and less of the noise
_EXAMPLES = 16
_SENTENCES = (
    "I finally finished that job I kept putting off all week.",
    "Yes, we should try it again on Thursday, if she has time.",
    "Honestly, it was such a strange morning that I just laughed.",
    "No, not yet, but my neighbour says it usually takes six days.",
    "What a mess! My sister helped, of course.",
    "It cost far less than you would think.",
    "Sadly, the shop was shut. Next time, perhaps?",
    "Just a few more minutes, and it's all done.",
)


class SoundProbe:
    """It is trained when made, from speech and sounds that are no part of any split."""

    def __init__(self, encoder: Any, extractor: Any, speakers: Speakers) -> None:
        self._encoder = encoder
        self._extractor = extractor
        rng = np.random.default_rng(0)
        speech = [speakers.say(text, voice.id, steady=True) for text, voice in zip(_SENTENCES, VOICES, strict=False)]
        labels = [*LIBRARY, NOTHING, NOTHING] * _EXAMPLES
        windows = []
        for label in labels:
            said = speech[rng.integers(len(speech))]
            clip = audio.pad(said)
            if label:
                sound = synthesise(label, 4, int(rng.integers(2**62)))
                clip = audio.mix(said, sound, rng.uniform(-22, -6))
            start = rng.integers(max(1, len(clip) - _WINDOW))
            windows.append(audio.decode(audio.encode(clip))[start : start + _WINDOW])
        self._classifier = make_pipeline(StandardScaler(), LogisticRegression(C=0.05, max_iter=200))
        self._classifier.fit(self._features(windows), labels)

    def _features(self, windows: list[Samples]) -> NDArray[Any]:
        """The mean and deviation over time of each early layer."""
        encoder, rows = self._encoder, []
        for first in range(0, len(windows), 16):
            batch = windows[first : first + 16]
            mel = self._extractor(batch, sampling_rate=RATE, max_length=_WINDOW, return_tensors="pt")
            # The encoder's own forward pass insists on 30 seconds, which is ten times the work.
            gelu = torch.nn.functional.gelu
            states = gelu(encoder.conv2(gelu(encoder.conv1(mel.input_features.to(encoder.device))))).mT
            layers = [states]
            states = states + encoder.embed_positions.weight[: states.shape[1]]
            for layer in encoder.layers[:_LAYERS]:
                states = layer(states, None)
                layers.append(states)
            rows.append(torch.cat([moment for one in layers for moment in torch.std_mean(one, dim=1)], dim=1))
        return torch.cat(rows).cpu().numpy()

    def scores(self, samples: Samples) -> dict[str, float]:
        """The mean score of each sound, and of NOTHING, over windows that cover the clip."""
        if audio.level(samples) < 1e-4:
            return dict.fromkeys(LIBRARY, 0.0) | {NOTHING: 1.0}
        starts = np.linspace(0, max(0, len(samples) - _WINDOW), -(-len(samples) // _WINDOW)).astype(int)
        features = self._features([samples[start : start + _WINDOW] for start in starts])
        means = self._classifier.decision_function(features).mean(axis=0)
        return dict(zip(map(str, self._classifier.classes_), map(float, means), strict=True))
