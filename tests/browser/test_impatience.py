"""A user who never waits, and tries everything."""

import random

import pytest

from analytics.examples import EXAMPLES

# Works one control without waiting for anything. `pick` is a number in [0, 1).
POKE = """
const [pick, again] = arguments;
const one = (items, share) => items[Math.floor(share * items.length)];
const controls = [...document.querySelectorAll('[data-set]:not(:disabled), .control')]
  .filter(e => !e.closest('[data-control=data]') && !e.matches('.icon-present'));
const control = one(controls, pick);
if (!control.matches('.control')) return control.click();
const id = {setting: control.dataset.control};
const props = dash_component_api.getLayout(id)?.props ?? {};
let value;
if (props.options?.length) {
  value = one(props.options, again).value;
  if (props.multi) value = props.value.includes(value) ? props.value.filter(v => v !== value)
    : [...props.value, value];
} else if ('max' in props) {
  value = props.min + props.step * Math.floor(again * (props.max - props.min) / props.step);
} else value = one(['', '0', '2', '0.5', '-1', '30', 'x'], again);
if (!Array.isArray(value) || value.length) dash_clientside.set_props(id, {value});
"""
FIGURES = """
return [...document.querySelectorAll('.js-plotly-plot')].map(plot => plot._fullData
  .filter(trace => trace.mode?.includes('markers') || trace.type === 'bar')
  .map(trace => [...trace.x ?? [], ...trace.y ?? []].slice(0, 40)));
"""
SMALL = [name for name in EXAMPLES if name not in ("texture", "digits")]


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_leaves_figures_that_agree_with_the_link(visitor, newcomer, seed):
    chance, witness = random.Random(seed), newcomer()
    visitor.open(f"/?data={SMALL[seed]}")
    for _ in range(8):
        # Back must never leave the app.
        visitor.script("factoscope.change({seed: arguments[0]})", chance.randrange(100))
        for _ in range(6):
            match chance.choices(["poke", "data", "method", "history"], [12, 1, 2, 1])[0]:
                case "poke":
                    visitor.script(POKE, chance.random(), chance.random())
                case "data":
                    visitor.script(
                        "factoscope.change({'*': null, data: arguments[0]})", chance.choice(SMALL)
                    )
                case "method":
                    visitor.script(
                        "document.querySelectorAll('.three button')[arguments[0]]?.click()",
                        chance.randrange(6),
                    )
                case "history":
                    visitor.driver.back()
                    visitor.driver.forward()
            if chance.random() < 0.4:
                visitor.settle()
        link = visitor.settle().link
        assert visitor.script(FIGURES) == witness.open(link).script(FIGURES), link
