"""What to write in place of each form that compiled code lacks. This does not import numba."""

NO_ALLOCATION = (
    "compiled code can't allocate, so it has no lists, strings, new arrays or array arithmetic."
    " Use local_array(np.int64, SIZE), local(Record) and loops."
)
LIST = (
    "compiled code can't allocate a list. Use local_array(np.int64, SIZE) for numbers, a pile for"
    " cards, or for fixed values a tuple, as in (1, 2, 3)."
)
ZONE_ASSIGNED = (
    "a zone can't be assigned with =, which would copy its cards and forget who sees them. Use"
    " move_cards, swap_piles, or for a draft pass_piles(state.hands, rules.players)."
)
DICT = (
    "compiled code has no dicts. Number the keys, and use a tuple, a column of a card table or"
    " local_array(np.int64, SIZE)."
)
SET = (
    "compiled code has no sets. Keep one as the bits of a number, with seen |= 1 << card and"
    " count_bits(seen), or count in a local_array."
)
TEXT = (
    "compiled code has no text. Use an IntEnum for a choice of words, and for a replay's sentence"
    ' tell("the die shows {n}", die).'
)
GENERATOR = (
    "a generator works only when it is given straight to sum, any, all, min or max, and has no :="
    " in it. Write a for loop."
)
YIELD = "a compiled function can't yield from another. Write a for loop."
SORTING = (
    "compiled code can't allocate a sorted copy. Use sort(pile), or pick the best with"
    " max(..., key=...)."
)
CATCHING = "compiled code can't catch an error. Test for the case first, with if."
WITH = "compiled code has no with, and can't open files. Read them in prepare, into the rules."
IMPORT = "compiled code can't import. Move this line to the top of the file."
GLOBAL = "a variable outside the state is a constant. Keep whatever changes in the state."
CONSTANT_ARRAY = "an array outside the state is a constant. Keep whatever changes in the state."
OBJECT = (
    "compiled code can't make objects. Declare a subclass of Record at the top of the file, and get"
    " one with local(TheClass)."
)
RANDOM = (
    "it uses Python's or NumPy's random numbers, which no seed or replay can repeat."
    " Draw from a stream, as in below(chance.dice, 6)."
)
RECURSION = "{} calls itself, which compiled code can't. Write it as a loop."
LAMBDA = (
    "a lambda or an inner def can only be called where it is made, or be the key of min or max."
    " Move it to the top level of the file, with what it needs as arguments."
)
FLOAT_INDEX = (
    "an index must be a whole number, and this is a float. Use int(), or divide with //. Note that"
    " state.length is a float."
)
RETURNED_ARRAY = "a compiled function can't return an array. Have it fill one that it is given."
PILE_METHODS = (
    "Change a pile with put(pile, card), draw(pile), take(pile, place), move_card or sort(pile),"
    " and search it with find(pile, card) or sum(each == card for each in pile)."
)
WRITE_BY_PLACE = (
    "a pile can be read by place, but not written so. Use put, take or move_card, or change a card"
    " where it lies with pile.cards[place] = card."
)
UNKNOWN = "compiled code can't do this. Write it with numbers, records, if, for and while."
