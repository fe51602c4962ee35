"""Rules for every rank: what one stands for, and which of its instances decide it."""

from .bound import rank_bound, ranks_up_to
from .groups import Groups, Ranks
from .instances import instance

__all__ = ["Groups", "Ranks", "instance", "rank_bound", "ranks_up_to"]
