"""Settings for a process that is ours alone. None changes a result, and the Python API makes none of them."""

import gc
import sys
import threading
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, cast

# LangGraph needs one small module from each, and their `__init__` would import hundreds: a third of its start-up.
_LAZY_PACKAGES = ("langsmith.types", "langgraph_sdk")


def tune() -> None:
    # Loading LangGraph makes a great many objects that never die. By default the collector walks them again and again.
    gc.set_threshold(200_000, 5, 5)
    # A connection needs the interpreter for an instant at each socket call, and would wait 5 ms for it.
    sys.setswitchinterval(0.0005)
    # httpx would load its own command line, and with it rich and click. It expects that this may fail.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    sys.meta_path.insert(0, LazyPackages(_LAZY_PACKAGES))


class LazyPackages:
    """Runs a package's `__init__` when a name in it is first asked for.

    With `importlib.util.LazyLoader`, importing a submodule would run it too.
    """

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names

    def find_spec(self, fullname: str, path: Any, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname in self._names else None
        if spec and spec.loader:
            spec.loader = cast(Any, _OnFirstUse(spec.loader))
        return spec


class _OnFirstUse:
    def __init__(self, loader: Any) -> None:
        self._loader = loader
        self._lock = threading.RLock()

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def load(name: str) -> Any:
            with self._lock:
                if vars(module).get("__getattr__") is load:
                    del vars(module)["__getattr__"]
                    self._loader.exec_module(module)
            return getattr(module, name)

        vars(module)["__getattr__"] = load
        if module.__spec__:
            module.__loader__ = module.__spec__.loader = self._loader
