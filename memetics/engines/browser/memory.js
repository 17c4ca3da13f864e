// The engine's memory, and its arguments as Numba passes them.
import { sizeOf, TYPES } from "./pack.js";

const STACK = 1 << 20; // it grows down from here, towards the module's own constants
const PAGE = 1 << 16;

const isArray = (value) => value.dtype !== undefined;
const leaves = (value) =>
  typeof value !== "object" || isArray(value) ? [value] : Object.values(value).flatMap(leaves);

export class Memory {
  /** Give each array among these values an `address`, in their order and with no gap but to align. */
  constructor(pack, values) {
    const arrays = leaves(values).filter((leaf) => typeof leaf === "object");
    let end = STACK + 64; // the result and any exception go in between
    for (const array of arrays) {
      array.address = end;
      end += Math.ceil((sizeOf(array) * array.itemsize) / 8) * 8;
    }
    this.linear = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE) });
    this.bytes = new Uint8Array(this.linear.buffer);
    for (const { blob, address } of arrays) if (blob !== null) this.bytes.set(pack.blobs[blob], address);
  }

  view(array) {
    return new TYPES[array.dtype](this.linear.buffer, array.address, sizeOf(array));
  }

  /** A promise of the module's entry point. Its constants are written to the memory at this moment. */
  async entryOf(module) {
    const { bytes } = this;
    const move = (to, from, length) => (bytes.copyWithin(to, from, from + length), to);
    const env = {
      __linear_memory: this.linear,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, STACK),
      __indirect_function_table: new WebAssembly.Table({ initial: 8, element: "anyfunc" }),
      memcpy: move,
      memmove: move,
      memset: (to, value, length) => (bytes.fill(value, to, to + length), to),
    };
    const { act } = (await WebAssembly.instantiate(module, { env })).exports;
    const constants = bytes.slice(0, STACK / 2);
    return {
      restore: () => bytes.set(constants),
      call(numbers) {
        if (act(STACK, STACK + 32, ...numbers) > 0) throw new Error("The engine failed.");
      },
    };
  }
}

/** Nested values as a flat list of arguments. An array is two null pointers, its sizes, its address and strides. */
export function flattened(values) {
  return leaves(values).flatMap((leaf) => {
    if (typeof leaf !== "object") return typeof leaf === "string" ? BigInt(leaf) : Number(leaf);
    const { itemsize, shape, address } = leaf;
    const strides = shape.map((_, axis) => itemsize * sizeOf({ shape: shape.slice(axis + 1) }));
    return [0, 0, BigInt(sizeOf(leaf)), BigInt(itemsize), address, ...[...shape, ...strides].map(BigInt)];
  });
}
