"""Values as users type them, in a command or in Python."""


def at_commas(typed: str) -> list[str]:
    return [name.strip() for name in typed.split(",")]
