name: Installers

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

jobs:
  # The installers hold the oldest Python that Rundown supports, and `build` tests that on each system.
  newest-python:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - name: Test
        run: python run.py test -n auto --dist worksteal

  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container:
      image: ${{ matrix.image }} # Without an image, the job runs on the runner itself.
      options: --privileged # The bare system in which the Linux package is tried mounts its own /proc.
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs on systems no older than the one that it was made on, which is Debian 12.
          - { name: linux, runner: ubuntu-24.04, image: "python:3.11-bookworm" }
          - { name: windows, runner: windows-2022 }
          # The app is tried where it is built, so these must be as new as its libraries ask for.
          - { name: macos-arm64, runner: macos-26 }
          - { name: macos-x86_64, runner: macos-26-intel }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.11"

      - name: Install the tools for Linux
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y debian-archive-keyring debootstrap dpkg-dev libwayland-cursor0 xauth xvfb
      - name: Install the tools for Windows
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Test
        id: test
        run: python run.py test

      - name: Import the signing certificate
        if: runner.os == 'macOS' && github.ref_type == 'tag'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          [[ -n $CERTIFICATE ]] || { echo "No certificate is set, so the app will not be signed."; exit 0; }
          keychain=$RUNNER_TEMP/signing.keychain-db password=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$password" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
          rm "$RUNNER_TEMP/certificate.p12"

      # Also after a failed test, so that one run shows all that is wrong. The job still fails.
      - name: Build
        id: build
        if: ${{ !cancelled() && steps.test.outcome != 'skipped' }}
        env:
          MACOS_SIGNING_IDENTITY: ${{ runner.os == 'macOS' && github.ref_type == 'tag' && secrets.MACOS_SIGNING_IDENTITY || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && github.ref_type == 'tag' && secrets.APPLE_ID || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && github.ref_type == 'tag' && secrets.APPLE_TEAM_ID || '' }}
          APPLE_APP_PASSWORD: ${{ runner.os == 'macOS' && github.ref_type == 'tag' && secrets.APPLE_APP_PASSWORD || '' }}
        run: python packaging/build.py

      - name: Install, run the selftest and remove, in a bare Debian 12
        if: ${{ !cancelled() && steps.build.outcome == 'success' && runner.os == 'Linux' }}
        run: packaging/linux/try-in-bare-debian.sh dist/*.deb
      - name: Install, run the selftest and uninstall
        if: ${{ !cancelled() && steps.build.outcome == 'success' && runner.os == 'Windows' }}
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Rundown"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          & "$folder\rundown.exe" selftest
          if ($LASTEXITCODE -ne 0) { throw "The selftest failed." }
          Start-Process "$folder\uninstall-rundown.exe" /S -Wait
          if (Test-Path $folder) { throw "Uninstalling left $folder." }
      - name: Install and run the selftest
        if: ${{ !cancelled() && steps.build.outcome == 'success' && runner.os == 'macOS' }}
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" dist/*.dmg
          ditto "$RUNNER_TEMP/image/Rundown.app" /Applications/Rundown.app
          hdiutil detach "$RUNNER_TEMP/image"
          /Applications/Rundown.app/Contents/MacOS/rundown selftest

      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: ${{ matrix.name }}
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [build, newest-python]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Attach the installers to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          version=${GITHUB_REF_NAME#v}
          [[ -f rundown-poker_${version}_amd64.deb ]] || { echo "The tag is not the version in pyproject.toml."; exit 1; }
          sha256sum --check ./*.sha256
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --title "Rundown $version" --generate-notes
