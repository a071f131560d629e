"""The numbers that steer scripted players, and the named styles."""

from typing import Any

from simcore import Policy, PolicyWeights, weight

# Enough noise to break ties, and too little to outweigh anything else.
TIE_BREAK = 1e-6


class Weights(PolicyWeights):
    recalls_holdings = weight(1, "From 0.5 up, uses what it retained of who holds what", 0, 1)
    recalls_denials = weight(1, "From 0.5 up, uses what it retained of who lacks what", 0, 1)
    whim = weight(0.05, "Largest share of an uncertain ask's rating that is lost at random", 0, 1)
    # An ask is rated at its chance of success times the sum of the worths that apply.
    bird = weight(1, "Worth of being handed any bird")
    bird_points = weight(0, "Worth of each point of a bird asked for")
    housed = weight(0, "Further worth of each point, when the pair could be laid at once")
    habitat = weight(0, "Worth of being handed a habitat that a bird in hand needs")
    shelter = weight(0, "Worth of a habitat, for each point of homeless pairs that nest there")
    prospect = weight(0, "Worth of a habitat, for each point of homeless single birds")
    threat = weight(0, "Worth of being handed a threat that would take an opponent's points")
    protection = weight(0, "Worth of being handed a protection that the player could use")
    remedy = weight(0, "Worth of a protection, for each point under a threat that it cures")
    certainty = weight(0, "Bonus for a wanted card whose holder is known")
    secrecy = weight(0, "Cost, for each point, of giving a species away by an ask that fails")
    hala = weight(0, "Rating of a hala for two main cards")
    hala_side = weight(0, "Added to that for each side card taken instead")
    # Laying a pair.
    new_habitat = weight(0, "Worth of laying a habitat card when there is a choice")
    room = weight(0, "Worth of each free place on the home chosen")
    exposure = weight(0, "Cost of each kind of unplayed threat that could strike the home chosen")
    # Threats and protections are rated in points. Stopping, or not countering, is rated 0.
    leader = weight(0, "Worth of a threat, for each point by which its victim leads the player")
    hold_threat = weight(0, "Worth of keeping a threat for later")
    hold_cure = weight(0, "Worth of keeping a protection that could cure or counter now")
    reopen = weight(0, "Worth of each free place that a habitat's threat blocks")
    guard = weight(0, "Worth of standing a protection, for each point and unplayed threat it stops")
    expand = weight(0, "Worth of adding capacity to a full habitat")
    hold_guard = weight(0, "Worth of keeping a protection that could stand now")


_CASUAL: dict[str, Any] = {
    "recalls_denials": 0, "bird": 1, "habitat": 0.05, "shelter": 0.5, "remedy": 0.1,
    "hala": 0.05, "new_habitat": -1, "guard": 1, "expand": 1, "hold_guard": 0.5,
}  # fmt: skip

_SKILLED: dict[str, Any] = {
    "whim": 0.163, "bird_points": 0.7, "housed": 0.82, "habitat": 0.222, "shelter": 4.051,
    "prospect": 0.146, "threat": 1.655, "protection": 4.081, "remedy": 2.659, "certainty": 4.478,
    "secrecy": 0.41, "hala": 0.357, "hala_side": -0.437, "new_habitat": 0.625, "room": 0.334,
    "exposure": 0.739, "hold_threat": -1.24, "hold_cure": -0.209, "reopen": 3.114, "guard": 0.961,
    "expand": 5.134, "hold_guard": -0.852,
}  # fmt: skip

POLICIES = {
    "casual": Policy(
        "Asks for mates and missing homes, recalls who holds what but not who said no, and plays"
        " threats and protections as they come",
        **_CASUAL,
    ),
    "skilled": Policy(
        "Counts cards from all it retained of the asks, and weighs every play; tuned by self-play",
        **_SKILLED,
    ),
    "attentive": Policy(
        "As casual, but remembers asks in full, refusals included",
        **_CASUAL | {"recalls_denials": 1},
    ),
    "forgetful": Policy(
        "As skilled, but remembers no asks",
        **_SKILLED | {"recalls_holdings": 0, "recalls_denials": 0},
    ),
    "aggressive": Policy(
        "As skilled, but hunts for threats and plays each at once, on the leader if it can",
        **_SKILLED | {"threat": 5, "leader": 1, "hold_threat": -1000},
    ),
    "peaceful": Policy(
        "As skilled, but does not ask for threats, and plays one only when it must, at the end",
        **_SKILLED | {"threat": -1000, "hold_threat": 1000},
    ),
}
