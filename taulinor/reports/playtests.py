"""The playtests for people: each verdict in a sentence, on a scale, and in numbers."""

import re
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
from taulinor.language import Message, numeral, shipped_text, tr
from taulinor.reports.figures import change
from taulinor.rules.parts import key_words
from taulinor.studies.summary import percent, with_interval
from taulinor.words import bot_label, capitalised, listed

_CURES = {
    claims.CURED: Message("His change cures {it}"),
    claims.EASED: Message("His change eases {it}, but does not cure it"),
    claims.PERHAPS_CURED: Message("His change eases {it}, and may cure it"),
    claims.NOT_CURED: Message("His change does not cure {it}"),
    claims.WORSE: Message("His change makes {it} worse"),
    claims.OVERSHOT: Message("His change tips {it} the other way"),
    claims.NOTHING_TO_CURE: Message("By our limits, his change has nothing to cure"),
    claims.FINE_AFTER: Message("After his change it is fine"),
    claims.UNCLEAR: Message("What his change does is too close to call"),
}
_YES = (claims.REPRODUCES, claims.FINE, claims.CURED, claims.FINE_AFTER)
_NO = (claims.ABSENT, claims.AMISS, claims.NOT_CURED, claims.WORSE, claims.OVERSHOT, claims.EASED)
_THE_PROBLEM, _IT = Message("the problem", "object"), Message("it", "the problem")
_STYLES = dict.fromkeys(_YES, "tl-holds") | dict.fromkeys(_NO, "tl-depends")
_COLUMNS = (
    Message("Test"),
    Message("Claim"),
    Message("Limits"),
    Message("Result"),
    Message("Verdict"),
    Message("After his change"),
    Message("Cure"),
    Message("Bot"),
)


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
        tr("From the author: {his}", his=shipped_text(version.his)),
        tr(
            "Our reconstruction: the board, and the card numbers without a star. {ours}",
            ours=shipped_text(version.ours),
        ),
    )
    numbers = ("cost", "strength", "health", "shield")
    rows = [(tr("Card"), *(capitalised(key_words(key)) for key in numbers), tr("Ability"))] + [
        (
            card.name,
            *(
                ("" if card.source(key) == "provisional" else "★ ") + str(getattr(card, key))
                for key in numbers
            ),
            ", ".join(shipped_text(ability.name) for ability in rules.abilities_of(card_id)),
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
    key = tr("● as he played it, ○ after his change, on the same seeds. ") if has_after else ""
    markup = (
        paragraph(lead, "tl-lead")
        + html(_claim_markup(verdict, trial.bot) for verdict in verdicts)
        + paragraph(
            tr(
                "{key}The green band is what we count as fine. {basis}",
                key=key,
                basis=_basis(trial),
            ),
            "tl-soft",
        )
        + paragraph(caution, "tl-caveat")
    )
    lines = (
        f"{v.claim.name}: {tr(v.finding)}. {_sentence(v)} {_numbers(v, trial.bot)}"
        for v in verdicts
    )
    return Page(markup, "\n".join([lead, *lines, _basis(trial), str(caution)]))


def summary_page(trials: Sequence[Trial]) -> Page:
    """Every verdict in one table. Its plain text is Markdown."""
    judged = [(trial, verdict) for trial in trials for verdict in trial.verdicts()]
    rows = [tuple(map(str, _COLUMNS))] + [
        (
            re.sub(r"^\D+(?=\d)", "", str(trial.chapter.title)),
            *(str(each.claim.name), _limits(each), _figure(each.before), tr(each.finding)),
            *(_figure(each.after) if each.after else "", tr(each.cure), trial.bot),
        )
        for trial, each in judged
    ]
    lead = tr(
        "In all: {headline}",
        headline=_headline([verdict for _, verdict in judged if verdict.claim.found]),
    )
    basis = tr(
        "{basis} The board and most card numbers are ours, and we tuned the cards to be even, so "
        "evenness is no evidence for the author.",
        basis=_basis(trials[0]),
    )
    table = [f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(_COLUMNS), *rows[1:])]
    markup = paragraph(lead, "tl-lead") + controls.table(rows) + paragraph(basis, "tl-caveat")
    return Page(markup, "\n".join([lead, "", *table, "", basis]))


def _headline(verdicts: Sequence[Verdict]) -> str:
    unclear = sum(each.finding == claims.UNCLEAR for each in verdicts)
    doubt = tr(" {are:# is|# are} too close to call.", are=unclear) if unclear else ""
    if not verdicts[0].claim.found:
        amiss = [str(each.claim.name) for each in verdicts if each.finding == claims.AMISS]
        if amiss:
            return tr(
                "our limits are missed by {amiss}.{doubt}", amiss="; ".join(amiss), doubt=doubt
            )
        return (
            tr("no figure is clearly outside our limits.{doubt}", doubt=doubt)
            if doubt
            else tr("all is within our limits.")
        )
    seen = [each for each in verdicts if each.finding == claims.REPRODUCES]
    sentence = tr(
        "the bots reproduce {seen} of {claims:# claim|# claims}.",
        seen=len(seen),
        claims=len(verdicts),
    )
    sentence = (
        sentence
        if seen
        else tr("the bots reproduce none of {claims:# claim|# claims}.", claims=len(verdicts))
    )
    sentence += doubt
    if cures := [each.cure for each in seen if each.cure]:
        cured = cures.count(claims.CURED)
        if len(cures) == 1:
            return f"{sentence} {_CURES[cures[0]](it=_THE_PROBLEM)}."
        sentence += " " + (
            tr(
                "His changes cure {cured} of the {problems} problems that they meet.",
                cured=cured,
                problems=len(cures),
            )
            if cured
            else tr(
                "His changes cure none of the {problems} problems that they meet.",
                problems=len(cures),
            )
        )
    return sentence


def _basis(trial: Trial) -> str:
    changed = listed(f"{key} = {value}" for key, value in trial.settings.items())
    return tr("Brackets hold 95% intervals.") + (
        tr(" Every version has {changed}.", changed=changed) if changed else ""
    )


def _claim_markup(verdict: Verdict, bot: str) -> Markup:
    marks = (
        words(tr(mark), f"tl-mark {_STYLES.get(mark, '')}")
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
    sentence = tr("No game came to this.")
    if before.games:
        sentence = verdict.claim.says(share=numeral(before.value, ".0%")) + "."
    if after and after.games:
        sentence += " " + tr(
            "{cure}: the figure is then {after:.0%}.",
            cure=_CURES[verdict.cure](it=_IT),
            after=after.value,
        )
    return sentence


def _numbers(verdict: Verdict, bot: str) -> str:
    parts = [_figure(verdict.before)]
    if verdict.after:
        parts.append(tr("then {figure}", figure=_figure(verdict.after)))
    if verdict.change:
        possible = {key: min(max(x, -1), 1) for key, x in verdict.change.columns("change").items()}
        parts.append(tr("paired change {change}", change=change(possible, "change")))
    return tr(
        "{parts}. Fine: {limits}. The {bot} bot.",
        parts="; ".join(parts),
        limits=_limits(verdict),
        bot=bot_label(bot),
    )


def _figure(share: Share) -> str:
    games = tr("{games:# game|# games}", games=share.games)
    return f"{with_interval(share._asdict(), 'value')}, {games}" if share.games else games


def _limits(verdict: Verdict) -> str:
    least, most = verdict.claim.limits
    return (
        f"{100 * least:.0f}–{percent(most)}"
        if least
        else tr("up to {percent}", percent=percent(most))
    )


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
        marks += f'<text x="{across(tick)}" y="46">{numeral(tick, ".0%")}</text>'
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
