import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from keyboard_app import Predictor
from keyboard_app.ui.explore import ExploreWindow
from tests.support.models import model_from

TEXT = "feed the cat\nfeed the dog\nfeed the cow\nfeed Zoe\n"


@pytest.fixture
def window(qtbot, tmp_path):
    models = [(f"order {order}", Predictor(model_from(tmp_path, TEXT, method="mle", order=order))) for order in (3, 1)]
    window = ExploreWindow(models)
    qtbot.addWidget(window)
    window.show()
    QTest.keyClicks(window.phrase, "feed ")
    return window


def first_row(panel):
    return [panel.table.item(0, column).text() for column in range(3)]


def test_models_side_by_side(window):
    long, short = window.panels
    word, probability, order = first_row(long)
    assert (word, order) == ("the", "3-gram")
    assert float(probability.rstrip("%")) == pytest.approx(75, abs=1)
    assert first_row(short)[2] == "1-gram"
    assert (long.chart.shares["t"], long.chart.shares["z"]) == pytest.approx((0.75, 0.25), abs=0.01)


def test_hiding_stop_words(window):
    window.hide_stop_words.click()
    assert first_row(window.panels[0])[0] == "Zoe"
    assert "t" not in window.panels[0].chart.shares


def test_clicking_a_word_goes_on_with_it(window):
    table = window.panels[0].table
    QTest.mouseClick(table.viewport(), Qt.LeftButton, pos=table.visualItemRect(table.item(0, 0)).center())
    QTest.keyClicks(window.phrase, "c")
    assert window.phrase.text() == "feed the c"
    assert window.panels[0].chart.shares == pytest.approx({"a": 0.5, "o": 0.5}, abs=0.01)
