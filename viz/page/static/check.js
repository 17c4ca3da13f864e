// "Check these numbers". What is claimed is read from the page as it stands, so a changed page does not pass.
import { agrees, answer, digestOf, readToken, states, writtenLike } from "./claims.js";

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function enliven(root, lab) {
  const section = root.querySelector(".memetics-check");
  if (!section) return;
  const [button, status, list] = ["button", "[role=status]", "ul"].map((part) => section.querySelector(part));
  button.hidden = false;
  button.onclick = async () => {
    if (button.ariaDisabled === "true") return; // `disabled` would lose the keyboard's place
    button.ariaDisabled = status.ariaBusy = "true";
    list.replaceChildren();
    status.textContent = "Making the runs again…";
    try {
      const tell = (share) => (status.textContent = `Making the runs again… ${Math.floor(100 * share)}%`);
      report(await check(root, lab, tell), status, list);
    } catch (error) {
      status.textContent = `Nothing was checked, because the runs could not be made here. ${error.message}`;
    }
    button.ariaDisabled = status.ariaBusy = "false";
  };
}

/** For each token in the page, its elements and a verdict on each of its numbers. */
async function check(root, lab, tell) {
  const pack = await lab.pack;
  const cited = new Map();
  for (const element of root.querySelectorAll("[data-token]")) {
    const { token } = element.dataset;
    if (!cited.has(token)) cited.set(token, { ...readToken(pack, token), elements: [] });
    cited.get(token).elements.push(element);
    cited.get(token).why = Object.hasOwn(pack.data.unrepeated, token) && pack.data.unrepeated[token];
    delete element.dataset.verdict;
  }
  const repeated = [...cited.values()].filter(({ evidence, why }) => evidence && !why);
  const made = await makeRuns(lab, new Set(repeated.map(({ evidence }) => evidence)), tell);
  return [...cited.values()].map((each) => ({ ...each, faults: each.why ? [] : faultsOf(each, made) }));
}

/** Each run once, with all that any token asks of it: by its key, its `digest` and its `series` by subject. */
async function makeRuns(lab, evidences, tell) {
  const wanted = new Map();
  for (const { runs, questions } of evidences)
    for (const row of runs)
      row.forEach((key, side) => {
        const subjects = Object.values(questions).map(({ sides }) => JSON.stringify(sides[side].subject));
        wanted.set(key, [...new Set([...(wanted.get(key) ?? []), ...subjects])]);
      });
  const made = new Map();
  const make = async ([key, subjects]) => {
    const { digest, series } = await lab.finish(key, JSON.parse(`[${subjects}]`));
    made.set(key, { digest, series: new Map(subjects.map((subject, n) => [subject, series[n]])) });
    tell(made.size / wanted.size);
  };
  await Promise.all([...wanted].map(make));
  return made;
}

/** For each claim, or for a token that has none, what is wrong with it, or "". */
function faultsOf({ evidence, digest, claims, elements }, made) {
  const all = (fault) => (claims.length ? claims : [0]).map(() => fault);
  if (!evidence) return all("Its token names runs that this page was not published with.");
  const byRun = (value) => evidence.runs.map((row) => row.map((key, side) => value(made.get(key), side)));
  const found = digestOf(evidence, byRun((run) => run.digest));
  if (found !== digest) return all(`Its token has the digest ${digest}, and the runs gave ${found}.`);
  if (!claims.length) return [""];
  return claims.map(({ question: asked, written }) => {
    if (!Object.hasOwn(evidence.questions, asked)) return `This page was not published with the claim ${asked}.`;
    const question = evidence.questions[asked];
    const value = answer(evidence, question, byRun((run, side) => run.series.get(JSON.stringify(question.sides[side].subject))));
    const gave = `the runs gave ${writtenLike(written, value)}`;
    if (!agrees(written, value)) return `Its token claims ${written} for ${asked}, and ${gave}.`;
    const isAsked = ({ dataset }) => JSON.stringify(evidence.questions[dataset.claim]) === JSON.stringify(question);
    const wrong = elements
      .filter((element) => element.matches(".memetics-cited") && isAsked(element))
      .find((element) => !states(element.textContent, question, value));
    return wrong ? `The text says “${wrong.textContent}” for ${asked}, and ${gave}.` : "";
  });
}

function report(cited, status, list) {
  const faults = cited.flatMap((each) => each.faults);
  const confirmed = faults.filter((fault) => !fault).length;
  const others = cited.filter(({ why }) => why).reduce((sum, { claims }) => sum + (claims.length || 1), 0);
  status.textContent = [
    `${confirmed} of ${faults.length} confirmed.`,
    confirmed < faults.length ? `${counted(faults.length - confirmed, "number")} did NOT come out as cited.` : "",
    others ? `${others} more could not be repeated here.` : "",
  ]
    .filter(Boolean)
    .join(" ");
  status.dataset.verdict = confirmed < faults.length ? "failed" : confirmed ? "confirmed" : "unrepeated";
  for (const { elements, faults, why } of cited) {
    const verdict = why ? "unrepeated" : faults.some(Boolean) ? "failed" : "confirmed";
    for (const element of elements) element.dataset.verdict = verdict;
    for (const words of new Set([why, ...faults].filter(Boolean))) list.append(item(elements[0], verdict, words));
  }
}

function item(element, verdict, words) {
  const [line, link] = ["li", "a"].map((name) => document.createElement(name));
  line.dataset.verdict = verdict;
  link.textContent = element.matches(".memetics-cited") ? element.textContent : element.matches("figure") ? "A figure" : "A note";
  link.href = "#";
  link.onclick = (event) => {
    event.preventDefault();
    element.scrollIntoView({ block: "center" });
    element.focus({ preventScroll: true });
  };
  line.append(link, `: ${words}`);
  return line;
}
