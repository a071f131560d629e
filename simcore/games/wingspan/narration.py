"""Moves and cards in words, and the count of components."""

from collections import Counter

from simcore import cards_in, lowest_bit

from .birds import Bird
from .feeder import food_of_die
from .mat import bird_at, occupied
from .rules import Rules
from .state import (
    FROM_DECK,
    NOWHERE,
    PASS,
    PLAY_A_BIRD,
    REROLL,
    TWO_FOR_ONE,
    State,
    Step,
    Task,
    card_played,
    current_task,
    row_played,
)
from .terms import (
    FOOD_NAMES,
    FOODS,
    HABITAT_NAMES,
    SLOTS,
    Colour,
    Condition,
    Nest,
    NestFilter,
    Power,
    PowerHabitat,
    Tally,
)

_ROW_ACTIONS = ("gains food in the forest", "lays eggs in the grassland", "draws in the wetland")
_TRADES = ("a card for a die", "a food for an egg", "an egg for a card")

POWER_TEXTS = {
    Power.NONE: "no power",
    Power.GAIN_FOOD: "gain {n} {food}",
    Power.TAKE_DIE: "take {n} of the dice",
    Power.TAKE_FOOD_DIE: "take {n} {food} from the feeder",
    Power.TAKE_OR_CACHE: "take 1 {food} from the feeder, to keep or cache",
    Power.CACHE: "cache {n} food",
    Power.EGG_FOR_FOOD: "spend another bird's egg for {n} of any food",
    Power.SWAP_FOOD: "swap a food for another",
    Power.ALL_GAIN_FOOD: "everyone gains {n} {food}",
    Power.ALL_TAKE_DIE: "everyone takes a die",
    Power.FEWEST_TAKE_DIE: "those with the fewest birds in {row} take a die",
    Power.LAY_HERE: "lay {n} here",
    Power.LAY_ANYWHERE: "lay {n} on any bird",
    Power.ALL_LAY: "everyone lays in a {nest} nest, and the owner in a second",
    Power.DRAW: "draw {n}",
    Power.DRAW_THEN_DISCARD: "draw {n}, and discard 1 {later}",
    Power.EGG_FOR_CARDS: "spend an egg to draw {n}",
    Power.ALL_DRAW: "everyone draws {n} from the deck",
    Power.FEWEST_DRAW: "those with the fewest birds in {row} draw {n}",
    Power.TUCK_FOR_CARD: "tuck a card to draw {n}",
    Power.TUCK_FOR_FOOD: "tuck a card for {n} {food}",
    Power.TUCK_FOR_EGG_HERE: "tuck a card to lay {n} here",
    Power.TUCK_FOR_EGG: "tuck a card to lay {n} on any bird",
    Power.FOOD_FOR_TUCKS: "spend 1 {food} to tuck {n} from the deck",
    Power.HUNT_CARD: "hunt the deck for a bird under {cm} cm",
    Power.HUNT_DICE: "hunt {food} with the dice outside the feeder",
    Power.MOVE: "move to another row, if last in this one",
    Power.REPEAT_BROWN: "repeat a brown power in this row",
    Power.REPEAT_PREDATOR: "repeat a hunt in this row",
    Power.PLAYED_BONUS_CARD: "keep 1 of {n} new bonus cards",
    Power.PLAYED_ANOTHER_BIRD: "play another bird in {row}",
    Power.PLAYED_LAY_ON_EACH: "lay in each {nest} nest",
    Power.PLAYED_DRAW: "draw {n}",
    Power.PLAYED_DRAFT: "everyone drafts a card and the owner a second",
    Power.PLAYED_TAKE_TRAY: "take the whole tray",
    Power.PLAYED_GAIN_FOOD: "gain {n} {food}",
    Power.PLAYED_TAKE_DICE: "take all {food} in the feeder",
    Power.ON_EGGS_LAY: "when an opponent lays eggs, lay {n} in another {nest} nest",
    Power.ON_BIRD_GAIN_FOOD: "when an opponent plays in {row}, gain {n} {food}",
    Power.ON_BIRD_TUCK: "when an opponent plays in {row}, tuck a card",
    Power.ON_FOOD_CACHE: "when an opponent's forest gives {food}, cache {n}",
    Power.ON_HUNT_TAKE_DIE: "when an opponent's hunt succeeds, take a die",
}
_TIMES = {
    Colour.WHITE: "when played, ",
    Colour.TEAL: "at each round's end, ",
    Colour.YELLOW: "at the game's end, ",
}

_COUNTED = {
    Condition.NAME_HAS: "birds with a {word} in their name",
    Condition.NAME_CONTAINS: "birds with “{word}” in their name",
    Condition.POINTS_AT_MOST: "birds of up to {n} pt",
    Condition.WINGSPAN_AT_MOST: "birds of up to {n} cm",
    Condition.WINGSPAN_OVER: "birds of over {n} cm",
    Condition.EATS: "birds that eat {word}",
    Condition.EATS_ONLY: "birds that eat only {word}",
    Condition.LIVES_ONLY_IN: "birds that can live only in the {word}",
    Condition.NESTS_IN: "birds with a {word} or star nest",
    Condition.FLOCKING: "birds that tuck cards, hunters aside",
    Condition.PREDATOR: "birds that hunt",
    Condition.EGGS_AT_LEAST: "birds that hold {n} or more eggs",
    Condition.SHORTEST_ROW: "birds in the shortest row",
    Condition.CARDS_IN_HAND: "cards in hand at the end",
}
_TALLIED = {
    Tally.BIRDS: "birds",
    Tally.BIRDS_WITH_EGGS: "egg-holding birds",
    Tally.EGGS: "eggs on birds",
    Tally.EGG_SETS: "sets of an egg in each row",
}


def food_names(foods: int, joint: str = "/") -> str:
    return joint.join(name for food, name in enumerate(FOOD_NAMES) if foods >> food & 1)


def power_text(bird: Bird) -> str:
    habitat = PowerHabitat(bird.power_habitat)
    is_in_a_turn = bird.colour not in (Colour.TEAL, Colour.YELLOW)
    effect = POWER_TEXTS[Power(bird.ability)].format(
        n=bird.amount,
        food=food_names(bird.foods, " or "),
        nest=Nest(bird.power_nest).name.lower(),
        row="this row" if habitat == PowerHabitat.THIS else f"the {habitat.name.lower()}",
        cm=bird.prey_under,
        later="when the turn ends" if is_in_a_turn else "afterwards",
    )
    return _TIMES.get(Colour(bird.colour), "") + effect


def bird_name(rules: Rules, card: int) -> str:
    return rules.birds.rows[card].name


def card_text(rules: Rules, card: int) -> str:
    bird = rules.birds.rows[card]
    nest = f"{Nest(bird.nest).name.lower()} nest for {bird.egg_limit}"
    facts = [f"{bird.points} pt", bird.cost or "free", "/".join(bird.habitats)]
    facts += ["no nest" if bird.nest == Nest.NONE else nest, f"{bird.wingspan} cm"]
    facts += [f"a {tag.replace('_', ' ')} in its name" for tag in bird.name_has]
    return "; ".join([*facts, _coloured_power(bird)])


def _coloured_power(bird: Bird) -> str:
    if bird.ability == Power.NONE:
        return power_text(bird)
    return f"{Colour(bird.colour).name.lower()} power: {power_text(bird)}"


def bonus_text(rules: Rules, card: int) -> str:
    bonus = rules.bonus_cards.rows[card]
    word = bonus.word.replace("_", " ")
    counted = _COUNTED[Condition(bonus.counts)].format(word=word, n=bonus.number)
    tiers = ((bonus.low_count, bonus.low_points), (bonus.high_count, bonus.high_points))
    pays = [f"{bonus.points_each} pt each"] if bonus.points_each else []
    pays += [f"{points} pt for {count} or more" for count, points in tiers if count]
    return f"{counted}; {', '.join(pays) or 'no points'}"


def dice_names(rules: Rules, thrown: int) -> str:
    """`thrown` has four bits for each face: the number of dice that show it."""
    faces = [face for face in range(rules.faces) for _ in range(thrown >> 4 * face & 15)]
    return ", ".join(food_names(rules.face_foods[face]) for face in faces)


def bonus_name(rules: Rules, card: int) -> str:
    return f"the bonus card {rules.bonus_cards.rows[card].name}"


def goal_name(rules: Rules, goal: int) -> str:
    return f"“{rules.goals.rows[goal].name}”"


def goal_text(rules: Rules, goal: int) -> str:
    row = rules.goals.rows[goal]
    nest = "" if row.nest == NestFilter.ANY else f" with a {NestFilter(row.nest).name.lower()} nest"
    where = f" in the {HABITAT_NAMES[row.habitat]}" if row.habitat < len(HABITAT_NAMES) else ""
    return f"counts {_TALLIED[Tally(row.counts)]}{nest}{where}"


WORDS = {
    "bird": bird_name,
    "birds": card_text,
    "bonus_cards": bonus_text,
    "goals": goal_text,
    "dice": dice_names,
    "bonus": bonus_name,
    "goal": goal_name,
}


def describe(state: State, rules: Rules, action: int) -> str:
    task = current_task(state)
    if task.step < Step.KEEP_BONUS:
        return _card_move(state, rules, task, action)
    if action == PASS:
        return _passing(state, rules, task)
    if action == REROLL:
        return "rerolls the feeder"
    return _food_move(rules, task, action) or _other_move(state, rules, task, action)


def describe_openly(state: State, rules: Rules, action: int) -> str | None:
    match current_task(state).step:
        case Step.KEEP_BIRDS:
            return f"keeps {action.bit_count()} of their birds"
        case Step.TUCK:
            return "tucks a card"
        case Step.KEEP_BONUS:
            return "keeps a bonus card"
    return None


def _card_move(state: State, rules: Rules, task: Task, action: int) -> str:
    if task.step == Step.KEEP_BIRDS:
        hand = cards_in(state.hands[task.seat])
        kept = [bird_name(rules, card) for index, card in enumerate(hand) if action >> index & 1]
        return f"keeps {', '.join(kept) or 'no bird'}"
    if task.step in (Step.DISCARD, Step.TUCK):
        return f"{'tucks' if task.step == Step.TUCK else 'discards'} {bird_name(rules, action)}"
    if action < PLAY_A_BIRD:
        return _ROW_ACTIONS[action]
    card, habitat = card_played(action), HABITAT_NAMES[row_played(action)]
    play = f"plays {bird_name(rules, card)} in the {habitat} ({card_text(rules, card)})"
    return play if task.step == Step.TURN else f"also {play}"


def _passing(state: State, rules: Rules, task: Task) -> str:
    match task.step:
        case Step.USE_POWER:
            return f"declines the power of {bird_at(state.mats[task.seat], rules, task.slot).name}"
        case Step.NEXT_POWER:
            mat = state.mats[task.seat]
            left = [slot for slot in range(SLOTS) if state.options >> slot & 1]
            birds = " and of ".join(bird_at(mat, rules, slot).name for slot in left)
            return f"declines the power of {birds}"
        case Step.TRADE:
            return "makes no trade"
        case Step.CACHE:
            return f"keeps the {food_names(task.among)}"
    return "passes up the gain"


def _food_move(rules: Rules, task: Task, action: int) -> str:
    match task.step:
        case Step.PAY if action == TWO_FOR_ONE:
            return "will pay two tokens for one"
        case Step.PAY:
            return f"pays 1 {FOOD_NAMES[action]}"
        case Step.SPEND_FOOD:
            return f"gives up 1 {FOOD_NAMES[action]}"
        case Step.GAIN_FOOD:
            return f"gains 1 {FOOD_NAMES[action]}"
        case Step.SWAP_FOOD:
            return f"swaps 1 {FOOD_NAMES[action // FOODS]} for 1 {FOOD_NAMES[action % FOODS]}"
        case Step.CACHE:
            return f"caches the {food_names(task.among)}"
        case Step.TAKE_DICE:
            return f"takes {action} {food_names(task.among)} from the feeder"
        case Step.TAKE_DIE:
            face, food = food_names(rules.face_foods[action >> 1]), food_of_die(rules, action)
            return f"takes the {face} die" + f" as {FOOD_NAMES[food]}" * ("/" in face)
    return ""


def _other_move(state: State, rules: Rules, task: Task, action: int) -> str:
    mat = state.mats[task.seat]
    match task.step:
        case Step.KEEP_BONUS:
            return f"keeps {bonus_name(rules, state.bonus_offers[task.seat].cards[action])}"
        case Step.SPEND_EGG:
            return f"spends an egg from {bird_at(mat, rules, action).name}"
        case Step.LAY | Step.LAY_APART:
            return f"lays an egg on {bird_at(mat, rules, action).name}"
        case Step.DRAW if action == FROM_DECK:
            return "draws from the deck"
        case Step.DRAW:
            return f"draws {bird_name(rules, state.tray.cards[action])} from the tray"
        case Step.DRAFT:
            return f"picks {bird_name(rules, state.pool.cards[action])}"
        case Step.TRADE:
            return f"trades {_TRADES[lowest_bit(task.among)]}"
        case Step.NAME_FIRST:
            return f"lets Player {action + 1} take a die first"
        case Step.MOVE:
            return f"moves {bird_at(mat, rules, task.slot).name} to the {HABITAT_NAMES[action]}"
    bird = bird_at(mat, rules, task.slot if task.step == Step.USE_POWER else action)
    return f"{'repeats' if task.step == Step.REPEAT else 'uses'} {bird.name}: {power_text(bird)}"


def census(state: State, rules: Rules) -> tuple[Counter[int], Counter[int], bool]:
    birds = cards_in(state.deck, state.discards, state.tray, state.pool, state.tucked, *state.hands)
    if state.arriving != NOWHERE:
        birds.append(state.arriving)
    sound = 0 < state.dice_inside == sum(state.feeder) <= rules.dice
    sound &= state.tucked.size == sum(mat.tucked for mat in state.mats)
    for mat in state.mats:
        slots = [slot for slot in range(SLOTS) if occupied(mat) >> slot & 1]
        birds += [mat.birds[slot] for slot in slots]
        room = [bird_at(mat, rules, slot).egg_limit - mat.eggs[slot] for slot in slots]
        sound &= min(*mat.food, *mat.eggs, *room) >= 0
        sound &= (mat.room, mat.egg_total) == (sum(room), sum(mat.eggs))
        sound &= (mat.cached, mat.tucked) == (sum(mat.caches), sum(mat.tucks))
    bonus = cards_in(
        state.bonus_deck, state.bonus_discards, *state.bonus_offers, *state.bonus_cards
    )
    return Counter(birds), Counter(bonus), sound
