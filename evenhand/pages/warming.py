"""Does the part of writing a report that is the same for all: finding fonts, reading templates."""

from evenhand.pages.canvas import Canvas
from evenhand.pages.rendering import environment


def warm_up() -> None:
    canvas = Canvas(10, 10)
    canvas.label_x("a")
    canvas.svg("")
    for name in environment().list_templates():
        environment().get_template(name)
