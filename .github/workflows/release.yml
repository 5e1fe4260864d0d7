name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      full:
        description: Build the full edition
        type: boolean

permissions:
  contents: read

jobs:
  # Every system takes the same fonts, from Debian's packages.
  fonts:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: |
          apt-get update
          apt-get download fonts-junicode fonts-noto-core
          for package in *.deb; do dpkg -x "$package" unpacked; done
      - uses: actions/upload-artifact@v4
        with:
          name: fonts
          path: |
            unpacked/usr/share/fonts
            unpacked/usr/share/doc/*/copyright

  installers:
    needs: fonts
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, targets: deb portable, program: antiqua/antiqua }
          - { system: windows-latest, targets: windows, program: antiqua/antiqua.exe }
          - { system: macos-latest, targets: macos, program: Antiqua.app/Contents/MacOS/antiqua }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    env:
      PIP_EXTRA_INDEX_URL: ${{ inputs.full && 'https://download.pytorch.org/whl/cpu' || '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: fonts
          path: build/share
      - if: runner.os == 'Windows'
        run: |
          choco install nsis --yes
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - run: python -m build_scripts.installers ${{ matrix.targets }} --fonts build/share/fonts ${{ inputs.full && '--full' || '' }}
      - run: build/antiqua-*/frozen/${{ matrix.program }} doctor
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.system }}
          path: dist/*
