"""A model's tensors, read on demand from its safetensors files."""

from typing import Any, Literal

import ml_dtypes  # noqa: F401  (numpy reads bfloat16 only once this is loaded)
from safetensors import SafetensorError, safe_open

from sensedrift.core.vectors.architecture import damaged, short_name
from sensedrift.core.vectors.models import WEIGHT_FILES, Model


class Weights:
    """Tensors by the short names of `architecture`, for torch ("pt") or numpy ("np")."""

    def __init__(self, model: Model, framework: Literal["pt", "np"]) -> None:
        self._folder = model.folder
        self._places: dict[str, tuple[Any, str]] = {}
        for path in model.folder.glob(WEIGHT_FILES):
            try:
                file = safe_open(path, framework)
            except (SafetensorError, OSError) as error:
                raise damaged(path, error) from error
            names = file.keys()
            self._places |= {short_name(name): (file, name) for name in names}

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> Any:
        if name not in self._places:
            raise damaged(self._folder, f"the tensor {name} is missing")
        file, stored_name = self._places[name]
        return file.get_tensor(stored_name)

    def pair(self, name: str) -> tuple[Any, Any]:
        return self[f"{name}.weight"], self[f"{name}.bias"]
