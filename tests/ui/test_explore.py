import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from keyboard_app import Predictor
from keyboard_app.profile.setup import load_setup
from keyboard_app.ui.tools.explore import ExploreWindow
from tests.support.models import model_from, saved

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


def test_the_user_s_own_words_play_no_part(qtbot, tmp_path, profile):
    setup = load_setup(profile, str(saved(model_from(tmp_path, TEXT), tmp_path / "model.msgpack")))
    for _ in range(5):
        setup.personal.learn("feed parrots")
    assert "parrots" in setup.predictor.words("feed ")
    window = ExploreWindow([("model", setup.predictor)])
    qtbot.addWidget(window)
    window.phrase.setText("feed ")
    assert "parrots" not in window.panels[0].words


def test_stray_latin_words_do_not_crowd_another_script_s_chart(qtbot, tmp_path):
    model = model_from(tmp_path, "да нет\nнет да\n" * 3000 + "да web\n", language="ru", method="mle")
    window = ExploreWindow([("model", Predictor(model))])
    qtbot.addWidget(window)
    window.phrase.setText("да ")
    assert list(window.panels[0].chart.shares) == ["д", "н"]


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
