"""Cards in spreadsheets, as people really save them."""

import csv
import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings, strategies as st

from taulinor import TaulinorError, load_rules
from taulinor.errors import collected_warnings
from taulinor.files.sheets import read_sheets, workbook_bytes
from taulinor.rules import edits
from taulinor.storage.cards.card_sheet import cards_from, read_cards, sheet_bytes, write_cards

INPUTS = Path(__file__).parent / "inputs"
RULES = load_rules()
HEADER = "name,nation,copies,cost,strength,health,shield\n"
CLEAN = HEADER + "Smau gyd Bolg'a,Smaudim,9,1,7,8,0\nKrál hor,Smaudim,1,5,3,4,2\n"
CZECH = """Karty Smaudimů, verze 3;;;;;;;
;;;;;;;
ŠTÍT;Životy;sila;Cena (zlato);Počet;Národ; Název ;Poznámka
0;8,0;7,00;1;9;smaudim;Smau gyd Bolg’a;silný, ale pomalý

2;4;3;5;1;SMAUDIM;Král hor;
;;;;10;;Celkem;
"""


def workbook(rows, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes that are not cards"])
    sheet = book.create_sheet("Karty")
    for row in rows:
        sheet.append(row)
    change(sheet)
    book.save(file)
    return file.getvalue()


def refusal(data):
    with pytest.raises(TaulinorError) as error:
        cards_from(data.encode() if isinstance(data, str) else data, RULES)
    return str(error.value)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(list(RULES.cards)), st.integers(0, 9), min_size=1))
def test_a_sheet_of_prices_changes_those_prices_and_nothing_else(prices):
    rows = "".join(f"{RULES.cards[key].name},{cost}\n" for key, cost in prices.items())
    with collected_warnings() as told:
        rules = cards_from(f"name,cost\n{rows}".encode(), RULES)
    assert rules.cards == RULES.changed(cards={k: {"cost": n} for k, n in prices.items()}).cards
    assert not told


def test_a_new_card_joins_its_nations_deck():
    with collected_warnings() as told:
        rules = read_cards(INPUTS / "card-text.csv")
    assert rules.deck("Tauredar") == RULES.deck("Tauredar") + ("t1",) * 15
    assert rules.cards["t1"].text == "Hides among the trees." and not told


def test_an_id_of_the_designers_own_does_not_double_a_card():
    rules = cards_from(b"id,name,cost\nT-01,Tau di Turma,9", RULES)
    assert rules == RULES.changed(cards={"tau-turma": {"cost": 9}})
    twin = "id," + HEADER + "t2,Tau di Turma,Tauredar,1,9,1,1,0\n"
    twin += "tau-turma,Tau di Turma,Tauredar,6,4,2,1,0"
    assert list(cards_from(twin.encode(), RULES).cards) == [*RULES.cards, "t2"]


def test_a_sheet_needs_no_column_of_numbers():
    texts = {"tau-turma": "Shoots first.", "tau-macil": "Holds the line.", "tau-quinga": "Waits."}
    expected = RULES.changed(cards={key: {"text": text} for key, text in texts.items()})
    assert read_cards(INPUTS / "few-columns.csv") == expected


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("Název;Popis\nTau di Macil;Drží.", {"text": "Drží."}),
        ("Card\tRules text\nTau di Macil\tHolds, and waits.", {"text": "Holds, and waits."}),
        ("name,ranged\nTau di Macil,yes", {"ranged": True}),
        ("name,abilities\nTau di Macil,Taunt", {"abilities": ["taunt"]}),
        ("id,name\ntau-macil,Guard", {"name": "Guard"}),
        ("id,name,text,HP\ntau-macil,Warrior,Heal,1", {"name": "Warrior", "text": "Heal"}),
    ],
)
def test_any_two_columns_will_do(text, change):
    assert cards_from(text.encode(), RULES) == RULES.changed(cards={"tau-macil": change})


def test_an_effect_that_names_an_ability_is_told_to_be_only_text():
    with pytest.warns(UserWarning, match='row 2: "Taunt" was read as text'):
        cards_from(b"name,effect\nTau di Macil,Taunt", RULES)


def test_hidden_rows_and_columns_are_named():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.row_dimensions[9].hidden = True
        sheet.column_dimensions.group("F", "K", hidden=True)

    with collected_warnings() as told:
        rules = cards_from(workbook(csv.reader(CLEAN.splitlines()), hide), RULES)
    assert rules == cards_from(CLEAN.encode(), RULES)
    hidden = [message.partition(" hidden")[0] for message in told if " hidden" in message]
    assert hidden == ['sheet "Karty": row 3 is', 'sheet "Karty": columns F and G are']


@pytest.mark.parametrize(
    ("stored", "meant"),
    [
        ("One._x000D_\n_x000D_\nTwo._x000D_", "One.\n\nTwo."),
        ("_x005F_x000D_", "_x000D_"),
        ("_xD83D__xDE00_", "😀"),
    ],
)
def test_a_workbooks_escapes_are_read_and_written(stored, meant):
    assert read_sheets(workbook([[stored]]), len)[1][0].text(0) == meant
    assert read_sheets(workbook_bytes("Cards", [[meant]]), len)[0][0].text(0) == meant


def test_on_request_a_nation_in_the_sheet_keeps_only_its_cards_there():
    with pytest.warns(UserWarning, match="removes Smau gyd Dnag and Smau gyd Dorjar"):
        rules = cards_from(CLEAN.encode(), RULES, remove_missing=True)
    assert rules.deck("Smaudim") == ("smau-bolga",) * 9 + ("kral-hor",)
    king = rules.cards["kral-hor"]
    assert (king.name, king.cost, king.strength, king.health, king.shield) == (
        "Král hor",
        5,
        3,
        4,
        2,
    )
    assert rules.cards["smau-bolga"].strength == 7
    assert rules.cards["tau-turma"] == RULES.cards["tau-turma"]


@pytest.mark.parametrize(
    "data",
    [
        CZECH.encode("cp1250"),
        CZECH.replace("\n", "\r\n").encode("utf-8-sig"),
        CZECH.replace(";", "\t").encode("utf-16"),
        workbook(csv.reader(CZECH.splitlines(), delimiter=";")),
        ("sep=,\n" + CLEAN.replace(",7,", ',"7,0",') + "* a footnote\n").encode(),
        CZECH.replace("7,00", "7,00E+00").encode(),
    ],
    ids=["windows-1250", "marked", "tabs", "xlsx", "quoted", "scientific"],
)
def test_an_untidy_sheet_reads_like_a_clean_one(data):
    assert cards_from(data, RULES) == cards_from(CLEAN.encode(), RULES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CZECH.replace("7,00", "7,5"),
            'cell C4 (strength): must be a whole number from 0 to 99, not "7,5"',
        ),
        (CZECH.replace("7,00", "7,000"), "cell C4"),
        (CZECH.replace("7,00", ""), "cell C4 (strength): this is empty"),
        (
            CZECH.replace("SMAUDIM", "Smaudin"),
            'cell F6 (nation): there is no nation "Smaudin". Did',
        ),
        (CZECH.replace("SMAUDIM", ""), 'cell F6: "Král hor" is a new card, so it needs its nation'),
        (CZECH.replace("Král hor", ""), "cell G6: a name is missing"),
        (
            CZECH.replace("Král hor", "smau gyd bolga"),
            'cell G6: the card "smau-bolga" is also in row 4',
        ),
        (CZECH.replace("Poznámka", "cost"), "cell H3: cost is already given in cell D3"),
        (CLEAN.replace("strength", "strenght"), 'cell E1: the heading "strenght" is not known'),
        (CZECH.replace("ŠTÍT", "Štýt"), 'cell A3: the heading "Štýt" is not known'),
        (CLEAN.replace(",7,", ",7,0,"), "cell H2: the row is longer than its header"),
        (CLEAN.replace("Král", '"Král'), "row 3: a quotation mark"),
        ("name,cost,ranged\nTau di Turma,1,maybe", "cell C2 (ranged): must be yes or no"),
        (
            "name,cost,ability\nTau di Turma,1,Cooperation",
            'cell C2 (abilities): "Cooperation" could',
        ),
        (
            "name,copies\nTau di Turma,0\nTau di Macil,0\nTau di Quinga,0",
            "Tauredar: its deck is empty",
        ),
        ("a,b\n1,2", "no cards were found"),
        ("", "no cards were found"),
    ],
    ids=range(17),
)
def test_an_error_names_the_cell(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("value", ["=1+1", datetime.date(2024, 2, 1), 1.5, "#REF!", True])
def test_a_workbook_cell_that_is_no_whole_number_is_not_taken_for_one(value):
    rows = [["name", "shield"], ["Tau di Turma", value]]
    assert 'sheet "Karty", cell B2 (shield): must be' in refusal(workbook(rows))


def test_oversized_and_damaged_files_are_refused():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 20_000_000)
    assert "4 MB once unpacked" in refusal(bomb.getvalue())
    assert "the limit is 1 MB" in refusal(CLEAN + " " * 1_000_000)
    assert "the limit is 2,000" in refusal(CLEAN + "note\n" * 2_000)
    assert "the limit is 2,000" in refusal(workbook([[1]] * 2_001))
    many = "".join(f"Card {number},Smaudim,0,1,1,1,0\n" for number in range(121))
    assert "row 122: too many cards" in refusal(HEADER + many)
    assert "not a workbook" in refusal(workbook([])[:-200])


def test_a_number_typed_over_the_authors_is_no_longer_his():
    exported = sheet_bytes(RULES.changed(cards={"smau-dnag": {"health": 7}}), ".csv").decode()
    assert exported.count(",2,7,1,") == 1
    card = cards_from(exported.replace(",2,7,1,", ",2,7,4,").encode(), RULES).cards["smau-dnag"]
    assert (card.shield, card.source("shield"), card.source("strength")) == (
        4,
        "provisional",
        "stated",
    )


@pytest.mark.slow
@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    name=st.text("=+-@'\",; a’ř1#", min_size=1, max_size=8).filter(str.strip)
    | st.sampled_from(["=HYPERLINK(A1)", "'=1", "#N/A", "007", "Total", "cost"]),
    lang=st.sampled_from(["en", "cs"]),
)
def test_any_name_stays_text_and_comes_back_exactly(name, lang):
    base = edits.with_nation(RULES, "@Trolls")
    rules = edits.with_new_card(edits.without_card(base, "tau-macil"), "Smaudim", "leader")
    leader = {"name": name, "ranged": True, "abilities": ["pierce", "cooperation-shield"]}
    rules = rules.changed(cards={"smaudim-leader": leader})
    text, book = (sheet_bytes(rules, suffix, lang) for suffix in (".csv", ".xlsx"))
    for data in (text, book):
        assert cards_from(data, base, remove_missing=True) == rules
    for separator in ",;":
        rows = csv.reader(text.decode().splitlines(), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]
    cells = openpyxl.load_workbook(io.BytesIO(book)).active["B"]
    assert {cell.data_type for cell in cells} == {"s"}


def test_files_are_named_in_errors_and_never_overwritten(tmp_path):
    path = write_cards(RULES, tmp_path / "Karty.XLSX")
    assert read_cards(path) == RULES
    with pytest.raises(TaulinorError, match="already exists"):
        write_cards(RULES, path)
    with pytest.raises(TaulinorError, match=r"must end in \.csv or \.xlsx"):
        write_cards(RULES, tmp_path / "cards.pdf")
    with pytest.raises(TaulinorError, match=r"gone\.csv: there is no such file"):
        read_cards(tmp_path / "gone.csv")
