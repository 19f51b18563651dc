// The link is the only state. Gestures change it, and the server answers with the whole page.
window.factoscope = window.factoscope || {};
(function (app) {
  const PERSONAL = ["lang", "theme", "present"];
  const DRAG_PAUSE = 800;
  const SIZE_TOLERANCE = 0.03;
  const MOST_REFITS = 3;
  const tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const root = document.documentElement;

  let ticket = 0; // of the newest request
  let waiting = false; // for the first answer to it
  let queued = false; // a drag moved on while waiting
  let refits = 0;
  let revealTab = false;
  let lastDrag = { key: null, time: 0 };
  let moving = [];
  let sent = null;
  let finished = null; // the last address whose page came whole
  let sizes = JSON.parse(sessionStorage.getItem("sizes") || "{}");

  app.tab = tab;
  app.prefix = () =>
    JSON.parse(document.getElementById("_dash-config").textContent).requests_pathname_prefix;
  app.path = () => "/" + location.pathname.slice(app.prefix().length).replace(/\/$/, "");

  function address(patient) {
    ticket += 1;
    waiting = !patient;
    queued = false;
    app.busy(true);
    return { ...sent, tab, ticket, patient, sizes };
  }

  function firstAddress() {
    sent = { path: app.path(), query: location.search.slice(1) };
    refits = 0;
    return address(false);
  }

  const send = (data) => window.dash_clientside.set_props("address", { data });
  app.refresh = () => send(firstAddress());

  const spell = (value) => (value === true ? "yes" : value === false ? "no" : String(value));

  app.change = function (changes, { page = null, drag = null } = {}) {
    const query = new URLSearchParams(location.search);
    const keys = Object.keys(changes);
    let stale = [];
    if ("*" in changes) stale = [...query.keys()].filter((key) => !PERSONAL.includes(key));
    else if (page || keys.some((key) => moving.includes(key))) stale = ["zoom", "lasso", "page"];
    if (page || "tab" in changes || "view" in changes) stale.push("sort", "page");
    if ("sort" in changes) stale.push("page");
    for (const key of [...stale, ...keys]) query.delete(key);
    for (const key of keys) {
      for (const value of [changes[key] ?? []].flat()) query.append(key, spell(value));
    }
    const path = page ? app.prefix() + page.slice(1) : location.pathname;
    const dragging = drag && drag === lastDrag.key && Date.now() - lastDrag.time < DRAG_PAUSE;
    const before = new URLSearchParams(location.search);
    const sorted = (pairs) => (pairs.sort(), pairs.toString());
    const same = path === location.pathname && sorted(before) === sorted(new URLSearchParams(query));
    lastDrag = { key: drag, time: Date.now() };
    history[dragging || same ? "replaceState" : "pushState"](null, "", `${path}?${query}`);
    if (page) window.scrollTo(0, 0);
    if (dragging && waiting) queued = true;
    else app.refresh();
  };

  app.cancel = function () {
    fetch(`${app.prefix()}progress/${tab}`, { method: "DELETE" }).then(() => {
      const back = finished && finished !== location.href ? finished : app.prefix();
      history.replaceState(null, "", back);
      app.refresh();
    });
  };

  // Labels and density images are laid out for a size, so a figure of another size is redone.
  function measure() {
    let wrong = false;
    for (const [id, made] of app.figureSizes()) {
      const box = document.getElementById(id)?.closest(".graph");
      if (!box?.clientWidth || !box.clientHeight) continue;
      const size = [box.clientWidth, box.clientHeight];
      wrong ||= size.some((side, i) => Math.abs(side / made[i] - 1) > SIZE_TOLERANCE);
      sizes = { ...sizes, [id]: size };
    }
    sessionStorage.setItem("sizes", JSON.stringify(sizes));
    return wrong;
  }

  function settle(reply) {
    if (reply.ticket !== ticket) return;
    app.decorate();
    if (revealTab) document.querySelector(".tabbed")?.scrollIntoView({ block: "nearest" });
    revealTab = false;
    if (queued) return app.refresh();
    const misfit = measure() && refits++ < MOST_REFITS;
    if (misfit || reply.unfinished) return send(address(true));
    finished = location.href;
    app.busy(false);
  }

  function show(reply, live) {
    if (reply.ticket !== ticket) return window.dash_clientside.no_update;
    waiting = false;
    moving = reply.moving;
    if (!queued) {
      history.replaceState(null, "", location.pathname + (reply.query && `?${reply.query}`));
    }
    document.title = reply.title;
    // Writing either restyles the whole page, even with the value that it has.
    if (root.lang !== reply.root.lang) root.lang = reply.root.lang;
    if (root.dataset.theme !== reply.root.theme) root.dataset.theme = reply.root.theme;
    root.classList.toggle("present", reply.root.present);
    const tree = app.merge(JSON.parse(reply.tree), live, queued);
    // What follows waits for the paint, so as not to delay it. A hidden tab paints nothing.
    const soon = () => setTimeout(() => settle(reply));
    app.whenRendered(reply.ticket, () => (document.hidden ? soon() : requestAnimationFrame(soon)));
    return [...tree, app.marker(reply.ticket)];
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-set]");
    if (!button || (button.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    const changes = JSON.parse(button.dataset.set);
    // A tab opened from elsewhere would open unseen, below the figures.
    revealTab = Boolean(changes.tab) && !button.closest(".tabbed");
    app.change(changes, { page: button.dataset.page });
  });
  window.addEventListener("popstate", () => app.refresh());
  let resizing;
  window.addEventListener("resize", () => {
    clearTimeout(resizing);
    resizing = setTimeout(() => sent && measure() && app.refresh(), 250);
  });

  window.dash_clientside = window.dash_clientside || {};
  window.dash_clientside.factoscope = {
    start: firstAddress,
    show,
    controlChanged: () => app.controlChanged(window.dash_clientside.callback_context.inputs_list[0]),
  };
})(window.factoscope);
