"""Proves the contracts of the interfaces about the reference models and the ops' meanings."""
