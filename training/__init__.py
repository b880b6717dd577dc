"""Teaches the shipped networks, by self-play on random designs: python -m training --help.

A round plays about 10,000 positions on 24 random designs, none of them shipped or a benchmark's.
The loop is in `taulinor/bots/practice`; the value network learns by TD(0.85), and the optimiser is
SOAP (Vyas et al., 2024). It uses every core and about 4 GB. One seed gives the same weights with
any `--jobs`, on one kind of computer. Run it again to resume from `training.npz`. To train the
shipped weights further, add `--start taulinor/bots/learned/weights.npz` and a new `--seed`.

The shipped weights are those of commit 49f39ef, widened to today's inputs, and then 1,640 rounds
with `--seed 2 --rate 0.0013`: 205 minutes of one core in all. More of the same hardly helps:
another 5,240 rounds score 50.9% against them (±0.6, "learned", 28,800 duels).

After training, raise "learned" and "search" in `studies/versions.py`, run `python -m tests.golden`
and the benchmarks, and copy the error of a chance into `experiments/chances.py`. A new input is a
line in `bots/learned/inputs.py` and a line that fills it in. Weights are saved by the input's name,
so play is unchanged until you train again; raise `NETWORKS_VERSION` too, since a practice holds its
weights by place. A new effect also goes into `training/cards.py`, and a new kind of action into
`list_options` in `bots/learned/turn.py`.
"""
