name: asymptotix

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: pip install REQUIREMENT
      - uses: actions/cache@v6
        with:
          path: ~/.cache/asymptotix
          key: asymptotix-${{ github.sha }}
          restore-keys: asymptotix-
      - run: pytest
