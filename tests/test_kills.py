"""Who kills whom, against the rule book's arithmetic."""

import pytest

from taulinor import load_rules
from taulinor.experiments.kills import flags, hits_to_kill

STANDARD = load_rules()
PLAIN = STANDARD.changed(
    cards={card: {"strength": 2, "health": 3, "shield": 0} for card in STANDARD.cards}
)


def sentences(**cards):
    changes = {card.replace("_", "-"): numbers for card, numbers in cards.items()}
    return [(flag.sentence, flag.grave) for flag in flags(PLAIN.changed(cards=changes))]


@pytest.mark.parametrize(
    ("death", "shield", "attacker", "hits"),
    [
        ("exceed", 0, "tau-macil", 3),
        ("reach", 0, "tau-macil", 2),
        ("exceed", 1, "tau-macil", 5),
        ("exceed", 2, "tau-macil", None),
        ("reach", 9, "oron-macil", 4),  # Pierce
    ],
)
def test_strength_two_against_health_four(death, shield, attacker, hits):
    victim = {"smau-dnag": {"health": 4, "shield": shield}}
    rules = PLAIN.changed(settings={"death": death}, cards=victim)
    assert hits_to_kill(rules)[attacker, "smau-dnag"] == hits


def test_cooperation_helps_only_its_own_nation_and_nobody_helps_itself():
    rules = PLAIN.changed(cards={"arz-bolga": {"copies": 1}, "tau-macil": {"health": 2}})
    alone, helped = hits_to_kill(rules), hits_to_kill(rules, helped=True)
    assert (alone["arz-dorjar", "tau-macil"], helped["arz-dorjar", "tau-macil"]) == (2, 1)
    assert (alone["tau-macil", "arz-dorjar"], helped["tau-macil", "arz-dorjar"]) == (2, 4)
    assert helped["arz-bolga", "tau-macil"] == helped["smau-dnag", "tau-macil"] == 2
    assert ("tau-macil", "tau-turma") not in alone


def test_the_first_playtests_dnag_is_flagged():
    assert sentences() == []
    assert sentences(smau_dnag={"shield": 2}) == [
        ("Smau gyd Dnag is unkillable: no Tauredar card can hurt it.", True),
        ("No Arzahag card can hurt Smau gyd Dnag without a friend's help.", False),
    ]
    assert sentences(oron_quinga={"shield": 3}) == [
        ("Oron di Quinga is unkillable: no card can hurt it.", True)
    ]


def test_a_card_that_is_not_in_the_deck_kills_nobody():
    found = sentences(oron_quinga={"shield": 3}, tau_turma={"strength": 9, "copies": 0})
    assert found[0] == ("Oron di Quinga is unkillable: no card can hurt it.", True)
    assert found[1] == ("Tau di Turma has no copies, so it is never played.", False)


def test_the_harmless_are_useless_unless_they_support_or_pierce():
    weak = {"strength": 0}
    assert sentences(tau_macil=weak, smau_dnag=weak, oron_macil=weak) == [
        ("Tau di Macil is useless in a fight: it can hurt no enemy.", True),
        ("Smau gyd Dnag only supports others: it can hurt no enemy.", False),
    ]
