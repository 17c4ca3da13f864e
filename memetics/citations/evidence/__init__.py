"""Evidence: whatever a token can name. It is a trial (runs), a duel or a sweep."""

from memetics.citations.evidence.duels import read_duel
from memetics.citations.evidence.interface import Evidence
from memetics.citations.evidence.sweeps import SweepEvidence
from memetics.citations.evidence.trials import read_trial
from memetics.parameters.tokens import Parts
from memetics.sweeps.tokens import read_sweep_parts


def read_evidence(parts: Parts) -> Evidence:
    """What a token names."""
    if parts.kind == "duel":
        return read_duel(parts)
    if parts.kind == "sweep":
        return SweepEvidence(*read_sweep_parts(parts), parts.version)
    return read_trial(parts)
