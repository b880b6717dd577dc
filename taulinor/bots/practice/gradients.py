"""The two networks over whole batches, with their losses and gradients."""

import numpy as np

from taulinor.bots.learned.networks import Arrays
from taulinor.bots.practice.batches import PolicyBatch, ValueBatch
from taulinor.bots.practice.experience import Floats

_GREATEST_LOSS = 12.0  # in merit; a worse blunder counts as this, lest it learn only blunders
_COVERAGE = 0.7  # the weight of giving every good option its due, beside that of choosing well


def value_gradients(weights: Arrays, batch: ValueBatch) -> tuple[float, Arrays]:
    """The mean cross-entropy, and its gradients."""
    warriors = _relu(batch.warriors @ weights["value_warrior"] + weights["value_warrior_bias"])
    armies = batch.armies @ warriors
    facing = batch.rivals @ batch.seats
    seats = batch.seats @ weights["value_seat"] + armies @ weights["value_army"]
    seats += facing @ weights["value_facing"]
    seats = _relu(seats + weights["value_seat_bias"])
    partnered = np.diff(batch.partners.indptr) > 0  # few seats are, so the others are skipped
    pairs = batch.partners[partnered]
    rivals, partners = batch.rivals @ seats, pairs @ seats
    top = seats @ weights["value_own"] + rivals @ weights["value_rivals"]
    top[partnered] += partners @ weights["value_partner"]
    top = _relu(top + weights["value_bias"])
    scores = np.bincount(batch.sides, top @ weights["value_out"], batch.targets.size)
    scores = np.where(batch.targets > 0, scores.reshape(batch.targets.shape), -1e4)
    log_chances = _log_softmax(scores.astype(top.dtype))
    chances = np.exp(log_chances)
    loss = -(batch.targets * log_chances).sum() / len(chances)

    at_score = (chances - batch.targets).ravel()[batch.sides] / len(chances)
    at_top = at_score[:, None] * weights["value_out"] * (top > 0)
    at_seats = at_top @ weights["value_own"].T
    at_seats += batch.rivals.T @ (at_top @ weights["value_rivals"].T)
    at_seats += pairs.T @ (at_top[partnered] @ weights["value_partner"].T)
    at_seats *= seats > 0
    at_warriors = (batch.armies.T @ (at_seats @ weights["value_army"].T)) * (warriors > 0)
    gradients = {
        "value_out": at_score @ top,
        "value_bias": at_top.sum(axis=0),
        "value_own": seats.T @ at_top,
        "value_rivals": rivals.T @ at_top,
        "value_partner": partners.T @ at_top[partnered],
        "value_seat": batch.seats.T @ at_seats,
        "value_facing": facing.T @ at_seats,
        "value_seat_bias": at_seats.sum(axis=0),
        "value_army": armies.T @ at_seats,
        "value_warrior": batch.warriors.T @ at_warriors,
        "value_warrior_bias": at_warriors.sum(axis=0),
    }
    return float(loss), gradients


def policy_gradients(weights: Arrays, batch: PolicyBatch) -> tuple[float, Arrays]:
    """The mean loss, and its gradients.

    The loss is the divergence between the softmax of the scores and that of the merits, taken both
    ways: one rewards choosing well, the other keeps every good option in sight of a search."""
    turns = batch.own @ weights["policy_own"] + batch.rivals @ weights["policy_rivals"]
    turns += batch.partner @ weights["policy_partner"] + weights["policy_bias"]
    situation = batch.actors @ weights["policy_actor"]
    situation += batch.positions @ turns
    situation = _relu(situation)
    first = batch.options @ weights["policy_option"]
    first += batch.actor_of @ (
        situation @ weights["policy_situation"] + weights["policy_option_bias"]
    )
    first = _relu(first)
    stress = batch.actor_of @ (situation @ weights["policy_stress"] + weights["policy_out"])
    top = _relu(first @ weights["policy_hidden"] + weights["policy_hidden_bias"])
    missing = np.isnan(batch.merits)
    scores = np.where(missing, -1e4, 0).astype(top.dtype)
    scores[batch.is_scored] = np.einsum("ij,ij->i", top, stress)
    losses = np.minimum(np.nanmax(batch.merits, axis=1)[:, None] - batch.merits, _GREATEST_LOSS)
    log_drawn, log_due = _log_softmax(scores), _log_softmax(np.where(missing, -1e4, -losses))
    drawn, due = np.exp(log_drawn), np.exp(log_due)
    excess = log_drawn - log_due
    divergence = (drawn * excess).sum(axis=1)
    shares = batch.weights / max(len(scores), 1)
    loss = shares @ (divergence - _COVERAGE * (due * excess).sum(axis=1))

    at_scores = drawn * (excess - divergence[:, None]) + _COVERAGE * (drawn - due)
    at_score = (shares[:, None] * at_scores)[batch.is_scored]
    at_top = at_score[:, None] * stress
    at_top *= top > 0
    at_first = at_top @ weights["policy_hidden"].T
    at_first *= first > 0
    at_stress = batch.actor_of.T @ (at_score[:, None] * top)
    at_actors = batch.actor_of.T @ at_first
    at_situation = at_stress @ weights["policy_stress"].T
    at_situation += at_actors @ weights["policy_situation"].T
    at_situation *= situation > 0
    at_turns = batch.positions.T @ at_situation
    gradients = {
        "policy_out": at_stress.sum(axis=0),
        "policy_stress": situation.T @ at_stress,
        "policy_situation": situation.T @ at_actors,
        "policy_option_bias": at_actors.sum(axis=0),
        "policy_hidden": first.T @ at_top,
        "policy_hidden_bias": at_top.sum(axis=0),
        "policy_option": batch.options.T @ at_first,
        "policy_actor": batch.actors.T @ at_situation,
        "policy_own": batch.own.T @ at_turns,
        "policy_rivals": batch.rivals.T @ at_turns,
        "policy_partner": batch.partner.T @ at_turns,
        "policy_bias": at_turns.sum(axis=0),
    }
    return float(loss), gradients


def _relu(units: Floats) -> Floats:
    return np.maximum(units, 0, out=units)


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=1, keepdims=True)
    normalised: Floats = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return normalised
