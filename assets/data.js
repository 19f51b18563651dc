// The Data page: the native lists in its table of columns, and deleting one's own uploads.
window.factoscope = window.factoscope || {};
(function (app) {
  (app.decorators ||= []).push(() => {
    for (const list of document.querySelectorAll("select[data-current]")) list.value = list.dataset.current;
  });

  document.addEventListener("change", (event) => {
    const changes = event.target.selectedOptions?.[0]?.dataset.changes;
    if (changes) app.change(JSON.parse(changes));
  });

  async function remove(id) {
    app.toast(null);
    const address = `${app.prefix()}datasets/${id}?lang=${document.documentElement.lang}`;
    const response = await fetch(address, { method: "DELETE" });
    if (!response.ok) app.toast((await response.json()).error);
    if (new URLSearchParams(location.search).get("data") === id) app.change({ "*": null });
    else app.refresh();
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-delete]");
    if (!button) return;
    const { delete: id, question } = button.dataset;
    app.toast(question, [[button.textContent, () => remove(id).catch(app.offline)]]);
    document.querySelector("#toast button").focus();
  });
})(window.factoscope);
