// SHA-256 (FIPS 180-4). The browser's own makes its caller wait, and is missing on a page without https.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 32 bits after the point of a root. In whole numbers, since browsers' roots may differ. */
function rootBits(number, degree) {
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n)
    if ((root | bit) ** degree <= BigInt(number) << (32n * degree)) root |= bit;
  return Number(BigInt.asIntN(32, root));
}

const FIRST = Int32Array.from(PRIMES.slice(0, 8), (prime) => rootBits(prime, 2n));
const ROUNDS = Int32Array.from(PRIMES, (prime) => rootBits(prime, 3n));
const words = new Int32Array(64);
const turned = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** The 32 bytes of the hash of some typed arrays, end to end. */
export function sha256(...parts) {
  const length = parts.reduce((sum, part) => sum + part.byteLength, 0);
  const padded = new Uint8Array(Math.ceil((length + 9) / 64) * 64);
  let end = 0;
  for (const part of parts) {
    padded.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), end);
    end += part.byteLength;
  }
  padded[end] = 0x80;
  const message = new DataView(padded.buffer);
  message.setBigUint64(padded.length - 8, BigInt(8 * length));
  const hash = FIRST.slice();
  for (let block = 0; block < padded.length; block += 64) mix(hash, message, block);
  hash.forEach((word, place) => message.setInt32(4 * place, word));
  return padded.slice(0, 32);
}

function mix(hash, message, block) {
  for (let n = 0; n < 16; n++) words[n] = message.getInt32(block + 4 * n);
  for (let n = 16; n < 64; n++) {
    const far = words[n - 15];
    const near = words[n - 2];
    const low = turned(far, 7) ^ turned(far, 18) ^ (far >>> 3);
    const high = turned(near, 17) ^ turned(near, 19) ^ (near >>> 10);
    words[n] = words[n - 16] + low + words[n - 7] + high;
  }
  let [a, b, c, d, e, f, g, h] = hash;
  for (let n = 0; n < 64; n++) {
    const first = (h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[n] + words[n]) | 0;
    const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  [a, b, c, d, e, f, g, h].forEach((word, place) => (hash[place] += word));
}

/** A hash as a token writes it. */
export const shortDigest = (hash) =>
  Array.from(hash.subarray(0, 6), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const ascii = (text) => new TextEncoder().encode(text);
