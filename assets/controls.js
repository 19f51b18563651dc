// Turns a control's new value into changes of the link, as dashboard/components/controls.py asks.
window.factoscope = window.factoscope || {};
(function (app) {
  const controls = new Map(); // by name: its spec, and the last value known to be in the link

  // Returns the value to show. A list that the user has just emptied stays empty for them to refill.
  app.bindControl = function (name, spec, value) {
    const open = document.querySelector(`[data-control="${CSS.escape(name)}"] [aria-expanded="true"]`);
    const emptied = Boolean(controls.get(name)?.emptied && open);
    controls.set(name, { spec, emptied, value: JSON.stringify(emptied ? [] : (value ?? null)) });
    return emptied ? [] : value;
  };

  // Naming what is left out makes the shorter link when most columns are kept.
  function activeColumns(chosen, spec) {
    const omitted = spec.defaults.filter((name) => !chosen.includes(name));
    const onlyFewer = chosen.length + omitted.length === spec.defaults.length;
    const brief = onlyFewer && omitted.length < chosen.length && (omitted.length || !spec.always_list);
    return brief ? { var: null, omit: omitted } : { var: chosen, omit: null };
  }

  function withEntry(value, { prefix, replaces, items }) {
    const part = (text) => (/[:"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const others = items.filter((item) => !item.startsWith(replaces));
    const parts = [value ?? []].flat().map((item) => part(String(item)));
    return parts.length ? [...others, prefix + parts.join(":")] : others;
  }

  function changesFor(value, spec) {
    if (spec.changes) return spec.changes[value];
    if (spec.defaults) return activeColumns(value, spec);
    if (spec.number) value = value.replace(/\s/g, "").replace(",", ".").replace("−", "-");
    if (spec.words) value = value.split(/[\s,;]+/).filter(Boolean);
    if (spec.drops_empty && value === "") value = null;
    return { [spec.key]: spec.entry ? withEntry(value, spec.entry) : value };
  }

  app.controlChanged = function (inputs) {
    for (const { id, value = null } of inputs) {
      const control = controls.get(id.setting);
      if (!control || control.value === JSON.stringify(value) || value === null) continue;
      const { spec } = control;
      control.value = JSON.stringify(value);
      control.emptied = Boolean(spec.defaults) && !value.length;
      if (control.emptied) continue;
      app.change({ ...spec.also, ...changesFor(value, spec) }, { drag: spec.drag && id.setting });
    }
  };

  // "Change" in a notice: shows the control of that key, here or on the Data page.
  function reveal(key) {
    const control = document.querySelector(`[data-control="${CSS.escape(key)}"]`);
    if (!control) return app.change({}, { page: "/data" });
    document.documentElement.classList.add("panel-open");
    for (let fold = control; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    control.scrollIntoView({ block: "center" });
    control.querySelector("button, input, [role=slider]")?.focus();
    control.animate([{ boxShadow: "0 0 0 6px var(--accent-soft)" }, { boxShadow: "none" }], 1500);
  }

  document.addEventListener("click", (event) => {
    const key = event.target.closest("[data-reveal]")?.dataset.reveal;
    if (key) reveal(key);
    if (event.target.closest(".panel-switch")) document.documentElement.classList.toggle("panel-open");
  });

  const unfolded = new WeakSet();
  (app.decorators ||= []).push(() => {
    for (const fold of document.querySelectorAll("[data-unfolded]")) {
      if (!unfolded.has(fold)) fold.open = true;
      unfolded.add(fold);
    }
  });

  // Dash's controls take no accessible name, so each borrows that of its field. Some load late.
  function nameControls() {
    for (const input of document.querySelectorAll(".control :is(button, input, [role=slider])")) {
      const name = input.closest("[role=group][aria-label], [data-name]")?.ariaLabel;
      if (name && input.ariaLabel !== name) input.ariaLabel = name;
    }
  }
  app.decorators.push(nameControls, () => setTimeout(nameControls, 600));
  document.addEventListener("focusin", nameControls);
})(window.factoscope);
