// Opens what pack.py wrote.

export const TYPES = {
  bool: Uint8Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  float32: Float32Array,
  float64: Float64Array,
};

export const sizeOf = ({ shape }) => shape.reduce((product, length) => product * length, 1);

export async function openPack(text) {
  const packed = Uint8Array.from(atob(text.replace(/\s/g, "")), (letter) => letter.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const chunks = [];
  for (let reader = stream.getReader(), next; !(next = await reader.read()).done; ) chunks.push(next.value);
  return new Pack(await new Blob(chunks).arrayBuffer());
}

class Pack {
  engines = new Map();

  constructor(buffer) {
    let end = 4 + new DataView(buffer).getUint32(0, true);
    const { runs, data, blobs } = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, end - 4)));
    Object.assign(this, { runs, data });
    this.blobs = blobs.map((length) => new Uint8Array(buffer, (end += length) - length, length));
  }

  /** A copy of an array that was laid out. */
  array(laidOut) {
    const Type = TYPES[laidOut.dtype];
    return laidOut.blob === null ? new Type(sizeOf(laidOut)) : new Type(this.blobs[laidOut.blob].slice().buffer);
  }

  /** A promise of a compiled module. */
  engine(blob) {
    if (!this.engines.has(blob)) this.engines.set(blob, WebAssembly.compile(this.blobs[blob]));
    return this.engines.get(blob);
  }
}
