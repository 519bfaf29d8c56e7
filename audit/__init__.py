"""The audit: can a split's questions be answered without their cues?"""

from cueforge.audit.auditing import audit
from cueforge.audit.reviewing import review

__all__ = ["audit", "review"]
