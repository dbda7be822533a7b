"""The rules say "you have 2" to a character's player. A preview is about somebody else."""

from typing import Any

from rules.messages import Message

REWORDED = {
    "{need}; you have {score}": Message("{need}, but has {score}"),
    "Needs {n} {name}; you have {left}.": Message("Needs {n} {name}, but has {left}."),
    "Needs {n} from the {pool}; you have {left}. Choose a drain, or wait for a refill.": Message(
        "Needs {n} from the {pool}, but has {left}."
    ),
}


def about_another(text: Any) -> Any:
    if type(text) is not Message:
        return text
    values = {name: about_another(value) for name, value in text.values.items()}
    return Message(REWORDED.get(text.text, text).text, **values)
