name: Tests and installers

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # setup-python's, which keeps its libraries and their licences where the build looks for them.
  UV_PYTHON_PREFERENCE: only-system
  QT_PACKAGES: >-
    libegl1 libgl1 libxkbcommon0 libfontconfig1 libdbus-1-3 libglib2.0-0 fonts-dejavu-core
    libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0
    libxcb-render-util0 libxcb-shape0 libxkbcommon-x11-0 xvfb

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install uv
      - name: Lint, check the wheel and test
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: uv run --extra test pytest -n auto

  installers:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        # A bundle must run on the oldest system that we support, so it takes the wheels for that.
        include:
          - { os: ubuntu-22.04, wheels: x86_64-manylinux_2_34 }
          - { os: windows-latest, wheels: x86_64-pc-windows-msvc }
          - { os: macos-latest, wheels: aarch64-apple-darwin }
          - { os: macos-15-intel, wheels: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      MACOSX_DEPLOYMENT_TARGET: "13.0"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install uv
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo apt-get update -q && xargs sudo apt-get install -yq <<<"$QT_PACKAGES"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - run: uv sync --all-extras --python-platform ${{ matrix.wheels }}
      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - name: Build the bundle, use it and pack it
        run: ${{ runner.os == 'Linux' && 'xvfb-run' || '' }} uv run --no-sync python installers/build.py
      - name: Install it, use it and uninstall it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Discriminant Playground"
          Start-Process (Get-Item dist\*-setup.exe) /S -Wait
          uv run --no-sync python installers/smoke.py "$folder\playground.exe"
          if ($LASTEXITCODE) { exit 1 }
          Start-Process "$folder\uninstall.exe" /S -Wait
          if (Test-Path "$folder\_internal") { throw "The program was not removed." }
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.wheels }}
          path: |
            dist/*.exe
            dist/*.zip
            dist/*.dmg
            dist/*.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [tests, installers]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Draft a release, for a maintainer to try and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "" ./*
