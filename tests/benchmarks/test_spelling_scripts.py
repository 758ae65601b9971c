from benchmarks.fitting import spelling
from benchmarks.fitting.search import Limits
from benchmarks.learned_mistakes import Mistake, measure, mistakes_in
from keyboard_app.prediction.spelling import costs

LINE = "My <ERR targ=sister> siter </ERR> likes <ERR targ=chips> chps </ERR> ."


def test_a_mistake_comes_with_the_text_as_it_was_written():
    assert mistakes_in(LINE) == [Mistake("My ", "siter", "sister"), Mistake("My siter likes ", "chps", "chips")]


def test_learned_mistakes_are_counted(capsys):
    learned = []

    def ask(text="", k=1, learn=None):
        if learn:
            learned.append(learn)
        return ["chips" if text.endswith("chps") else "siter" if learned else "sister"]

    measure(ask, [LINE, LINE])
    assert "4 corrected first. After learning, 50.0% come first themselves" in capsys.readouterr().out
    assert learned == ["My siter likes chps ."] * 2


def test_both_kinds_of_list_are_read_and_halved(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("wiht\twith\nabd->and, bad,\nteh->the\n")
    assert spelling.read_mistakes(path, 10) == ([Mistake("", "wiht", "with")], [Mistake("", "teh", "the")])


def test_every_cost_is_fitted_and_then_put_back(capsys):
    shipped = dict(vars(costs))
    lists = [[Mistake("", "becuase", "because")]]
    spelling.fit_costs(lists, lists, Limits(rounds=1, minutes=0.002))
    report = capsys.readouterr().out
    assert all(f"costs.{name}" in report for name in shipped if name.isupper())
    assert vars(costs) == shipped
