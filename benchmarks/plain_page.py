"""The peer in the browser: the Dash page that one would write in an afternoon.

`python -m benchmarks.plain_page PORT [EXAMPLE]`. With an example, it is the bare form: the table is
already there, and a click only redraws one plane.
"""

import base64
import io
import logging
import sys

import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import waitress
from dash import Dash, Input, Output, dcc, html
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from analytics.examples import example_path

app = Dash(__name__)
held: dict[str, pd.DataFrame] = {}
bare = len(sys.argv) > 2
if bare:
    held["frame"] = pd.read_csv(example_path(sys.argv[2]))
app.layout = html.Div(
    [
        html.Div(dcc.Upload(html.Button("Upload"), id="file"), id="upload"),
        html.Button("Scaling", id="scale", n_clicks=0),
        dcc.Store(id="loaded"),
        dcc.Graph(id="plane", style={"width": 668, "height": 560}),
    ]
)


@app.callback(Output("loaded", "data"), Input("file", "contents"), prevent_initial_call=True)
def load(contents: str) -> int:
    held["frame"] = pd.read_csv(io.BytesIO(base64.b64decode(contents.partition(",")[2])))
    return len(held["frame"])


@app.callback(
    Output("plane", "figure"),
    Input("loaded", "data"),
    Input("scale", "n_clicks"),
    prevent_initial_call=not bare,
)
def plane(_: int, clicks: int) -> go.Figure:
    frame = held["frame"]
    values = StandardScaler(with_std=clicks % 2 == 0).fit_transform(frame.iloc[:, :-1])
    x, y = PCA(2).fit_transform(values).T
    return px.scatter(x=x, y=y, color=frame.iloc[:, -1])


if __name__ == "__main__":
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    waitress.serve(app.server, host="127.0.0.1", port=int(sys.argv[1]))
