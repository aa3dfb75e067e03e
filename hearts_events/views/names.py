"""Players' names where there is little room."""

from collections.abc import Iterator, Sequence


def short_names(names: Sequence[str], length: int = 6) -> list[str]:
    """Each name cut to about `length`, in a way that no other name at the table shares."""
    forms = [list(_forms(name, length)) for name in names]
    short = []
    for seat, own in enumerate(forms):
        taken = {form for other, some in enumerate(forms) if other != seat for form in some}
        numbered = f"{names[seat][: length - 2]} {seat + 1}"
        if len(names[seat]) <= length:
            short.append(names[seat] if names.count(names[seat]) == 1 else numbered)
        else:
            short.append(next((form for form in own if form not in taken), numbered))
    return short


def names_at_the_table(players: Sequence[str], column: int = 11) -> dict[str, Sequence[str]]:
    """As the browser is sent them: whole, for a seat's plate, and for a column so wide."""
    return {
        "players": players,
        "plateNames": short_names(players, 20),
        "shortNames": short_names(players, column),
    }


def _forms(name: str, length: int) -> Iterator[str]:
    words = name.replace("_", " ").replace("-", " ").split() or [name]
    if len(name) <= length:
        yield name
    if len(sharers := name.split("/")) > 1:  # Cut at its end, Ann/Eve would name only the first.
        room = max(2, (length + 1) // len(sharers) - 1)
        yield "/".join(_cut(each.strip().partition(" ")[0], room) for each in sharers)
    yield _cut(words[0], length)
    if words[1:]:
        yield f"{words[0][: length - 2]} {words[-1][0]}"
        yield _cut(words[-1], length)
    yield f"{name[:2]}…{name[3 - length :]}"


def _cut(word: str, length: int) -> str:
    return word if len(word) <= length else f"{word[: length - 1]}."
