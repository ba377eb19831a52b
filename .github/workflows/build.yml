name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  package:
    strategy:
      fail-fast: false
      matrix:
        # Libraries built on the oldest Ubuntu load on the most systems.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2025, windows-11-arm, macos-15-intel, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 xtask package
      - name: Fly a ship from the zip
        run: cargo +1.95 test --package pintle-tests --test package -- --skip exported_game
      - uses: actions/upload-artifact@v4
        with:
          name: platform-${{ matrix.os }}
          path: dist/*.zip

  merge:
    needs: [test, package]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: platform-*
      - name: Put every platform's libraries into one zip
        run: |
          mkdir dist
          cp platform-ubuntu-22.04/*.zip dist/
          for zip in platform-*/*.zip; do unzip -q "$zip" 'addons/pintle/bin/*'; done
          zip -q -r dist/*.zip addons
      - uses: actions/upload-artifact@v4
        with:
          name: pintle
          path: dist/*.zip
