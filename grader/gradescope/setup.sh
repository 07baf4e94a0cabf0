#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")"
[ -f config.pickle ] || cd /autograder/source

python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
export DEBIAN_FRONTEND=noninteractive
apt-get update
xargs apt-get install -y --no-install-recommends "$python" "$python-venv" <packages.txt

"$python" -m venv venv
venv/bin/python -m pip install -r requirements.txt

# Builds the cases now, so that no student waits for them.
bash run_autograder --prepare
