// Shows a term's explanation in one floating box, which no scrolling panel can clip.
(function () {
  function show({ target }) {
    document.getElementById("hint")?.remove();
    const text = target.dataset?.hint;
    if (!text) return;
    const box = Object.assign(document.createElement("div"), { id: "hint", textContent: text });
    document.body.append(box);
    const mark = target.getBoundingClientRect();
    const fitsBelow = mark.bottom + box.offsetHeight + 12 < innerHeight;
    box.style.left = `${Math.max(6, Math.min(mark.left - 20, innerWidth - box.offsetWidth - 20))}px`;
    box.style.top = `${fitsBelow ? mark.bottom + 6 : mark.top - box.offsetHeight - 6}px`;
  }
  for (const type of ["pointerover", "focusin", "scroll"]) document.addEventListener(type, show, true);
})();
