// One action for one intent, on every control of every page. One that is meant to be pressed in quick
// succession has the attribute data-repeats.

export const DOUBLE_MS = 600;

const CONTROLS = "button, summary, [role=application], [role=button]";

/** Drops the later clicks of a double click, also on a control that has taken the first one's place, and a held key. */
export function guardPresses(listen) {
  let acted = -Infinity;
  let repeats = false;
  const drop = (event) => (event.preventDefault(), event.stopImmediatePropagation());
  listen("click", (event) => {
    const control = event.target.closest?.(CONTROLS);
    if (!control) return;
    const mayRepeat = Boolean(control.closest("[data-repeats]"));
    if (event.detail > 1 && event.timeStamp - acted < DOUBLE_MS && !(repeats && mayRepeat)) return drop(event);
    [acted, repeats] = [event.timeStamp, mayRepeat];
  });
  listen("keydown", (event) => {
    const isHeld = event.repeat && event.key === "Enter";
    if (isHeld && !event.target.closest("textarea, [data-repeats]")) drop(event);
  });
}
