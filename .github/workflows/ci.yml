name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Debian 12 has every package that .ci/run installs: mlir-19-tools, and from its security suite, mlir-22-tools.
    container:
      image: python:3.11-bookworm
      # The tests kill workers and their children, which something must then reap.
      options: --init
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
