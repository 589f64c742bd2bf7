"""The ways in which the table can be awkward, by name."""

from dataclasses import dataclass

from assistant.game import Auto, Rules, Runs


@dataclass(frozen=True)
class Quirks:
    runs: Runs = Runs.DOUBLING
    auto: Auto = Auto.SAFE
    click_only: bool = False  # click the source, then the target
    classic: bool = False  # as Windows XP
    one_click: bool = False  # a click without a drag sends the card wherever it fits
    no_drags: bool = False
    home: str = ""  # "double" or "right": only such a click sends a card home
    left: bool = False  # the foundations are on that side
    bound: bool = False  # each foundation is for one suit
    lingers: bool = False  # an ace lies on another suit's foundation a while, and then goes back
    glows: bool = False  # the cards that could go home next are tinted, with a halo
    shades_home: bool = False  # a full foundation is darkened
    squeezes: bool = False  # a long column closes up, and stays so until it is pressed
    unmarked: bool = False  # nothing is drawn for an empty column
    hidden_suits: bool = False  # a covered ace or court shows only its rank and colour
    peek: bool = False  # the right button shows a covered card whole
    hover: bool = False  # the card under the pointer is lifted and tinted
    slow: bool = False  # every move glides, and input is ignored meanwhile
    drops: bool = False  # every fifth press is ignored
    pop_up: bool = False  # a box covers the middle columns in mid-game
    pop_up_stays: bool = False
    clears: bool = False  # it finishes a trivial game by itself, and clears the table

    @classmethod
    def named(cls, names):
        """Where two names set the same thing, the later one wins."""
        if unknown := [name for name in names if name not in _SETTINGS]:
            raise ValueError(f"no such quirk: {unknown}; there are {list(_SETTINGS)}")
        quirks = cls(**{key: value for name in names for key, value in _SETTINGS[name].items()})
        if quirks.one_click and quirks.click_only:
            raise ValueError("a click cannot both select a card and send it away")
        return quirks

    @property
    def rules(self):
        return Rules(runs=self.runs, auto=self.auto)


_SWITCHES = """click-only one-click unmarked hidden-suits peek hover slow drops clears
    glows shades-home squeezes"""
_SETTINGS = {
    **{name: {name.replace("-", "_"): True} for name in _SWITCHES.split()},
    **{f"runs={runs}": {"runs": runs} for runs in Runs},
    **{f"auto={auto}": {"auto": auto} for auto in Auto},
    "classic": {"classic": True, "click_only": True, "runs": Runs.CLASSIC},
    **{f"home={click}": {"home": click} for click in ("double", "right")},
    "left-bound": {"left": True, "bound": True},
    "lingers": {"lingers": True, "bound": True},
    "one-click=only": {"one_click": True, "no_drags": True},
    "microsoft": dict.fromkeys(("bound", "slow", "glows", "squeezes", "pop_up"), True),
    "pop-up": {"pop_up": True},
    "pop-up=stays": {"pop_up": True, "pop_up_stays": True},
}
