// A click on a cited number or a footnote's mark opens its note under that line.
(() => {
  const root = document.currentScript.closest(".memetics-essay");
  const opened = [];

  function close(from = 0) {
    for (const { link, note, holder, home } of opened.splice(from).reverse()) {
      home.replaceWith(note);
      holder.remove();
      link.setAttribute("aria-expanded", "false");
    }
  }

  function open(link, note) {
    const [holder, home] = [document.createElement("ol"), document.createComment("")];
    const shut = Object.assign(document.createElement("button"), { type: "button", textContent: "×" });
    shut.setAttribute("aria-label", "Close the note");
    shut.addEventListener("click", () => {
      close(opened.findIndex((each) => each.link === link));
      link.focus();
    });
    holder.className = "memetics-opened";
    note.replaceWith(home);
    holder.append(note, shut);
    placeAfter(link).after(holder);
    link.setAttribute("aria-expanded", "true");
    opened.push({ link, note, holder, home });
    note.dispatchEvent(new CustomEvent("memetics-opened", { bubbles: true }));
    holder.scrollIntoView({ block: "nearest" });
  }

  // The note floats, so it leaves the line whole, as long as no sign is parted from its word.
  function placeAfter(link) {
    const block = link.closest(".memetics-table, pre, h1, h2, h3, h4, h5, h6");
    if (block && root.contains(block)) return block;
    let place = link;
    while (place.parentElement.matches("sup, sub, s, del, u, code, small, mark")) place = place.parentElement;
    const next = place.nextSibling;
    if (next?.nodeType !== Node.TEXT_NODE) return place;
    next.splitText(next.data.match(/^\S*/)[0].length);
    return next;
  }

  root.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-note]");
    const note = link && root.querySelector(`[id="${link.getAttribute("href").slice(1)}"]`);
    if (!note || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.detail > 1 || note.contains(link)) return; // the second click of a double click
    const wasOpen = opened.some((each) => each.link === link);
    const top = link.getBoundingClientRect().top;
    close(opened.findLastIndex((each) => each.holder.contains(link)) + 1);
    scrollBy({ top: link.getBoundingClientRect().top - top, behavior: "instant" });
    if (!wasOpen && !opened.some((each) => each.note === note)) open(link, note);
  });
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !opened.length) return;
    const { link } = opened.at(-1);
    close(opened.length - 1);
    link.focus();
  });
  addEventListener("beforeprint", () => close());
})();
