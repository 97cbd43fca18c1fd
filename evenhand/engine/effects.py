"""An effect, as the rules meet it once its text has been parsed."""

from typing import Final, final

from mypy_extensions import i64

ABSENT: Final = -1


@final
class Effect:
    """One clause of a card's text, such as `gain 2 money per borough`.

    `verb` is the number of the phrase that matched. The phrase's numbers fill `amount` and then
    `other_amount`. Its choices of word fill `what` and then `which`, each as a place in its list of
    words. A slot that the text leaves out holds ABSENT. `when` is the trigger before the colon.
    """

    def __init__(
        self, verb: i64, numbers: list[int], choices: list[int], when: "Effect | None", text: str
    ) -> None:
        self.verb: Final[i64] = verb
        self.amount: Final[i64] = numbers[0] if numbers else ABSENT
        self.other_amount: Final[i64] = numbers[1] if len(numbers) > 1 else ABSENT
        self.what: Final[i64] = choices[0] if choices else ABSENT
        self.which: Final[i64] = choices[1] if len(choices) > 1 else ABSENT
        self.when: Final = when
        self.text: Final = text
