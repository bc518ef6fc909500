from PySide6.QtCore import QPoint, Qt

from rundown_desktop.widgets.plot import Axis, Curve, Plot


def test_a_larger_value_is_drawn_higher_and_a_click_gives_its_place(qtbot):
    qtbot.addWidget(plot := Plot("rising"))
    plot.resize(400, 200)
    plot.show_curves([Curve((0, 10), (0, 1), "#ff0000", width=6)], Axis(0, 10, {}), Axis(0, 1, {}))
    picture = plot.grab().toImage()
    left, right = (next(y for y in range(200) if picture.pixelColor(x, y).name() == "#ff0000") for x in (50, 350))
    assert right < 50 and left > 150
    with qtbot.waitSignal(plot.clicked) as click:
        qtbot.mouseClick(plot, Qt.MouseButton.LeftButton, pos=QPoint(204, 100))
    assert round(click.args[0], 1) == 5
