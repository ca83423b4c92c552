"""Evaluates CEL with cel-cpp. Reads lines of {"source", "variables"}, and writes {"Ok": value} or {"Err": text}."""

import functools
import json
import math
import sys
from typing import Any

from cel_expr_python import cel
from cel_expr_python.ext import ext_bindings, ext_encoders, ext_lists, ext_math, ext_optional, ext_strings

EXTENSIONS = [
    ext_bindings.ExtBindings(),
    ext_encoders.ExtEncoders(),
    ext_lists.ExtLists(),
    ext_math.ExtMath(),
    ext_optional.ExtOptional(),
    ext_strings.ExtStrings(),
]


def to_json(value: Any) -> Any:
    """By the mapping in docs/cel.md."""
    if isinstance(value, list):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {key if isinstance(key, str) else json.dumps(key): to_json(item) for key, item in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return json.dumps(value)
    return value


@functools.cache
def environment(*names: str) -> Any:
    return cel.NewEnv(variables=dict.fromkeys(names, cel.Type.DYN), extensions=EXTENSIONS)


def evaluate(source: str, variables: dict[str, Any]) -> dict[str, Any]:
    try:
        # Pilotage checks types only as it runs.
        result = environment(*variables).compile(source, disable_check=True).eval(data=variables)
        return {"Err": result.value()} if result.type() == cel.Type.ERROR else {"Ok": to_json(result.plain_value())}
    except (RuntimeError, UnicodeError) as error:
        return {"Err": str(error)}


for line in sys.stdin:
    print(json.dumps(evaluate(**json.loads(line)), default=repr), flush=True)
