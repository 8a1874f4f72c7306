"""Options that are worded late."""

from random import Random

from spinner.engine import Choice, Offers, Option, Selection
from spinner.engine.chance import random_answer


def doors(worded):
    def word(id):
        worded.append(id)
        return Option(id, f"Door {id}")

    offers = Offers([Option("stay", "Stay")])
    offers.add(["a", "b", "c"], word)
    return offers


def test_answering_and_checking_an_answer_word_nothing():
    worded = []
    request = Choice("door", 0, "Which?", doors(worded))
    assert {random_answer(request, Random(seed)) for seed in range(40)} == {"stay", "a", "b", "c"}
    assert request.refusal("b") == "" and len(request.options) == 4
    assert worded == []


def test_an_option_is_worded_once_when_it_is_read():
    offers = doors(worded := [])
    assert offers[-2] == offers[2] == Option("b", "Door b")
    assert worded == ["b"]


def test_late_options_read_as_the_list_that_they_stand_for():
    plain = [Option("stay", "Stay"), *(Option(id, f"Door {id}") for id in "abc")]
    late = doors([])
    assert late == plain and late != plain[1:] and repr(late) == repr(plain)
    assert late[1:3] == plain[1:3] and list(reversed(late)) == plain[::-1] and plain[3] in late


def test_a_random_selection_obeys_a_subclass_with_its_own_refusal():
    class NotB(Selection):
        def refusal(self, answer):
            return "Not that one." if "b" in answer else super().refusal(answer)

    request = NotB("doors", 0, "Which?", doors([]))
    assert {id for seed in range(40) for id in random_answer(request, Random(seed))} == {"stay", "a", "c"}
