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
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 xtask package --all
      - uses: actions/upload-artifact@v4
        with:
          name: pintle
          path: dist/*.zip
          if-no-files-found: error

  fly:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2025, windows-11-arm, macos-15-intel, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: pintle
          path: dist
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - name: Fly a ship from the zip
        shell: bash
        run: PINTLE_ZIP=$(echo dist/*.zip) cargo +1.95 test --package pintle-tests --test package

  release:
    if: github.ref_type == 'tag'
    needs: [test, fly]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: pintle
      - name: Attach the zip to the tag's release
        run: |
          zip="pintle-${TAG#v}.zip"
          if [ ! -f "$zip" ]; then
            echo "::error::The tag $TAG does not match the version in Cargo.toml"
            exit 1
          fi
          gh release view "$TAG" >/dev/null || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" "$zip" --clobber
