"""What surrounds every scene: tabs above; a sentence, a chart and buttons below."""

from collections.abc import Sequence

from simulator.exhibit.canvas import Canvas
from simulator.exhibit.layout import cut, grid, inset
from simulator.exhibit.panels.buttons import Button, button_rows
from simulator.exhibit.panels.chart import Chart, chart
from simulator.exhibit.theme import mix


class Frame:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        px, portrait = canvas.px, canvas.portrait
        canvas.surface.fill(canvas.theme.room)
        room = inset(canvas.rect, px(14))
        roomy = not portrait and room.height > px(1120)
        self._header, room = cut(room, "top", px(196 if portrait else 72), px(4))
        self._buttons, room = cut(room, "bottom", px(200 if portrait else 100), px(14))
        self._telling, self.stage = cut(
            room, "bottom", px(256 if portrait else 216 if roomy else 178), px(12)
        )
        if portrait:  # the words go at eye level, and what is touched within reach
            self._telling.top = room.top
            self.stage.bottom = room.bottom

    def header(self, tabs: Sequence[Button], corner: Button) -> None:
        canvas, theme, px = self.canvas, self.canvas.theme, self.canvas.px
        room = inset(self._header, px(6))
        if canvas.portrait:
            top, room = cut(room, "top", px(56), px(4))
            side, title = cut(top, "right", px(150))
            places = grid(room, -(-len(tabs) // 2), 2, px(6))
        else:
            title, room = cut(room, "left", px(400 if room.width > px(1750) else 300))
            side, room = cut(room, "right", px(92), px(6))
            places = grid(room, len(tabs), 1, px(6))
        placed = [*zip(places, tabs, strict=False), (side, corner)]

        def draw() -> None:
            canvas.box(self._header, theme.paper, 4)
            name = canvas.words("title").upper()
            canvas.text(name, inset(title, px(14), 0), 38, theme.ink, "panel", "left")
            for place, tab in placed:
                face = theme.ink if tab.chosen else mix(theme.paper, theme.ink, 0.1)
                canvas.box(place, face if tab.press else theme.paper, 7)
                ink = theme.paper if tab.chosen else theme.ink
                canvas.text(tab.label, inset(place, px(6)), 27, ink)

        canvas.still(tuple(tab.looks for _, tab in placed), self._header, draw)
        for place, tab in placed:
            tab.listen(canvas, place.inflate(px(6), px(12)))

    def tell(self, headline: str, detail: str, graph: Chart | None) -> None:
        canvas, px, room = self.canvas, self.canvas.px, self._telling
        if canvas.portrait:
            head, body = cut(room, "top", px(84))
            if graph:
                side, body = cut(body, "right", body.width * 0.42, px(8))
        else:
            if graph:
                side, room = cut(room, "right", room.width * 0.29, px(8))
            head, body = cut(room, "top", room.height * 0.46)
        if graph:
            chart(canvas, side, graph)
        canvas.text(headline, inset(head, px(16), 0), 58, canvas.theme.text, "bold", "left")
        canvas.text(
            detail, inset(body, px(16), 0), 33, canvas.theme.quiet_text, "text", "left", True
        )

    def buttons(self, buttons: Sequence[Button]) -> None:
        button_rows(self.canvas, self._buttons, buttons, stacked=self.canvas.portrait)

    def banner(self, text: str) -> None:
        canvas = self.canvas
        canvas.box(self._buttons, canvas.theme.orange, 14)
        canvas.text(text, inset(self._buttons, canvas.px(20), 0), 56, canvas.theme.ink, "bold")
