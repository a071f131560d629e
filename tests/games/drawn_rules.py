"""Hypothesis strategies for any game's rules, tables and traits, from its declaration."""

from hypothesis import strategies as st

from simcore.kit.rules import default_of


def values_of(game, setting, current):
    if setting.kind == "int":
        low, high = int(setting.low), int(setting.high)
        return st.sampled_from([low, high]) | st.integers(low, high) | _near(current, low, high)
    if setting.kind == "float":
        return st.sampled_from([setting.low, setting.high]) | st.floats(setting.low, setting.high)
    if setting.kind == "bool":
        return st.booleans()
    if setting.kind == "choice":
        return st.sampled_from(setting.choices)
    if setting.kind == "table":
        return _tables(game, setting)
    if setting.kind == "text":
        return st.just(current)
    shortest, longest = setting.lengths
    if setting.kind == "names":
        rows = default_of(game.rule_settings[setting.refers_to]) if setting.refers_to else []
        known = [*setting.choices, *(row["name"] for row in rows)] or current or ["?"]
        return st.lists(st.sampled_from(known), min_size=shortest, max_size=longest)
    low, high = int(setting.low), int(setting.high)
    entries = st.integers(low, high) | _near(max(current, default=low), low, high)
    lists = st.lists(entries, min_size=shortest, max_size=longest, unique=setting.rising)
    return lists.map(sorted) if setting.rising else lists


def _near(current, low, high):
    usual = max(current.values()) if isinstance(current, dict) else current
    return st.integers(low, max(low, min(high, 2 * usual + 1)))


@st.composite
def _tables(draw, game, setting):
    rows = [dict(row) for row in setting.default_rows]
    size = draw(st.sampled_from([len(rows), setting.lengths[1]]) | st.integers(*setting.lengths))
    while len(rows) < size:
        model = rows[len(rows) % len(setting.default_rows)]
        rows.append(model | {"name": f"{model['name']} {len(rows)}"})
    rows = rows[:size]
    for name in draw(st.lists(st.sampled_from(list(setting.columns)), max_size=3 * bool(rows))):
        column, at = setting.columns[name], draw(st.integers(0, len(rows) - 1))
        if name != "name":
            others = st.sampled_from([row[name] for row in rows])
            value = draw(values_of(game, column, rows[at][name]) | others)
            for row in rows if draw(st.booleans()) else [rows[at]]:
                row[name] = value
    return rows


@st.composite
def changes_to(draw, game, settings):
    keys = draw(st.sets(st.sampled_from(list(settings)), max_size=6)) if settings else ()
    return {
        key: draw(values_of(game, settings[key], settings[key].default)) for key in sorted(keys)
    }
