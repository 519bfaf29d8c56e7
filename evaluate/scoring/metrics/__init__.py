"""The metrics: each is one file here, and one line in `METRICS`."""

from cueforge.evaluate.scoring.metrics.accuracy import Accuracy
from cueforge.evaluate.scoring.metrics.base import Metric
from cueforge.evaluate.scoring.metrics.cue_type import CueTypeAccuracy
from cueforge.evaluate.scoring.metrics.gap import Gap
from cueforge.evaluate.scoring.metrics.memory_average import MemoryAverage
from cueforge.evaluate.scoring.metrics.paired_accuracy import PairedAccuracy
from cueforge.evaluate.scoring.metrics.recall import RecallAtK

METRICS: dict[str, Metric] = {
    metric.name: metric
    for metric in (
        Accuracy(),
        MemoryAverage("explicit"),
        MemoryAverage("implicit"),
        Gap(),
        CueTypeAccuracy("direct"),
        CueTypeAccuracy("inferred"),
        PairedAccuracy(),
        RecallAtK(),
    )
}
"""Every metric, by its name in result.json. Reports show them in this order."""
