// Fits a new page onto the one on show, so that React and plotly redo only what changed.
window.factoscope = window.factoscope || {};
(function (app) {
  let figures = new Map(); // by graph id: the server's last figure, as text, and its size
  // Dash writes these itself as the user moves.
  const TRANSIENT = /^(n_|search_value|drag_value|hoverData|clickData|relayoutData|selectedData|restyleData)/;

  const isComponent = (node) => node !== null && typeof node === "object" && "namespace" in node;
  const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);
  const identity = (node) => isComponent(node) && node.type + JSON.stringify(node.props.id ?? "");

  function merge(node, old, context) {
    if (Array.isArray(node)) {
      const olds = Array.isArray(old) ? old : [];
      // Dash takes no nested lists.
      const items = node.flat(Infinity).map((item, i) => merge(item, olds[i], context));
      return items.length === olds.length && items.every((item, i) => item === olds[i]) && olds === old
        ? old
        : items;
    }
    if (!isComponent(node)) return node;
    const before = identity(node) === identity(old) ? old.props : {};
    const props = { ...node.props };
    if (props["data-spec"]) context.spec = JSON.parse(props["data-spec"]);
    if (props.id?.setting) {
      const name = props.id.setting;
      if (context.keepValues && "value" in before) props.value = before.value;
      props.value = app.bindControl(name, context.spec, props.value);
    }
    if (props.figure) {
      // plotly's default draws four times the pixels on an ordinary screen.
      props.config = { ...props.config, plotGlPixelRatio: Math.min(Math.max(devicePixelRatio, 1), 2) };
      const text = JSON.stringify(props.figure);
      context.figures.set(props.id, { text, size: props.figure.layout?.meta?.size });
      if (before.figure && figures.get(props.id)?.text === text) props.figure = before.figure;
    }
    const dimmed = props.className === "later pending" && "children" in before;
    props.children = merge(dimmed ? before.children : props.children, before.children, context);

    const names = new Set([...Object.keys(props), ...Object.keys(before)]);
    const unchanged = (name) =>
      name === "children" || name === "figure"
        ? props[name] === before[name]
        : TRANSIENT.test(name) || same(props[name], before[name]);
    if (before === old?.props && [...names].every(unchanged)) return old;
    for (const name of names) if (name in before && name in props && unchanged(name)) props[name] = before[name];
    return { ...node, props };
  }

  app.merge = function (tree, live, keepValues) {
    const context = { keepValues, figures: new Map() };
    const merged = merge(tree, live, context);
    figures = context.figures;
    return merged;
  };

  app.figureSizes = () => [...figures].filter(([, f]) => f.size).map(([id, f]) => [id, f.size]);

  // An empty element that tells when React has put a page in the document.
  app.marker = (ticket) => ({
    namespace: "dash_html_components",
    type: "Span",
    props: { hidden: true, "data-ticket": String(ticket) },
  });

  app.whenRendered = function (ticket, then) {
    const observer = new MutationObserver(() => {
      const shown = Number(document.querySelector("[data-ticket]")?.dataset.ticket);
      if (!(shown >= ticket)) return;
      observer.disconnect();
      then();
    });
    observer.observe(document.getElementById("app"), { subtree: true, childList: true, attributes: true });
  };
})(window.factoscope);
