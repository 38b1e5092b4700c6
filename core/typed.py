"""Values as people type them."""


def at_commas(typed: str) -> list[str]:
    return [name.strip() for name in typed.split(",")]
