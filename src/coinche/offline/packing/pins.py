"""What the engine is made of, beside our own code. Nothing is used unless it has the hash given here."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Pin(NamedTuple):
    registry: Literal["npm", "pypi"]
    project: str
    version: str
    sha256: str
    tags: str = "py3-none-any"

    @property
    def file(self) -> str:
        if self.registry == "npm":
            return f"{self.project}-{self.version}.tgz"
        return f"{self.project.replace('-', '_')}-{self.version}-{self.tags}.whl"


# The worker uses Pyodide's snapshots, which any version may change: run tests/browser/test_engine.py on raising it.
PYODIDE = Pin("npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
PYDANTIC_CORE = Pin(
    "pypi",
    "pydantic-core",
    "2.50.5",
    "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1",
    tags="cp314-cp314-pyemscripten_2026_0_wasm32",
)
WHEELS = (
    PYDANTIC_CORE,
    Pin("pypi", "pydantic", "2.14.4", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"),
    Pin("pypi", "annotated-types", "0.8.0", "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0"),
    Pin("pypi", "charset-normalizer", "3.5.3", "96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132"),
    Pin("pypi", "typing-extensions", "4.16.0", "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"),
    Pin("pypi", "typing-inspection", "0.4.5", "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39"),
)
