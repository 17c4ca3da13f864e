// A token's claims, and their values in runs that the page has made. repeats.py packed what each one asks.
import { ascii, sha256, shortDigest } from "../../engines/browser/sha256.js";

const NUMBER = /[-−+]?(?:\d{1,3}(?:,\d{3})+|\d*)(?:\.\d+)?(?<=\d)/g;

/** A token's `digest` and `claims`, and its `evidence` if the pack has those very runs. */
export function readToken(pack, token) {
  const pairs = token
    .replace(/^memetics:/, "")
    .split("&")
    .filter(Boolean)
    .map(decoded);
  const valuesOf = (key) => pairs.filter((pair) => pair.startsWith(`${key}=`)).map((pair) => pair.slice(key.length + 1));
  const named = [`v=${valuesOf("v")}`, ...pairs.filter((pair) => !/^(v|claim|digest)=/.test(pair))].join("&");
  const claims = valuesOf("claim").map((claim) => claim.split("="));
  return {
    evidence: Object.hasOwn(pack.data.evidence, named) ? pack.data.evidence[named] : undefined,
    digest: `${valuesOf("digest")}`,
    claims: claims.map(([question, written = ""]) => ({ question, written })),
  };
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** From each run's digest, by (seed, side). */
export const digestOf = (evidence, digests) =>
  evidence.isOneRun ? digests[0][0] : shortDigest(sha256(ascii(digests.flat().join(" "))));

/** A question's value, from its subject's series by (seed, side). A seed with an empty side is left out. */
export function answer(evidence, question, series) {
  const rows = series
    .map((row) => row.map((each, side) => statistic(question.statistic, each, question.sides[side].window)))
    .filter((row) => !row.some(Number.isNaN));
  const side = ["first", "second"].indexOf(question.part);
  const values = rows.map((row) => (side >= 0 ? row[side] : row.length > 1 ? row[1] - row[0] : row[0]));
  const middle = mean(values);
  const sign = { lower: -1, upper: 1 }[question.part];
  if (!sign) return middle;
  const variance = sum(values.map((value) => (value - middle) ** 2)) / (values.length - 1);
  const end = middle + sign * evidence.studentsT[values.length - 2] * Math.sqrt(variance / values.length);
  return question.isShare && !question.isDifference ? Math.min(Math.max(end, 0), 1) : end;
}

/** Of one run, over a window that includes both its ends. */
export function statistic(name, series, [first, last]) {
  const values = series.slice(first, last + 1);
  const present = values.filter((value) => !Number.isNaN(value));
  if (!present.length || !/^(peak|low)/.test(name)) return mean(present);
  const further = name.startsWith("peak") ? Math.max : Math.min;
  const extreme = present.reduce((one, other) => further(one, other));
  return name.endsWith("-step") ? first + values.indexOf(extreme) : extreme;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;

/** Whether a value rounds to what is written, at the written decimals. A half may go either way. */
export function agrees(written, value) {
  const text = written.replaceAll(",", "").replace("−", "-");
  if (text.endsWith("%")) return agrees(text.slice(0, -1), 100 * value);
  const half = 0.5 / 10 ** (text.split(".")[1] ?? "").length;
  return text !== "" && Math.abs(Number(text) - value) <= half + 1e-13 * Math.max(Math.abs(value), 1);
}

/** Whether some words have the value: a share perhaps in hundredths, and a difference perhaps without its sign. */
export function states(words, question, value) {
  const inHundredths = question.isShare && /%|cent|point/i.test(words);
  const sizes = [value, ...(question.isDifference ? [-value] : [])];
  return (words.match(NUMBER) ?? []).some((number) => sizes.some((size) => agrees(number, inHundredths ? 100 * size : size)));
}

/** A value with as many decimals as some written number has. */
export function writtenLike(written, value) {
  return Number.isNaN(value) ? "no value" : value.toFixed((written.split(".")[1] ?? "").length);
}
