#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail

apt-get update
# Add what your students write in: python3, default-jdk-headless, rustc.
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends gcc g++ libc6-dev
chmod +x /autograder/source/seedjudge
