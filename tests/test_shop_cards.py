"""Each card alone, as a print-on-demand shop asks for it."""

import zipfile

import pytest
from PIL import Image

import taulinor


@pytest.mark.slow
def test_each_card_has_its_edge_carried_three_millimetres_past_the_cut(tmp_path):
    rules = taulinor.load_rules().changed(cards={"tau-macil": {"copies": 0}})
    with zipfile.ZipFile(taulinor.export_pictures("duel", tmp_path / "a.zip", rules)) as archive:
        names = {name for name in archive.namelist() if name.startswith("cards/")}
        faces = {f"cards/{key}.png" for key in rules.cards if key != "tau-macil"}
        assert names == faces | {f"cards/backs/{key}.png" for key in rules.nations}
        for name in names:
            card = Image.open(archive.open(name))
            assert card.size == (815, 1110) and round(card.info["dpi"][0]) == 300  # 69 × 94 mm
            just_inside = card.getpixel((40, 555))
            assert card.getpixel((0, 555)) == card.getpixel((814, 1109)) == just_inside
            assert (just_inside == (255, 255, 255)) == ("backs" in name)
        assert "cards/tau-turma.png: 6 " in archive.read("README.txt").decode()
