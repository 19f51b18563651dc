// Says that the page is working, how far it has gone, and what went wrong.
window.factoscope = window.factoscope || {};
(function (app) {
  const SHOW_AFTER = 900;
  const POLL = 400;
  const root = document.documentElement;
  let timer = null;

  app.decorate = () => app.decorators.forEach((decorate) => decorate());

  // `remedies` are pairs of a label and what a click on it does.
  app.toast = function (text, remedies = []) {
    document.getElementById("toast")?.remove();
    if (!text) return;
    const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const toast = element("div", { id: "toast", className: "error", role: "alert" });
    const buttons = [...remedies, ["✕", () => toast.remove()]].map(([textContent, onclick]) =>
      element("button", { className: "link", textContent, onclick }),
    );
    buttons.at(-1).ariaLabel = document.querySelector("#share-dialog .close")?.textContent;
    toast.append(text, ...buttons);
    document.body.append(toast);
  };
  app.offline = () => app.toast(document.getElementById("progress")?.dataset.offline);

  async function poll() {
    const mine = timer;
    try {
      const { fraction } = await (await fetch(`${app.prefix()}progress/${app.tab}`)).json();
      if (timer !== mine) return;
      const bar = document.querySelector("#progress progress");
      if (fraction) bar?.setAttribute("value", fraction);
      else bar?.removeAttribute("value");
      root.classList.add("slow");
      timer = setTimeout(poll, POLL);
    } catch {
      app.busy(false);
      app.offline();
    }
  }

  app.busy = function (busy) {
    clearTimeout(timer);
    timer = busy ? setTimeout(poll, SHOW_AFTER) : null;
    root.classList.remove("slow");
    root.dataset.state = busy ? "busy" : "ready";
  };

  document.addEventListener("click", (event) => {
    if (event.target.closest("#progress button")) app.cancel();
  });
})(window.factoscope);
