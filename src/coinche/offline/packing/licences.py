"""The notice that goes with the engine's files."""

from __future__ import annotations

from collections.abc import Mapping

from coinche.offline.packing.pins import PYODIDE, Pin

_PYODIDE = f"""\
Pyodide {PYODIDE.version}

Copyright (c) the Pyodide contributors and Mozilla.
It is subject to the terms of the Mozilla Public License, v. 2.0: https://mozilla.org/MPL/2.0/
Its source, with that licence, is at https://github.com/pyodide/pyodide/tree/{PYODIDE.version}
Its files are unchanged here, except that modules are left out of the standard library.

It contains Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python's licence is given in full below, under typing-extensions, which shares it.
The licences of the software that Python includes are at https://docs.python.org/3/license.html

It is built with Emscripten, Copyright (c) 2010-2014 Emscripten authors, under the MIT licence.
That licence is given in full below, under pydantic, and with Emscripten's own notices at
https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""


def licences(wheels: Mapping[Pin, Mapping[str, bytes]]) -> bytes:
    notices = [
        f"{pin.project} {pin.version}\n\n{text.decode()}"
        for pin, files in wheels.items()
        for name, text in files.items()
        if ".dist-info/licenses/" in name
    ]
    return "\n\n----\n\n".join([_PYODIDE, *notices]).encode()
