"""The bots that play by two small networks, which `training/` taught by self-play.

The policy network scores the options of each decision in a turn; the value network gives each
side's chance of winning. See docs/bots.md.
"""
