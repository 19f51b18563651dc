"""Users' text that other programs would read as markup, formulas or code."""

import numpy as np
import pandas as pd

COLUMN = '<a href="x">%{y}</a>'
CODE_COLUMN = "\"); print('RAN') #\\"
TEXTS = [
    "=1+1",
    "@SUM(A1)",
    "-2+3",
    "</script><script>window.ran=1</script>",
    "<img src=x onerror=window.ran=1>",
    "<r><t>rich</t></r>",
    'a;b,"c"',
    "_x0041_ & é",
]


def hostile_file(folder):
    random = np.random.default_rng(0)
    columns = [COLUMN, CODE_COLUMN, "=cmd", "plain"]
    frame = pd.DataFrame(random.normal(size=(24, 1)) + random.normal(size=(24, 4)), columns=columns)
    frame.insert(0, "name", [*TEXTS, *(f"row {i}" for i in range(24 - len(TEXTS)))])
    frame.to_csv(path := folder / "it's odd & new.csv", index=False)
    return path
