// Tells a browser that cannot run the page what to do. It must run anywhere, so it is ES5.

(function () {
  // `inset` came with Chromium 87. In Safari and Firefox, the dialog element came last.
  if (window.HTMLDialogElement && window.CSS && CSS.supports("inset", "0")) return;

  var notice = document.createElement("p");
  var advice = N_(
    "This browser is too old for President. Update it, or use another. For a television, open this address on a laptop, and connect that by cable or cast its tab."
  );
  notice.className = "too-old";
  notice.textContent = advice;
  document.body.appendChild(notice);

  var words = new XMLHttpRequest();
  words.open("GET", "languages/" + navigator.language.split("-")[0].toLowerCase() + ".json");
  words.onload = function () {
    var forms = words.status === 200 && JSON.parse(words.responseText).sentences[advice];
    if (forms) notice.textContent = forms[0];
  };
  words.send();

  /** Marks a sentence for the catalogue. @param {string} sentence */
  function N_(sentence) {
    return sentence;
  }
})();
