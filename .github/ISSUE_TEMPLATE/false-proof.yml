name: False proof
description: sliceproof says `proved`, but the target is wrong.
title: "False proof: "
body:
  - type: textarea
    id: programs
    attributes:
      label: The source and the target
      description: Or the rule. Add any file that you gave as `--ops` or `--plugin`.
      render: mlir
    validations:
      required: true
  - type: textarea
    id: output
    attributes:
      label: The command and its output
      description: Keep the `assuming` lines.
      render: console
    validations:
      required: true
  - type: textarea
    id: evidence
    attributes:
      label: Why the target is wrong
      description: >-
        An input on which the two differ is best, with what `sliceproof run` or compiled code gives for each. An argument in
        words is welcome too.
    validations:
      required: true
  - type: textarea
    id: versions
    attributes:
      label: Versions
      description: >-
        Your system, the commit of sliceproof, the output of `pip freeze`, and the `--version` of any `--using` program.
      render: text
