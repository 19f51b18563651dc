// Writes gestures on figures into the link. A figure asks for them in its `meta`.
window.factoscope = window.factoscope || {};
(function (app) {
  const LASSO_VERTICES = 40;
  const bound = new WeakSet();

  // Enough digits to tell a thousandth of the span.
  function rounded(values) {
    const span = Math.max(...values) - Math.min(...values);
    const reach = Math.max(...values.map(Math.abs));
    const digits = Math.min(15, 4 + Math.max(0, Math.floor(Math.log10(reach / span || 1))));
    return values.map((value) => Number(value.toPrecision(digits)));
  }

  function bind(plot) {
    if (bound.has(plot) || !plot.on) return;
    bound.add(plot);
    const asks = () => plot.layout.meta || {};
    plot.on("plotly_click", ({ points: [point] }) => {
      const meta = point?.data.meta;
      if (meta?.click) app.change({ ...meta.also, [meta.click]: point.customdata });
    });
    plot.on("plotly_legendclick", ({ curveNumber }) => {
      const changes = plot.data[curveNumber].meta?.legend;
      if (!changes) return true;
      const again = new URLSearchParams(location.search).get("pick") === changes.pick;
      app.change(again ? { pick: null } : changes);
      return false;
    });
    plot.on("plotly_legenddoubleclick", ({ curveNumber }) => !plot.data[curveNumber].meta?.legend);
    plot.on("plotly_relayout", (edit) => {
      if (!asks().zoom || !Object.keys(edit).some((key) => /^[xy]axis\.range/.test(key))) return;
      const zoom = [...rounded(plot.layout.xaxis.range), ...rounded(plot.layout.yaxis.range)];
      app.change({ zoom }, { drag: "zoom" });
    });
    plot.on("plotly_doubleclick", () => asks().zoom && app.change({ zoom: null }));
    plot.on("plotly_selected", (selection) => {
      if (!asks().lasso || !selection?.lassoPoints) return;
      const step = Math.ceil(selection.lassoPoints.x.length / LASSO_VERTICES);
      const [x, y] = ["x", "y"].map((axis) => rounded(selection.lassoPoints[axis].filter((_, i) => i % step === 0)));
      if (x.length < 3) return;
      app.change({ ...asks().lasso, lasso: x.flatMap((_, i) => [x[i], y[i]]) });
    });
    plot.on("plotly_deselect", () => asks().lasso && app.change({ lasso: null, pick: null, row: null }));
  }

  // plotly loads late, so a figure is also bound when the pointer first comes to it.
  const bindAll = () => document.querySelectorAll(".js-plotly-plot").forEach(bind);
  (app.decorators ||= []).push(bindAll);
  document.addEventListener("pointerover", bindAll, true);
})(window.factoscope);
