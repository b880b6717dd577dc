"""The pictures of a design on their way to somebody else's folder."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from taulinor.board.model import Board
from taulinor.errors import TaulinorError, located, quoted, warn
from taulinor.files.text import decode, opened, require_size, write_file
from taulinor.language import tr
from taulinor.pictures.cropping import BOARD_PIXELS, CARD_PIXELS
from taulinor.pictures.folder import FOLDER, MAX_PICTURE_BYTES, own_pictures
from taulinor.pictures.framing import Framing
from taulinor.pictures.naming import BOARD, board_file, board_stem, card_files, exact_stem
from taulinor.pictures.raster import decoded
from taulinor.pictures.replaced import all_replaced, next_replaced
from taulinor.pictures.stripping import stripped
from taulinor.rules.edits import plain_name
from taulinor.rules.model import RuleSet
from taulinor.words import listed


def pictures_to_send(board: Board, rules: RuleSet, designs: Path) -> dict[str, bytes]:
    """The pictures that this board and these cards wear, without their metadata, and their
    framings. Each is named after its card's id or "board", as in "tau-turma.jpg"."""
    files = {}
    for subject, artwork in own_pictures(rules, designs, board).items():
        with located(artwork.label):
            content = artwork.read()
            decoded(content, 64, artwork.path.suffix)
            suffix, content = stripped(content, _svg_pixels(subject))
        files[subject + suffix] = content
        if artwork.framing != Framing():
            files[f"{subject}.toml"] = artwork.framing.to_toml().encode()
    return files


def check_received(name: str, content: bytes) -> None:
    """Refuse a picture or a framing that could not be used."""
    if (suffix := Path(name).suffix.lower()) == ".toml":
        Framing.from_toml(decode(content))
    else:
        require_size(content, MAX_PICTURE_BYTES)
        decoded(content, 64, suffix)


def take_pictures(
    files: Mapping[str, bytes],
    board: Board,
    rules: RuleSet,
    designs: Path,
    own_rules: Iterable[RuleSet] = (),
) -> list[Path]:
    """Put received pictures on the board and cards that came with them, and return the files that
    were added. One that is here already is passed over. Nothing is replaced: a picture whose card
    or board has another, or that fits none, goes to the folder "replaced", with a warning.

    `files` have passed `check_received`. `own_rules` are the rule sets that the folder had
    before, in which a received card's id may be another card's."""
    contents = {Path(Path(name).name): content for name, content in files.items()}
    pictures = [name for name in contents if name.suffix.lower() != ".toml"]
    subjects = card_files(rules, pictures)
    if under := board_file(BOARD, pictures):
        subjects[BOARD] = under
    others = {(key, card.name) for each in own_rules for key, card in each.cards.items()}
    worn, folder = own_pictures(rules, designs, board), designs / FOLDER
    added, set_aside = [], []
    strays = [("", name) for name in pictures if name not in subjects.values()]
    for subject, name in [*subjects.items(), *strays]:
        stem = board_stem(board) if subject == BOARD else subject or plain_name(name.stem)[:60]
        own = worn.get(subject)
        known = [own.path] if own else [] if subject else [*folder.glob(f"{stem}.*")]
        known += all_replaced(folder).get(stem, {}).values()
        if any(_is_same(contents[name], path, subject) for path in known):
            continue
        is_free = bool(subject) and not own
        if card := rules.cards.get(subject):
            names = {other for key, other in others if key == subject}
            if names - {card.name} and not (own and card.name in names):
                stem, is_free = exact_stem(rules, subject), True
        target = folder / f"{stem}{name.suffix.lower()}"
        if not is_free or target.exists():
            target = next_replaced(folder, stem, name.suffix.lower())
            set_aside.append(name.name)
        added.append(write_file(target, contents[name]))
        framing, beside = contents.get(name.with_suffix(".toml")), target.with_suffix(".toml")
        if framing and not beside.exists():
            added.append(write_file(beside, framing))
    if set_aside:
        warn(
            tr(
                "Your own pictures stay in use. These of the pack's are kept in the folder "
                "pictures/replaced: {set_aside}.",
                set_aside=listed(map(quoted, set_aside)),
            )
        )
    return added


def _svg_pixels(subject: str) -> int:
    return BOARD_PIXELS if subject == BOARD else CARD_PIXELS


def _is_same(received: bytes, own: Path, subject: str) -> bool:
    """Whether a received picture is this file, as it is or as it would be sent."""
    with suppress(TaulinorError):  # a damaged file is like no other
        with opened(own) as file:
            content = file.read(MAX_PICTURE_BYTES + 1)
        return content == received or _look(content, subject) == _look(received, subject)
    return False


def _look(content: bytes, subject: str) -> bytes:
    # Of the pixels, since another computer may compress them otherwise.
    image = decoded(stripped(content, _svg_pixels(subject))[1], CARD_PIXELS)
    return hashlib.sha256(image.tobytes()).digest()
