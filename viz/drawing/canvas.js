// Canvases that fill their parent at the screen's own resolution.

/** Size a canvas to its box and clear it. Gives a pen that draws in CSS pixels, with the size. */
export function freshPen(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  return { pen, width, height };
}

/** The present colours and typeface, where this element stands. */
export function theme(element) {
  const style = getComputedStyle(element);
  const names = ["ink", "muted", "line", "card", "alarm", "accent", "sans", "serif"];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
}

/** A share as a percentage. One that is not quite nothing never reads as 0%. */
export function percent(share) {
  if (Number.isNaN(share)) return "–";
  if (share > 0 && share < 0.0095) return share < 0.0005 ? "<0.1%" : `${(100 * share + 1e-5).toFixed(1)}%`;
  return `${Math.round(100 * share + 1e-4)}%`; // a half goes up, though it came as a float32
}
