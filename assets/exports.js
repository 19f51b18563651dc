// Saves any figure as PNG or as vector SVG; runs the Export menu and the Code tab's Copy.
window.factoscope = window.factoscope || {};
(function (app) {
  const PNG_SCALE = 3;
  const MOST_RECTANGLES = 50000;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const words = () => document.getElementById("export")?.dataset ?? {};

  // WebGL traces are drawn above SVG ones, so they come last.
  function flat(plot) {
    const isGl = (trace) => trace.type === "scattergl";
    const converted = plot.data.filter(isGl).map((trace) => ({ ...trace, type: "scatter" }));
    return { data: [...plot.data.filter((trace) => !isGl(trace)), ...converted], layout: { ...plot.layout } };
  }

  // A 3D scene as the camera sees it: its points and its box, on a plane measured in pixels.
  function projected(plot) {
    const { scene, _size: area } = plot._fullLayout;
    const { glplot, dataScale } = scene._scene;
    const { model, view, projection } = glplot.cameraParams;
    const times = (v, m) => [0, 1, 2, 3].map((i) => v.reduce((sum, value, j) => sum + m[4 * j + i] * value, 0));
    function seen(point) {
      const [x, y, , depth] = [model, view, projection].reduce(times, [...point.map((v, i) => v * dataScale[i]), 1]);
      return { x: ((x / depth + 1) * area.w) / 2, y: ((y / depth + 1) * area.h) / 2, depth };
    }
    const trace = (points, rest) => ({ ...rest, type: "scatter", x: points.map((p) => p?.x), y: points.map((p) => p?.y) });

    const axes = [scene.xaxis, scene.yaxis, scene.zaxis].map((axis, i) => ({
      ...axis,
      range: glplot.bounds.map((bound) => bound[i] / dataScale[i]),
    }));
    const corner = (sides) => sides.map((side, i) => axes[i].range[side]);
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [n & 1, (n >> 1) & 1, n >> 2]);
    const far = corners.reduce((a, b) => (seen(corner(b)).depth > seen(corner(a)).depth ? b : a));
    const middle = seen(axes.map(({ range }) => (range[0] + range[1]) / 2));
    const [grid, annotations] = [[], []];
    axes.forEach((axis, i) => {
      const at = (value, sides) => seen(corner(sides).with(i, value));
      // The two back walls along this axis, each by the edge where it ends.
      const edges = [1, 2].map((step) => far.with((i + step) % 3, 1 - far[(i + step) % 3]));
      const ticks = glplot.axes.ticks[i]
        .map(({ x, text }) => ({ value: x / dataScale[i], text }))
        .filter(({ value }) => value >= axis.range[0] && value <= axis.range[1]);
      for (const edge of edges) {
        for (const { value } of ticks) grid.push(at(value, far), at(value, edge), null);
        grid.push(...axis.range.map((value) => at(value, edge)), null);
      }
      grid.push(...axis.range.map((value) => at(value, far)), null);
      const half = (axis.range[0] + axis.range[1]) / 2;
      const side = i === 2 ? "x" : "y";
      const edge = edges.reduce((a, b) => (at(half, b)[side] < at(half, a)[side] ? b : a));
      const [from, to] = axis.range.map((value) => at(value, edge));
      const along = Math.atan((to.y - from.y) / (to.x - from.x));
      const [nx, ny] = [-Math.sin(along), Math.cos(along)];
      const outward = Math.sign(nx * (from.x - middle.x) + ny * (from.y - middle.y));
      const label = ({ x, y }, gap, rest) =>
        annotations.push({ x: x + outward * gap * nx, y: y + outward * gap * ny, showarrow: false, ...rest });
      for (const { value, text } of ticks) label(at(value, edge), 12, { text, font: axis.tickfont });
      label(at(half, edge), 34, { text: axis.title.text, textangle: (-along * 180) / Math.PI });
    });

    const walls = trace(grid, { mode: "lines", line: { color: axes[0].gridcolor, width: 1 }, showlegend: false });
    const clouds = plot._fullData.map((full, n) => {
      const { z, scene: _, ...given } = plot.data[n];
      const points = Array.from(full.x, (x, i) => (x == null ? null : seen([x, full.y[i], full.z[i]])));
      // The 3D renderer draws a marker about twice as wide as it is told.
      const size = typeof full.marker?.size === "number" ? { size: 2 * full.marker.size } : {};
      return trace(points, { ...given, marker: { ...given.marker, ...size } });
    });
    const { scene: _, ...layout } = plot.layout;
    // The window widens to hold the labels, which the screen may cut, unless the user zoomed far in.
    const [xaxis, yaxis] = [["x", area.w], ["y", area.h]].map(([letter, side]) => {
      const places = annotations.map((label) => Math.min(Math.max(label[letter], -side / 3), (4 * side) / 3));
      return { range: [Math.min(20, ...places) - 20, Math.max(side - 20, ...places) + 20], visible: false };
    });
    yaxis.scaleanchor = "x";
    return { data: [walls, ...clouds], layout: { ...layout, xaxis, yaxis, annotations } };
  }

  // plotly paints a heatmap as a bitmap. Each patch of one colour becomes a rectangle.
  async function rectangles(image) {
    const picture = element("img", { src: image.href.baseVal });
    await picture.decode();
    const { width, height } = picture;
    const canvas = element("canvas", { width, height }).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const pixels = new Uint32Array(canvas.getImageData(0, 0, width, height).data.buffer);
    const patches = [];
    let above = new Map();
    for (let y = 0; y < height; y++) {
      const line = new Map();
      for (let x = 0, end = 0; x < width; x = end) {
        const colour = pixels[y * width + x];
        while (end < width && pixels[y * width + end] === colour) end++;
        const key = `${x} ${end} ${colour}`;
        const patch = above.get(key) ?? { x, y, width: end - x, height: 0, colour };
        if (!patch.height++ && colour >>> 24) patches.push(patch);
        line.set(key, patch);
      }
      above = line;
    }
    if (patches.length > MOST_RECTANGLES) return;
    const make = (tag, attributes) => {
      const made = document.createElementNS(image.namespaceURI, tag);
      for (const name in attributes) made.setAttribute(name, attributes[name]);
      return made;
    };
    const [left, top, across, down] = ["x", "y", "width", "height"].map((name) => Number(image.getAttribute(name)));
    const transform = `translate(${left} ${top}) scale(${across / width} ${down / height})`;
    const group = make("g", { transform, "shape-rendering": "crispEdges" });
    for (const { colour: c, ...box } of patches) {
      const fill = `rgb(${c & 255},${(c >> 8) & 255},${(c >> 16) & 255})`;
      group.append(make("rect", { ...box, fill, "fill-opacity": (c >>> 24) / 255 }));
    }
    image.replaceWith(group);
  }

  async function picture(plot, format) {
    const { width, height, scene } = plot._fullLayout;
    const options = { format, width, height, imageDataOnly: true };
    if (format === "png") {
      const data = await Plotly.toImage(scene ? plot : flat(plot), { ...options, scale: PNG_SCALE });
      return new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], { type: "image/png" });
    }
    const text = await Plotly.toImage(scene ? projected(plot) : flat(plot), options);
    const drawing = new DOMParser().parseFromString(text, "image/svg+xml");
    await Promise.all([...drawing.querySelectorAll(".hm image")].map(rectangles));
    return new Blob([new XMLSerializer().serializeToString(drawing)], { type: "image/svg+xml" });
  }

  async function save(button) {
    const graph = button.closest(".graph") ?? document.querySelector(".graph");
    const plot = graph?.querySelector(".js-plotly-plot");
    if (!plot) return;
    const format = button.dataset.save;
    const name = [words().stem, graph.ariaLabel].join("-").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
    button.disabled = true;
    try {
      const href = URL.createObjectURL(await picture(plot, format));
      element("a", { href, download: `${name.slice(0, 100).replace(/^-|-$/g, "")}.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    } finally {
      button.disabled = false;
    }
  }

  function addButtons() {
    // React may reuse a figure's box for something else.
    document.querySelectorAll(":not(.graph) > .save-figure").forEach((stray) => stray.remove());
    for (const graph of document.querySelectorAll(".graph:not(:has(> .save-figure))")) {
      const box = graph.appendChild(element("div", { className: "save-figure" }));
      for (const format of ["png", "svg"]) {
        box.appendChild(element("button", { textContent: format.toUpperCase() })).dataset.save = format;
      }
    }
    for (const button of document.querySelectorAll(".save-figure > button")) {
      button.title = button.ariaLabel = words()[button.dataset.save] ?? "";
    }
  }
  (app.decorators ||= []).push(addButtons);

  // navigator.clipboard does not exist on a classroom's plain HTTP.
  function copy(button) {
    getSelection().selectAllChildren(document.querySelector("pre.code"));
    if (!document.execCommand("copy")) return;
    getSelection().removeAllRanges();
    button.classList.add("done");
    setTimeout(() => button.classList.remove("done"), 1500);
  }

  // A refusal would otherwise show only as a failed download, with no reason.
  async function download(link) {
    app.busy(true);
    try {
      if ((await fetch(link.href, { method: "HEAD" })).ok) element("a", { href: link.href, download: "" }).click();
      else app.toast((await (await fetch(link.href)).json()).error);
    } catch {
      app.offline();
    } finally {
      app.busy(false);
    }
  }

  const closeMenu = () => document.querySelector("details#export")?.removeAttribute("open");
  document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
  document.addEventListener("click", (event) => {
    const { target } = event;
    const link = target.closest("#export .menu a");
    if (!target.closest("#export > summary")) closeMenu();
    if (target.closest("[data-save]")) save(target);
    else if (target.closest("[data-copy]")) copy(target);
    else if (link) {
      event.preventDefault();
      download(link);
    }
  });
})(window.factoscope);
