"""The audit: can a split's questions be answered without their cues?"""

from cueforge.audit.auditing import audit

__all__ = ["audit"]
