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

  desktop:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 xtask package --all
      - uses: actions/upload-artifact@v4
        with:
          name: part-desktop
          path: dist/*.zip
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: cargo +1.95 xtask package --web
      - uses: actions/upload-artifact@v4
        with:
          name: part-web
          path: dist/*.zip
          if-no-files-found: error

  # The runners come with Android's NDK and with Xcode.
  phones:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, platform: android.arm64 }
          - { os: macos-15, platform: ios.arm64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 xtask package --platform ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.platform }}
          path: dist/*.zip
          if-no-files-found: error

  package:
    needs: [desktop, web, phones]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: part-*
      - name: Put every library into one zip
        run: |
          for part in part-*/*.zip; do
            unzip -qn "$part" 'addons/pintle/bin/*'
          done
          for part in part-desktop/*.zip; do
            zip -qrD "$part" addons
          done
          unzip -l part-desktop/*.zip 'addons/pintle/bin/*'
      - uses: actions/upload-artifact@v4
        with:
          name: pintle
          path: part-desktop/*.zip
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

  # The runner comes with Chrome and ChromeDriver. The tests fetch Godot's official templates.
  browser:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        platform: [web.nothreads.wasm32, web.threads.wasm32]
    runs-on: ubuntu-24.04
    env:
      PINTLE_PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: pintle
          path: dist
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update
      - run: cargo +1.95 test --package pintle-tests --test web -- --ignored --test-threads 1
      - run: cargo +1.95 test --package pintle-tests --test suites -- pinned/
      - run: cargo +1.95 test --package pintle-tests --test suites -- chaos/

  release:
    if: github.ref_type == 'tag'
    needs: [test, fly, browser]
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
