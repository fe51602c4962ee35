"""Runs a function that is too large to run whole, computing only the elements that are asked for."""

from .deferred import Deferred
from .machine import READERS
from .runs import Argument, PartialRun
