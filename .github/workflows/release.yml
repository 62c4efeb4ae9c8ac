name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git xz-utils
          git config --system safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
      - run: ./dev test
      - run: WAYFARE_LUA=jit ./dev test
      - run: ./dev test-install
      - run: ./dev test-release
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          if-no-files-found: error
          path: |
            build/test-release/wayfare-*
            build/test-release/SHA256SUMS

  # Builds the rock with each system's own compiler: MSVC, and Apple's clang.
  specs:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ilammy/msvc-dev-cmd@v1
      - uses: luarocks/gh-actions-lua@v10
        with:
          luaVersion: "5.4"
      - uses: luarocks/gh-actions-luarocks@v5
      # Not in bash, whose own link.exe would hide MSVC's.
      - run: luarocks install busted && luarocks make rockspec/wayfare-scm-1.rockspec
        shell: pwsh
      - run: busted $(bash .ci/portable-specs)
        shell: pwsh

  # Gets the pinned answers from the download itself, on each system that it has a binary for.
  bundle:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - uses: luarocks/gh-actions-lua@v10
        with:
          luaVersion: luajit-openresty
      - run: |
          unzip -q wayfare-*.zip
          lua -e 'package.path, package.cpath = "?.lua;?/init.lua", ""' spec/scenes/run.lua

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, specs, bundle]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - name: Check that the tag names this version
        run: ls "wayfare-${GITHUB_REF_NAME#v}.zip" && sha256sum --check SHA256SUMS
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber wayfare-* SHA256SUMS
