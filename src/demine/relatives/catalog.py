"""The related games by name. This module is light: a game's rules load only when it is played."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Listing:
    name: str
    title: str
    blurb: str
    credit: str
    rules: str | None
    """Where its `Relative` is, as `module:Class`. None for a world that all players share."""


_LISTINGS = (
    Listing(
        "rlogic",
        "Crossing",
        "Walk from corner to corner with a detector, and nothing but your memory for a map.",
        "After Relentless Logic (DOS, 1985)",
        "demine.relatives.rlogic:Crossing",
    ),
    Listing(
        "mined-out",
        "Behind the Fence",
        "Nine fenced fields, ducklings to rescue, and a beetle on your trail.",
        "After Mined-Out (Ian Andrew, Quicksilva, 1983)",
        "demine.relatives.mined_out:BehindTheFence",
    ),
    Listing(
        "cube",
        "Scaffold",
        "No clues at all. Place your bet, and climb to the far corner.",
        "After Cube (Jerimac Ratliff, in BASIC Computer Games, 1978)",
        "demine.relatives.cube:Scaffold",
    ),
    Listing(
        "moles",
        "Lawn Patrol",
        "Drive the lawn and catch every mole, by logic alone or against the clock.",
        "After Mole Control (Remode, 2010)",
        "demine.relatives.moles:LawnPatrol",
    ),
    Listing(
        "tentaizu",
        "Star Chart",
        "All the numbers are shown from the start. Work out where the stars are.",
        "After the pencil puzzle Tentaizu",
        "demine.relatives.tentaizu:StarChart",
    ),
    Listing(
        "flip",
        "Fortune Cards",
        "Turn over the twos and threes, miss the bombs, and know when to stop.",
        "After Voltorb Flip (Pokémon HeartGold and SoulSilver)",
        "demine.relatives.flip:FortuneCards",
    ),
    Listing(
        "vines",
        "Seedbed",
        "One endless field for everyone on this server. Flag the seeds before the rabbits come.",
        "After Vinesweeper (RuneScape, Jagex, 2008)",
        None,
    ),
)
OWN_FIELD_BLURB = "An endless field of your own. Flag the seeds before the rabbits come."
"""Seedbed's, where nobody else can join."""
CATALOG = {listing.name: listing for listing in _LISTINGS}
