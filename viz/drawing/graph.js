// The graph: agents coloured by meme or payoff, and the ties on which someone was just deceived.
import { freshPen, theme } from "./canvas.js";
import { h, setText } from "./dom.js";

const MOST_TIES = 4000; // beyond these, an even sample is drawn
const MOST_DECEPTIONS = 1200;
const SHADES = 24;
const MARGIN = { top: 30, rest: 10 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TURN = 2 * Math.PI;

export class Graph {
  ground = h("canvas");
  canvas = h("canvas", {
    tabindex: 0,
    role: "application",
    onpointermove: (event) => this.point(this.find(event)),
    onpointerleave: () => this.point({}),
    onblur: () => this.point({}),
    // A click's place is rounded to a pixel, which can make it nearer to another tie than the one named.
    onpointerdown: (event) => (this.pressed = this.find(event)),
    onclick: () => (this.onPick ? this.onPick(this.pressed) : this.point(this.pressed)),
    onkeydown: (event) => this.press(event),
  });
  label = h("div.pointed", { "aria-live": "polite" });
  element = h("div.graph", {}, this.ground, this.canvas, this.label);
  pointed = {};
  pressed = {};
  red = []; // the ties that are drawn as deceived

  /** Without `onPick`, there is nobody to ask, and pointing at an agent tells its whole strategy. */
  constructor(run, view, onPick) {
    Object.assign(this, { run, view, onPick });
    const asking = onPick ? ", and press Enter to ask about one" : "";
    this.canvas.setAttribute("aria-label", `The graph. Move between agents with the arrow keys${asking}.`);
    this.ramp = shades(run.ramp);
  }

  /** Fit the agents to the canvas. */
  reset() {
    Object.assign(this, freshPen(this.canvas), { theme: theme(this.canvas), groundTies: null });
    const { places } = this.run;
    const count = places.length / 2;
    const [left, right, top, bottom] = bounds(places, () => true);
    const [wide, tall] = [this.width - 2 * MARGIN.rest, this.height - MARGIN.top - MARGIN.rest];
    const fit = (pad) =>
      Math.min((wide - pad) / (right - left || 1), (tall - pad) / Math.max(bottom - top, 0.01));
    const spacing = fit(0) * Math.sqrt((0.7 * (right - left) * Math.max(bottom - top, 0.1)) / count);
    this.radius = Math.max(0.6, Math.min(9, spacing * (count > 2500 ? 0.42 : 0.3)));
    const scale = Math.max(fit(2 * this.radius + 10), 1);
    const centre = [this.width / 2, MARGIN.top + tall / 2];
    this.xy = places.map((place, index) => centre[index % 2] + (place - 0.5) * scale);
  }

  draw() {
    const { pen, run } = this;
    if (this.groundTies !== run.ties) this.drawGround();
    pen.clearRect(0, 0, this.width, this.height);
    this.drawDeceptions();
    this.drawHighlightedTies();
    this.drawAgents();
    const zealots = [];
    run.frame.zealot.forEach((is, agent) => is && zealots.push(agent));
    this.ring(zealots, 0, Math.min(2, this.radius / 2), this.theme.ink);
    this.ring(run.frame.highlight.agents, 3.5, 2.5, this.theme.ink);
    if (this.pointed.agent != null) this.ring([this.pointed.agent], 3, 2, this.theme.accent);
    setText(this.label, this.pointedInWords());
  }

  drawGround() {
    const { run, theme } = this;
    const { pen } = freshPen(this.ground);
    this.groundTies = run.ties;
    const count = run.ties.length / 2;
    this.grey = sample(
      Array.from({ length: count }, (_, tie) => tie),
      MOST_TIES,
    );
    const crosses = (tie) => run.crosses(tie);
    const alpha = Math.min(0.45, 9 / Math.sqrt(count));
    this.lines(pen, this.grey.filter(crosses), theme.muted, 0.7, alpha * 0.6);
    this.lines(
      pen,
      this.grey.filter((tie) => !crosses(tie)),
      theme.muted,
      0.7,
      alpha,
    );
    pen.textAlign = "center";
    pen.font = `600 16px ${theme.serif}`;
    const top = bounds(this.xy, () => true)[2];
    run.societies.forEach(({ name, size, colour }, side) => {
      if (!size) return;
      const [left, right] = bounds(this.xy, (agent) => run.society[agent] === side);
      pen.fillStyle = `color-mix(in srgb, ${colour} 80%, ${theme.ink})`;
      const text = `${name} · ${size.toLocaleString("en")} ${size === 1 ? "agent" : "agents"}`;
      const half = Math.min(pen.measureText(text).width, this.width / 2 - 8) / 2;
      const middle = (left + right) / 2;
      const clear = run.societies[1 - side].size ? half + 8 : 0; // of the centre, and so of the other's name
      const apart = middle < this.width / 2 ? Math.min(middle, this.width / 2 - clear) : Math.max(middle, this.width / 2 + clear);
      const x = Math.max(half, Math.min(apart, this.width - half));
      pen.fillText(text, x, top - this.radius - 10, 2 * half);
    });
  }

  drawDeceptions() {
    const count = this.run.ties.length / 2;
    const flags = this.run.frame.deceived.subarray(this.view.game * count);
    const all = [];
    for (let tie = 0; tie < count; tie++) if (flags[tie]) all.push(tie);
    this.red = sample(all, this.radius < 3 ? MOST_DECEPTIONS / 3 : MOST_DECEPTIONS);
    const crowding = Math.min(1, (this.radius < 3 ? 8 : 15) / Math.sqrt(this.red.length));
    // Ties across are long, and would outshout the others if they were drawn as boldly.
    const [within, across] = [false, true].map((side) =>
      this.red.filter((tie) => this.run.crosses(tie) === side),
    );
    this.lines(
      this.pen,
      across,
      this.theme.alarm,
      1,
      Math.min(crowding, 3.5 / Math.sqrt(across.length)) * 0.9,
    );
    this.lines(this.pen, within, this.theme.alarm, this.radius < 3 ? 1 : 1.6, crowding * 0.9);
    this.element.dataset.deceived = all.length;
  }

  drawHighlightedTies() {
    const { agents, tie, withTies } = this.run.frame.highlight;
    const own = [];
    if (withTies && agents.length)
      this.run.ties.forEach((end, index) => end === agents[0] && own.push(index >> 1));
    this.lines(this.pen, own, this.theme.ink, 1.4, 0.8);
    if (tie != null) this.lines(this.pen, [tie], this.theme.ink, 3, 1);
    if (this.pointed.tie != null) this.lines(this.pen, [this.pointed.tie], this.theme.accent, 3, 1);
  }

  drawAgents() {
    const { pen, run, view, xy, radius } = this;
    const colours = view.byPayoff
      ? this.ramp
      : run.games[view.game].loci[view.locus].memes.map((m) => m.colour);
    const groups = [...colours, this.theme.line].map(() => []);
    const [low, high] = view.byPayoff ? run.payoffRange() : [];
    run.frame.payoff.forEach((payoff, agent) => {
      const shade = view.byPayoff
        ? Math.round(((SHADES - 1) * (payoff - low)) / (high - low))
        : run.memeOf(agent, view);
      (groups[shade] ?? groups.at(-1)).push(agent);
    });
    groups.forEach((agents, shade) => {
      pen.fillStyle = colours[shade] ?? this.theme.line;
      for (const agent of agents) {
        const [x, y] = [xy[2 * agent], xy[2 * agent + 1]];
        if (radius < 2.2) pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        else {
          pen.beginPath();
          pen.arc(x, y, radius, 0, TURN);
          pen.fill();
        }
      }
    });
  }

  lines(pen, ties, colour, width, alpha) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha, lineCap: "butt" });
    for (const tie of ties) {
      pen.beginPath();
      pen.moveTo(...this.at(this.run.ties[2 * tie]));
      pen.lineTo(...this.at(this.run.ties[2 * tie + 1]));
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }

  ring(agents, gap, width, colour) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width });
    for (const agent of agents) {
      this.pen.beginPath();
      this.pen.arc(...this.at(agent), this.radius + gap, 0, TURN);
      this.pen.stroke();
    }
  }

  ringHolders(meme) {
    const { run, view } = this;
    const place = run.games[view.game].loci[view.locus].memes.indexOf(meme);
    const holders = [...run.society.keys()].filter((agent) => run.memeOf(agent, view) === place);
    this.ring(holders, 1, Math.min(2, this.radius / 2), this.theme.accent);
  }

  at(agent) {
    return [this.xy[2 * agent], this.xy[2 * agent + 1]];
  }

  /** The agent under the pointer, or else the nearest tie, with the red ones first. */
  find({ offsetX: x, offsetY: y, pointerType }) {
    if (!this.xy) return {};
    const reach = this.radius + (pointerType === "touch" ? 6 : 1);
    const agent = nearest(
      this.run.society.keys(),
      (a) => Math.hypot(this.xy[2 * a] - x, this.xy[2 * a + 1] - y),
      reach,
    );
    if (agent != null || !this.onPick) return { agent };
    const { ties } = this.run;
    const away = (tie) => distanceToSegment(x, y, ...this.at(ties[2 * tie]), ...this.at(ties[2 * tie + 1]));
    return { tie: nearest(this.red, away, 4) ?? nearest(this.grey, away, 4) };
  }

  press(event) {
    const from = this.pointed.agent ?? this.run.frame.highlight.agents[0];
    if (event.key === "Enter") return this.onPick?.({ agent: from ?? 0 }, true);
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    if (from == null) return this.point({ agent: 0 });
    const [dx, dy] = ARROWS[event.key];
    const detour = (agent) => {
      const [x, y] = [this.xy[2 * agent] - this.xy[2 * from], this.xy[2 * agent + 1] - this.xy[2 * from + 1]];
      return x * dx + y * dy > 0 ? x * dx + y * dy + 2 * Math.abs(x * dy - y * dx) : Infinity;
    };
    this.point({ agent: nearest(this.run.society.keys(), detour, Infinity) ?? from });
  }

  point({ agent, tie }) {
    if (agent === this.pointed.agent && tie === this.pointed.tie) return;
    this.pointed = { agent, tie };
    this.canvas.style.cursor = agent == null && tie == null ? "" : "pointer";
    this.draw();
  }

  pointedInWords() {
    const { run, view } = this;
    const { agent, tie } = this.pointed;
    const act = run.games[view.game].hasSides && run.crosses(tie) ? "ask if they met" : "replay";
    if (tie != null)
      return `${run.nameOf(run.ties[2 * tie])} and ${run.nameOf(run.ties[2 * tie + 1])}: click to ${act}`;
    if (agent == null) return "";
    const memes = run.games[view.game].loci.map(({ memes }, locus) => memes[run.memeOf(agent, { ...view, locus })].name);
    const held = this.onPick ? memes[view.locus] : memes.join("/");
    const payoff = run.frame.payoff[agent];
    return `${run.nameOf(agent)}: ${held}${Number.isNaN(payoff) ? "" : `, payoff ${payoff.toFixed(2)}`}`;
  }
}

function bounds(points, isCounted) {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let agent = 0; agent < points.length / 2; agent++) {
    if (!isCounted(agent)) continue;
    const [x, y] = [points[2 * agent], points[2 * agent + 1]];
    [left, right, top, bottom] = [
      Math.min(left, x),
      Math.max(right, x),
      Math.min(top, y),
      Math.max(bottom, y),
    ];
  }
  return [left, right, top, bottom];
}

const sample = (items, most) =>
  items.length <= most
    ? items
    : Array.from({ length: most }, (_, n) => items[Math.floor((n * items.length) / most)]);

function nearest(items, distanceTo, reach) {
  let found;
  for (const item of items) {
    const distance = distanceTo(item);
    if (distance < reach) [found, reach] = [item, distance];
  }
  return found;
}

function distanceToSegment(x, y, x0, y0, x1, y1) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

function shades(ramp) {
  return Array.from({ length: SHADES }, (_, shade) => {
    const place = ((ramp.length - 1) * shade) / (SHADES - 1);
    const below = Math.min(Math.floor(place), ramp.length - 2);
    return `color-mix(in srgb, ${ramp[below]}, ${ramp[below + 1]} ${100 * (place - below)}%)`;
  });
}
