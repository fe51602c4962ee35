"""Proves the contracts of `sliceproof_spec.contracts` about the reference models and the ops' meanings."""

from .jobs import Job, contract_jobs
from .models import prove_subset_model

__all__ = ["Job", "contract_jobs", "prove_subset_model"]
