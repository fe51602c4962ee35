"""Each op's claims, by dialect. Importing a module registers its models."""

from . import arith, bufferization, func, linalg, scf, tensor, vector
