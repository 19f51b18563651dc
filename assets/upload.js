// Streams a dropped, chosen or pasted table to the server, then opens it.
window.factoscope = window.factoscope || {};
(function (app) {
  const root = document.documentElement;
  let current = null;

  function report(share) {
    const zone = document.getElementById("upload");
    root.classList.toggle("uploading", share !== null);
    zone?.style.setProperty("--sent", `${100 * share}%`);
    zone?.setAttribute("data-status", zone.dataset[share < 1 ? "sending" : "reading"]);
  }

  // The upload's id goes in the link's `key`. `options` say how the file is read.
  function upload(body, name, key = "data", options = {}) {
    const { mostBytes, tooLarge } = document.getElementById("progress").dataset;
    if (body.size > mostBytes) return app.toast(tooLarge);
    current?.abort();
    const request = (current = new XMLHttpRequest());
    request.open("POST", `${app.prefix()}datasets?${new URLSearchParams({ name, lang: root.lang, for: key, ...options })}`);
    request.responseType = "json";
    request.upload.onprogress = (event) => report(event.loaded / event.total);
    request.onerror = app.offline;
    request.onloadend = () => request === current && report(null);
    request.onload = () => {
      const { id, error = `${name}: ${request.statusText}`, remedies = [] } = request.response ?? {};
      const again = ({ label, changes }) => [label, () => upload(body, name, key, { ...options, ...changes })];
      if (!id) return app.toast(error, remedies.map(again));
      if (key !== "data") return app.change({ [key]: id });
      app.change({ "*": null, data: id }, { page: app.path() === "/data" ? "/data" : "/" });
    };
    app.toast(null);
    report(0);
    request.send(body);
  }

  // An element with `data-upload="KEY"` takes a second file, whose id goes in that key.
  function send(file, target) {
    const key = target.closest?.("[data-upload]")?.dataset.upload;
    upload(file, file.name, key);
  }

  (app.decorators ||= []).push(() => {
    for (const holder of document.querySelectorAll(":is(#upload, [data-upload]) > span:last-child:empty")) {
      const input = Object.assign(document.createElement("input"), { type: "file" });
      input.onchange = () => {
        if (input.files.length) send(input.files[0], input);
        input.value = "";
      };
      holder.append(input);
    }
  });

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    root.classList.add("dropping");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || root.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    root.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    send(event.dataTransfer.files[0], event.target);
  });
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const isTable = /[\t;,].*\r?\n.*[\t;,]/.test(text.slice(0, 100000));
    if (isTable && !event.target.closest?.("input:not([type=file]), textarea")) {
      upload(new Blob([text]), "clipboard.tsv");
    }
  });
})(window.factoscope);
