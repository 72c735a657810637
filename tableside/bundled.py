"""Where the networks and the web pages are: inside the package once installed, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "web").is_dir() else _PACKAGE.parent

MODELS = _ROOT / "models"
WEB = _ROOT / "web"
DEMO = _PACKAGE / "demo"
