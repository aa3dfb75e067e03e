"""The notation's reader made to ask, so that what follows a question is tested by itself."""

from dataclasses import replace

from hearts_events.events.questions import Choice, Question
from hearts_events.reading import games as reading
from hearts_events.reading.guessing.rivals import add_rival

MARK = "Bob's $take ![](x)"
HANDS = "Players: Ann, Bob, Cy, Di\nScore: 4 13 6 3\n"
UNREAD = f"{HANDS}# {MARK}\nScore: 0 18 5 3\n"
# Hand 2 is impossible only as first read. Hand 3 is impossible either way.
TWO_WAYS = f"{HANDS}Score: 0 19 5 3 # or 18\n"
WRONG_BOTH_WAYS = f"{TWO_WAYS}Score: 1 1 1 1\n"
LEAVE_OUT = Choice(f"Leave out {MARK}", "ignore", MARK)
WAYS = (Choice("It is 19", "reading", "1"), Choice("It is 18", "reading", "2"))


def install(monkeypatch):
    format_for = reading.format_for

    def asking(name, options):
        plain = format_for(name, options)

        def read(document, options):
            text, drafts = document.text(), list(plain.read(document, options))
            for draft in drafts if MARK in text else ():
                draft.questions.append(
                    Question("score", "it may be a score", 3, None, (LEAVE_OUT,))
                )
            if "# or 18" not in text or options.reading == 1:
                return iter(drafts)
            other = replace(document, content=text.replace(" 19 ", " 18 ").encode())
            rival = list(plain.read(other, options))
            if options.reading is None:
                add_rival(drafts, rival, Question("score", "it may be 19 or 18", 3, None, WAYS))
            return iter(rival if options.reading else drafts)

        return plain._replace(read=read)

    monkeypatch.setattr(reading, "format_for", asking)
