"""What a verifier must reject, as labelled constraints over small descriptions of programs.

A description's fields are terms. Given numbers, a rule decides one program; given unknowns, a solver finds programs.
"""
