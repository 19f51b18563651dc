// Draws the report's figures, and lays its tables out for paper.
(function (app) {
  const PAPER_WIDTH = 680;
  const SHORT_LINES = 25;
  const { figures, config } = JSON.parse(document.getElementById("figures").textContent);

  function draw(plot, i) {
    const { data, layout, config: own } = figures[i];
    const buttons = layout.scene ? ["tableRotation", "pan3d", "resetCameraDefault3d"] : ["zoom2d", "pan2d", "resetScale2d"];
    const displayModeBar = layout.scene || layout.dragmode ? "hover" : false;
    return Plotly.newPlot(plot, data, layout, { ...config, ...own, modeBarButtons: [buttons], displayModeBar });
  }

  // The table with only these columns; a heading that spans several keeps those that are left.
  function only(table, columns) {
    const copy = table.cloneNode(true);
    copy.className = "for-paper" + (table.rows.length <= SHORT_LINES ? " short" : "");
    for (const row of copy.rows) {
      let place = 0;
      for (const cell of [...row.cells]) {
        const [from, to] = [place, (place += cell.colSpan)];
        const span = columns.filter((column) => column >= from && column < to).length;
        if (span) cell.colSpan = span;
        else cell.remove();
      }
    }
    return copy;
  }

  // Paper cannot scroll, so a wide table goes on below, with its first column again.
  function split(table) {
    const all = [...table.rows[table.rows.length - 1].cells].map((_, column) => column);
    const trial = only(table, all);
    trial.style.display = "table";
    table.after(trial);
    const widths = [...trial.rows[trial.rows.length - 1].cells].map((cell) => cell.offsetWidth + 1);
    const spans = [...trial.rows[0].cells].map((cell) => cell.colSpan);
    trial.remove();
    const width = (columns) => columns.reduce((sum, column) => sum + widths[column], 0);
    const pieces = [[0]];
    let place = 0;
    for (const span of spans) {
      const group = all.slice(place || 1, (place += span));
      for (const columns of width([0, ...group]) > PAPER_WIDTH ? group.map((column) => [column]) : [group]) {
        if (pieces.at(-1).length > 1 && width([...pieces.at(-1), ...columns]) > PAPER_WIDTH) pieces.push([0]);
        pieces.at(-1).push(...columns);
      }
    }
    table.after(...pieces.map((columns) => only(table, columns)));
    table.classList.add("for-screen");
  }

  // On paper, figures keep the size that their labels were placed for.
  window.addEventListener("resize", () => {
    if (!matchMedia("print").matches) document.querySelectorAll(".js-plotly-plot").forEach(Plotly.Plots.resize);
  });
  document.querySelectorAll(".data-table table").forEach(split);
  Promise.all([...document.querySelectorAll(".dash-graph")].map(draw)).then(() => {
    app.decorators.forEach((decorate) => decorate());
    document.documentElement.dataset.state = "ready";
  });
})(window.factoscope);
