"""Times one call of an Extism plugin in a new instance, the way that `measure` times ours.

Usage: time_extism.py PLUGIN.wasm INPUT.json. Prints the plugin's answer and the times, in seconds, as JSON.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import extism


def measure(work: Callable[[], object]) -> float:
    """This thread's CPU time for one call: the mean of the best of 15 rounds of at least 20 ms."""

    def run(calls: int) -> float:
        start = time.thread_time()
        for _ in range(calls):
            work()
        return time.thread_time() - start

    calls = 1
    while run(calls) < 0.02:
        calls *= 2
    return min(run(calls) for _ in range(15)) / calls


def python_share(call: Callable[[], bytes], answer: bytes) -> float:
    """The time of `call` when each function of Extism's library gives way to one that only returns a constant.

    That leaves the Python package's own code, and one crossing into C for each that it makes.
    """
    library, ffi = extism.extism._lib, extism.extism._ffi
    output = ffi.new("uint8_t[]", answer)

    def idle(result: Any) -> Callable[..., Any]:
        return lambda *_: (library.extism_version(), result)[1]

    extism.extism._lib = SimpleNamespace(
        extism_plugin_new_from_compiled=idle(output),
        extism_plugin_call_with_host_context=idle(0),
        extism_plugin_error=idle(ffi.NULL),
        extism_plugin_output_length=idle(len(answer)),
        extism_plugin_output_data=idle(output),
        extism_plugin_free=idle(None),
    )
    try:
        return measure(call)
    finally:
        extism.extism._lib = library


def main() -> None:
    wasm, data = (Path(path).read_bytes() for path in sys.argv[1:])
    compiled = extism.extism.CompiledPlugin(wasm, wasi=False, functions=[])

    def call(data: bytes = data) -> bytes:
        with extism.Plugin(compiled) as instance:
            output: bytes = instance.call("place", data)
            return output

    answer = call()
    times = {
        "whole": measure(call),
        "empty": measure(lambda: call(b'{"clusters": []}')),
        "python": python_share(call, answer),
    }
    print(json.dumps({"version": extism.extism_version(), "choices": json.loads(answer), **times}))


if __name__ == "__main__":
    main()
