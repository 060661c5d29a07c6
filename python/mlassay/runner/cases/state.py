"""Puts the process and its frameworks back as they were after the import, and seeds their randomness."""

import os
import random
import sys
import threading
from typing import Any, List

from ..base.import_hooks import after_import


class Randomness:
    """Seeds each source of randomness, also one that is imported in the middle of a case."""

    def __init__(self) -> None:
        self._seed = 0
        self._seeded: List[Any] = []
        self._seen_in_use = False
        self._modules: List[Any] = [random]
        for name in ("numpy.random", "torch", "tensorflow"):
            after_import(name, self._adopt)

    def _adopt(self, module: Any) -> None:
        self._modules.append(module)
        # `default_rng()` takes its entropy from here.
        entropy = sys.modules.get("numpy.random.bit_generator")
        if hasattr(entropy, "randbits"):
            setattr(entropy, "randbits", random.getrandbits)
        _seed(module, self._seed)

    def seed(self, seed: int) -> None:
        self._seed = seed
        for module in self._modules:
            _seed(module, seed)
        if not self._seen_in_use:
            self._seeded = [_position(module) for module in self._modules]

    def tells_its_use(self) -> bool:
        """TensorFlow's generator has no state to look at."""
        return all(module.__name__ != "tensorflow" for module in self._modules)

    def was_used(self) -> bool:
        """Whether any case so far has drawn a random number."""
        if not self._seen_in_use:
            self._seen_in_use = any(_position(module) != before for module, before in zip(self._modules, self._seeded))
        return self._seen_in_use


def seed_imported(seed: int) -> None:
    for name in ("random", "numpy.random", "torch", "tensorflow"):
        if name in sys.modules:
            _seed(sys.modules[name], seed)


def _seed(module: Any, seed: int) -> None:
    if module.__name__ == "torch":
        module.default_generator.manual_seed(seed)
    elif module.__name__ != "tensorflow":
        module.seed(seed)
    elif hasattr(module, "set_random_seed"):
        module.set_random_seed(seed)
    elif hasattr(module, "random"):
        module.random.set_seed(seed)


def _position(module: Any) -> Any:
    if module.__name__ == "torch":
        return module.get_rng_state()[:64].tolist()
    if module.__name__ == "numpy.random":
        state = module.get_state()
        return state[1][0], state[2:]
    # The place in the state comes round every 624 draws, and then the state's first word is another.
    return module.getstate()[1][::624] if module is random else None


class Snapshot:
    def __init__(self, own_modules: List[Any]) -> None:
        self._unset = [
            (vars(module), name) for module in own_modules for name, value in vars(module).items() if value is None
        ]
        self._folder = os.getcwd()
        self._variables = dict(getattr(os.environ, "_data"))
        self._streams = sys.stdin, sys.stdout, sys.stderr
        self._arguments = list(sys.argv)
        self._threads = _lasting_threads()
        self._graph_size = _graph_size()
        self._torch_settings = _torch_settings()
        self._layer_names = dict(_keras_layer_names())

    def was_initialised(self) -> bool:
        """Whether a global that was None at import no longer is, as with a model that is loaded on first use."""
        for names, name in self._unset:  # noqa: SIM110  a generator costs more than a cheap case
            if names.get(name) is not None:
                return True
        return False

    def is_untouched(self) -> bool:
        """Whether `restore` would have nothing to put back."""
        return (
            os.getcwd() == self._folder
            and getattr(os.environ, "_data") == self._variables
            and (sys.stdin, sys.stdout, sys.stderr) == self._streams
            and sys.argv == self._arguments
            and _keras_layer_names() == self._layer_names
            and _graph_size() == self._graph_size
            and _lasting_threads() <= self._threads
            and self._torch_settings in (None, _torch_settings())
        )

    def restore(self) -> bool:
        """False where that can't be done, so that the next case needs a new process."""
        os.chdir(self._folder)
        if getattr(os.environ, "_data") != self._variables:
            os.environ.clear()
            os.environb.update(self._variables)
        sys.stdin, sys.stdout, sys.stderr = self._streams
        sys.argv[:] = self._arguments
        names = _keras_layer_names()
        names.clear()
        names.update(self._layer_names)
        return (
            self._restore_graph()
            and _lasting_threads() <= self._threads
            and self._torch_settings in (None, _torch_settings())
            and not any(getattr(stream, "closed", False) for stream in self._streams)
        )

    def _restore_graph(self) -> bool:
        if _graph_size() == self._graph_size:
            return True
        if self._graph_size:
            return False  # the module's own tensors live in this graph
        keras = sys.modules.get("keras.backend")
        if keras is not None and hasattr(keras, "clear_session"):
            keras.clear_session()
        _tensorflow_1().reset_default_graph()
        return True


def _lasting_threads() -> int:
    return sum(not thread.daemon for thread in threading.enumerate())


def _tensorflow_1() -> Any:
    tensorflow = sys.modules.get("tensorflow")
    return getattr(getattr(tensorflow, "compat", None), "v1", tensorflow)


def _graph_size() -> int:
    graph = getattr(_tensorflow_1(), "get_default_graph", None)
    return int(graph().version) if graph else 0


def _torch_settings() -> Any:
    torch = sys.modules.get("torch")
    names = ("get_default_dtype", "is_grad_enabled", "is_anomaly_enabled")
    return [getattr(torch, name)() for name in names if hasattr(torch, name)] if torch else None


def _keras_layer_names() -> Any:
    """The counters from which Keras 3 numbers its layers. Its `clear_session` would also drop the module's settings."""
    state = sys.modules.get("keras.src.backend.common.global_state")
    return (state.get_global_attribute("object_name_uids") if state else None) or {}
