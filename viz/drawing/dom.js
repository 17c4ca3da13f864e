// Small helpers. Text only ever enters the page as text nodes.

/** An element, as in h("p.hint", {title: "…"}, "text", child). Attributes named on… are listeners. */
export function h(selector, attributes = {}, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

/** Attributes that make an element explain itself on hover and on focus. */
export const explained = (tip) => (tip ? { "data-tip": tip, tabindex: 0 } : {});

/** Changes the text node in place, which costs the browser less than a new one. */
export function setText(element, text) {
  if (element.textContent === text) return;
  if (element.firstChild && text) element.firstChild.data = text;
  else element.textContent = text;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A copy of the bytes that came with a message. */
export const bytesOf = ({ buffer, byteOffset, byteLength }) => buffer.slice(byteOffset, byteOffset + byteLength);
