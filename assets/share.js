// The share dialog: copies the link, and shows it as a QR code.
window.factoscope = window.factoscope || {};
(function (app) {
  const LOOPBACK = /^(localhost|.*\.localhost|127\..*|0\.0\.0\.0|\[::1?\])$/;

  function open(dialog) {
    const [address, code] = [dialog.querySelector("textarea"), dialog.querySelector("img")];
    code.hidden = false;
    code.onerror = () => (code.hidden = true); // too long for a QR code
    const link = new URL(location.href);
    if (link.searchParams.has("present")) link.searchParams.delete("present"); // the projector's, not the phones'
    code.src = `${app.prefix()}qr.svg?${new URLSearchParams({ link })}`;
    dialog.querySelector(".local").hidden = !LOOPBACK.test(location.hostname);
    dialog.showModal();
    address.value = location.href;
    address.select();
    // navigator.clipboard does not exist on a classroom's plain HTTP.
    dialog.querySelector(".copied").hidden = !document.execCommand("copy");
  }

  document.addEventListener("click", ({ target }) => {
    const dialog = document.getElementById("share-dialog");
    if (target.closest("#share")) open(dialog);
    else if (target.closest("#share-dialog .close")) dialog.close();
  });
})(window.factoscope);
