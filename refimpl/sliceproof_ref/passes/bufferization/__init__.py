"""Replaces tensors by buffers, as One-Shot Analysis has decided."""

from . import ops
from .driver import one_shot_bufferize
from .rewriter import Lowering, lowers

__all__ = ["Lowering", "lowers", "one_shot_bufferize", "ops"]
