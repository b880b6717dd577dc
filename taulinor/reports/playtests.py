"""The playtests for people: each verdict in a sentence, on a scale, and in numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from taulinor.draw import controls
from taulinor.draw.board import board_svg
from taulinor.draw.controls import element, html, paragraph, words
from taulinor.experiments.playtests import claims
from taulinor.experiments.playtests.claims import Share, Verdict
from taulinor.experiments.playtests.trial import Trial
from taulinor.experiments.playtests.versions import Version
from taulinor.reports.figures import change
from taulinor.studies.summary import percent, with_interval
from taulinor.words import bot_label, counted, listed

_CURES = {
    claims.CURED: "His change cures {}",
    claims.EASED: "His change eases {}, but does not cure it",
    claims.PERHAPS_CURED: "His change eases {}, and may cure it",
    claims.NOT_CURED: "His change does not cure {}",
    claims.WORSE: "His change makes {} worse",
    claims.OVERSHOT: "His change tips {} the other way",
    claims.NOTHING_TO_CURE: "By our limits, his change has nothing to cure",
    claims.FINE_AFTER: "After his change it is fine",
    claims.UNCLEAR: "What his change does is too close to call",
}
_YES = (claims.REPRODUCES, claims.FINE, claims.CURED, claims.FINE_AFTER)
_NO = (claims.ABSENT, claims.AMISS, claims.NOT_CURED, claims.WORSE, claims.OVERSHOT, claims.EASED)
_STYLES = dict.fromkeys(_YES, "tl-holds") | dict.fromkeys(_NO, "tl-depends")
_COLUMNS = ("Test", "Claim", "Limits", "Result", "Verdict", "After his change", "Cure", "Bot")


@dataclass(frozen=True, repr=False)
class Page:
    """Markup for a notebook, and the same in plain text for `print`."""

    markup: Markup
    text: str

    def _repr_html_(self) -> str:
        sheet = element("style", controls.STYLE_SHEET)
        return sheet + element("div", self.markup, "tl-widget tl-playtests")

    def __repr__(self) -> str:
        return self.text


def version_page(version: Version) -> Page:
    """The board and the cards of a version, and which parts of it are ours."""
    rules = version.rules
    sentences = (
        f"From the author: {version.his}",
        f"Our reconstruction: the board, and the card numbers without a star. {version.ours}",
    )
    numbers = ("cost", "strength", "health", "shield")
    rows = [("Card", *map(str.capitalize, numbers), "Ability")] + [
        (
            card.name,
            *(
                ("" if card.source(key) == "provisional" else "★ ") + str(getattr(card, key))
                for key in numbers
            ),
            ", ".join(ability.name for ability in rules.abilities_of(card_id)),
        )
        for card_id, card in rules.cards.items()
    ]
    beside = element("div", board_svg(version.board) + controls.table(rows), "tl-version-shown")
    return Page(html(map(paragraph, sentences)) + beside, "\n".join(sentences))


def trial_page(trial: Trial) -> Page:
    """One chapter's verdicts."""
    verdicts, caution = trial.verdicts(), trial.chapter.caution
    lead = f"{trial.chapter.title}: {_headline(verdicts)}"
    has_after = any(verdict.after for verdict in verdicts)
    key = "● as he played it, ○ after his change, on the same seeds. " if has_after else ""
    markup = (
        paragraph(lead, "tl-lead")
        + html(_claim_markup(verdict, trial.bot) for verdict in verdicts)
        + paragraph(f"{key}The green band is what we count as fine. {_basis(trial)}", "tl-soft")
        + paragraph(caution, "tl-caveat")
    )
    lines = (
        f"{v.claim.name}: {v.finding}. {_sentence(v)} {_numbers(v, trial.bot)}" for v in verdicts
    )
    return Page(markup, "\n".join([lead, *lines, _basis(trial), caution]))


def summary_page(trials: Sequence[Trial]) -> Page:
    """Every verdict in one table. Its plain text is Markdown."""
    judged = [(trial, verdict) for trial in trials for verdict in trial.verdicts()]
    rows = [_COLUMNS] + [
        (
            trial.chapter.title.removeprefix("Playtests ").removeprefix("Playtest "),
            *(each.claim.name, _limits(each), _figure(each.before), each.finding),
            *(_figure(each.after) if each.after else "", each.cure, trial.bot),
        )
        for trial, each in judged
    ]
    lead = f"In all: {_headline([verdict for _, verdict in judged if verdict.claim.found])}"
    basis = (
        f"{_basis(trials[0])} The board and most card numbers "
        "are ours, and we tuned the cards to be even, so evenness is no evidence for the author."
    )
    table = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(_COLUMNS), *rows[1:])]
    markup = paragraph(lead, "tl-lead") + controls.table(rows) + paragraph(basis, "tl-caveat")
    return Page(markup, "\n".join([lead, "", *table, "", basis]))


def _headline(verdicts: Sequence[Verdict]) -> str:
    unclear = sum(each.finding == claims.UNCLEAR for each in verdicts)
    doubt = f" {counted(unclear, 'is', 'are')} too close to call." if unclear else ""
    if not verdicts[0].claim.found:
        amiss = [each.claim.name for each in verdicts if each.finding == claims.AMISS]
        if amiss:
            return f"our limits are missed by {'; '.join(amiss)}.{doubt}"
        return (
            f"no figure is clearly outside our limits.{doubt}"
            if doubt
            else "all is within our limits."
        )
    seen = [each for each in verdicts if each.finding == claims.REPRODUCES]
    sentence = (
        f"the bots reproduce {len(seen) or 'none'} of {counted(len(verdicts), 'claim')}.{doubt}"
    )
    if cures := [each.cure for each in seen if each.cure]:
        cured = cures.count(claims.CURED)
        if len(cures) == 1:
            return f"{sentence} {_CURES[cures[0]].format('the problem')}."
        sentence += (
            f" His changes cure {cured or 'none'} of the {len(cures)} problems that they meet."
        )
    return sentence


def _basis(trial: Trial) -> str:
    changed = listed(f"{key} = {value}" for key, value in trial.settings.items())
    return "Brackets hold 95% intervals." + (f" Every version has {changed}." if changed else "")


def _claim_markup(verdict: Verdict, bot: str) -> Markup:
    marks = (
        words(mark, f"tl-mark {_STYLES.get(mark, '')}")
        for mark in (verdict.finding, verdict.cure)
        if mark
    )
    told = controls.line(words(verdict.claim.name, "tl-lead"), *marks) + paragraph(
        _sentence(verdict)
    )
    numbers = paragraph(_numbers(verdict, bot), "tl-soft")
    return element("div", element("div", told) + _scale(verdict) + numbers, "tl-claim")


def _sentence(verdict: Verdict) -> str:
    before, after = verdict.before, verdict.after
    sentence = "No game came to this."
    if before.games:
        sentence = verdict.claim.says.format(f"{before.value:.0%}") + "."
    if after and after.games:
        sentence += f" {_CURES[verdict.cure].format('it')}: the figure is then {after.value:.0%}."
    return sentence


def _numbers(verdict: Verdict, bot: str) -> str:
    parts = [_figure(verdict.before)]
    if verdict.after:
        parts.append(f"then {_figure(verdict.after)}")
    if verdict.change:
        possible = {key: min(max(x, -1), 1) for key, x in verdict.change.columns("change").items()}
        parts.append(f"paired change {change(possible, 'change')}")
    return f"{'; '.join(parts)}. Fine: {_limits(verdict)}. The {bot_label(bot)} bot."


def _figure(share: Share) -> str:
    games = counted(share.games, "game")
    return f"{with_interval(share._asdict(), 'value')}, {games}" if share.games else games


def _limits(verdict: Verdict) -> str:
    least, most = verdict.claim.limits
    return f"{100 * least:.0f}–{percent(most)}" if least else f"up to {percent(most)}"


def _scale(verdict: Verdict) -> Markup:
    """From 0 to 100%, with the limits as a band and each figure as a dot on its interval."""

    def across(share: float) -> float:
        return round(16 + 280 * share, 1)

    least, most = map(across, verdict.claim.limits)
    marks = (
        f'<rect x="{least}" width="{most - least:.1f}" height="34" fill="#6aa84f" opacity=".3"/>'
    )
    marks += '<path d="M16,34H296" stroke="#888"/>'
    for tick in (0, 0.25, 0.5, 0.75, 1):
        marks += f'<text x="{across(tick)}" y="46">{tick:.0%}</text>'
    dots = [
        (verdict.before, 10 if verdict.after else 17, "currentColor"),
        (verdict.after, 24, "var(--paper)"),
    ]
    for share, y, fill in dots:
        if share and share.games:
            marks += (
                f'<path d="M{across(share.low)},{y}H{across(share.high)}" stroke="currentColor" '
                f'stroke-width="2"/><circle cx="{across(share.value)}" cy="{y}" r="4.5" '
                f'style="fill:{fill}" stroke="currentColor" stroke-width="1.5"/>'
            )
    return element(
        "svg", Markup(marks), viewBox="0 0 312 48", role="img", aria_label=_sentence(verdict)
    )
