"""The API's settings, from the catalogue and the environment."""

import math
import os
import re
from dataclasses import dataclass

from ..context import SettingError
from ..values import JsonObject

_URL = re.compile(r"https?://[^/?#@\s]+(/[^?#\s]*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Settings:
    prefix: str
    user_agent: str
    base_url_override: str
    default_base_url: str
    timeout: float
    retries: int
    max_result_chars: int
    ca_bundle: str
    files_dir: str
    media_types: dict[str, str]


def read_settings(api: JsonObject) -> Settings:
    prefix = api["variable_prefix"]
    base_url = variable(f"{prefix}BASE_URL")
    if base_url and not _URL.fullmatch(base_url):
        raise SettingError(f"{prefix}BASE_URL must be an http(s) URL with no query or password")
    return Settings(
        prefix=prefix,
        user_agent=api["user_agent"],
        base_url_override=base_url.rstrip("/"),
        default_base_url=api.get("base_url", ""),
        timeout=_number(f"{prefix}TIMEOUT", default=30, least=0.001),
        retries=int(_number(f"{prefix}RETRIES", default=2, least=0)),
        max_result_chars=int(_number(f"{prefix}MAX_RESULT_CHARS", default=40_000, least=1)),
        ca_bundle=_existing_file(f"{prefix}CA_BUNDLE"),
        files_dir=variable(f"{prefix}FILES_DIR"),
        media_types=api["media_types"],
    )


def variable(name: str) -> str:
    """Empty when unset, as clients pass an unset variable on as an empty one."""
    return os.environ.get(name, "").strip(" \t\r\n")


def _number(name: str, default: float, least: float) -> float:
    try:
        number = float(variable(name) or default)
    except ValueError:
        number = math.nan
    if not least <= number <= 1e9:
        raise SettingError(f"{name} must be a number from {least} to 1000000000")
    return number


def _existing_file(name: str) -> str:
    if variable(name) and not os.path.isfile(variable(name)):
        raise SettingError(f"{name} names no file")
    return variable(name)
