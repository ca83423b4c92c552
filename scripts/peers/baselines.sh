# shellcheck shell=bash
# The engine is compared with cel-cpp for its answers, and with Extism for its speed. Both come as Python packages.

CEL_EXPR_PYTHON=0.1.4
EXTISM=1.1.1

# from_pypi REQUIREMENT FOLDER
from_pypi() {
    python3 -m venv "$2" && "$2/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile "$1"
}

# python_with PACKAGE VERSION: prints the path of a Python that has it.
python_with() {
    install_once "$1-$2" from_pypi "$1==$2" ||
        die "cannot install $1, which needs Python 3.10 or later with venv. On Debian: apt-get install python3-venv"
    echo "$TOOLS/$1-$2/bin/python"
}

provide_cel_cpp() {
    CEL_CPP_PYTHON=$(python_with cel-expr-python "$CEL_EXPR_PYTHON")
    export CEL_CPP_PYTHON
}

provide_extism() {
    EXTISM_PYTHON=$(python_with extism "$EXTISM")
    export EXTISM_PYTHON
}

lint_baselines() {
    local cel_cpp=tests/fuzz/cel/cel_cpp.py extism=tests/benches/plugin/time_extism.py
    ruff check --no-cache --config plugins/python/ruff.toml "$cel_cpp" "$extism" &&
        ruff format --no-cache --check --config plugins/python/ruff.toml "$cel_cpp" "$extism" &&
        mypy --strict --ignore-missing-imports --cache-dir /dev/null "$cel_cpp" "$extism"
}
