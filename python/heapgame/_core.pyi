from heapgame._core_game import *  # noqa: F403
from heapgame._core_pattern import *  # noqa: F403

__version__: str
DEFAULT_MAX_BYTES: int
