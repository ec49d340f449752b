const PAGES_A_MEGABYTE = 16;
/** A long screenshot can need the first, and a page of ordinary print the last. */
const MEGABYTES = [1024, 512, 256];

let wasRefused = false;

/** Whether the browser has refused the runtime some memory that it then lacked. */
export const ranOutOfMemory = () => wasRefused;

function noting<T>(ask: () => T): T {
  wasRefused = true;
  const granted = ask();
  wasRefused = false;
  return granted;
}

/**
 * The runtime reserves 4 GiB of shared memory, which iPhones are reported to refuse, and has no setting for less. From
 * here on, this worker gives it the most that it needs and can get.
 */
export function limitMemory(): void {
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [{ maximum = Infinity, ...wanted }]: [WebAssembly.MemoryDescriptor]) {
      for (const megabytes of MEGABYTES) {
        try {
          const memory = noting(
            () => new Memory({ ...wanted, maximum: Math.min(maximum, megabytes * PAGES_A_MEGABYTE) }),
          );
          const grow = memory.grow.bind(memory);
          return Object.assign(memory, { grow: (pages: number) => noting(() => grow(pages)) });
        } catch {}
      }
      throw new RangeError("No memory");
    },
  });
}
