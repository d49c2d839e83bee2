name: Release archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # An old Ubuntu, so that the program runs with older C libraries too.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install Rust and the system's packages
        run: |
          rustup update stable --no-self-update
          source scripts/prepare.sh
          install_packages "${TO_BUILD[@]}"
      - run: python scripts/release
      - name: Play a match with what was built
        run: target/release/bjs run quick --time-limit 10
      - uses: actions/upload-artifact@v4
        with:
          name: bjs-arena-${{ matrix.os }}
          path: dist/*
          if-no-files-found: error
